/* Spreading on a CPU. Specialized on WIDTH, REAL, RADIUS and TILE, and built for each instruction
 * set.
 *
 * After a counting sort, a task sums one bin on a tile that stays in the first cache, with a vector
 * of layers in each cell. It then adds the tile to the grid. */
#include "bins.h"
#include "locks.h"

typedef float vector __attribute__((vector_size(GRIDDED_WIDEST * sizeof(float))));
typedef float loose_vector __attribute__((vector_size(sizeof(vector)), aligned(4), may_alias));
typedef int flags __attribute__((vector_size(sizeof(vector))));

/* With one layer, a vector is a stretch of a row instead, and may run past the tile's last column.
 */
enum { PER_CELL = RADIUS ? GRIDDED_WIDEST : 1, PITCH = RADIUS ? COLUMNS * PER_CELL : 2 * COLUMNS };

typedef struct {
    __align__(64) float at[TILE][PITCH];
} tile_sums;

DC_INLINE void find_weights(vector *weights, const gridded_window *window, float s)
{
    *weights = *(const loose_vector *)window->terms[TERMS - 1];
    DC_UNROLL
    for (int n = TERMS - 2; n >= 0; n--)
        *weights = *weights * s + *(const loose_vector *)window->terms[n];
}

DC_INLINE void find_shares(vector *shares, const gridded_window *window, float t)
{
    const flags layers = {0, 1, 2, 3, 4, 5, 6, 7};
    *shares = *(const loose_vector *)window->scales;
    DC_UNROLL
    for (int other = 0; other < LAYERS; other++) {
        const flags is_own = layers == other;
        const vector scaled = *shares * (t - window->nodes[other]);
        *shares = (vector)((is_own & (flags)*shares) | (~is_own & (flags)scaled));
    }
}

DC_INLINE void add_particle(tile_sums *sums, const gridded_window *window, float4 record)
{
    enum { STRIPS = RADIUS ? WIDTH : 1 };
    float along_x, along_y;
    const int row = first_cell(record.x, ROWS_APART, &along_x);
    const int column = first_cell(record.y, COLUMNS_APART, &along_y);
    vector by_row, by_column, shares, strips[STRIPS];
    find_weights(&by_row, window, along_x);
    find_weights(&by_column, window, along_y);
    find_shares(&shares, window, record.z);
    by_column *= record.w;
    DC_UNROLL
    for (int c = 0; c < STRIPS; c++)
        strips[c] = RADIUS ? by_column[c] * shares : by_column;
    DC_UNROLL
    for (int r = 0; r < WIDTH; r++) {
        loose_vector *cells = (loose_vector *)&sums->at[row + r][(ptrdiff_t)column * PER_CELL];
        DC_UNROLL
        for (int c = 0; c < STRIPS; c++)
            cells[c] += by_row[r] * strips[c];
    }
}

static void sum_segment(tile_sums *sums, const gridded_window *window, const float4 *records,
                        int count)
{
    memset(sums, 0, sizeof *sums);
    for (int p = 0; p < count; p++)
        add_particle(sums, window, records[p]);
}

static void sum_bin(tile_sums *sums, const gridded_window *window, const float4 *records, int count)
{
    if (count <= SPREAD_SEGMENT) {
        sum_segment(sums, window, records, count);
        return;
    }
    double totals[TILE][PITCH] = {{0}};
    for (int done = 0; done < count; done += SPREAD_SEGMENT) {
        sum_segment(sums, window, records + done, min(count - done, SPREAD_SEGMENT));
        for (int r = 0; r < TILE; r++)
            for (int k = 0; k < PITCH; k++)
                totals[r][k] += (double)sums->at[r][k];
    }
    for (int r = 0; r < TILE; r++)
        for (int k = 0; k < PITCH; k++)
            sums->at[r][k] = (float)totals[r][k];
}

/* Neighbouring tiles overlap, so a row of the grid is locked while it is added to. */
static void add_to_grid(tile_site site, const tile_sums *sums, lock_set *locks)
{
    typedef float quad __attribute__((vector_size(4 * sizeof(float)), may_alias));
    const int unwrapped = site.grid.y - site.corner.y;
    for (int r = 0; r < TILE; r++) {
        const int row = wrap(site.corner.x, r, site.grid.x);
        lock(locks, row);
        for (int l = 0; l < LAYERS; l += 2) {
            float *cells = cell_at(site, r, 0, l);
            for (ptrdiff_t c = 0; c < COLUMNS; c += 2) {
                const float *left = &sums->at[r][c * PER_CELL + l], *right = left + PER_CELL;
                const quad values = {left[0], RADIUS ? left[1] : 0, right[0],
                                     RADIUS ? right[1] : 0};
                *(quad *)(cells + 2 * (c < unwrapped ? c : c - site.grid.y)) += values;
            }
        }
        unlock(locks, row);
    }
}

DC_CPU_BODY
{
    const int64_t bins = spread_bins(&bands, TILE, WIDTH);
    const int64_t pairs = PLANE_COUNT * spread_cells(&bands, bands.count) / 2;
    lock_set locks = {0};

#pragma omp parallel for
    for (int64_t p = 0; p < count; p++)
        slots[p].x =
            place_particle(p, &placed[p], positions, masses, radii, u_rate, v_rate, scale, &bands);
    memset(tallies, 0, (size_t)(bins + 1) * sizeof *tallies);
    for (int64_t p = 0; p < count; p++)
        if (slots[p].x >= 0)
            slots[p].y = tallies[slots[p].x + 1]++;
    for (int64_t bin = 0; bin < bins; bin++)
        tallies[bin + 1] += tallies[bin];

#pragma omp parallel
    {
#pragma omp for nowait
        for (int64_t p = 0; p < count; p++)
            if (slots[p].x >= 0)
                sorted[tallies[slots[p].x] + slots[p].y] = placed[p];
#pragma omp for
        for (int64_t k = 0; k < pairs; k++)
            planes[k] = make_float4(0, 0, 0, 0);
#pragma omp for schedule(dynamic, 32)
        for (int bin = 0; bin < bins; bin++) {
            tile_sums sums;
            if (tallies[bin] == tallies[bin + 1])
                continue;
            sum_bin(&sums, &window, sorted + tallies[bin], tallies[bin + 1] - tallies[bin]);
            add_to_grid(site_of_bin(bin, &bands, planes), &sums, &locks);
        }
    }
    return DC_OK;
}
