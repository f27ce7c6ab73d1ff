/* A thread block takes ROWS rows at a time. Its threads share out the length of those rows, so
 * that a warp reads neighbouring blocks, and each value of x serves every row. */
#include "dequantize.h"

DC_INLINE float dot(float4 a, float4 b, float sum)
{
    return fmaf(a.w, b.w, fmaf(a.z, b.z, fmaf(a.y, b.y, fmaf(a.x, b.x, sum))));
}

/* Adds this thread's share of the rows that start at rows[]. */
DC_INLINE void accumulate(const FORMAT *const rows[ROWS], const float *x, int k, int count,
                          float sums[MOST_COLUMNS][ROWS])
{
    const unsigned thread = threadIdx.y * 32 + threadIdx.x;
    const int part = (int)(thread % PARTS);
    DC_UNROLL_BY(STEPS)
    for (int block = (int)(thread / PARTS); block < k / FORMAT_SIZE; block += 32 * WARPS / PARTS) {
        weight_part weights[ROWS];
        DC_UNROLL
        for (int r = 0; r < ROWS; r++)
            weights[r] = DEQUANTIZE(&rows[r][block], part);
        DC_UNROLL
        for (int c = 0; c < MOST_COLUMNS; c++) {
            if (c >= count)
                break;
            const float4 *inputs =
                (const float4 *)(x + (int64_t)c * k + (int64_t)block * FORMAT_SIZE);
            const float4 first = inputs[part], second = inputs[part + PARTS];
            DC_UNROLL
            for (int r = 0; r < ROWS; r++)
                sums[c][r] =
                    dot(weights[r].second, second, dot(weights[r].first, first, sums[c][r]));
        }
    }
}

/* Adds up the threads' sums, and writes those of the rows that exist. */
DC_INLINE void store(float sums[MOST_COLUMNS][ROWS], int count, dc_half *y, int64_t m,
                     int64_t first_row)
{
    __shared__ float of_warp[WARPS][MOST_COLUMNS * ROWS];
    DC_UNROLL
    for (int c = 0; c < MOST_COLUMNS; c++) {
        if (c >= count)
            break;
        DC_UNROLL
        for (int r = 0; r < ROWS; r++) {
            float sum = sums[c][r];
            for (int distance = 16; distance > 0; distance /= 2)
                sum += __shfl_down_sync(~0U, sum, distance);
            if (threadIdx.x == 0)
                of_warp[threadIdx.y][c * ROWS + r] = sum;
        }
    }
    __syncthreads();
    DC_UNROLL_BY(1)
    for (int i = (int)(threadIdx.y * 32 + threadIdx.x); i < count * ROWS; i += 32 * WARPS) {
        float sum = 0;
        for (int warp = 0; warp < WARPS; warp++)
            sum += of_warp[warp][i];
        if (first_row + i % ROWS < m)
            y[i / ROWS * m + first_row + i % ROWS] = dc_float_to_half(sum);
    }
    __syncthreads();
}

/* Unrolling helps only if nvcc may spend registers on loading early, so those variants ask for a
 * low occupancy. 0 leaves the choice to nvcc. */
DC_KERNEL_AT_OCCUPANCY(STEPS > 1 ? 8 / WARPS : 0)
{
    const int used = COLUMNS ? COLUMNS : count;
    for (int64_t first = (int64_t)blockIdx.x * ROWS; first < m;
         first += (int64_t)gridDim.x * ROWS) {
        /* Past the end, the last row is read again. */
        const FORMAT *rows[ROWS];
        DC_UNROLL
        for (int r = 0; r < ROWS; r++)
            rows[r] = weights + min(first + r, m - 1) * (k / FORMAT_SIZE);

        float sums[MOST_COLUMNS][ROWS] = {{0}};
        accumulate(rows, x, k, used, sums);
        store(sums, used, y, m, first);
    }
}
