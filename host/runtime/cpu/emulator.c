/* Runs a pass whose threads depend on each other. A worker is a system thread that runs one block
 * after another, in the order of their indices. There is one for each core. If blocks wait for
 * others that have not started, more are added. */
#include <inttypes.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "core/error.h"
#include "core/lock.h"
#include "cpu/block.h"

enum { SLACK_MARK = 0xa5 };

/* The workers are doubled when no block has finished for this long, times their number. */
static const double seconds_per_worker = 1e-3;

typedef struct {
    const dc_pass_code *code;
    const dc_geometry *geometry;
    void **parameters;
    int64_t block_count;
    _Atomic int64_t next_block;
    _Atomic dc_status status;
    atomic_int worker_count;

    pthread_mutex_t lock; /* guards the rest */
    dc_message failure;
    int64_t failed_block, seen_next_block;
    double seen_time;
    int started_count;
    pthread_t workers[DC_MAX_RESIDENT_BLOCKS]; /* the first is the caller, and is not set */
} grid;

/* Blocks are kept for later launches, since their stacks take long to make. */
typedef struct kept_block {
    dc_block block;
    struct kept_block *next;
} kept_block;

DC_DEFINE_LOCK(keeping);
static kept_block *kept_blocks;

static kept_block *take_block(void)
{
    dc_acquire(&keeping);
    kept_block *taken = kept_blocks;
    if (taken)
        kept_blocks = taken->next;
    dc_release(&keeping);
    return taken ? taken : calloc(1, sizeof *taken);
}

static void keep_block(kept_block *one)
{
    dc_acquire(&keeping);
    one->next = kept_blocks;
    kept_blocks = one;
    dc_release(&keeping);
}

/* Ends the pass with this thread's error message, unless an earlier block has failed. */
static void fail(grid *self, int64_t block, dc_status status)
{
    pthread_mutex_lock(&self->lock);
    if (self->status == DC_OK || block < self->failed_block) {
        self->failure.length = 0;
        dc_append(&self->failure, "%s", dc_error());
        self->failed_block = block;
        self->status = status;
    }
    pthread_mutex_unlock(&self->lock);
}

static dc_status refuse_for_memory(dc_extent size)
{
    return dc_fail(DC_OUT_OF_MEMORY,
                   "there is no host memory for a block of %" PRId64 " threads; free some, or use "
                   "a smaller block",
                   size.x * size.y * size.z);
}

static dc_status explain_deadlock(const dc_block *block, dc_extent place)
{
    int thread = 0;
    while (!(block->warps[thread / DC_WARP_SIZE].in_call & dc_lane_bit(thread)))
        thread++;
    return dc_fail(DC_DEVICE_FAULT,
                   "deadlock in block (%" PRId64 ", %" PRId64 ", %" PRId64 "): thread %d waits in "
                   "a warp call with mask 0x%08" PRIx32 "; make sure that the mask has this lane, "
                   "and that all its lanes make the same call",
                   place.x, place.y, place.z, thread, block->fibers[thread].mask);
}

static void *work(void *context);

/* Call it with the lock held. */
static void add_workers(grid *self, int count)
{
    for (int i = 0; i < count && self->next_block + i < self->block_count; i++)
        if (self->worker_count < dc_most_resident_blocks(self->geometry->block))
            self->worker_count +=
                pthread_create(&self->workers[self->worker_count], NULL, work, self) == 0;
}

static void add_workers_if_stuck(grid *self)
{
    struct timespec clock;
    clock_gettime(CLOCK_MONOTONIC, &clock);
    const double time = (double)clock.tv_sec + 1e-9 * (double)clock.tv_nsec;
    pthread_mutex_lock(&self->lock);
    const bool has_moved = self->next_block != self->seen_next_block;
    if (has_moved || time - self->seen_time > self->worker_count * seconds_per_worker) {
        self->seen_next_block = self->next_block;
        self->seen_time = time;
        add_workers(self, has_moved ? 0 : self->worker_count);
    }
    pthread_mutex_unlock(&self->lock);
}

static void run_to_the_end(grid *self, dc_block *block, void *dynamic_shared)
{
    const dc_extent place = dc_unflatten(block->index, self->geometry->grid);
    dc_reset_block(block);
    block->thread_index = self->code->enter_block(self->geometry, place, dynamic_shared);
    dc_block_outcome outcome = DC_STALLED;
    while ((outcome = dc_run_block(block)) == DC_STALLED && self->status == DC_OK) {
        add_workers_if_stuck(self);
        sched_yield();
    }
    if (outcome == DC_DEADLOCKED)
        fail(self, block->index, explain_deadlock(block, place));
    else if (outcome == DC_NO_STACK)
        fail(self, block->index, refuse_for_memory(self->geometry->block));
    if (outcome != DC_FINISHED)
        dc_free_stacks(block);
}

static void run_blocks(grid *self, dc_block *block, unsigned char *dynamic_shared, size_t slack)
{
    const int64_t shared_bytes = self->geometry->shared_bytes;
    unsigned char *marks = dynamic_shared + shared_bytes;
    memset(marks, SLACK_MARK, slack);
    block->code = self->code;
    block->parameters = self->parameters;
    dc_shape_block(block, self->geometry->block);

    while (self->status == DC_OK && (block->index = self->next_block++) < self->block_count)
        run_to_the_end(self, block, dynamic_shared);

    if (slack > 0 && (*marks != SLACK_MARK || memcmp(marks, marks + 1, slack - 1) != 0))
        fail(self, self->block_count,
             dc_fail(DC_DEVICE_FAULT,
                     "the kernel wrote past its %" PRId64 " bytes of dynamic shared memory; check "
                     "that DYNAMIC_SHARED counts bytes, and the kernel's indices",
                     shared_bytes));
}

/* Each worker starts two more, so that a short pass ends before many have been paid for. Only the
 * blocks of those that had a core are kept. */
static void *work(void *context)
{
    grid *self = context;
    pthread_mutex_lock(&self->lock);
    const int missing = self->code->cores - self->worker_count;
    const bool has_core = self->started_count++ < self->code->cores;
    add_workers(self, self->block_count == 1 ? 0 : missing < 2 ? missing : 2);
    pthread_mutex_unlock(&self->lock);

    const size_t slack = self->code->has_dynamic_shared ? DC_SHARED_SLACK : 0;
    const size_t bytes = (size_t)self->geometry->shared_bytes + slack;
    void *dynamic_shared = NULL;
    kept_block *own = take_block();
    if (own && posix_memalign(&dynamic_shared, DC_SHARED_ALIGNMENT, bytes ? bytes : 1) == 0)
        run_blocks(self, &own->block, dynamic_shared, slack);
    else
        fail(self, self->block_count, refuse_for_memory(self->geometry->block));
    free(dynamic_shared);
    if (own && has_core) {
        keep_block(own);
    } else if (own) {
        dc_free_stacks(&own->block);
        free(own);
    }
    return NULL;
}

/* A worker may add more until it ends. */
static void join_workers(grid *self)
{
    pthread_mutex_lock(&self->lock);
    for (int i = 1; i < self->worker_count; i++) {
        pthread_mutex_unlock(&self->lock);
        pthread_join(self->workers[i], NULL);
        pthread_mutex_lock(&self->lock);
    }
    pthread_mutex_unlock(&self->lock);
}

dc_status dc_emulate_pass(const dc_pass_code *code, const dc_geometry *geometry, void **parameters)
{
    grid self = {code,
                 geometry,
                 parameters,
                 .block_count = geometry->grid.x * geometry->grid.y * geometry->grid.z,
                 .worker_count = 1,
                 .lock = PTHREAD_MUTEX_INITIALIZER};
    work(&self);
    join_workers(&self);
    return self.status == DC_OK ? DC_OK : dc_fail(self.status, "%s", self.failure.text);
}
