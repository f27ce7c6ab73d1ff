/* Turning the particles, and choosing a frame for them. */
#include <stdlib.h>

#include "fvr.h"

void rotate(particle_list *list, const double degrees[3], const double pivot[3])
{
    for (int turn = 0; turn < 3; turn++) {
        const int first = (Z - turn + 1) % 3, second = (Z - turn + 2) % 3;
        const double angle = fmod(degrees[turn], 360) * (M_PI / 180), c = cos(angle),
                     s = sin(angle);
        for (size_t p = 0; angle != 0 && p < list->count; p++) {
            double *position = list->items[p].position;
            double a = position[first] - pivot[first], b = position[second] - pivot[second];
            position[first] = pivot[first] + c * a - s * b;
            position[second] = pivot[second] + s * a + c * b;
        }
    }
}

typedef struct {
    double place, weight;
} weighted;

static int by_place(const void *a, const void *b)
{
    double first = ((const weighted *)a)->place, second = ((const weighted *)b)->place;
    return (first > second) - (first < second);
}

/* How far the mass extends in a direction, times the direction's sign. */
typedef struct {
    double quartile, nearly_all;
} extent;

static double reach_of(const particle *item, int axis, int sign)
{
    return sign * item->position[axis] + item->size;
}

static double place_of_share(const weighted *sorted, size_t count, double weight)
{
    size_t p = 0;
    for (; p + 1 < count && sorted[p].weight < weight; p++)
        weight -= sorted[p].weight;
    return sorted[p].place;
}

static extent measure_extent(const particle_list *list, int axis, int sign, weighted *scratch)
{
    const double mass = total_mass(list), weight = mass > 0 ? mass : (double)list->count;
    for (size_t p = 0; p < list->count; p++) {
        const particle *item = &list->items[p];
        scratch[p] = (weighted){reach_of(item, axis, sign), mass > 0 ? item->mass : 1};
    }
    qsort(scratch, list->count, sizeof *scratch, by_place);
    return (extent){place_of_share(scratch, list->count, 0.75 * weight),
                    place_of_share(scratch, list->count, 0.99 * weight)};
}

/* The edge that holds 99% of the mass, less the particles that reach over `fence` past the
 * quartile: outliers with more than 1% of it must not shrink the rest to a dot. */
static double find_edge(const particle_list *list, int axis, int sign, extent mass, double fence)
{
    const double limit = fmin(mass.nearly_all, mass.quartile + fence);
    double edge = mass.quartile;
    for (size_t p = 0; p < list->count; p++) {
        double place = reach_of(&list->items[p], axis, sign);
        if (place <= limit)
            edge = fmax(edge, place);
    }
    return sign * edge;
}

dc_status frame_bulk(const particle_list *list, view *frame)
{
    const double most_ranges = 4, margin = 1.1;
    weighted *scratch = malloc(list->count * sizeof *scratch);
    extent below[2], above[2];
    double range = 0, pixel = 0, centre[2];
    if (!scratch)
        return out_of_memory("the particles");
    for (int axis = X; axis <= Y; axis++) {
        below[axis] = measure_extent(list, axis, -1, scratch);
        above[axis] = measure_extent(list, axis, 1, scratch);
        range = fmax(range, above[axis].quartile + below[axis].quartile);
    }
    free(scratch);

    for (int axis = X; axis <= Y; axis++) {
        double fence = range > 0 ? most_ranges * range : INFINITY;
        double low = find_edge(list, axis, -1, below[axis], fence);
        double high = find_edge(list, axis, 1, above[axis], fence);
        centre[axis] = (low + high) / 2;
        pixel = fmax(pixel, margin * (high - low) / frame->pixels[axis]);
    }
    /* One point mass has no size to go by. A pixel must also be distinct from its neighbour. */
    if (pixel < 1 / LARGEST_NUMBER)
        pixel = 1.0 / frame->pixels[X];
    pixel = fmax(pixel, 1e-12 * fmax(fabs(centre[X]), fabs(centre[Y])));
    for (int axis = X; axis <= Y; axis++) {
        frame->low[axis] = centre[axis] - pixel * frame->pixels[axis] / 2;
        frame->high[axis] = centre[axis] + pixel * frame->pixels[axis] / 2;
    }
    return DC_OK;
}
