/* Weighing on a CPU, a stretch of a row at a time, so that each plane is read in order. Specialized
 * on REAL, and built for each instruction set. */
#include "weights.h"

enum { STRETCH = 512 };

/* As look_up, in loops that are vectorized. entries has the table's index for a unit radius. */
DC_INLINE void look_up_all(float *values, const float *transform, const REAL *entries, REAL radius,
                           int count)
{
    float places[STRETCH];
    int indices[STRETCH];
    float2 pairs[STRETCH];
    for (int k = 0; k < count; k++) {
        const float last = WEIGH_ENTRIES - 2, entry = fabsf((float)(entries[k] * radius));
        indices[k] = (int)(entry < last ? entry : last);
        places[k] = (entry > last ? last : entry) - (float)indices[k];
    }
    for (int k = 0; k < count; k++)
        memcpy(&pairs[k], transform + indices[k], sizeof *pairs);
    for (int k = 0; k < count; k++)
        values[k] = pairs[k].x + places[k] * (pairs[k].y - pairs[k].x);
}

/* The first column is its own opposite, so it has a stretch to itself. */
DC_INLINE void weigh_stretch(int i, int first, int count, const float *undone, DC_PARAMETERS)
{
    const int64_t minus_i = i ? grid.x - i : 0, minus_first = first ? grid.y - first : 0;
    REAL entries[STRETCH];
    float of_a[STRETCH], of_b[STRETCH] = {0};
    float2 positive[STRETCH] = {{0, 0}}, negative[STRETCH] = {{0, 0}};
    for (int k = 0; k < count; k++) {
        const double u = i * step.x, v = (first + k) * step.y;
        entries[k] = (REAL)(WEIGH_PER_CYCLE * sqrt(u * u + v * v));
    }
    for (int l = 0; l < layers; l += 2) {
        const float2 *plane = planes + (int64_t)l / 2 * grid.x * grid.y;
        const float2 *row = plane + (int64_t)i * grid.y, *minus_row = plane + minus_i * grid.y;
        look_up_all(of_a, transform, entries, radii[l], count);
        if (l + 1 < layers)
            look_up_all(of_b, transform, entries, radii[l + 1], count);
        for (int k = 0; k < count; k++) {
            const float2 w = {of_a[k] / 2, l + 1 < layers ? -of_b[k] / 2 : 0};
            add_product(&positive[k], w, row[first + k], minus_row[minus_first - k]);
            add_product(&negative[k], w, minus_row[first + k], row[minus_first - k]);
        }
    }

    const float of_row = undo_window(i, grid.x, width, beta);
    for (int side = 0; side < (i > 0 ? 2 : 1); side++) {
        const float2 *sums = side ? negative : positive;
        REAL *entry =
            spectrum + 2 * ((int64_t)(side ? samples.x - i : i) * (samples.y / 2 + 1) + first);
        for (ptrdiff_t k = 0; k < count; k++) {
            entry[2 * k] += (REAL)(of_row * undone[k] * sums[k].x);
            entry[2 * k + 1] += (REAL)(of_row * undone[k] * sums[k].y);
        }
    }
}

DC_CPU_BODY
{
    for (int first = 0, count = 1; first < cutoff.y; first += count) {
        float undone[STRETCH];
        count = first ? min(cutoff.y - first, STRETCH) : 1;
        for (int k = 0; k < count; k++)
            undone[k] = undo_window(first + k, grid.y, width, beta);
#pragma omp parallel for
        for (int i = 0; i < cutoff.x; i++)
            weigh_stretch(i, first, count, undone, DC_PARAMETER_NAMES);
    }
    return DC_OK;
}
