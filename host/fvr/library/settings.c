/* Checks a caller's settings, and fills in the defaults. */
#include "renderer.h"

static bool are_in_range(const double *numbers, int count, double least)
{
    for (int i = 0; i < count; i++)
        if (!(numbers[i] >= least && numbers[i] <= LARGEST_NUMBER))
            return false;
    return true;
}

static dc_status check_numbers(const fvr_settings *given)
{
    const double any = -LARGEST_NUMBER, *view = given->view;
    if (!are_in_range(view, 4, any) || !are_in_range(given->rotate, 3, any) ||
        !are_in_range(given->pivot, 3, any) || !are_in_range(given->centre, 3, any) ||
        !are_in_range(given->depth, 2, any) || !are_in_range(&given->slice, 1, any))
        return REFUSE("view, rotate, pivot, centre, depth or slice has a number that is not "
                      "finite, or is beyond %g; correct it",
                      LARGEST_NUMBER);
    if (!are_zero(view, 4) && fmin(view[1] - view[0], view[3] - view[2]) < 1 / LARGEST_NUMBER)
        return REFUSE("the view is empty; give xmin, xmax, ymin and ymax, with each minimum below "
                      "its maximum");
    if (!are_in_range(&given->support, 1, 0))
        return REFUSE("the support cannot be %g; give a number over 0", given->support);
    if (given->width != 0 && !are_in_range(&given->width, 1, 1 / LARGEST_NUMBER))
        return REFUSE("the width cannot be %g; give a number over 0", given->width);
    if (!(given->widen >= 0 && given->widen <= MOST_PIXELS_ON_A_SIDE))
        return REFUSE("widen cannot be %g; give a number of pixels, such as 5", given->widen);
    if (!are_zero(given->depth, 2) && given->depth[0] >= given->depth[1])
        return REFUSE("the slab is empty; give a depth whose zmin is below its zmax");
    if (!are_zero(given->box, 3) && !are_in_range(given->box, 3, 1 / LARGEST_NUMBER))
        return REFUSE("the box has a side that is not over 0; give all three");
    if (!(given->tolerance >= 0 && given->tolerance < 1))
        return REFUSE("the tolerance cannot be %g; give one between 0 and 1, such as 1e-3",
                      given->tolerance);
    if ((given->size[X] < 1 || given->size[Y] < 1) && (given->size[X] || given->size[Y]))
        return REFUSE("the size cannot be %d x %d; give at least 1 pixel each way", given->size[X],
                      given->size[Y]);
    if ((unsigned)given->method > FVR_SPLAT)
        return REFUSE("%d is not a method; give FVR_AUTO, FVR_DIRECT, FVR_GRIDDED or FVR_SPLAT",
                      (int)given->method);
    return DC_OK;
}

/* Rounding a position to float costs about 6e-9 for each pixel of the period. */
static dc_status choose_variant(const char *kernel, recipe *plan)
{
    const int named = find_kernel(kernel ? kernel : "sph"), radius = fourier_radius_of(named);
    if (named == FOURIER_NONE)
        return DC_UNKNOWN_VARIANT;
    const int single = variant_like(named, FOURIER_REAL_F32, radius);
    const int twice = variant_like(named, FOURIER_REAL_F64, radius);
    plan->is_double = fourier_real_of(named) == FOURIER_REAL_F64 ||
                      plan->tolerance < GRIDDER_TIGHTEST ||
                      plan->tolerance < 1.5e-8 * fmax(plan->view.pixels[X], plan->view.pixels[Y]) ||
                      (!fourier_built(single) && fourier_built(twice));
    plan->id = plan->is_double ? twice : single;
    plan->shape = shape_of_variant(named);

    const char *name = fourier_name(plan->id);
    if (!fourier_built(plan->id))
        return dc_fail(DC_NOT_BUILT, "fourier: %s is not built; run: make VARIANTS=%.*s", name,
                       (int)strcspn(name, "+"), name);
    return DC_OK;
}

/* A basis that cannot be splatted has its small particles widened for the Fourier sum instead. */
static dc_status choose_method(const fvr_settings *given, recipe *plan)
{
    const bool needs_splat = plan->has_quantity || given->has_slice;
    if (needs_splat && (given->method == FVR_DIRECT || given->method == FVR_GRIDDED))
        return REFUSE("a Fourier sum cannot draw a %s; leave out the method",
                      given->has_slice ? "slice" : "quantity");
    plan->method = needs_splat ? FVR_SPLAT : given->method;
    plan->widen = given->widen;
    if (plan->method == FVR_SPLAT) {
        plan->spots_below = INFINITY;
        return check_splatting(plan->id);
    }
    if (check_splatting(plan->id) != DC_OK)
        plan->widen = fmax(plan->widen, LEAST_SUPPORT);
    plan->spots_below = plan->widen < LEAST_SUPPORT ? plan->shape->resolved : 0;

    if (plan->tolerance < GRIDDER_TIGHTEST && plan->method == FVR_GRIDDED)
        return REFUSE("the gridded method reaches a tolerance of %g, not %g; loosen that, or take "
                      "the direct method",
                      GRIDDER_TIGHTEST, plan->tolerance);
    if (plan->tolerance < GRIDDER_TIGHTEST)
        plan->method = FVR_DIRECT;
    return DC_OK;
}

dc_status check_settings(const fvr_settings *given, intent use, recipe *plan)
{
    const int default_size = 512;
    dc_status status = check_numbers(given);
    if (status != DC_OK)
        return status;
    *plan = (recipe){.on = given->where,
                     .tolerance = given->tolerance > 0 ? given->tolerance : GRIDDER_TIGHTEST,
                     .has_quantity = use.has_quantity,
                     .view.pixels = {given->size[X] ? given->size[X] : default_size,
                                     given->size[Y] ? given->size[Y] : default_size}};
    if (plan->on.backend == DC_DEFAULT)
        plan->on.backend = fourier_where().backend;

    status = choose_variant(given->kernel, plan);
    if (status != DC_OK)
        return status;
    plan->support = given->support > 0 ? given->support : plan->shape->default_support;
    status = choose_method(given, plan);
    return status == DC_OK ? plan_view(given, use.swings, plan) : status;
}
