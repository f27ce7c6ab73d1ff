/* The state of an emulated block and its threads. */
#ifndef DIECAST_CPU_THREADS_STATE_H
#define DIECAST_CPU_THREADS_STATE_H

#include "cpu/stack.h"
#include "diecast/generated/launch.h"

enum { DC_MAX_WARPS = DC_MAX_BLOCK_THREADS / DC_WARP_SIZE, DC_NAMED_BARRIERS = 16 };
enum { DC_WARPGROUP_WARPS = 4, DC_WARPGROUP_SIZE = DC_WARPGROUP_WARPS * DC_WARP_SIZE };

/* Dynamic shared memory is followed by this much unused memory, which is as much as any GPU has.
 * AddressSanitizer does better without, since it names the line that writes there. */
enum { DC_SHARED_SLACK = DC_SANITIZED ? 0 : 256 << 10, DC_SHARED_ALIGNMENT = 1024 };

/* These limit the blocks that can wait for each other, and their threads. */
enum { DC_MAX_RESIDENT_BLOCKS = 1024, DC_MAX_RESIDENT_THREADS = 1 << 17 };

static inline int dc_most_resident_blocks(dc_extent size)
{
    const int64_t most = DC_MAX_RESIDENT_THREADS / dc_volume(size);
    return most < DC_MAX_RESIDENT_BLOCKS ? (int)most : DC_MAX_RESIDENT_BLOCKS;
}

/* One thread of the kernel, as a coroutine. */
typedef struct {
    uint32_t index[3];

    /* The barrier or the warp call in which it waits. */
    int site;
    const void *caller; /* the call's return address */
    uint64_t given, taken;
    dc_warp_function function;
    uint32_t mask;
    int operand, width;

    /* Or else it waits for these bits of a word to change. */
    const uint32_t *watched;
    uint32_t watched_bits, seen_bits;

    dc_context context;
} dc_fiber;

/* One call in a helper function is several calls once it is inlined. */
static inline bool dc_is_same_call(const dc_fiber *a, const dc_fiber *b)
{
    return a->site == b->site && a->caller == b->caller;
}

/* Sets of a warp's lanes. A live lane that is in none of the second line's sets is running. */
typedef struct {
    uint32_t all, live, started;
    uint32_t ready, at_barrier, in_call, yielded, watching;
    uint32_t at_cluster_barrier,
        owing_cluster_wait; /* after an arrival: until it ends, and waits */
    uint32_t named_phase;   /* of the named barrier at which it has arrived last */
    int extra_registers;    /* what setmaxnreg has added to each thread's first share */
} dc_warp;

typedef enum {
    DC_FINISHED,
    DC_STALLED,    /* its threads keep yielding, so they may be waiting for another block */
    DC_WAITING,    /* its threads can go on only after another block has done something */
    DC_FAULTED,    /* it has misused a primitive, or waits in one for ever */
    DC_DEADLOCKED, /* some lanes wait in a warp call for lanes that will never come */
    DC_NO_STACK,
    DC_ABANDONED
} dc_block_outcome;

typedef struct dc_block dc_block;

/* A barrier that counts its arrivals. */
typedef struct {
    uint32_t phase;
    int arrived, expected;
} dc_counter;

/* A piece of a block's shared memory. Blocks that take turns on one system thread have their
 * __shared__ variables at the same addresses, so each keeps a copy for while the others run. */
typedef struct {
    char *start, *parked; /* these are equal for dynamic shared memory */
    size_t bytes;
} dc_window;

enum { DC_MAX_COMPLAINTS = 3, DC_NO_BARRIER = INT32_MAX };

/* Why a block has the outcome DC_FAULTED. */
typedef struct {
    const char *kind, *primitive; /* such as "deadlock" and "dc_mbarrier_wait" */
    int thread, site;
    const void *caller;
    uint32_t barrier; /* as in dc_primitive */
    char text[320];   /* what follows the name of the primitive and its place */
} dc_complaint;

/* Is told of every change of thread, and of every event that orders threads. */
typedef struct {
    void (*resume_thread)(int thread);
    void (*pass_barrier)(dc_block *block);
    /* The results are in the lanes' member taken, which the observer may change. */
    void (*complete_warp_call)(dc_block *block, int warp, uint32_t lanes);
} dc_observer;

struct dc_block {
    /* Whoever runs the block sets these. */
    const dc_pass_code *code;
    void **parameters;
    const dc_observer *observer;                            /* may be NULL */
    const struct dc_primitive_observer *primitive_observer; /* may be NULL */
    bool is_reversed; /* the last warp runs first, and the last lane of each */
    void *thread_index;
    const dc_window *windows; /* the first is dynamic shared memory */
    int window_count;

    /* dc_start_team sets these. */
    int64_t index;
    struct dc_team *team;
    dc_block *const *cluster; /* by rank */
    int rank;

    bool has_started, has_finished;
    bool has_moved; /* a thread has run in the last dc_run_block */
    bool gives_up;  /* the threads that watch a word are to complain of a deadlock */
    int complaint_count;
    dc_complaint complaints[DC_MAX_COMPLAINTS];
    uint32_t spare_registers; /* those that warps have given up, divided by their 32 threads */
    dc_counter named_barriers[DC_NAMED_BARRIERS], warpgroups[DC_MAX_WARPS / DC_WARPGROUP_WARPS];

    int thread_count, warp_count, current_warp;
    unsigned weight; /* of the steps and updates that its threads have counted */
    unsigned yielding_rounds;
    int votes, passed_votes; /* at the next barrier, and at the last */
    dc_fiber *running;
    uint32_t running_lane; /* as a set of lanes */
    dc_block_outcome outcome;
    dc_context home;
    dc_warp warps[DC_MAX_WARPS];
    dc_fiber fibers[DC_MAX_BLOCK_THREADS];

    /* A thread has a stack only from its start to its end, so threads that never wait share one. */
    int stack_count, idle_count;
    dc_stack *entered_stack, *idle_stacks[DC_MAX_BLOCK_THREADS], stacks[DC_MAX_BLOCK_THREADS];
};

static inline int dc_running_thread(const dc_block *block)
{
    return (int)(block->running - block->fibers);
}

static inline uint32_t dc_lane_bit(int lane) { return UINT32_C(1) << (lane & (DC_WARP_SIZE - 1)); }

/* A loop over the lanes of a set, from the lowest up. */
#define DC_EACH_LANE(lane, set)                                                           \
    for (uint32_t lane##_rest = (set), lane = 0; /* NOLINT(bugprone-macro-parentheses) */ \
         lane##_rest && ((lane) = (uint32_t)__builtin_ctz(lane##_rest), true);            \
         lane##_rest &= lane##_rest - 1)

#endif
