/* The kernel for sm_80 and later. A block has one job, and each warp has 64 by 64 of its tile. All
 * threads copy into a ring of STAGES pairs of tiles, and load the registers for the next mma while
 * the current one runs. */
#include "tiles.h"

/* A stage has the rows of A's tile, and then those of B's. A chunk is 16 bytes. */
enum { PITCH = 2 * TILE_K, STAGE_BYTES = (TILE_M + TILE_N) * PITCH, SLICES = TILE_K / 16 };
enum { CHUNKS_IN_ROW = PITCH / 16, OWN_CHUNKS = STAGE_BYTES / 16 / THREADS };

/* Where a thread's chunks come from. Past the last row of a matrix it repeats that row, whose sums
 * are never stored. */
typedef struct {
    const TYPE *rows[OWN_CHUNKS];
    int x, end;
} source;

DC_INLINE void find_source(source *self, job own, const TYPE *a, const TYPE *b, int m, int n, int k)
{
    DC_UNROLL
    for (int i = 0; i < OWN_CHUNKS; i++) {
        const int y = (i * THREADS + own_thread()) / CHUNKS_IN_ROW;
        self->rows[i] = i * THREADS < TILE_M * CHUNKS_IN_ROW
                            ? a + (int64_t)min(own.row + y, m - 1) * k
                            : b + (int64_t)min(own.column + y - TILE_M, n - 1) * k;
    }
    self->x = own.first_step * TILE_K + own_thread() % CHUNKS_IN_ROW * 8;
    self->end = min(own.end_step * TILE_K, k);
}

/* Starts to fill a stage with the next step, or with zeros past the end. */
DC_INLINE void copy_step(char *stage, source *from)
{
    const bool is_inside = from->x < from->end;
    DC_UNROLL
    for (int i = 0; i < OWN_CHUNKS; i++)
        dc_cp_async(16, &stage[dc_swizzle(16 * (i * THREADS + own_thread()), PITCH)],
                    from->rows[i] + (is_inside ? from->x : 0), is_inside ? 16 : 0);
    dc_cp_async_commit();
    from->x += TILE_K;
}

/* The registers for a slice of 16 along k. Each row of b has two operands, of 8 columns each. */
typedef struct {
    uint32_t a[4][4], b[4][4];
} fragments;

/* `a` and `b` are the swizzled offsets of the rows that this lane gives, in the first slice. */
DC_INLINE void load_fragments(fragments *to, const char *stage, int a, int b, int slice)
{
    DC_UNROLL
    for (int i = 0; i < 4; i++) {
        dc_ldmatrix(4, to->a[i], &stage[(a ^ 32 * slice) + i * 16 * PITCH]);
        dc_ldmatrix(4, to->b[i], &stage[(b ^ 32 * slice) + i * 16 * PITCH]);
    }
}

/* A warp gathers its 64 by 64 of C in a box, so that it can store whole rows. */
DC_INLINE void finish_sums(char *box, float sums[4][8][4], const TYPE *biases, int column, int n)
{
    DC_UNROLL_BY(8)
    for (int j = 0; j < 8; j++) {
        const int x = 8 * j + own_lane() % 4 * 2;
        const float left = bias_of(biases, column + x, n),
                    right = bias_of(biases, column + x + 1, n);
        DC_UNROLL_BY(8)
        for (int i = 0; i < 8; i++) {
            const int y = 8 * i + own_lane() / 4;
            const float *pair = &sums[i / 2][j][i % 2 ? 2 : 0];
            *(uint32_t *)&box[dc_swizzle(y * BOX_PITCH + 2 * x, BOX_PITCH)] =
                dc_pack(TYPE, EPILOGUE(pair[0] + left), EPILOGUE(pair[1] + right));
        }
    }
}

DC_KERNEL
{
    DC_DYNAMIC_SHARED(char, tiles);
    const job own = find_job((int)blockIdx.x, 0, tiles_m, tiles_n, k);
    const int warp = own_thread() / 32, lane = own_lane();
    const int row = warp % (TILE_M / 64) * 64, column = warp / (TILE_M / 64) * 64;
    const int of_a = (int)dc_swizzle((row + lane % 16) * PITCH + lane / 16 * 16, PITCH);
    const int of_b = (int)dc_swizzle(
        (TILE_M + column + lane / 16 * 8 + lane % 8) * PITCH + lane / 8 % 2 * 16, PITCH);
    float sums[4][8][4] = {{{0}}};
    fragments both[2];
    source from;
    find_source(&from, own, a, b, m, n, k);
    dc_wait_for_previous_kernel();

    for (int at = 0; at < (STAGES - 1) * STAGE_BYTES; at += STAGE_BYTES)
        copy_step(&tiles[at], &from);
    dc_cp_async_wait(STAGES - 2);
    __syncthreads();
    load_fragments(&both[0], tiles, of_a, of_b, 0);

    /* A step refills the stage that the step before has read. */
    int reading = 0, spent = (STAGES - 1) * STAGE_BYTES;
    for (int step = own.first_step; step < own.end_step; step++) {
        DC_UNROLL
        for (int slice = 0; slice < SLICES; slice++) {
            if (slice == SLICES - 1) {
                dc_cp_async_wait(STAGES - 2);
                __syncthreads();
                spent = reading;
                reading = reading == (STAGES - 1) * STAGE_BYTES ? 0 : reading + STAGE_BYTES;
            }
            load_fragments(&both[(slice + 1) % 2], &tiles[reading], of_a, of_b,
                           (slice + 1) % SLICES);
            if (slice == 0)
                copy_step(&tiles[spent], &from);
            const fragments *now = &both[slice % 2];
            DC_UNROLL
            for (int i = 0; i < 32; i++)
                dc_mma(TYPE, sums[i / 8][i % 8], now->a[i / 8], &now->b[i % 8 / 2][i % 2 ? 2 : 0]);
        }
    }
    dc_cp_async_wait(0);
    __syncthreads();

    if (SPLIT > 1) {
        DC_UNROLL_BY(32)
        for (int i = 0; i < 32; i++)
            store_partial_sums(partials, own, own.row + row + i / 8 * 16,
                               own.column + column + i % 8 * 8, sums[i / 8][i % 8], m, n);
    } else {
        char *box = &tiles[(size_t)warp * 64 * BOX_PITCH];
        finish_sums(box, sums, biases, own.column + column, n);
        __syncwarp();
        copy_out(c, box, 64, own.row + row, own.column + column, m, n);
    }
}
