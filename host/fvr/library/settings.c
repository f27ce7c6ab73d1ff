/* Checks a caller's settings, and fills in the defaults. */
#include "renderer.h"

#define REFUSE(...) dc_fail(DC_BAD_ARGUMENTS, __VA_ARGS__)

static bool are_in_range(const double *numbers, int count, double least)
{
    for (int i = 0; i < count; i++)
        if (!(numbers[i] >= least && numbers[i] <= LARGEST_NUMBER))
            return false;
    return true;
}

static bool are_zero(const double *numbers, int count)
{
    for (int i = 0; i < count; i++)
        if (numbers[i] != 0)
            return false;
    return true;
}

static dc_status check_numbers(const fvr_settings *given)
{
    const double any = -LARGEST_NUMBER, *view = given->view;
    if (!are_in_range(view, 4, any) || !are_in_range(given->rotate, 3, any) ||
        !are_in_range(given->pivot, 3, any))
        return REFUSE("view, rotate or pivot has a number that is not finite, or is beyond %g; "
                      "correct it",
                      LARGEST_NUMBER);
    if (!are_zero(view, 4) && fmin(view[1] - view[0], view[3] - view[2]) < 1 / LARGEST_NUMBER)
        return REFUSE("the view is empty; give xmin, xmax, ymin and ymax, with each minimum below "
                      "its maximum");
    if (!are_in_range(&given->support, 1, 0))
        return REFUSE("the support cannot be %g; give a number over 0", given->support);
    if (!are_zero(given->box, 3) && !are_in_range(given->box, 3, 1 / LARGEST_NUMBER))
        return REFUSE("the box has a side that is not over 0; give all three");
    if (!(given->tolerance >= 0 && given->tolerance < 1))
        return REFUSE("the tolerance cannot be %g; give one between 0 and 1, such as 1e-3",
                      given->tolerance);
    if ((given->size[X] < 1 || given->size[Y] < 1) && (given->size[X] || given->size[Y]))
        return REFUSE("the size cannot be %d x %d; give at least 1 pixel each way", given->size[X],
                      given->size[Y]);
    if ((unsigned)given->method > FVR_GRIDDED)
        return REFUSE("%d is not a method; give FVR_AUTO, FVR_DIRECT or FVR_GRIDDED",
                      (int)given->method);
    return DC_OK;
}

/* Rounding a position to float costs about 6e-9 for each pixel of the period. */
static dc_status choose_variant(const char *kernel, recipe *plan)
{
    const int named = fourier_find(kernel ? kernel : "sph"), radius = fourier_radius_of(named);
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

/* Without a box, the view is the period. Without a view, the box is shown. */
static dc_status choose_period(const fvr_settings *given, recipe *plan)
{
    const bool has_box = !are_zero(given->box, 3);
    double corners[2][3];
    if (!has_box && !plan->has_view)
        return REFUSE(
            "a periodic picture needs its period; give the box, or a view that is the box");
    look(&plan->eye, (double[3]){0}, corners[0]);
    look(&plan->eye, given->box, corners[1]);
    for (int axis = X; axis <= Y; axis++) {
        const double *row = plan->eye.matrix[axis];
        if ((row[X] != 0) + (row[Y] != 0) + (row[Z] != 0) > 1)
            return REFUSE("a periodic box does not repeat across a slanted view; rotate by "
                          "multiples of 90 degrees, or leave out periodic");
        plan->box[axis] =
            has_box ? fabs(row[X] * given->box[X] + row[Y] * given->box[Y] + row[Z] * given->box[Z])
                    : plan->view.high[axis] - plan->view.low[axis];
        if (!plan->has_view) {
            plan->view.low[axis] = fmin(corners[0][axis], corners[1][axis]);
            plan->view.high[axis] = fmax(corners[0][axis], corners[1][axis]);
        }
    }
    plan->has_view = true;
    return DC_OK;
}

static dc_status check_aspect(const frame *view)
{
    const double most = 100, aspect = pixel_size(view, X) / pixel_size(view, Y);
    if (!(aspect <= most && aspect >= 1 / most))
        return REFUSE("a pixel would be %g times as wide as it is high; give the size the shape of "
                      "the view, to within %g times",
                      aspect, most);
    return DC_OK;
}

dc_status check_settings(const fvr_settings *given, recipe *plan)
{
    const int default_size = 512;
    dc_status status = check_numbers(given);
    if (status != DC_OK)
        return status;
    *plan = (recipe){.on = given->where,
                     .tolerance = given->tolerance > 0 ? given->tolerance : GRIDDER_TIGHTEST,
                     .method = given->method,
                     .eye = make_camera(given->rotate, given->pivot),
                     .view = {{given->size[X] ? given->size[X] : default_size,
                               given->size[Y] ? given->size[Y] : default_size},
                              {given->view[0], given->view[2]},
                              {given->view[1], given->view[3]}},
                     .has_view = !are_zero(given->view, 4)};
    if (plan->on.backend == DC_DEFAULT)
        plan->on.backend = fourier_where().backend;
    if (plan->tolerance < GRIDDER_TIGHTEST) {
        if (plan->method == FVR_GRIDDED)
            return REFUSE("the gridded method reaches a tolerance of %g, not %g; loosen that, or "
                          "take the direct method",
                          GRIDDER_TIGHTEST, plan->tolerance);
        plan->method = FVR_DIRECT;
    }

    status = choose_variant(given->kernel, plan);
    if (status != DC_OK)
        return status;
    plan->support = given->support > 0 ? given->support : plan->shape->default_support;
    if (given->periodic)
        status = choose_period(given, plan);
    if (status == DC_OK && plan->has_view)
        status = check_aspect(&plan->view);
    return status == DC_OK ? check_room(plan) : status;
}
