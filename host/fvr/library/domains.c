/* The periods and frequencies of the domains of project_types.h, and the memory that they take. */
#include "renderer.h"

static double width_of(const frame *view, int axis) { return view->high[axis] - view->low[axis]; }

static double padding_of(const frame *view, int index)
{
    const double first =
        fmax(16 * larger_pixel(view), fmin(width_of(view, X), width_of(view, Y)) / 4);
    return index ? ldexp(first, index - 1) : 0;
}

/* Cutting the spectrum at 12 cycles per support changes a cubic spline by 3e-6, in the L2 norm.
 * That falls as the fourth power. */
static double cycles_per_support(double tolerance)
{
    return 12 * fmin(fmax(pow(GRIDDER_TIGHTEST / tolerance, 0.25), 1), 4);
}

domain plan_domain(const recipe *plan, int index)
{
    const frame *view = &plan->view;
    const double padding = padding_of(view, index);
    domain space = {.by_fft =
                        index <= 1 || 3.9 * padding < fmax(width_of(view, X), width_of(view, Y))};

    /* These particles touch the frame, and overhang it by more than half of the padding. */
    const double least_support = index > 1 ? padding / 4 / plan->shape->reach : 0;
    int samples[2], cutoff[2];
    for (int axis = X; axis <= Y; axis++) {
        const double pixel = pixel_size(view, axis);
        double period = view->pixels[axis] + padding / pixel;
        if (space.by_fft && index > 0)
            period = fft_size(period - 1e-6);
        double wanted = floor((period + 1) / 2);
        if (least_support > 0)
            wanted = fmin(wanted,
                          1 + cycles_per_support(plan->tolerance) * period * pixel / least_support);
        cutoff[axis] = (int)wanted;
        samples[axis] = space.by_fft ? (int)period : 2 * cutoff[axis] - 1;
        space.period[axis] = period * pixel;
    }
    space.samples = (fourier_size){samples[Y], samples[X]};
    space.cutoff = (fourier_size){cutoff[Y], cutoff[X]};
    return space;
}

project_view plan_projection(const recipe *plan)
{
    const frame *view = &plan->view;
    project_view result = {.wraps = true,
                           .support = plan->support,
                           .extent = plan->extent,
                           .least_support = plan->widen * larger_pixel(view),
                           .spots_below = plan->spots_below * larger_pixel(view),
                           .reach = plan->shape->reach,
                           .radius = 1 / plan->shape->support_in_radii,
                           .padding = padding_of(view, 1)};
    memcpy(result.pivot, plan->eye.pivot, sizeof result.pivot);
    memcpy(result.box, plan->slanted_box, sizeof result.box);
    result.sides[Z] = (project_side){.offset = plan->eye.anchor[Z] - plan->depth[0],
                                     .width = plan->depth[1] - plan->depth[0],
                                     .box = plan->periods[Z]};
    memcpy(result.sides[Z].axis, plan->eye.matrix[Z], sizeof result.sides[Z].axis);
    for (int axis = X; axis <= Y; axis++) {
        project_side *side = &result.sides[axis];
        *side = (project_side){.offset = plan->eye.anchor[axis] - view->low[axis],
                               .width = width_of(view, axis),
                               .pixel = pixel_size(view, axis),
                               .box = plan->periods[axis],
                               .canvas_pixel = pixel_size(view, axis) / parts_of_pixel(plan, axis)};
        memcpy(side->axis, plan->eye.matrix[axis], sizeof side->axis);
        result.wraps &= fabs(side->box - side->width) < 1e-6 * side->pixel;
    }
    for (int index = 0; index < PROJECT_DOMAINS; index++)
        memcpy(result.periods[index], plan_domain(plan, index).period, sizeof *result.periods);
    return result;
}

/* On the back end; and in the host's memory beside a GPU. */
typedef struct {
    double device, host;
} room;

/* The widest domain that takes an FFT decides the spectrum's size, and domain 1 the grids'. cuFFT
 * may need as much again. A canvas has a third as much again in tiles, and so has the pyramid that
 * the picture is finished in. A quarter is left for the particles. */
static room room_needed(recipe plan, const int pixels[2])
{
    const bool on_gpu = plan.on.backend == DC_CUDA;
    const double aspect =
        plan.lacks < SIZE ? pixel_size(&plan.view, Y) / pixel_size(&plan.view, X) : 1;
    plan.view = (frame){{pixels[X], pixels[Y]}, {0, 0}, {pixels[X], aspect * pixels[Y]}};
    const domain first = plan_domain(&plan, 1);
    int widest = 1;
    while (plan_domain(&plan, widest + 1).by_fft)
        widest++;
    const domain last = plan_domain(&plan, widest);
    const double spectrum = (double)spectrum_bytes(&plan, &last);
    const double grids =
        plan.method == FVR_DIRECT ? 0 : sizeof(float) * gridder_cells(plan.tolerance, first.cutoff);
    const double picture = sizeof(double) * (double)pixel_count(&plan.view);
    const double fourier =
        plan.method == FVR_SPLAT ? 0 : (on_gpu ? 3 * spectrum + 2 * grids : 2 * spectrum + grids);
    const double canvas = picture * parts_of_pixel(&plan, X) * parts_of_pixel(&plan, Y);
    const double device = fourier + 7 * picture / 3 + canvas * (4.0 / 3 + plan.has_quantity);
    const double host = picture * (2 + plan.has_quantity);
    return on_gpu ? (room){device / 0.75, host / 0.75} : (room){(device + host) / 0.75, 0};
}

double room_for_picture(const recipe *plan) { return room_needed(*plan, plan->view.pixels).device; }

static bool fits(const recipe *plan, const int pixels[2], room left)
{
    if (pixels[X] > MOST_PIXELS_ON_A_SIDE || pixels[Y] > MOST_PIXELS_ON_A_SIDE)
        return false;
    const room needed = room_needed(*plan, pixels);
    return needed.device <= left.device && needed.host <= left.host;
}

dc_status check_room(const recipe *plan)
{
    const int *pixels = plan->view.pixels, longer = pixels[pixels[Y] > pixels[X]];
    size_t device = 0, host = 0;
    dc_status status = dc_memory_left(plan->on, &device);
    if (status == DC_OK)
        status = dc_memory_left(on_host, &host);
    room left = {(double)device, (double)host};
    if (status != DC_OK || fits(plan, pixels, left))
        return status;

    /* What is free varies a little from run to run. */
    left = (room){0.97 * left.device, 0.97 * left.host};
    int smaller[2] = {1, 1};
    for (int side = (int)fmin(longer, MOST_PIXELS_ON_A_SIDE); side > 0; side--) {
        for (int axis = X; axis <= Y; axis++)
            smaller[axis] = (int)fmax((double)side * pixels[axis] / longer, 1);
        if (fits(plan, smaller, left))
            break;
    }
    if (longer > MOST_PIXELS_ON_A_SIDE)
        return dc_fail(DC_BAD_ARGUMENTS,
                       "a picture has at most %d pixels on a side; the size %dx%d would fit here",
                       MOST_PIXELS_ON_A_SIDE, smaller[X], smaller[Y]);
    const room needed = room_needed(*plan, pixels);
    const bool is_host = needed.device <= (double)device;
    return dc_fail(DC_OUT_OF_MEMORY,
                   "a picture of %dx%d needs %.3g GB of %s memory, and %.3g GB is free; the size "
                   "%dx%d would fit",
                   pixels[X], pixels[Y], 1e-9 * (is_host ? needed.host : needed.device),
                   is_host || plan->on.backend != DC_CUDA ? "host" : "GPU",
                   1e-9 * (double)(is_host ? host : device), smaller[X], smaller[Y]);
}
