/* The pyramid on a CPU. Specialized on BASIS, ORDER and SLICE, and built for each instruction set.
 */
#include "locks.h"
#include "tiles.h"

/* Adds to values, which start at 0. */
DC_INLINE void find_row(float *values, const disc *own, const tile_view *tile,
                        const splat_profile *profile, int row)
{
    const int points = SLICE ? 0 : points_for(tile, row);
    float x[NODES], y[NODES], widths[NODES], heights[NODES], shares[NODES];
    for (int column = 0; SLICE && column < NODES; column++)
        values[column] = sample_at(own, tile, profile, ((float)column + 0.5F) / NODES,
                                   ((float)row + 0.5F) / NODES);
    if (points == 0)
        return;
#pragma GCC unroll 1
    for (int column = 0; column < NODES; column++) {
        const clipped pixel = clip_pixel(tile, column, row);
        x[column] = pixel.x, y[column] = pixel.y, shares[column] = pixel.share;
        widths[column] = pixel.width, heights[column] = pixel.height;
    }
    for (int up = 0; up < points; up++) {
        for (int across = 0; across < points; across++) {
#pragma GCC unroll 1
            for (int k = 0; k < NODES; k++)
                values[k] += gauss_term(own, profile,
                                        (clipped){x[k], y[k], widths[k], heights[k], shares[k]},
                                        points, across, up);
        }
    }
}

DC_INLINE void add_to_pixels(const disc *own, const tile_view *tile, lock_set *locks, DC_PARAMETERS)
{
    const int x = tile->x * NODES, y = tile->y * NODES, key = 5 * tile->y + tile->x;
    float values[NODES][NODES] = {{0}};
    for (int row = 0; row < NODES; row++)
        find_row(values[row], own, tile, profile, row);
    lock(locks, key);
    for (int row = 0; row < min(NODES, canvas.height - y); row++)
        for (int column = 0; column < min(NODES, canvas.width - x); column++)
            picture[(y + row) * canvas.width + x + column] +=
                own->peak * (double)values[row][column];
    unlock(locks, key);
}

DC_INLINE void add_to_tile(const disc *own, const tile_view *tile, void *context, DC_PARAMETERS)
{
    if (tile->level == 0) {
        add_to_pixels(own, tile, context, DC_PARAMETER_NAMES);
        return;
    }
    const int64_t index = index_of(&pyramid, tile->level, tile->x, tile->y);
    const double peak = own->peak, doubt = fabs(peak) * (double)doubt_of(own, tile, profile);
    float values[TILE_NODES];
    for (int row = 0; row < NODES; row++) {
#pragma omp simd
        for (int column = 0; column < NODES; column++)
            values[row * NODES + column] =
                sample_at(own, tile, profile, profile->nodes[column], profile->nodes[row]);
    }
    lock(context, (int)index);
    for (int node = 0; node < TILE_NODES; node++)
        tiles[TILE_NODES * index + node] += peak * (double)values[node];
    doubts[index] += doubt;
    unlock(context, (int)index);
}

DC_CPU_BODY
{
    lock_set locks = {0};
    memset(tiles, 0, (size_t)pyramid.tiles * TILE_NODES * sizeof *tiles);
    memset(doubts, 0, (size_t)pyramid.tiles * sizeof *doubts);
#pragma omp parallel
    for (int level = pyramid.top; level >= 0; level--) {
#pragma omp for schedule(dynamic, count / 1024 + 1)
        for (int64_t p = 0; p < count; p++)
            draw_spot(spots[p], level, 0, 1, &locks, DC_PARAMETER_NAMES);
#pragma omp for
        for (int tile = 0; tile < pyramid.across[level] * pyramid.up[level]; tile++)
            settle_tile(level, tile, DC_PARAMETER_NAMES);
    }
    return DC_OK;
}
