/* How a warp of wgmma.cu turns its sums into C. It rounds them into half as many registers, so that
 * the next job can start. While that job runs, the warp sends them off, a box of 16 by 64 at a
 * time: from the registers to shared memory, and from there by the TMA. */
#ifndef GEMM_WGMMA_OUTPUT_H
#define GEMM_WGMMA_OUTPUT_H

#include "tiles.h"

/* A consumer has one or two slices of 64 rows, and each of its warps has 16 rows of each slice. If
 * the tile of A has fewer rows, wgmma reads on into the tile of B, and those sums are dropped. */
enum { SLICES = (TILE_M / CONSUMERS + 63) / 64, BOX_ROWS = 16 };
enum { BOXES_ACROSS = TILE_N / BOX_COLUMNS, BOXES = SLICES * BOXES_ACROSS };

/* The warp fills one box while the TMA reads the other. */
typedef struct {
    char boxes[2][BOX_ROWS * BOX_PITCH];
} staging;

typedef struct {
    staging *shared;
    const dc_tensor_map *map;
    TYPE *c;
    int m, n, next_buffer;
    int row, column; /* of the first box */
    bool is_holding;
    uint32_t packed[BOXES][BOX_COLUMNS / 4];
} output;

/* A lane has two columns of each box. They are loaded before the sums, to hide the latency. */
typedef struct {
    TYPE pairs[BOXES_ACROSS][2];
} bias_row;

DC_INLINE bias_row load_biases(const TYPE *biases, int column, int n)
{
    bias_row own = {{{{0}}}};
    DC_UNROLL
    for (int i = 0; i < (BIAS ? 2 * BOXES_ACROSS : 0); i++) {
        const int x = column + i / 2 * BOX_COLUMNS + own_lane() * 2 + i % 2;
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
        both = __shfl_sync(~0U, both, column / 2 + own_lane() % 4);
    const TYPE biases[] DC_UNUSED = {{(uint16_t)both}, {(uint16_t)(both >> 16)}};
    float results[4];
    DC_UNROLL
    for (int i = 0; i < 4; i++)
        results[i] = EPILOGUE(BIAS ? sums[i] + DC_WIDEN(TYPE, biases[i % 2]) : sums[i]);
    packed[0] = dc_pack(TYPE, results[0], results[1]);
    packed[1] = dc_pack(TYPE, results[2], results[3]);
}

/* The TMA needs the rows of C to be aligned. */
DC_INLINE void send_box(output *self, int number)
{
    const int lane = own_lane(), row = self->row + number / BOXES_ACROSS * 64;
    const int column = self->column + number % BOXES_ACROSS * BOX_COLUMNS;
    char *box = self->shared->boxes[self->next_buffer ^= 1];
    dc_tma_store_wait_read(1);
    __syncwarp();
    DC_UNROLL
    for (int x = 0; x < BOX_COLUMNS; x += 16) {
        const int offset = lane % 16 * BOX_PITCH + 2 * x + lane / 16 * 16;
        dc_stmatrix(4, &box[dc_swizzle(offset, BOX_PITCH)], &self->packed[number][x / 4]);
    }
    dc_fence_proxy_async();
    __syncwarp();
    if (self->n % 8 != 0) {
        copy_out(self->c, box, BOX_ROWS, row, column, self->m, self->n);
    } else if (dc_elect_one()) {
        dc_tma_store(self->map, box, row, column);
        dc_tma_store_commit();
    }
}

/* After a block's last job there is nothing to overlap with, so each box goes at once. */
DC_INLINE void take_sums(output *self, int row, int column, float sums[SLICES][TILE_N / 2],
                         const bias_row *bias, bool is_last)
{
    self->row = row;
    self->column = column;
    self->is_holding = !is_last;
    DC_UNROLL_BY(4)
    for (int i = 0; i < BOXES; i++) {
        const int across = i % BOXES_ACROSS;
        DC_UNROLL_BY(8)
        for (int x = 0; x < BOX_COLUMNS; x += 8)
            finish_sums(&self->packed[i][x / 4],
                        &sums[i / BOXES_ACROSS][(across * BOX_COLUMNS + x) / 2],
                        bias->pairs[across], x);
        if (is_last)
            send_box(self, i);
    }
}

#endif
