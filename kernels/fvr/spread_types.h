/* The types of the spread family's arguments, and the sizes that its manifest works out. */
#ifndef SPREAD_TYPES_H
#define SPREAD_TYPES_H

#include "bands.h"
#include "window.h"

enum { SPREAD_MOST_BANDS = 16, SPREAD_LEAST_CELLS = 32 };

/* Consecutive bands, and the size of each band's grid in cells. A grid of 0 x 0 leaves its band
 * out, which is not allowed for the first band. Each side is at least SPREAD_LEAST_CELLS and at
 * most that side of the first grid, and y is even. */
typedef struct {
    int first, count;
    fourier_size grids[SPREAD_MOST_BANDS];
} spread_bands;

/* The rest of this file is for the manifest and the kernels. */

/* A tile has TILE rows and SPREAD_COLUMNS columns of cells. A bin holds the particles of one band
 * whose windows lie within one tile. A segment is a run of a bin's particles that is summed in
 * float. */
enum { SPREAD_COLUMNS = 16, SPREAD_SEGMENT = 128, SPREAD_THREADS = 256, SPREAD_WARPS = 4 };

/* The segments of a bin with more particles than this are added up in double. */
enum { SPREAD_CROWD = 64 * SPREAD_SEGMENT };

typedef struct {
    int bin, first, count;
    int crowd; /* the index of the double-precision tile that its sums are added to, or -1 */
} spread_segment;

static inline bool spread_bands_are_valid(spread_bands bands)
{
    bool ok = bands.count > 0 && bands.count <= SPREAD_MOST_BANDS && bands.grids[0].x > 0;
    for (int b = 0; ok && b < bands.count; b++) {
        const fourier_size grid = bands.grids[b];
        ok = (grid.x == 0 && grid.y == 0) ||
             (SPREAD_LEAST_CELLS <= grid.x && grid.x <= bands.grids[0].x && grid.y % 2 == 0 &&
              SPREAD_LEAST_CELLS <= grid.y && grid.y <= bands.grids[0].y);
    }
    return ok;
}

/* For the manifest's cases. */
static inline spread_bands spread_even_bands(int count, int side)
{
    spread_bands bands = {0, count, {{0, 0}}};
    for (int b = 0; b < count; b++)
        bands.grids[b].x = bands.grids[b].y = side;
    return bands;
}

/* The total number of cells in one plane of each of the first count bands. */
DC_EVERYWHERE int64_t spread_cells(const spread_bands *bands, int count)
{
    int64_t cells = 0;
    for (int b = 0; b < count && b < SPREAD_MOST_BANDS; b++)
        cells += (int64_t)bands->grids[b].x * bands->grids[b].y;
    return cells;
}

/* Tiles overlap by the window's width. They start on even columns, to keep a float4 aligned. */
DC_EVERYWHERE int spread_rows_apart(int tile, int width) { return tile + 1 - width; }
DC_EVERYWHERE int spread_columns_apart(int width) { return SPREAD_COLUMNS - width; }

/* Every band has as many bins as the first. */
DC_EVERYWHERE fourier_size spread_tiles(fourier_size grid, int tile, int width)
{
    const fourier_size tiles = {(grid.x - 1) / spread_rows_apart(tile, width) + 1,
                                (grid.y - 1) / spread_columns_apart(width) + 1};
    return tiles;
}

DC_EVERYWHERE int64_t spread_bins(const spread_bands *bands, int tile, int width)
{
    const fourier_size tiles = spread_tiles(bands->grids[0], tile, width);
    return (int64_t)bands->count * tiles.x * tiles.y;
}

static inline int64_t spread_most_segments(int64_t particles, int64_t bins)
{
    return particles / SPREAD_SEGMENT + (particles < bins ? particles : bins);
}

#endif
