/* Choosing a frame for particles, from a sample of them. */
#include <float.h>
#include <stdlib.h>

#include "renderer.h"

/* Priority sampling: a particle's priority is its mass over a uniform number, here SplitMix64's
 * hash of its index. Those with no mass still count, in case none has any. */
sampled prioritize(int64_t index, const double position[3], double mass, double length)
{
    uint64_t bits = ((uint64_t)index + 1) * 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    mass = fabs(mass) + 1e-300;
    return (sampled){{position[X], position[Y], position[Z]},
                     length,
                     mass,
                     mass * 0x1p53 / (double)(((bits ^ bits >> 31) >> 11) + 1)};
}

double next_threshold(const sample *some)
{
    double least = DBL_MAX / 2;
    for (size_t p = 0; p < some->count; p++)
        least = fmin(least, some->items[p].priority);
    return ldexp(2, ilogb(least));
}

void thin_sample(sample *some, double threshold)
{
    size_t kept = 0;
    for (size_t p = 0; p < some->count; p++)
        if (some->items[p].priority >= threshold)
            some->items[kept++] = some->items[p];
    some->count = kept;
    some->threshold = threshold;
}

/* The threshold is the least power of 2 that leaves few enough. */
dc_status offer(sample *some, sampled item)
{
    if (item.priority < some->threshold || item.length <= 0)
        return DC_OK;
    if (!some->items && !(some->items = malloc((MOST_SAMPLED + 1) * sizeof *some->items)))
        return out_of_memory("the particles");
    some->items[some->count++] = item;
    while (some->count > MOST_SAMPLED)
        thin_sample(some, next_threshold(some));
    return DC_OK;
}

typedef struct {
    double place, weight;
} weighted;

static int by_place(const void *a, const void *b)
{
    double first = ((const weighted *)a)->place, second = ((const weighted *)b)->place;
    return (first > second) - (first < second);
}

/* Sorts the particles by how far they extend in a direction, times its sign. With no sign, by their
 * centres. */
static void sort_along(const sample *some, const recipe *plan, const double *turning_about,
                       int axis, int sign, weighted *sorted)
{
    for (size_t p = 0; p < some->count; p++) {
        const sampled *item = &some->items[p];
        double seen[3];
        look(&plan->eye, item->position, seen);
        if (turning_about)
            seen[X] = turning_about[X] +
                      sign * hypot(seen[X] - turning_about[X], seen[Z] - turning_about[Z]);
        sorted[p].place = sign ? sign * seen[axis] + plan->support * item->length : seen[axis];
        sorted[p].weight = fmax(item->mass, some->threshold);
    }
    qsort(sorted, some->count, sizeof *sorted, by_place);
}

static double place_of_share(const weighted *sorted, size_t count, double share)
{
    double weight = 0;
    size_t p = 0;
    for (size_t k = 0; k < count; k++)
        weight += share * sorted[k].weight;
    for (; p + 1 < count && sorted[p].weight < weight; p++)
        weight -= sorted[p].weight;
    return count ? sorted[p].place : 0;
}

/* The edge that holds 99% of the mass, less the particles that reach over `fence` past the
 * quartile: outliers with more than 1% of it must not shrink the rest to a dot. Over a tenth of
 * the mass is a companion, though. */
static double find_edge(const weighted *sorted, size_t count, double fence)
{
    double edge = place_of_share(sorted, count, 0.75);
    const double limit = fmin(place_of_share(sorted, count, 0.99),
                              fmax(edge + fence, place_of_share(sorted, count, 0.9)));
    for (size_t p = 0; p < count && sorted[p].place <= limit; p++)
        edge = fmax(edge, sorted[p].place);
    return edge;
}

static dc_status frame_bulk(const sample *some, const double *turning_about, recipe *plan)
{
    const double most_ranges = 4, margin = 1.1;
    const size_t count = some->count;
    frame *view = &plan->view;
    weighted *all = malloc((4 * count + 1) * sizeof *all), *below[2], *above[2];
    double range = 0, pixel = 0, centre[2];
    if (!all)
        return out_of_memory("the particles");
    for (int axis = X; axis <= Y; axis++) {
        sort_along(some, plan, turning_about, axis, -1, below[axis] = all + count * (size_t)axis);
        sort_along(some, plan, turning_about, axis, 1, above[axis] = below[axis] + 2 * count);
        range = fmax(range, place_of_share(below[axis], count, 0.75) +
                                place_of_share(above[axis], count, 0.75));
    }
    for (int axis = X; axis <= Y; axis++) {
        const double fence = range > 0 ? most_ranges * range : INFINITY;
        const double low = -find_edge(below[axis], count, fence);
        const double high = find_edge(above[axis], count, fence), fixed = plan->eye.anchor[axis];
        const double span = plan->lacks == SIZE ? 2 * fmax(high - fixed, fixed - low) : high - low;
        centre[axis] = plan->lacks == SIZE ? fixed : (low + high) / 2;

        /* On a small picture, widening reaches past the margin. */
        const double pixels = view->pixels[axis];
        pixel =
            fmax(pixel, span / fmin(pixels / margin, fmax(pixels - 2 * LEAST_SUPPORT, pixels / 2)));
    }
    free(all);

    /* A point has no size to go by. A pixel must also be distinct from its neighbour. */
    if (pixel < 1 / LARGEST_NUMBER)
        pixel = 1.0 / view->pixels[X];
    pixel = fmax(pixel, 1e-12 * fmax(fabs(centre[X]), fabs(centre[Y])));
    centre_view(view, centre, pixel * view->pixels[X]);
    return DC_OK;
}

/* Centres the box on the origin, if more of the particles are then inside it. */
static void place_box(const sample *some, recipe *plan)
{
    double origin[3], shift[2];
    int64_t balance = 0;
    look(&plan->eye, (double[3]){0}, origin);
    for (int axis = X; axis <= Y; axis++)
        shift[axis] = origin[axis] - (plan->view.low[axis] + plan->view.high[axis]) / 2;
    for (size_t p = 0; p < some->count; p++) {
        double seen[3];
        bool is_in_cornered = true, is_in_centred = true;
        look(&plan->eye, some->items[p].position, seen);
        for (int axis = X; axis <= Y; axis++) {
            const double apart = seen[axis] - origin[axis];
            is_in_cornered &= fabs(apart + shift[axis]) <= plan->periods[axis] / 2;
            is_in_centred &= fabs(apart) <= plan->periods[axis] / 2;
        }
        balance += is_in_centred - is_in_cornered;
    }
    for (int axis = X; axis <= Y && balance > 0; axis++) {
        plan->view.low[axis] += shift[axis];
        plan->view.high[axis] += shift[axis];
    }
}

dc_status complete_view(const sample *some, const double *axis, recipe *plan)
{
    double middle[3];
    dc_status status = DC_OK;
    if (plan->lacks == BOX_CORNER)
        place_box(some, plan);
    if (plan->lacks == MIDDLE && (status = find_middle(some, plan, middle)) == DC_OK)
        centre_view(&plan->view, middle, plan->view.high[X] - plan->view.low[X]);
    if (plan->lacks >= SIZE)
        status = frame_bulk(some, axis, plan);
    plan->lacks = NOTHING;
    return status;
}

static bool is_in_view(const recipe *plan, const sampled *item)
{
    double seen[3];
    look(&plan->eye, item->position, seen);
    return plan->lacks == NOTHING && plan->view.low[X] <= seen[X] &&
           seen[X] <= plan->view.high[X] && plan->view.low[Y] <= seen[Y] &&
           seen[Y] <= plan->view.high[Y];
}

dc_status find_middle(const sample *some, const recipe *plan, double middle[3])
{
    weighted *sorted = malloc((some->count + 1) * sizeof *sorted);
    sample shown = {malloc((some->count + 1) * sizeof *shown.items), 0, some->threshold};
    const bool has_room = sorted && shown.items;
    for (size_t p = 0; has_room && p < some->count; p++)
        if (is_in_view(plan, &some->items[p]))
            shown.items[shown.count++] = some->items[p];
    const sample *chosen = shown.count > 0 ? &shown : some;
    for (int axis = X; has_room && axis <= Z; axis++) {
        sort_along(chosen, plan, NULL, axis, 0, sorted);
        middle[axis] = place_of_share(sorted, chosen->count, 0.5);
    }
    free(sorted);
    free(shown.items);
    return has_room ? DC_OK : out_of_memory("the particles");
}
