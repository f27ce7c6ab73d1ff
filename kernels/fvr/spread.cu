/* Spreading on a GPU. Specialized on WIDTH, REAL, RADIUS and TILE.
 *
 * A counting sort puts the particles in bins. A warp then takes one segment of a bin and keeps its
 * whole tile, with all the layers, in registers: a particle costs multiply-adds and no atomics. */
#include "bins.h"

/* A lane has ROWS rows, 4 apart, of two neighbouring columns. */
enum { LANES = 32, ROWS = TILE / 4 };

/* One particle's weights over the whole tile, with zeros outside its window. The odd number of
 * float4 spreads the lanes' stores over the banks. */
typedef struct {
    float4 rows[4]; /* one for each group of lanes */
    float4 columns[COLUMNS / 4];
    float4 layers[LAYERS > 1 ? 3 : 1];
} staged_particle;

typedef float lane_sums[ROWS][2][LAYERS];

DC_INLINE int64_t global_thread(void) { return (int64_t)blockIdx.x * blockDim.x + threadIdx.x; }

/* Atomics on one cache line take turns, and full bins have full neighbours. So those lie apart. */
DC_INLINE int tally_of(int bin, const spread_bands *bands)
{
    const int lines = (int)(spread_bins(bands, TILE, WIDTH) / LANES) + 1;
    return bin % lines * LANES + bin / lines;
}

/* Clears what the other passes add to. */
DC_KERNEL
{
    const int64_t first = global_thread(), stride = (int64_t)gridDim.x * blockDim.x;
    const int64_t pairs = PLANE_COUNT * spread_cells(&bands, bands.count) / 2;
    for (int64_t k = first; k < pairs; k += stride)
        planes[k] = make_float4(0, 0, 0, 0);
    for (int64_t k = first; k < spread_bins(&bands, TILE, WIDTH) + LANES; k += stride)
        tallies[k] = 0;
    for (int64_t k = first; k < count / SPREAD_CROWD * TILE_SUMS; k += stride)
        crowd_sums[k] = 0;
    for (int64_t k = first; k < count / SPREAD_CROWD; k += stride)
        crowded_bins[k] = -1;
    if (first == 0)
        *allotted = 0;
}

DC_PASS(place)
{
    const int64_t p = global_thread();
    float4 record;
    if (p >= count)
        return;
    const int bin =
        place_particle(p, &record, positions, masses, radii, u_rate, v_rate, scale, &bands);
    if (bin >= 0)
        placed[p] = record;
    const int tally = bin < 0 ? -1 : tally_of(bin, &bands);
    slots[p] = make_int2(tally, bin < 0 ? 0 : atomicAdd(&tallies[tally], 1));
}

/* Gives each bin its stretch of the sorted particles and its segments. Bins need no order. */
DC_PASS(allot)
{
    const int bin = (int)global_thread(), lane = (int)threadIdx.x % LANES;
    const int size = bin < spread_bins(&bands, TILE, WIDTH) ? tallies[tally_of(bin, &bands)] : 0;
    const unsigned long long own =
        (unsigned long long)((size + SPREAD_SEGMENT - 1) / SPREAD_SEGMENT) << 32 | (unsigned)size;
    unsigned long long end = own, base = 0;
    for (int step = 1; step < LANES; step *= 2) {
        const unsigned long long before = __shfl_up_sync(~0U, end, step);
        end += lane >= step ? before : 0;
    }
    if (lane == LANES - 1 && end > 0)
        base = atomicAdd(allotted, end);
    base = __shfl_sync(~0U, base, LANES - 1) + end - own;
    if (size == 0)
        return;

    /* No two crowded bins can start within SPREAD_CROWD of each other. */
    const int start = (int)(uint32_t)base, crowd = size > SPREAD_CROWD ? start / SPREAD_CROWD : -1;
    tallies[tally_of(bin, &bands)] = start;
    if (crowd >= 0)
        crowded_bins[crowd] = bin;
    spread_segment *next = segments + (base >> 32);
    for (int done = 0; done < size; done += SPREAD_SEGMENT) {
        const spread_segment segment = {bin, start + done, min(size - done, SPREAD_SEGMENT), crowd};
        *next++ = segment;
    }
}

DC_PASS(sort)
{
    const int64_t p = global_thread();
    if (p >= count)
        return;
    const int2 slot = slots[p];
    if (slot.x >= 0)
        sorted[tallies[slot.x] + slot.y] = placed[p];
}

/* The window is symmetric, so the even and odd parts of one polynomial give two weights. */
DC_INLINE void find_weights(float *weights, const gridded_window *window, float s, float factor)
{
    DC_UNROLL
    for (int k = 0; k < WIDTH / 2; k++) {
        float even = window->terms[TERMS - 2][k], odd = window->terms[TERMS - 1][k];
        DC_UNROLL
        for (int n = TERMS - 4; n >= 0; n -= 2) {
            even = even * (s * s) + window->terms[n][k];
            odd = odd * (s * s) + window->terms[n + 1][k];
        }
        weights[k] = factor * (even + s * odd);
        weights[WIDTH - 1 - k] = factor * (even - s * odd);
    }
}

DC_INLINE void stage_layers(staged_particle *staged, const gridded_window *window, float t)
{
    float shares[GRIDDED_WIDEST] = {0}, below = 1, above = 1;
    DC_UNROLL
    for (int l = 0; l < LAYERS; l++) {
        shares[l] = window->scales[l] * below;
        below *= t - window->nodes[l];
    }
    DC_UNROLL
    for (int l = LAYERS - 1; l >= 0; l--) {
        shares[l] *= above;
        above *= t - window->nodes[l];
    }
    DC_UNROLL
    for (int l = 0; l < LAYERS; l += 4)
        staged->layers[l / 4] = make_float4(shares[l], shares[l + 1], shares[l + 2], shares[l + 3]);
}

DC_INLINE void stage(staged_particle *staged, const gridded_window *window, float4 record)
{
    float s, weights[WIDTH];
    DC_UNROLL
    for (int k = 0; k < 4; k++)
        staged->rows[k] = staged->columns[k] = make_float4(0, 0, 0, 0);

    const unsigned row = (unsigned)first_cell(record.x, ROWS_APART, &s);
    find_weights(weights, window, s, 1);
    DC_UNROLL
    for (unsigned k = 0; k < WIDTH; k++)
        ((float *)staged->rows)[(row + k) % 4 * 4 + (row + k) / 4] = weights[k];

    const int column = first_cell(record.y, COLUMNS_APART, &s);
    find_weights(weights, window, s, record.w);
    DC_UNROLL
    for (int k = 0; k < WIDTH; k++)
        ((float *)staged->columns)[column + k] = weights[k];
    if (RADIUS)
        stage_layers(staged, window, record.z);
}

DC_INLINE void add_particle(lane_sums sums, const staged_particle *staged, int lane)
{
    const float4 rows = staged->rows[lane / 8];
    const float2 columns = ((const float2 *)staged->columns)[lane % 8];
    const float4 *layers = RADIUS ? staged->layers : staged->rows; /* unused without RADIUS */
    const float4 low = layers[0], high = layers[LAYERS > 4];
    const float by_row[] = {rows.x, rows.y, rows.z, rows.w}, by_column[] = {columns.x, columns.y};
    const float shares[] = {low.x, low.y, low.z, low.w, high.x, high.y, high.z, high.w};
    DC_UNROLL
    for (int k = 0; k < 2 * ROWS; k++) {
        const float weight = by_row[k / 2] * by_column[k % 2];
        DC_UNROLL
        for (int l = 0; l < LAYERS; l++)
            sums[k / 2][k % 2][l] += RADIUS ? weight * shares[l] : weight;
    }
}

DC_INLINE void add_pair(float *cells, float4 values)
{
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
    atomicAdd((float4 *)cells, values);
#else
    atomicAdd(cells, values.x);
    atomicAdd(cells + 1, values.y);
    atomicAdd(cells + 2, values.z);
    atomicAdd(cells + 3, values.w);
#endif
}

DC_INLINE void add_to_grid(tile_site site, lane_sums sums, int lane)
{
    DC_UNROLL
    for (int r = 0; r < ROWS; r++) {
        const float *left = sums[r][0], *right = sums[r][1];
        DC_UNROLL
        for (int l = 0; l < LAYERS; l += 2) {
            const float4 values = make_float4(left[l], RADIUS ? left[l + RADIUS] : 0, right[l],
                                              RADIUS ? right[l + RADIUS] : 0);
            if (values.x != 0 || values.y != 0 || values.z != 0 || values.w != 0)
                add_pair(cell_at(site, 4 * r + lane / 8, 2 * (lane % 8), l), values);
        }
    }
}

DC_PASS_AT_OCCUPANCY(sum, 4)
{
    __shared__ staged_particle staged[SPREAD_WARPS][LANES];
    const int lane = (int)threadIdx.x % LANES, segment_count = (int)(*allotted >> 32);
    staged_particle *batch = staged[threadIdx.x / LANES];

    for (int index = (int)(global_thread() / LANES); index < segment_count;
         index += (int)gridDim.x * SPREAD_WARPS) {
        const spread_segment segment = segments[index];
        const float4 *records = sorted + segment.first;
        float4 next = records[min(lane, segment.count - 1)];
        lane_sums sums = {{{0}}};
        for (int done = 0; done < segment.count; done += LANES) {
            stage(&batch[lane], &window, next);
            next = records[min(done + LANES + lane, segment.count - 1)];
            __syncwarp();
            const int size = min(segment.count - done, LANES);
            DC_UNROLL_BY(4)
            for (int p = 0; p < size; p++)
                add_particle(sums, &batch[p], lane);
            __syncwarp();
        }

        if (segment.crowd < 0) {
            add_to_grid(site_of_bin(segment.bin, &bands, planes), sums, lane);
            continue;
        }
        DC_UNROLL
        for (int k = 0; k < TILE_SUMS / LANES; k++)
            atomicAdd(&crowd_sums[(int64_t)segment.crowd * TILE_SUMS + (k * LANES + lane)],
                      (double)sums[k / LAYERS / 2][k / LAYERS % 2][k % LAYERS]);
    }
}

/* Adds the sums of the crowded bins to the grids. */
DC_PASS(settle)
{
    const int bin = crowded_bins[blockIdx.x];
    if (bin < 0)
        return;
    const tile_site site = site_of_bin(bin, &bands, planes);
    for (int index = (int)threadIdx.x; index < TILE_SUMS; index += SPREAD_THREADS) {
        const int lane = index % LANES, cell = index / LANES / LAYERS;
        atomicAdd(cell_at(site, cell / 2 * 4 + lane / 8, 2 * (lane % 8) + cell % 2,
                          index / LANES % LAYERS),
                  (float)crowd_sums[(int64_t)blockIdx.x * TILE_SUMS + index]);
    }
}
