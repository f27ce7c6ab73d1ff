/* What the two kernels share: the division of the work into jobs, and the ways out for the sums. */
#ifndef GEMM_TILES_H
#define GEMM_TILES_H

#include "epilogues.h"

DC_INLINE int own_thread(void) { return (int)threadIdx.x; }
DC_INLINE int own_lane(void) { return (int)(threadIdx.x % 32); }

/* A tile of C, and the steps of TILE_K along k that are to be summed for it. */
typedef struct {
    int row, column, part, first_step, end_step;
} job;

/* The jobs go down a band of BAND rows of tiles, column by column. So those that run at one time
 * cover a compact patch of C, and find most of A and B in the L2 cache. A job is for a whole
 * cluster, and rank is the block's place in that. */
DC_INLINE job find_job(int number, int rank, int tiles_m, int tiles_n, int k)
{
    const int tile = number / SPLIT, part = number % SPLIT, steps = (k + TILE_K - 1) / TILE_K;
    const int top = tile / (BAND * tiles_n) * BAND, place = tile % (BAND * tiles_n);
    const int height = min(BAND, tiles_m - top);
    const job found = {((top + place % height) * CLUSTER_M + rank % CLUSTER_M) * TILE_M,
                       (place / height * CLUSTER_N + rank % CLUSTER_N) * TILE_N, part,
                       steps * part / SPLIT, steps * (part + 1) / SPLIT};
    return found;
}

DC_INLINE float bias_of(const TYPE *biases, int column, int n)
{
    return BIAS && column < n ? DC_WIDEN(TYPE, biases[column]) : 0;
}

/* A box is 64 columns of C in shared memory, swizzled so that its columns spread over the banks. */
enum { BOX_COLUMNS = 64, BOX_PITCH = 2 * BOX_COLUMNS };

/* A warp copies a box to C. It moves 8 elements at a time if the rows of C are aligned. */
DC_INLINE void copy_out(TYPE *c, const char *box, int rows, int row, int column, int m, int n)
{
    const int width = n % 8 == 0 ? 8 : 1;
    DC_UNROLL_BY(1)
    for (int i = own_lane() * width; i < rows * BOX_COLUMNS; i += 32 * width) {
        const int y = row + i / BOX_COLUMNS, x = column + i % BOX_COLUMNS;
        const char *from = &box[dc_swizzle(2 * i, BOX_PITCH)];
        if (y < m && x < n && width == 8)
            *(uint4 *)&c[(int64_t)y * n + x] = *(const uint4 *)from;
        else if (y < m && x < n)
            c[(int64_t)y * n + x] = *(const TYPE *)from;
    }
}

/* Stores the four sums that a lane has of a tile of 16 by 8, for the pass finish. */
DC_INLINE void store_partial_sums(float *partials, job own, int row, int column, const float *sums,
                                  int m, int n)
{
    DC_UNROLL
    for (int i = 0; i < 4; i++) {
        const int y = row + own_lane() / 4 + i / 2 * 8, x = column + own_lane() % 4 * 2 + i % 2;
        if (y < m && x < n)
            partials[(own.part * m + y) * n + x] = sums[i];
    }
}

/* With a SPLIT, this adds the parts, always in the same order. */
DC_PASS(finish)
{
    const int i = (int)blockIdx.x * (int)blockDim.x + own_thread();
    dc_wait_for_previous_kernel();
    if (i < m * n && SPLIT > 1) {
        float sum = bias_of(biases, i % n, n);
        for (int part = 0; part < SPLIT; part++)
            sum += partials[part * m * n + i];
        c[i] = DC_NARROW(TYPE, EPILOGUE(sum));
    }
}

#endif
