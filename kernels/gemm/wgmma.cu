/* The kernel for Hopper. A block stays resident, and takes one job after another. One thread, the
 * producer, has the TMA fill a ring of STAGES pairs of tiles. The consumers, which are warpgroups,
 * multiply them. Each stage has two mbarriers: `full` completes when its bytes have come, and
 * `empty` when every consumer in the cluster has finished with it. */
#include "tiles.h"
#include "wgmma_output.h"

enum { SWIZZLE = 128 };

typedef struct {
    struct {
        TYPE a[TILE_M][TILE_K], b[TILE_N][TILE_K];
    } stages[STAGES];
    staging outputs[4 * CONSUMERS];
} buffers;
static_assert(sizeof(buffers) == SHARED_BYTES, "the manifest must give the size of the buffers");

/* `turn` counts the steps of all of a block's jobs. */
typedef struct {
    buffers *shared;
    uint64_t *full, *empty;
    unsigned turn;
} ring;

DC_INLINE int stage_of(unsigned turn) { return (int)(turn % STAGES); }
DC_INLINE int parity_of(unsigned turn) { return (int)(turn / STAGES % 2); }

/* Loads a tile. If several blocks need it, each loads a part of it for all. */
DC_INLINE void load_tile(TYPE (*tile)[TILE_K], int rows, int sharers, const dc_tensor_map *map,
                         uint64_t *full, int row, int step)
{
    const int skipped = dc_cluster_rank() * (rows / sharers);
    if (sharers == 1)
        dc_tma_load(tile, map, full, row, step * TILE_K);
    else
        dc_tma_load_multicast(tile + skipped, map, full, (1 << sharers) - 1, row + skipped,
                              step * TILE_K);
}

/* A new barrier counts as having completed a phase of parity 1, so the first lap does not wait. */
DC_INLINE void produce(ring *self, job own, const dc_tensor_map *a_map, const dc_tensor_map *b_map)
{
    DC_UNROLL_BY(1)
    for (int step = own.first_step; step < own.end_step; step++, self->turn++) {
        const int stage = stage_of(self->turn);
        uint64_t *full = &self->full[stage];
        dc_mbarrier_wait(&self->empty[stage], parity_of(self->turn) ^ 1);
        dc_mbarrier_arrive_expect(full, sizeof self->shared->stages[stage]);
        load_tile(self->shared->stages[stage].a, TILE_M, CLUSTER_N, a_map, full, own.row, step);
        load_tile(self->shared->stages[stage].b, TILE_N, CLUSTER_M, b_map, full, own.column, step);
    }
}

/* A block's barriers must outlive the arrivals from the other blocks. */
DC_INLINE void await_last_releases(ring *self)
{
    for (int i = 0; i < STAGES && CLUSTER > 1; i++, self->turn++)
        dc_mbarrier_wait(&self->empty[stage_of(self->turn)], parity_of(self->turn) ^ 1);
}

/* Tells each producer of the cluster that this warpgroup has finished with the previous stage. */
DC_INLINE void release_previous(const ring *self)
{
    const int rank = own_thread() % 128;
    if (rank < CLUSTER)
        dc_mbarrier_arrive_at(&self->empty[stage_of(self->turn - 1)], rank);
}

/* Each step waits only for the one before it, so the tensor cores always have work. */
DC_INLINE void multiply(ring *self, int from, int to, int first_row, float sums[SLICES][TILE_N / 2])
{
    DC_UNROLL_BY(1)
    for (int step = from; step < to; step++, self->turn++) {
        const int stage = stage_of(self->turn);
        const uint64_t a = dc_wgmma_tile(self->shared->stages[stage].a[first_row], SWIZZLE);
        const uint64_t b = dc_wgmma_tile(self->shared->stages[stage].b, SWIZZLE);
        dc_mbarrier_wait(&self->full[stage], parity_of(self->turn));
        dc_wgmma_fence();
        DC_UNROLL
        for (int i = 0; i < TILE_K / 16 * SLICES; i++) {
            /* A descriptor counts in units of 16 bytes. */
            const int slice = i % SLICES, down = slice * 64 * SWIZZLE / 16, along = i / SLICES * 2;
            dc_wgmma_ss(TYPE, TILE_N, sums[slice], a + down + along, b + along, true);
        }
        dc_wgmma_commit();
        dc_wgmma_wait(1);
        if (step > 0)
            release_previous(self);
    }
}

DC_INLINE void fence_sums(float sums[SLICES][TILE_N / 2])
{
    DC_UNROLL
    for (int slice = 0; slice < SLICES; slice++)
        dc_wgmma_fence_sums(sums[slice], TILE_N / 2);
}

/* Between the first steps of a job, the warp sends off the result of the job before. */
DC_INLINE void consume(ring *self, int steps, int first_row, float sums[SLICES][TILE_N / 2],
                       output *out)
{
    const bool sends = out->is_holding;
    fence_sums(sums);
    DC_UNROLL_BY(4)
    for (int box = 0; box < BOXES && sends; box++) {
        multiply(self, 4 * box, min(4 * box + 4, steps), first_row, sums);
        send_box(out, box);
    }
    out->is_holding = false;
    multiply(self, sends ? 4 * BOXES : 0, steps, first_row, sums);
    dc_wgmma_wait(0);
    fence_sums(sums);
    if (steps > 0)
        release_previous(self);
}

DC_KERNEL_AT_OCCUPANCY(1)
{
    DC_DYNAMIC_SHARED(TYPE, tiles);
    __shared__ uint64_t full[STAGES], empty[STAGES];
    ring own_ring = {(buffers *)tiles, full, empty, 0};
    const int warp = __shfl_sync(~0U, own_thread() / 32, 0), rank = dc_cluster_rank();
    const int first_job = (int)blockIdx.x / CLUSTER, job_stride = (int)gridDim.x / CLUSTER;

    if (warp == 0 && dc_elect_one()) {
        for (int i = 0; i < STAGES; i++) {
            dc_mbarrier_init(&full[i], 1);
            dc_mbarrier_init(&empty[i], CONSUMERS * CLUSTER);
        }
        dc_mbarrier_init_fence();
    } else if (warp == 1 && dc_elect_one()) {
        dc_tma_prefetch_map(a_map);
        dc_tma_prefetch_map(b_map);
    } else if (warp == 2 && dc_elect_one()) {
        dc_tma_prefetch_map(c_map);
    }
    dc_cluster_arrive_relaxed();
    dc_cluster_wait();
    dc_wait_for_previous_kernel();
    dc_start_next_kernel();

    /* Two consumers need more registers than a third of the block's. */
    if (warp < 4) {
        if (CONSUMERS == 2)
            dc_setmaxnreg_dec(40);
        if (warp == 0 && dc_elect_one()) {
            for (int64_t i = first_job; i < jobs; i += job_stride)
                produce(&own_ring, find_job((int)i, rank, tiles_m, tiles_n, k), a_map, b_map);
            await_last_releases(&own_ring);
        }
    } else {
        if (CONSUMERS == 2)
            dc_setmaxnreg_inc(232);
        const int first_row = (warp / 4 - 1) * SLICES * 64, own_row = first_row + warp % 4 * 16;
        output out = {&own_ring.shared->outputs[warp - 4], c_map, c, m, n, 0, 0, 0, false, {{0}}};
        for (int64_t i = first_job; i < jobs; i += job_stride) {
            const job own = find_job((int)i, rank, tiles_m, tiles_n, k);
            const bias_row bias = load_biases(biases, own.column, n);
            float sums[SLICES][TILE_N / 2] = {{0}};
            consume(&own_ring, own.end_step - own.first_step, first_row, sums, &out);

            const int row = own.row + own_row;
            if (own_row >= TILE_M || row >= m)
                continue;
            if (SPLIT == 1)
                take_sums(&out, row, own.column, sums, &bias, i + job_stride >= jobs);
            DC_UNROLL_BY(32)
            for (int x = 0; x < (SPLIT > 1 ? SLICES * TILE_N : 0); x += 8)
                store_partial_sums(partials, own, row + x / TILE_N * 64, own.column + x % TILE_N,
                                   &sums[x / TILE_N][x % TILE_N / 2], m, n);
        }
        dc_tma_store_wait_read(0);
    }
}
