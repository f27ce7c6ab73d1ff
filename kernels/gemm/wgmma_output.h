/* How a warp of wgmma.cu turns its 16 rows of sums into C. It puts 64 columns at a time into shared
 * memory, and the TMA stores them while the warp goes on. */
#ifndef GEMM_WGMMA_OUTPUT_H
#define GEMM_WGMMA_OUTPUT_H

#include "tiles.h"

enum { BOX_ROWS = 16, BOXES = TILE_N / BOX_COLUMNS };

/* The warp fills one box while the TMA reads the other. */
typedef struct {
    char boxes[2][BOX_ROWS * BOX_PITCH];
} staging;

typedef struct {
    staging *shared;
    const dc_tensor_map *map;
    TYPE *c;
    int m, n, next_box;
} output;

/* A lane has two columns of each box. They are loaded before the sums, to hide the latency. */
typedef struct {
    TYPE pairs[BOXES][2];
} bias_row;

DC_INLINE bias_row load_biases(const TYPE *biases, int column, int n)
{
    bias_row own = {{{{0}}}};
    DC_UNROLL
    for (int i = 0; i < (BIAS ? 2 * BOXES : 0); i++) {
        const int x = column + i / 2 * BOX_COLUMNS + threadIdx.x % 32 * 2 + i % 2;
        if (x < n)
            own.pairs[i / 2][i % 2] = biases[x];
    }
    return own;
}

/* Turns a lane's four sums of 8 columns into two registers, for the upper and the lower 8 rows. */
DC_INLINE void finish_sums(uint32_t *packed, const float *sums, const TYPE *pair, int column)
{
    uint32_t both = (uint32_t)pair[1].bits << 16 | pair[0].bits;
    if (BIAS)
        both = __shfl_sync(~0U, both, column / 2 + threadIdx.x % 4);
    const TYPE left = {(uint16_t)both}, right = {(uint16_t)(both >> 16)};
    DC_UNROLL
    for (int i = 0; i < 2; i++) {
        const float x = sums[2 * i], y = sums[2 * i + 1];
        packed[i] = dc_pack(TYPE, EPILOGUE(BIAS ? x + DC_WIDEN(TYPE, left) : x),
                            EPILOGUE(BIAS ? y + DC_WIDEN(TYPE, right) : y));
    }
}

/* The TMA needs the rows of C to be aligned. */
DC_INLINE void store_rows(output *self, int row, int column, const float *sums,
                          const bias_row *bias)
{
    const int lane = threadIdx.x % 32;
    DC_UNROLL_BY(4)
    for (int i = 0; i < BOXES; i++, self->next_box ^= 1) {
        char *box = self->shared->boxes[self->next_box];
        uint32_t packed[BOX_COLUMNS / 4];
        DC_UNROLL_BY(8)
        for (int x = 0; x < BOX_COLUMNS; x += 8)
            finish_sums(&packed[x / 4], &sums[(i * BOX_COLUMNS + x) / 2], bias->pairs[i], x);

        dc_tma_store_wait_read(1);
        __syncwarp();
        DC_UNROLL
        for (int x = 0; x < BOX_COLUMNS; x += 16) {
            const int offset = lane % 16 * BOX_PITCH + 2 * x + lane / 16 * 16;
            dc_stmatrix(4, &box[dc_swizzle(offset, BOX_PITCH)], &packed[x / 4]);
        }
        dc_fence_proxy_async();
        __syncwarp();
        if (self->n % 8 != 0) {
            copy_out(self->c, box, BOX_ROWS, row, column + i * BOX_COLUMNS, self->m, self->n);
        } else if (lane == 0) {
            dc_tma_store(self->map, box, row, column + i * BOX_COLUMNS);
            dc_tma_store_commit();
        }
    }
}

#endif
