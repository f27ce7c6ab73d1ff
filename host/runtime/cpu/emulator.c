/* Runs a pass whose threads depend on each other. A worker is a system thread that runs one team
 * after another, in the order of their numbers. There is one for each core. If blocks wait for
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
#include "cpu/team.h"

enum { SLACK_MARK = 0xa5 };

/* The workers are doubled when no team has finished for this long, times their number. */
static const double seconds_per_worker = 1e-3;

typedef struct {
    const dc_pass_code *code;
    const dc_geometry *geometry;
    void **parameters;
    dc_team shape;
    _Atomic int64_t next_team;
    _Atomic dc_status status;
    atomic_int worker_count;

    pthread_mutex_t lock; /* guards the rest */
    dc_message failure;
    int64_t failed_block, seen_next_team;
    double seen_time;
    int started_count;
    pthread_t workers[DC_MAX_RESIDENT_BLOCKS]; /* the first is the caller, and is not set */
} grid;

/* Blocks are kept for later launches, since their stacks take long to make. */
typedef struct kept_block {
    dc_block block; /* first, so that a pointer to it is a pointer to the whole */
    dc_window windows[2];
    struct kept_block *next;
} kept_block;

typedef struct {
    dc_team team; /* first, likewise */
    grid *pass;
} worker;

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
                   dc_volume(size));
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

static dc_status explain_complaints(const dc_block *block, dc_extent place)
{
    dc_message text = {0};
    for (const dc_complaint *one = block->complaints;
         one < block->complaints + block->complaint_count; one++)
        dc_append(&text,
                  "%s%s in block (%" PRId64 ", %" PRId64 ", %" PRId64 "): thread %d calls %s%s",
                  text.length ? "\n  also, " : "", one->kind, place.x, place.y, place.z,
                  one->thread, one->primitive, one->text);
    return dc_fail(DC_DEVICE_FAULT, "%s", text.text);
}

static void *work(void *context);

/* Call it with the lock held. */
static void add_workers(grid *self, int count)
{
    const int most = dc_most_resident_blocks(self->geometry->block) / self->shape.size;
    for (int i = 0; i < count && self->next_team + i < self->shape.count; i++)
        if (self->worker_count < most)
            self->worker_count +=
                pthread_create(&self->workers[self->worker_count], NULL, work, self) == 0;
}

static void add_workers_if_stuck(grid *self)
{
    struct timespec clock;
    clock_gettime(CLOCK_MONOTONIC, &clock);
    const double time = (double)clock.tv_sec + 1e-9 * (double)clock.tv_nsec;
    pthread_mutex_lock(&self->lock);
    const bool has_moved = self->next_team != self->seen_next_team;
    if (has_moved || time - self->seen_time > self->worker_count * seconds_per_worker) {
        self->seen_next_team = self->next_team;
        self->seen_time = time;
        add_workers(self, has_moved ? 0 : self->worker_count);
    }
    pthread_mutex_unlock(&self->lock);
}

static dc_block_outcome take_turn(dc_team *team, int member)
{
    const grid *self = ((worker *)team)->pass;
    dc_block *block = team->blocks[member];
    block->thread_index = self->code->enter_block(
        self->geometry, dc_unflatten(block->index, team->grid), block->windows[0].start);
    if (team->size > 1)
        dc_unpark_shared(block);
    const dc_block_outcome outcome = dc_run_block(block);
    if (team->size > 1)
        dc_park_shared(block);
    return outcome;
}

static void run_to_the_end(grid *self, dc_team *team)
{
    dc_block_outcome outcome = DC_STALLED;
    while ((outcome = dc_run_team(team)) == DC_STALLED && self->status == DC_OK) {
        add_workers_if_stuck(self);
        sched_yield();
    }
    if (outcome == DC_FINISHED)
        return;
    const dc_block *block = team->failed;
    const dc_extent place = dc_unflatten(block->index, team->grid);
    if (outcome != DC_STALLED)
        fail(self, block->index,
             outcome == DC_DEADLOCKED ? explain_deadlock(block, place)
             : outcome == DC_FAULTED  ? explain_complaints(block, place)
                                      : refuse_for_memory(self->geometry->block));
    for (int member = 0; member < team->size; member++)
        dc_free_stacks(team->blocks[member]);
}

static size_t slack_of(const grid *self)
{
    return self->code->has_dynamic_shared ? DC_SHARED_SLACK : 0;
}

/* Returns NULL if there is no memory. */
static dc_block *open_block(const grid *self)
{
    const size_t bytes = (size_t)self->geometry->shared_bytes, total = bytes + slack_of(self);
    void *dynamic = NULL, *parked = NULL;
    kept_block *own = take_block();
    if (!own || posix_memalign(&dynamic, DC_SHARED_ALIGNMENT, total ? total : 1) != 0 ||
        (self->shape.size > 1 &&
         posix_memalign(&parked, DC_SHARED_ALIGNMENT, DC_STATIC_SHARED_BYTES) != 0)) {
        free(dynamic);
        if (own)
            keep_block(own);
        return NULL;
    }
    memset((char *)dynamic + bytes, SLACK_MARK, slack_of(self));
    own->windows[0] = (dc_window){dynamic, dynamic, bytes};
    own->windows[1] =
        (dc_window){self->code->find_static_shared ? self->code->find_static_shared() : NULL,
                    parked, self->code->find_static_shared ? DC_STATIC_SHARED_BYTES : 0};
    own->block.windows = own->windows;
    own->block.window_count = 2;
    own->block.code = self->code;
    own->block.parameters = self->parameters;
    dc_shape_block(&own->block, self->geometry->block);
    return &own->block;
}

static void close_block(grid *self, dc_block *block, bool keeps)
{
    const size_t slack = slack_of(self);
    const unsigned char *marks = (unsigned char *)block->windows[0].start + block->windows[0].bytes;
    if (slack > 0 && (*marks != SLACK_MARK || memcmp(marks, marks + 1, slack - 1) != 0))
        fail(self, INT64_MAX,
             dc_fail(DC_DEVICE_FAULT,
                     "the kernel wrote past its %zu bytes of dynamic shared memory; check that "
                     "DYNAMIC_SHARED counts bytes, and the kernel's indices",
                     block->windows[0].bytes));
    free(block->windows[0].start);
    free(block->windows[1].parked);
    if (keeps) {
        keep_block((kept_block *)block);
    } else {
        dc_free_stacks(block);
        free(block);
    }
}

/* Each worker starts two more, so that a short pass ends before many have been paid for. Only the
 * blocks of those that had a core are kept, and at most a cluster of each. */
static void *work(void *context)
{
    grid *self = context;
    pthread_mutex_lock(&self->lock);
    const int missing = self->code->cores - self->worker_count;
    const bool has_core = self->started_count++ < self->code->cores;
    add_workers(self, self->shape.count == 1 ? 0 : missing < 2 ? missing : 2);
    pthread_mutex_unlock(&self->lock);

    dc_block *blocks[self->shape.size];
    worker own = {self->shape, self};
    own.team.blocks = blocks;
    int opened = 0;
    while (opened < own.team.size && (blocks[opened] = open_block(self)))
        opened++;
    if (opened < own.team.size)
        fail(self, INT64_MAX, refuse_for_memory(self->geometry->block));
    for (int64_t number; self->status == DC_OK && (number = self->next_team++) < own.team.count;) {
        dc_start_team(&own.team, number);
        run_to_the_end(self, &own.team);
    }
    for (int member = 0; member < opened; member++)
        close_block(self, blocks[member], has_core && member < DC_MAX_CLUSTER_BLOCKS);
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
                 .shape.take_turn = take_turn,
                 .worker_count = 1,
                 .lock = PTHREAD_MUTEX_INITIALIZER};
    dc_shape_team(&self.shape, geometry, code->attributes);
    work(&self);
    join_workers(&self);
    return self.status == DC_OK ? DC_OK : dc_fail(self.status, "%s", self.failure.text);
}
