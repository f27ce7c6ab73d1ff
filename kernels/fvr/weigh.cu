/* A thread for each pair of frequencies. Specialized on REAL. */
#include "weights.h"

DC_KERNEL
{
    const int j = (int)(blockIdx.x * blockDim.x + threadIdx.x);
    const int i = (int)(blockIdx.y * blockDim.y + threadIdx.y);
    if (i >= cutoff.x || j >= cutoff.y)
        return;
    const double u = i * step.x, v = j * step.y;
    const REAL entries_per_radius = (REAL)(WEIGH_PER_CYCLE * sqrt(u * u + v * v));
    const int minus_j = j ? grid.y - j : 0;
    const float2 *row = planes + (int64_t)i * grid.y;
    const float2 *minus_row = planes + (int64_t)(i ? grid.x - i : 0) * grid.y;

    float2 positive = {0, 0}, negative = {0, 0};
    DC_UNROLL_BY(4)
    for (int l = 0; l < layers; l += 2) {
        const int64_t plane = (int64_t)l / 2 * grid.x * grid.y;
        const float first = look_up(transform, (float)(entries_per_radius * radii[l]));
        const float second =
            l + 1 < layers ? look_up(transform, (float)(entries_per_radius * radii[l + 1])) : 0;
        const float2 w = {first / 2, -second / 2};
        add_product(&positive, w, row[plane + j], minus_row[plane + minus_j]);
        add_product(&negative, w, minus_row[plane + j], row[plane + minus_j]);
    }

    const float factor = undo_window(i, grid.x, width, beta) * undo_window(j, grid.y, width, beta);
    REAL *entry = spectrum + 2 * ((int64_t)i * (samples.y / 2 + 1) + j);
    entry[0] += (REAL)(factor * positive.x);
    entry[1] += (REAL)(factor * positive.y);
    if (i > 0) {
        entry = spectrum + 2 * ((int64_t)(samples.x - i) * (samples.y / 2 + 1) + j);
        entry[0] += (REAL)(factor * negative.x);
        entry[1] += (REAL)(factor * negative.y);
    }
}
