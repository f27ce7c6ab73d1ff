/* Decides whether an earlier access must come before what the running thread does, on any GPU.
 *
 * One thread runs at a time. Time is a count of the events that order threads: the start of a pass
 * or a block, a barrier, a warp call, and a fence. Each access is stamped with the time, and each
 * thread knows up to what time it has heard from the others. */
#ifndef DIECAST_TRACKER_ORDER_H
#define DIECAST_TRACKER_ORDER_H

#include "cpu/observer.h"
#include "tracker/clocks.h"

#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* From the top bit down: the time, the three flags below, the place in the code, and the thread's
 * number in its block. 0 stands for no access. */
typedef uint64_t stamp;

enum { THREAD_BITS = 10, CODE_BITS = 21, TIME_SHIFT = 34 };

/* The access is volatile or atomic. */
#define STRONG (UINT64_C(1) << (THREAD_BITS + CODE_BITS))

/* The access is an agent's; see agents.h. With the second flag, the thread's number is a slot. */
#define ASYNCHRONOUS (STRONG << 1)
#define IN_SLOT (STRONG << 2)
#define AGENT_BITS (ASYNCHRONOUS | IN_SLOT | ((1U << THREAD_BITS) - 1))

static inline uint32_t time_of(stamp access) { return (uint32_t)(access >> TIME_SHIFT); }
static inline int thread_of(stamp access) { return (int)(access % (1U << THREAD_BITS)); }
static inline uint32_t code_of(stamp access) { return (access >> THREAD_BITS) % (1U << CODE_BITS); }

/* What has been heard through atomics and volatiles, and what a fence has made ready to be passed
 * on through them. */
typedef struct {
    vector_clock *acquired, *fenced;
} hearsay;

/* What the threads of a block know of each other. Each time is that of the last meeting. */
typedef struct {
    int64_t index;
    uint32_t start, barrier, warps[DC_MAX_WARPS];
    bool has_split_warp, has_hearsay; /* whether the next two members are in use */
    uint32_t lanes[DC_MAX_BLOCK_THREADS][DC_WARP_SIZE];
    hearsay of_thread[DC_MAX_BLOCK_THREADS], of_all;
} block_order;

/* The present. Only order.c changes it, apart from the last three flags. */
extern struct present {
    stamp now;                       /* the time and the running thread */
    uint32_t pass_start, turn_start; /* a turn lasts for as long as one block runs */
    uint32_t barrier, warp_meeting;  /* those of the running thread */
    bool has_indirect_order;  /* the block has had a split warp, hearsay, or an earlier turn */
    bool may_depend_on_order; /* an atomic has ordered threads that might have come the other way */
    bool is_volatile;         /* the access that is being checked is */
    bool is_overwriting;      /* it writes, and the earlier access has only read */
    block_order *block;
} present;

bool is_ordered_indirectly(stamp access);

/* Accesses from before `since` are those of earlier passes, or, in shared memory, of other blocks.
 */
ALWAYS_INLINE bool is_ordered(stamp access, uint32_t since)
{
    const uint32_t time = time_of(access);
    const int distance = thread_of(access ^ present.now);
    if (time < since)
        return true;
    if (time >= present.turn_start && !(access & ASYNCHRONOUS) &&
        (time < present.barrier || distance == 0 ||
         (distance < DC_WARP_SIZE && time < present.warp_meeting)))
        return true;
    return present.has_indirect_order && is_ordered_indirectly(access);
}

/* The index of the block that made an access in this pass. */
int64_t block_of(stamp access);

/* The events. */
void begin_launch_order(void);
void begin_pass_order(int64_t block_count);
void end_pass_order(void);
void begin_turn(block_order *block, int64_t index, bool is_new);
void forget_hearsay(block_order *block);
void order_block(const dc_block *block);
void order_lanes(const dc_block *block, int warp, uint32_t lanes);
void order_fence(bool is_for_block);

static inline void begin_thread(int thread)
{
    present.now = (stamp)time_of(present.now) << TIME_SHIFT | (stamp)thread;
    present.warp_meeting = present.block->warps[thread / DC_WARP_SIZE];
}

/* An atomic or volatile access to a location passes on what the writer has fenced, to whoever reads
 * the location later. */
void acquire_from(uint64_t location);
void release_to(uint64_t location);

/* Starts a new moment, and returns its time. */
uint32_t tick(void);

/* The events of a barrier that counts arrivals, whose channel is as in cpu/observer.h. */
void arrive_at(uint64_t location, dc_arrival arrival);
void complete_phase(uint64_t location);
void pass_phase(uint64_t location);

/* What an agent of the running block did before `time` is finished. The running thread learns that,
 * or else those who pass the current phase of a barrier will. */
void learn_of_agent(stamp agent, uint32_t time);
void announce_agent(uint64_t location, stamp agent, uint32_t time);

/* False once memory or time stamps have run out. */
bool is_order_known(void);

#endif
