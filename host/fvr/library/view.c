/* What a picture shows: the camera, the edges, the depth and the periodic box. */
#include "renderer.h"

void centre_view(frame *view, const double centre[2], double width)
{
    for (int axis = X; axis <= Y; axis++) {
        const double half = width / 2 * view->pixels[axis] / view->pixels[X];
        view->low[axis] = centre[axis] - half;
        view->high[axis] = centre[axis] + half;
    }
}

/* A slice is sampled at the pixels' centres, and so is never split. */
int parts_of_pixel(const recipe *plan, int axis)
{
    const double ratio = pixel_size(&plan->view, axis) / pixel_size(&plan->view, !axis);
    return plan->extent == PROJECT_SLICE || !(ratio > 1) ? 1 : (int)lround(ratio);
}

splat_canvas plan_canvas(const recipe *plan)
{
    const frame *view = &plan->view;
    const int across = parts_of_pixel(plan, X), up = parts_of_pixel(plan, Y);
    return (splat_canvas){view->pixels[X] * across, view->pixels[Y] * up,
                          (float)(pixel_size(view, X) / across / (pixel_size(view, Y) / up)),
                          false};
}

static dc_status check_together(const fvr_settings *given)
{
    if (!are_zero(given->view, 4) && (given->has_centre || given->width > 0))
        return REFUSE("the view sets the edges, and so do a centre and a width; give one or the "
                      "other");
    if (given->has_centre && !are_zero(given->pivot, 3))
        return REFUSE("the centre is the pivot too; leave out the pivot");
    if (given->has_slice && !are_zero(given->depth, 2))
        return REFUSE("a slice has no depth; give one or the other");
    return DC_OK;
}

/* Whether this direction of the view is along an edge of the box. */
static bool is_aligned(const camera *eye, int axis)
{
    const double *row = eye->matrix[axis];
    return (row[X] != 0) + (row[Y] != 0) + (row[Z] != 0) == 1;
}

/* Without a box, the view is the period. Without a view, the box is shown. */
static dc_status plan_upright_box(const fvr_settings *given, recipe *plan)
{
    const bool has_box = !are_zero(given->box, 3), has_size = plan->lacks < SIZE;
    double middle[3];
    if (!has_box && !has_size)
        return REFUSE(
            "a periodic picture needs its period; give the box, or a view that is the box");
    look(&plan->eye, (double[]){given->box[X] / 2, given->box[Y] / 2, given->box[Z] / 2}, middle);
    for (int axis = X; axis <= Z; axis++) {
        const double *row = plan->eye.matrix[axis];
        plan->periods[axis] =
            fabs(row[X] * given->box[X] + row[Y] * given->box[Y] + row[Z] * given->box[Z]);
    }
    for (int axis = X; axis <= Y; axis++) {
        const double centre = given->has_centre ? given->centre[axis] : middle[axis];
        if (!has_box)
            plan->periods[axis] = plan->view.high[axis] - plan->view.low[axis];
        if (!has_size) {
            plan->view.low[axis] = centre - plan->periods[axis] / 2;
            plan->view.high[axis] = centre + plan->periods[axis] / 2;
        }
    }
    if (!has_size)
        plan->lacks = given->has_centre ? NOTHING : BOX_CORNER;
    return DC_OK;
}

/* The radius of the largest sphere in the box. */
static double inner_radius(const recipe *plan)
{
    return fmin(fmin(plan->slanted_box[X], plan->slanted_box[Y]), plan->slanted_box[Z]) / 2;
}

/* The width of the largest view that is centred on the pivot, and within that sphere. */
static double widest_slant(const recipe *plan)
{
    const int *pixels = plan->view.pixels;
    return 2 * inner_radius(plan) * pixels[X] / hypot(pixels[X], pixels[Y]);
}

dc_status check_slant(const recipe *plan)
{
    double corner[2];
    for (int axis = X; axis <= Y; axis++)
        corner[axis] = fmax(plan->view.high[axis] - plan->eye.anchor[axis],
                            plan->eye.anchor[axis] - plan->view.low[axis]);
    if (!plan->is_endless || hypot(corner[X], corner[Y]) <= 1.000001 * inner_radius(plan))
        return DC_OK;
    return REFUSE("a periodic box does not repeat across a slanted view, which must stay within "
                  "%.4g of the pivot; give a centre and a width of at most %.4g, or a depth, or "
                  "rotate by multiples of 90 degrees",
                  inner_radius(plan), 0.999 * widest_slant(plan));
}

static dc_status plan_slanted_box(const fvr_settings *given, bool swings, recipe *plan)
{
    plan->is_endless = plan->extent == PROJECT_COLUMN && (swings || !is_aligned(&plan->eye, Z));
    memcpy(plan->slanted_box, given->box, sizeof plan->slanted_box);
    if (are_zero(given->box, 3) || plan->lacks == MIDDLE || plan->lacks == WHOLE_VIEW)
        return REFUSE("a periodic box does not repeat across a slanted view; give the box and a "
                      "centre, or rotate by multiples of 90 degrees, or leave out periodic");
    if (plan->lacks == SIZE)
        centre_view(&plan->view, given->centre, widest_slant(plan));
    plan->lacks = NOTHING;
    return DC_OK;
}

static dc_status check_pixels(const recipe *plan)
{
    const double most = 100, aspect = pixel_size(&plan->view, X) / pixel_size(&plan->view, Y);
    if (!(pixel_size(&plan->view, X) > 0 && pixel_size(&plan->view, Y) > 0))
        return REFUSE("the view is too narrow to tell its edges apart so far from the origin; "
                      "widen it, or shift the particles");
    if (!(aspect <= most && aspect >= 1 / most))
        return REFUSE("a pixel would be %g times as wide as it is high; give the size the shape of "
                      "the view, to within %g times",
                      aspect, most);
    return DC_OK;
}

dc_status plan_view(const fvr_settings *given, bool swings, recipe *plan)
{
    const double *pivot = given->has_centre ? given->centre : given->pivot;
    dc_status status = check_together(given);
    plan->eye = make_camera(given->rotate, pivot);
    for (int axis = X; axis <= Z && given->has_centre; axis++)
        plan->eye.pivot[axis] = plan->eye.anchor[axis] = pivot[axis];

    plan->extent = given->has_slice            ? PROJECT_SLICE
                   : are_zero(given->depth, 2) ? PROJECT_COLUMN
                                               : PROJECT_SLAB;
    for (int k = 0; k < 2; k++) {
        plan->depth[k] = given->has_slice ? given->slice : given->depth[k];
        plan->view.low[k] = given->view[2 * (size_t)k];
        plan->view.high[k] = given->view[2 * k + 1];
    }
    if (given->width > 0) {
        centre_view(&plan->view, pivot, given->width);
        plan->lacks = given->has_centre || !are_zero(pivot, 3) ? NOTHING : MIDDLE;
    } else if (are_zero(given->view, 4)) {
        plan->lacks = given->has_centre ? SIZE : WHOLE_VIEW;
    }

    if (status == DC_OK && given->periodic)
        status = is_aligned(&plan->eye, X) && is_aligned(&plan->eye, Y) && !swings
                     ? plan_upright_box(given, plan)
                     : plan_slanted_box(given, swings, plan);
    if (status == DC_OK && !swings)
        status = check_slant(plan);
    return status == DC_OK && plan->lacks < SIZE ? check_pixels(plan) : status;
}
