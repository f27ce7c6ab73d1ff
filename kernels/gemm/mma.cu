/* The kernel for sm_80 and later. A block has one job, and each warp has 64 by 64 of its tile. All
 * threads copy into a ring of STAGES pairs of tiles, and load the registers for the next mma while
 * the current one runs. */
#include "tiles.h"

enum { PITCH = 2 * TILE_K, CHUNKS = PITCH / 16, STAGE_BYTES = (TILE_M + TILE_N) * PITCH };

/* Starts to copy a tile, with zeros for what lies outside the matrix. */
DC_INLINE void copy_tile(char *tile, int tile_rows, const TYPE *matrix, int first_row, int rows,
                         int step, int k)
{
    const int chunk = threadIdx.x % CHUNKS, x = step * TILE_K + chunk * 8;
    DC_UNROLL
    for (int i = 0; i < tile_rows; i += THREADS / CHUNKS) {
        const int y = i + threadIdx.x / CHUNKS;
        const TYPE *line = matrix + (int64_t)min(first_row + y, rows - 1) * k;
        dc_cp_async(16, &tile[dc_swizzle(y * PITCH + chunk * 16, PITCH)], line + min(x, k - 8),
                    x < k ? 16 : 0);
    }
}

/* The registers for 16 along k. Each row of b has two operands, of 8 columns each. */
typedef struct {
    uint32_t a[4][4], b[4][4];
} fragments;

DC_INLINE void load_fragments(fragments *to, const char *stage, int row, int column, int along_k)
{
    const int lane = threadIdx.x % 32;
    const int a = (row + lane % 16) * PITCH + lane / 16 * 16;
    const int b = (TILE_M + column + lane / 16 * 8 + lane % 8) * PITCH + lane / 8 % 2 * 16;
    DC_UNROLL
    for (int i = 0; i < 4; i++) {
        dc_ldmatrix(4, to->a[i], &stage[dc_swizzle(a + 2 * along_k, PITCH) + i * 16 * PITCH]);
        dc_ldmatrix(4, to->b[i], &stage[dc_swizzle(b + 2 * along_k, PITCH) + i * 16 * PITCH]);
    }
}

/* Stores the four sums that a lane has of a tile of 16 by 8. */
DC_INLINE void store_sums(TYPE *c, const TYPE *biases, int row, int column, const float *sums, int m,
                          int n)
{
    const int x = column + threadIdx.x % 4 * 2;
    const float left = bias_of(biases, x, n), right = bias_of(biases, x + 1, n);
    DC_UNROLL
    for (int i = 0; i < 2; i++) {
        const int y = row + threadIdx.x % 32 / 4 + 8 * i;
        const uint32_t pair =
            dc_pack(TYPE, EPILOGUE(sums[2 * i] + left), EPILOGUE(sums[2 * i + 1] + right));
        const int64_t at = (int64_t)y * n + x;
        const bool is_aligned = n % 8 == 0;
        if (y < m && x < n && is_aligned)
            *(uint32_t *)&c[at] = pair;
        if (y < m && x < n && !is_aligned)
            c[at].bits = (uint16_t)pair;
        if (y < m && x + 1 < n && !is_aligned)
            c[at + 1].bits = (uint16_t)(pair >> 16);
    }
}

DC_KERNEL
{
    DC_DYNAMIC_SHARED(char, tiles);
    const job own = find_job(blockIdx.x, 0, tiles_m, tiles_n, k);
    const int warp = threadIdx.x / 32, row = warp % (TILE_M / 64) * 64, column = warp / (TILE_M / 64) * 64;
    const int steps = own.end_step - own.first_step;
    float sums[4][8][4] = {{{0}}};
    fragments both[2];
    dc_wait_for_previous_kernel();

    /* The first laps only start copies. Each lap commits one group, even if it is empty. */
    for (int lap = 1 - STAGES; lap < steps; lap++) {
        const int ahead = lap + STAGES - 1, step = own.first_step + ahead;
        char *next = &tiles[(unsigned)ahead % STAGES * STAGE_BYTES];
        if (ahead < steps) {
            copy_tile(next, TILE_M, a, own.row, m, step, k);
            copy_tile(next + TILE_M * PITCH, TILE_N, b, own.column, n, step, k);
        }
        dc_cp_async_commit();
        if (lap == -1 && steps > 0) {
            dc_cp_async_wait(STAGES - 2);
            __syncthreads();
            load_fragments(&both[0], tiles, row, column, 0);
        }
        if (lap < 0)
            continue;

        DC_UNROLL
        for (int i = 0; i < TILE_K / 16; i++) {
            const bool is_last = i == TILE_K / 16 - 1;
            if (is_last) {
                dc_cp_async_wait(STAGES - 2);
                __syncthreads();
            }
            const int source = min(lap + is_last, steps - 1);
            load_fragments(&both[(i + 1) % 2], &tiles[(unsigned)source % STAGES * STAGE_BYTES], row, column,
                           (i + 1) * 16 % TILE_K);
            DC_UNROLL
            for (int j = 0; j < 32; j++)
                dc_mma(TYPE, sums[j / 8][j % 8], both[i % 2].a[j / 8],
                       &both[i % 2].b[j % 8 / 2][j % 2 * 2]);
        }
    }

    DC_UNROLL
    for (int j = 0; j < 32; j++) {
        const int y = own.row + row + j / 8 * 16, x = own.column + column + j % 8 * 8;
        if (SPLIT > 1)
            store_partial_sums(partials, own, y, x, sums[j / 8][j % 8], m, n);
        else
            store_sums(c, biases, y, x, sums[j / 8][j % 8], m, n);
    }
}
