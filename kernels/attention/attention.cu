/* A block stays resident, and takes one job after another. One thread, the producer, has the TMA
 * load the job's queries, and then fill a ring with its tiles of K and V, in the order in which
 * they are used. Each consumer is a warpgroup with 64 of the queries. As in gemm, a buffer has two
 * mbarriers: `full` completes when its bytes have come, and `empty` when it may be filled again. */
#include "jobs.h"
#include "softmax.h"

/* A tile is stored as boxes of 64 columns, one after the other. */
enum { SWIZZLE = 128, BOXES = HEAD_SIZE / 64 };

typedef struct {
    TYPE queries[CONSUMERS][BOXES][64][64];
    TYPE stages[STAGES][BOXES][TILE_KEYS][64];
} buffers;
static_assert(sizeof(buffers) == SHARED_BYTES, "the manifest must give the size of the buffers");

typedef struct {
    uint64_t full[STAGES], empty[STAGES], queries_full[CONSUMERS], queries_empty[CONSUMERS];
    job jobs[CONSUMERS]; /* each goes with its queries; negative steps mean that none is left */
} signals;

/* One thread's place in the pipeline. `count` is of the tiles that have passed through the ring. It
 * is reduced by whole pairs of laps in each job, so that it never wraps. */
typedef struct {
    buffers *memory;
    signals *shared;
    unsigned count;
    int job_parity;
} pipeline;

DC_INLINE int stage_of(unsigned count) { return (int)(count % STAGES); }
DC_INLINE int parity_of(unsigned count) { return (int)(count / STAGES % 2); }

/* A new barrier counts as having completed a phase of parity 1, so the first lap does not wait. */
DC_INLINE void load_tile(pipeline *self, const dc_tensor_map *map, const job *own, int head,
                         int step)
{
    const int stage = stage_of(self->count);
    uint64_t *full = &self->shared->full[stage];
    dc_mbarrier_wait(&self->shared->empty[stage], parity_of(self->count++) ^ 1);
    dc_mbarrier_arrive_expect(full, sizeof self->memory->stages[stage]);
    DC_UNROLL
    for (int box = 0; box < BOXES; box++)
        dc_tma_load(self->memory->stages[stage][box], map, full, own->batch, head,
                    first_key_of(own, step), 64 * box);
}

DC_INLINE void hand_out(pipeline *self, const dc_tensor_map *q_map, const job *own)
{
    const int boxes = own->steps > 0 ? BOXES : 0;
    self->count %= 2 * STAGES;
    self->job_parity ^= 1;
    for (int i = 0; i < CONSUMERS; i++) {
        uint64_t *full = &self->shared->queries_full[i];
        dc_mbarrier_wait(&self->shared->queries_empty[i], self->job_parity);
        self->shared->jobs[i] = *own;
        dc_mbarrier_arrive_expect(full, boxes * 64 * SWIZZLE);
        for (int box = 0; box < boxes; box++)
            dc_tma_load(self->memory->queries[i][box], q_map, full, own->batch, own->head,
                        own->top + 64 * i, 64 * box);
    }
}

/* K runs a step ahead of V. */
DC_INLINE void produce(pipeline *self, const job *own, int kv_head, const dc_tensor_map *q_map,
                       const dc_tensor_map *k_map, const dc_tensor_map *v_map)
{
    DC_UNROLL_BY(1)
    for (int step = 0; step <= own->steps; step++) {
        if (step < own->steps)
            load_tile(self, k_map, own, kv_head, step);
        if (step == 0)
            hand_out(self, q_map, own);
        else
            load_tile(self, v_map, own, kv_head, step - 1);
    }
}

DC_INLINE const void *await_tile(pipeline *self)
{
    const int stage = stage_of(self->count);
    dc_mbarrier_wait(&self->shared->full[stage], parity_of(self->count++));
    return self->memory->stages[stage];
}

/* Gives back the tile that was awaited last, or with an age of 2 the one before. */
DC_INLINE void release_tile(const pipeline *self, unsigned age)
{
    if (threadIdx.x % 128 == 0)
        dc_mbarrier_arrive(&self->shared->empty[stage_of(self->count - age)]);
}

/* With TURNS, the consumers start their products in a fixed order, so that the tensor cores work
 * for one of them while the others are in their softmax. */
DC_INLINE void await_turn(int consumer)
{
    if (TURNS)
        dc_bar_sync(1 + consumer, 256);
}

DC_INLINE void pass_turn(int consumer)
{
    if (TURNS)
        dc_bar_arrive(consumer == CONSUMERS - 1 ? 1 : 2 + consumer, 256);
}

/* Starts scores = Q K^T. A descriptor counts in units of 16 bytes. */
DC_INLINE void start_scores(float *scores, const void *queries, const void *keys)
{
    const uint64_t of_q = dc_wgmma_tile(queries, SWIZZLE), of_k = dc_wgmma_tile(keys, SWIZZLE);
    dc_wgmma_fence();
    DC_UNROLL
    for (int i = 0; i < HEAD_SIZE / 16; i++) {
        const int box = i / 4 * SWIZZLE / 16, along = i % 4 * 2;
        const int in_q = box * 64 + along, in_k = box * TILE_KEYS + along;
        dc_wgmma_ss(TYPE, TILE_KEYS, scores, of_q + in_q, of_k + in_k, i > 0);
    }
    dc_wgmma_commit();
}

/* Starts outputs += weights V. */
DC_INLINE void start_outputs(float *outputs, uint32_t *weights, const void *values)
{
    const uint64_t of_v = dc_wgmma_descriptor(values, TILE_KEYS * SWIZZLE, 8 * SWIZZLE, SWIZZLE);
    dc_wgmma_fence_sums(outputs, OWN_OUTPUTS);
    dc_wgmma_fence_sums(weights, OWN_SCORES / 2);
    dc_wgmma_fence();
    DC_UNROLL
    for (size_t i = 0; i < TILE_KEYS / 16; i++)
        dc_wgmma_rs(TYPE, HEAD_SIZE, outputs, &weights[4 * i], of_v + i * SWIZZLE, true,
                    DC_TRANSPOSE_B);
    dc_wgmma_commit();
}

DC_INLINE void await_outputs(const pipeline *self, float *outputs, uint32_t *weights)
{
    dc_wgmma_wait(0);
    dc_wgmma_fence_sums(outputs, OWN_OUTPUTS);
    dc_wgmma_fence_sums(weights, OWN_SCORES / 2);
    release_tile(self, 1);
}

DC_INLINE void take_scores(const pipeline *self, int consumer, softmax *rows, float *scores,
                           int step)
{
    dc_wgmma_fence_sums(scores, OWN_SCORES);
    release_tile(self, step == 0 ? 1 : 2);
    if (step == rows->own->steps - 1)
        dc_mbarrier_arrive(&self->shared->queries_empty[consumer]);
    weigh(rows, scores, step);
}

DC_INLINE void round_weights(uint32_t *weights, const float *scores)
{
    DC_UNROLL
    for (int i = 0; i < OWN_SCORES; i += 2)
        weights[i / 2] = dc_pack(TYPE, scores[i], scores[i + 1]);
}

DC_INLINE void rescale(float *outputs, const softmax *rows)
{
    DC_UNROLL
    for (int i = 0; i < OWN_OUTPUTS; i++)
        outputs[i] *= rows->rescaling[row_of_sum(i)];
}

/* A step's softmax runs while the weights of the step before are multiplied by V. With LATE, the
 * outputs are then rescaled while the next scores are computed. */
DC_INLINE void consume(pipeline *self, int consumer, softmax *rows, float *outputs)
{
    const void *queries = self->memory->queries[consumer];
    float scores[OWN_SCORES];
    uint32_t weights[OWN_SCORES / 2];
    self->count %= 2 * STAGES;
    start_scores(scores, queries, await_tile(self));
    dc_wgmma_wait(0);
    take_scores(self, consumer, rows, scores, 0);
    round_weights(weights, scores);

    DC_UNROLL_BY(1)
    for (int step = 1; step < rows->own->steps; step++) {
        const void *keys = await_tile(self);
        await_turn(consumer);
        start_scores(scores, queries, keys);
        if (LATE)
            rescale(outputs, rows);
        start_outputs(outputs, weights, await_tile(self));
        pass_turn(consumer);
        dc_wgmma_wait(1);
        take_scores(self, consumer, rows, scores, step);
        dc_wgmma_fence_sums(scores, OWN_SCORES);
        await_outputs(self, outputs, weights);
        round_weights(weights, scores);
        if (!LATE)
            rescale(outputs, rows);
    }
    if (LATE)
        rescale(outputs, rows);
    start_outputs(outputs, weights, await_tile(self));
    await_outputs(self, outputs, weights);
}

DC_INLINE void set_up_barriers(signals *shared)
{
    for (int i = 0; i < STAGES; i++) {
        dc_mbarrier_init(&shared->full[i], 1);
        dc_mbarrier_init(&shared->empty[i], CONSUMERS);
    }
    for (int i = 0; i < CONSUMERS; i++) {
        dc_mbarrier_init(&shared->queries_full[i], 1);
        dc_mbarrier_init(&shared->queries_empty[i], 128);
    }
}

/* Jobs differ in length, so after its first, a block takes whichever is next. */
DC_INLINE unsigned take_job(unsigned *jobs_taken, int jobs)
{
    return (unsigned)jobs > gridDim.x ? atomicAdd(jobs_taken, 1U) : (unsigned)jobs;
}

/* One thread resets the count of jobs. The manifest skips this if each block has only one. */
DC_KERNEL
{
    dc_start_next_kernel();
    dc_wait_for_previous_kernel();
    *jobs_taken = (unsigned)blocks;
}

DC_PASS_AT_OCCUPANCY(attend, 1)
{
    DC_DYNAMIC_SHARED(TYPE, memory);
    __shared__ signals shared;
    pipeline own_pipeline = {(buffers *)memory, &shared, 0, 0};
    const problem all = {heads, queries, keys, before,       after,     sequences,
                         tiles, jobs,    band, query_starts, key_starts};
    const int warp = __shfl_sync(~0U, (int)threadIdx.x / 32, 0), consumer = warp / 4 - 1;

    if (warp == 0 && dc_elect_one()) {
        set_up_barriers(&shared);
    } else if (warp == 1 && dc_elect_one()) {
        dc_tma_prefetch_map(q_map);
        dc_tma_prefetch_map(k_map);
        dc_tma_prefetch_map(v_map);
    }
    __syncthreads();
    dc_wait_for_previous_kernel();
    dc_start_next_kernel();

    if (consumer < 0) {
        dc_setmaxnreg_dec(CONSUMERS == 2 ? 40 : 32);
        if (warp == 0 && dc_elect_one()) {
            job own = {0};
            for (unsigned i = blockIdx.x; i < (unsigned)jobs; i = take_job(jobs_taken, jobs))
                if (find_job(&all, (int)i, &own))
                    produce(&own_pipeline, &own, own.head / group, q_map, k_map, v_map);
            own.steps = -1;
            hand_out(&own_pipeline, q_map, &own);
        }
    } else {
        dc_setmaxnreg_inc(CONSUMERS == 2 ? 232 : 160);
        if (consumer == CONSUMERS - 1)
            pass_turn(consumer); /* so that the first consumer may start */
        for (int parity = 0;; parity ^= 1) {
            dc_mbarrier_wait(&shared.queries_full[consumer], parity);
            const job own = shared.jobs[consumer];
            if (own.steps < 0)
                break;
            const int row = own.top + (warp - 4) * 16 + own_lane() / 4;
            softmax rows = start_softmax(&all, &own, row, scale, parameters);
            float outputs[OWN_OUTPUTS] = {0};
            if (own.steps > 0)
                consume(&own_pipeline, consumer, &rows, outputs);
            else
                dc_mbarrier_arrive(&shared.queries_empty[consumer]);
            finish_rows(&rows, outputs, o + own.batch * o_batch_stride + own.head * o_head_stride,
                        o_row_stride,
                        log_sums ? log_sums + ((int64_t)own.batch * heads + own.head) * queries
                                 : NULL);
        }
        if (consumer == 0)
            await_turn(consumer); /* so that no arrival is left over */
    }
}
