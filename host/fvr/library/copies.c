/* Which copies of a periodic box a picture needs. */
#include "renderer.h"

enum { MOST_COPIES = 4096 };

/* Along z, only a slice is widened by a particle's reach: a slab selects particles by their
 * centres. */
static double half_extent(const project_view *view, int axis, double reach)
{
    return view->sides[axis].width / 2 + (axis == Z && view->extent != PROJECT_SLICE ? 0 : reach);
}

/* Each particle starts nearest the middle of the view. */
static void span_upright(const project_view *view, double reach, double ends[3][2], lattice *copies)
{
    for (int axis = X; axis <= (view->extent == PROJECT_COLUMN ? Y : Z); axis++) {
        const double box = copies->steps[axis][axis] = view->sides[axis].box;
        ends[axis][1] = box > 0 ? floor(0.5 + half_extent(view, axis, reach) / box) : 0;
        ends[axis][0] = -ends[axis][1];
    }
}

/* Each particle starts nearest the pivot. This bounds the view along each edge of the box. */
static void span_slanted(const project_view *view, double reach, double ends[3][2], lattice *copies)
{
    for (int edge = X; edge <= Z; edge++) {
        double middle = 0, half = 0;
        for (int axis = X; axis <= Z; axis++) {
            const project_side *side = &view->sides[axis];
            copies->steps[edge][axis] = side->axis[edge] * view->box[edge];
            if (axis == Z && view->extent == PROJECT_COLUMN)
                continue;
            middle += side->axis[edge] * (side->width / 2 - side->offset);
            half += fabs(side->axis[edge]) * half_extent(view, axis, reach);
        }
        ends[edge][0] = fmin(ceil((middle - half) / view->box[edge] - 0.5), 0);
        ends[edge][1] = fmax(floor((middle + half) / view->box[edge] + 0.5), 0);
    }
}

static double count_copies(double ends[3][2])
{
    return (ends[X][1] - ends[X][0] + 1) * (ends[Y][1] - ends[Y][0] + 1) *
           (ends[Z][1] - ends[Z][0] + 1);
}

/* Where the view is the box, the methods wrap by themselves. That is free in a Fourier sum, but a
 * spot costs as much as its copies would. */
dc_status find_copies(const recipe *plan, const project_view *view, double support, lattice *copies)
{
    const double reach = view->reach * (view->wraps ? fmin(support, view->spots_below) : support);
    double ends[3][2] = {{0}};
    *copies = (lattice){0};
    if (plan->periods[X] > 0)
        span_upright(view, reach, ends, copies);
    else if (plan->slanted_box[X] > 0 && !plan->is_endless)
        span_slanted(view, reach, ends, copies);
    if (!(count_copies(ends) <= MOST_COPIES))
        return REFUSE("the view and the kernels span over %d periodic boxes; make the view one "
                      "box, or check the box's size",
                      MOST_COPIES);
    for (int k = view->wraps ? Z : X; k <= Z; k++) {
        copies->first[k] = (int)ends[k][0];
        copies->last[k] = (int)ends[k][1];
    }
    return DC_OK;
}
