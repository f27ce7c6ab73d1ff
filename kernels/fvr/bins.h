/* Maps particles to bins, and bins to grid cells, for the GPU and the CPU. Specialized on all the
 * axes of the spread family. */
#ifndef SPREAD_BINS_H
#define SPREAD_BINS_H

enum { COLUMNS = SPREAD_COLUMNS, TERMS = WIDTH + 2, TILE_SUMS = TILE * COLUMNS * LAYERS };

#define ROWS_APART spread_rows_apart(TILE, WIDTH)
#define COLUMNS_APART spread_columns_apart(WIDTH)

/* Finds where a particle's window starts along one axis. Returns the tile, and sets *offset to the
 * distance into that tile, in cells. */
DC_INLINE int find_tile(const REAL *position, fourier_axis rate, int cells, int apart,
                        float *offset)
{
    const double periods =
        (double)position[0] * rate.x + (double)position[1] * rate.y + (double)position[2] * rate.z;
    double start = (periods - floor(periods)) * cells - (WIDTH - 2) / 2.0;
    start += start < 0 ? cells : 0;
    const int tile = (start < cells ? (int)start : cells - 1) / apart;
    *offset = (float)(start - tile * apart);
    return tile;
}

/* Returns the particle's bin, or -1 if its band is left out. Sets *record to the particle's offsets
 * along x and y, its t within the band (see window.h), and its mass. */
DC_INLINE int place_particle(int64_t p, float4 *record, const REAL *positions, const REAL *masses,
                             const REAL *radii, fourier_axis u_rate, fourier_axis v_rate,
                             gridded_scale scale, const spread_bands *bands)
{
    const float place = RADIUS ? gridded_place(scale, (double)radii[p]) : (float)bands->first;
    const int band = (int)place - bands->first;
    if (band < 0 || band >= bands->count || bands->grids[band].x == 0)
        return -1;
    const fourier_size grid = bands->grids[band],
                       tiles = spread_tiles(bands->grids[0], TILE, WIDTH);
    const int row = find_tile(positions + 3 * p, u_rate, grid.x, ROWS_APART, &record->x);
    const int column = find_tile(positions + 3 * p, v_rate, grid.y, COLUMNS_APART, &record->y);
    record->z = RADIUS && isnan(radii[p]) ? NAN : 2 * (place - (float)(int)place) - 1;
    record->w = (float)masses[p];
    return (band * tiles.x + row) * tiles.y + column;
}

/* Returns the first cell of the window within its tile, and sets *s as window.h defines it. Allows
 * for an offset that was rounded up to the end of the tile. An offset of NaN gives an s of NaN. */
DC_INLINE int first_cell(float offset, int apart, float *s)
{
    const int cell = offset < (float)apart ? (int)offset : apart - 1;
    *s = 2 * (offset - (float)cell) - 1;
    return cell;
}

/* Where the tile of a bin lies. */
typedef struct {
    float *first_plane;
    fourier_size grid, corner;
} tile_site;

DC_INLINE tile_site site_of_bin(int bin, const spread_bands *bands, float4 *planes)
{
    const fourier_size tiles = spread_tiles(bands->grids[0], TILE, WIDTH);
    const int band = bin / (tiles.x * tiles.y);
    const tile_site site = {(float *)planes + spread_cells(bands, band) * 2 * PLANE_COUNT,
                            bands->grids[band],
                            {bin / tiles.y % tiles.x * ROWS_APART, bin % tiles.y * COLUMNS_APART}};
    return site;
}

/* The row or column of the periodic grid that lies offset cells past a tile's corner. */
DC_INLINE int wrap(int corner, int offset, int cells)
{
    return corner + offset < cells ? corner + offset : corner + offset - cells;
}

DC_INLINE float *cell_at(tile_site site, int row, int column, int layer)
{
    const int64_t line = layer / 2 * site.grid.x + wrap(site.corner.x, row, site.grid.x);
    return site.first_plane + 2 * (line * site.grid.y + wrap(site.corner.y, column, site.grid.y)) +
           layer % 2;
}

#endif
