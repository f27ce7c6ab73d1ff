/* Checks and records what the emulator's primitives do. */
#ifndef DIECAST_TRACKER_PRIMITIVES_H
#define DIECAST_TRACKER_PRIMITIVES_H

#include "tracker/sums.h"

/* The two queues of TMA stores have the same groups. */
enum { QUEUES = DC_TMA_STORES + 1, REMEMBERED_GROUPS = DC_MAX_PENDING_GROUPS + 1 };
enum { REMEMBERED_FENCES = 8 };

/* What a thread has started and not yet waited for. */
typedef struct {
    unsigned group_counts[QUEUES];
    uint32_t last_pass; /* the time at which it has last passed a barrier that counts arrivals */
    uint32_t
        fenced_until; /* of other threads' writes, its last proxy fence covers none from then on */
    unsigned fence_count;
    uint32_t proxy_fences[REMEMBERED_FENCES]; /* the times of its newest */
    uint32_t last_store; /* the time of a TMA store that may still be reading, or 0 */
    uintptr_t last_store_code;
    held_sums sums;
    uint32_t commits[QUEUES][REMEMBERED_GROUPS]; /* the times of its newest groups */
} thread_operations;

typedef struct {
    int early_threads; /* those that have yet to wait for the previous kernel */
    stamp waits[DC_MAX_BLOCK_THREADS];

    /* By id and by the parity of the phase, the arrival of each warp at a named barrier, or 0. */
    struct {
        uint32_t phase;
        stamp arrivals[2][DC_MAX_WARPS];
    } named[DC_NAMED_BARRIERS];
    thread_operations threads[DC_MAX_BLOCK_THREADS];
} block_operations;

extern const dc_primitive_observer primitive_observer;

/* Call this at the start of a pass. */
void forget_operations(void);

/* Call this at the start of each turn, and the other two in the thread that starts or ends. */
void resume_operations(block_operations *of_block);
void begin_operations(void);
void end_operations(void);

#endif
