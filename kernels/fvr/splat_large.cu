/* The pyramid on a GPU, with a warp for each spot. Specialized on BASIS, ORDER and SLICE. */
#include "tiles.h"

enum { LANES = 32, MOST_PARTS = 8 };

DC_INLINE float pixel_value(const disc *own, const tile_view *tile, const splat_profile *profile,
                            int column, int row)
{
    if (SLICE)
        return sample_at(own, tile, profile, ((float)column + 0.5F) / NODES,
                         ((float)row + 0.5F) / NODES);
    const clipped pixel = clip_pixel(tile, column, row);
    const int points = points_for(tile, row);
    float sum = 0;
    for (int up = 0; up < points; up++)
        for (int across = 0; across < points; across++)
            sum += gauss_term(own, profile, pixel, points, across, up);
    return sum;
}

DC_INLINE void add_to_tile(const disc *own, const tile_view *tile, void *context DC_UNUSED,
                           DC_PARAMETERS)
{
    const int64_t index = index_of(&pyramid, tile->level, tile->x, tile->y);
    const int lane = (int)threadIdx.x % LANES;
    for (int node = lane; node < TILE_NODES; node += LANES) {
        const int column = node % NODES, row = node / NODES;
        const int x = tile->x * NODES + column, y = tile->y * NODES + row;
        if (tile->level > 0)
            atomicAdd(&tiles[TILE_NODES * index + node],
                      own->peak * (double)sample_at(own, tile, profile, profile->nodes[column],
                                                    profile->nodes[row]));
        else if (x < canvas.width && y < canvas.height)
            atomicAdd(&picture[y * canvas.width + x],
                      own->peak * (double)pixel_value(own, tile, profile, column, row));
    }
    if (tile->level > 0 && lane == 0)
        atomicAdd(&doubts[index], fabs(own->peak) * (double)doubt_of(own, tile, profile));
}

DC_KERNEL
{
    const int threads = (int)gridDim.x * SPLAT_THREADS, warps = threads / LANES;
    const int thread = (int)(blockIdx.x * SPLAT_THREADS + threadIdx.x);
    const int parts = count * MOST_PARTS <= warps ? MOST_PARTS : 1;
    for (int64_t node = thread; node < (int64_t)pyramid.tiles * TILE_NODES; node += threads)
        tiles[node] = 0;
    for (int tile = thread; tile < pyramid.tiles; tile += threads)
        doubts[tile] = 0;

    for (int level = pyramid.top; level >= 0; level--) {
        dc_grid_sync();
        for (int64_t item = thread / LANES; item < count * parts; item += warps)
            draw_spot(spots[item / parts], level, (int)(item % parts), parts, NULL,
                      DC_PARAMETER_NAMES);
        dc_grid_sync();
        for (int tile = thread; tile < pyramid.across[level] * pyramid.up[level]; tile += threads)
            settle_tile(level, tile, DC_PARAMETER_NAMES);
    }
}
