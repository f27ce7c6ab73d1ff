/* How the primitives tell the race detector what they do. The emulator performs an asynchronous
 * operation at once, so only the detector knows when a GPU would have finished it. */
#ifndef DIECAST_CPU_OBSERVER_H
#define DIECAST_CPU_OBSERVER_H

#include "cpu/threads.h"
#include "diecast/generated/primitives.h"

/* What makes the accesses of an operation. The first is the running thread itself. */
typedef enum {
    DC_THREAD,
    DC_CP_ASYNC_ENGINE,
    DC_WGMMA_ENGINE,
    DC_TMA_LOAD_ENGINE,
    DC_TMA_STORE_READER,
    DC_TMA_STORE_WRITER
} dc_engine;

/* A shared address is the number of a window and an offset in it. */
enum { DC_WINDOW_SHIFT = 18 };

/* These places of barriers come after every shared address. */
enum {
    DC_FIRST_NAMED_BARRIER = 1 << 30,
    DC_CLUSTER_BARRIER = DC_FIRST_NAMED_BARRIER + DC_NAMED_BARRIERS,
    DC_GRID_BARRIER
};

/* A channel identifies something through which threads hear of each other. */
static inline uint64_t dc_channel(const dc_block *owner, uint32_t place)
{
    return UINT64_C(1) << 63 | (uint64_t)owner->index << 32 | place;
}

static inline int64_t dc_owner_of_channel(uint64_t channel)
{
    return (int64_t)(channel >> 32 & INT32_MAX);
}

typedef struct dc_primitive_observer {
    /* Starts an operation of the running thread. channel is the mbarrier of a TMA load. */
    void (*begin)(dc_engine engine, const void *caller, uint64_t channel);
    void (*access)(const void *address, size_t bytes, bool writes);

    /* The sums of a wgmma that the running thread has issued. */
    void (*hold_sums)(const void *sums, size_t bytes, const void *caller);
    void (*commit)(dc_queue queue);
    void (*wait)(dc_queue queue, int pending);
    void (*fence_proxy)(bool is_global);
    void (*fence_inits)(void);
    void (*wait_for_previous_kernel)(void);

    /* A barrier: a thread arrives, a phase is complete, a thread passes. */
    void (*arrive)(uint64_t channel, dc_arrival arrival);
    /* Comes before the arrival of the running thread's warp at a named barrier. */
    void (*join_phase)(int id, uint32_t phase, const void *caller);
    void (*complete)(uint64_t channel);
    void (*pass)(uint64_t channel);
} dc_primitive_observer;

#define DC_TELL(block, event, ...) \
    ((block)->primitive_observer ? (block)->primitive_observer->event(__VA_ARGS__) : (void)0)

#endif
