/* CUDA's thread indices, shared memory, barriers and warp functions, for the CPU.
 *
 * Every construct that makes threads depend on each other expands DC_COOPERATE, which increments
 * __COUNTER__. If pass.h finds that __COUNTER__ has changed, it runs the kernel in the emulator
 * instead of in plain loops. */
#ifndef DIECAST_CPU_THREADS_H
#define DIECAST_CPU_THREADS_H

#include <string.h>

#include "diecast/generated/launch.h"
#include "diecast/vectors.h"

/* These are static and their addresses are never taken, so the compiler can keep them in
 * registers. */
static _Thread_local uint3 threadIdx DC_UNUSED, blockIdx DC_UNUSED;
static _Thread_local dim3 blockDim DC_UNUSED, gridDim DC_UNUSED;
static _Thread_local void *dc_dynamic_shared DC_UNUSED;
enum { warpSize = DC_WARP_SIZE };

enum { DC_COUNTER_BEFORE_SOURCE = __COUNTER__ };
#define DC_COOPERATE (0 & __COUNTER__)

/* For `static __shared__`, drop `static`. For `extern __shared__`, use DC_DYNAMIC_SHARED. */
#define __shared__ static __attribute__((aligned(64 + DC_COOPERATE)))
#define DC_DYNAMIC_SHARED(type, name) \
    DC_NEED_DYNAMIC_SHARED type *const name = ((void)DC_COOPERATE, dc_dynamic_shared)

/* While a thread waits, other threads run and overwrite threadIdx, so each wait restores it. */

static inline int dc_sync_threads(bool vote)
{
    uint3 self = threadIdx;
    int votes = dc_block_barrier(vote);
    threadIdx = self;
    return votes;
}

static inline unsigned dc_ballot(unsigned mask, bool vote)
{
    uint3 self = threadIdx;
    unsigned votes = dc_warp_ballot(mask, vote);
    threadIdx = self;
    return votes;
}

#define __syncthreads_count(vote) ((void)DC_COOPERATE, dc_sync_threads(vote))
#define __syncthreads_or(vote) (__syncthreads_count(vote) != 0)
#define __syncthreads_and(vote) (__syncthreads_count(!(vote)) == 0)
#define __syncthreads() ((void)__syncthreads_count(false))

#define __ballot_sync(mask, vote) ((void)DC_COOPERATE, dc_ballot(mask, vote))
#define __any_sync(mask, vote) (__ballot_sync(mask, vote) != 0)
#define __all_sync(mask, vote) (__ballot_sync(mask, !(vote)) == 0)

/* The mask is optional. */
#define __syncwarp(...) \
    ((void)__ballot_sync(sizeof #__VA_ARGS__ == 1 ? ~0U : (unsigned)(__VA_ARGS__ + 0), false))

typedef enum { DC_FROM_LANE, DC_FROM_BELOW, DC_FROM_ABOVE, DC_FROM_XOR } dc_shuffle_kind;

/* A warp is divided into groups of width lanes. A lane whose source is out of range reads its own
 * value. */
static inline int dc_source_lane(dc_shuffle_kind kind, int operand, int width)
{
    int lane =
        (int)((threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x) % warpSize;
    int first = lane & -width, end = first + width;
    operand &= warpSize - 1;
    switch (kind) {
    case DC_FROM_LANE:
        return first + (operand & (width - 1));
    case DC_FROM_BELOW:
        return lane - operand >= first ? lane - operand : lane;
    case DC_FROM_ABOVE:
        return lane + operand < end ? lane + operand : lane;
    default:
        return (lane ^ operand) < end ? lane ^ operand : lane;
    }
}

static inline void dc_shuffle(unsigned mask, void *value, size_t size, int source_lane)
{
    uint3 self = threadIdx;
    uint64_t bits = 0;
    memcpy(&bits, value, size);
    bits = dc_warp_exchange(mask, bits, source_lane);
    memcpy(value, &bits, size);
    threadIdx = self;
}

#define DC_SHUFFLE(kind, mask, value, operand, width, ...)                                 \
    __extension__({                                                                        \
        __auto_type dc_shuffled = +(value);                                                \
        _Static_assert(sizeof dc_shuffled <= sizeof(uint64_t), "shuffle 8 bytes at most"); \
        dc_shuffle(mask, &dc_shuffled, sizeof dc_shuffled + DC_COOPERATE,                  \
                   dc_source_lane(kind, (int)(operand), width));                           \
        dc_shuffled;                                                                       \
    })

/* Each takes a mask, a value, a lane or distance, and an optional width. */
#define __shfl_sync(...) DC_SHUFFLE(DC_FROM_LANE, __VA_ARGS__, warpSize, 0)
#define __shfl_up_sync(...) DC_SHUFFLE(DC_FROM_BELOW, __VA_ARGS__, warpSize, 0)
#define __shfl_down_sync(...) DC_SHUFFLE(DC_FROM_ABOVE, __VA_ARGS__, warpSize, 0)
#define __shfl_xor_sync(...) DC_SHUFFLE(DC_FROM_XOR, __VA_ARGS__, warpSize, 0)

#endif
