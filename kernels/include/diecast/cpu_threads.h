/* CUDA's thread indices, shared memory, barriers and warp functions, for the CPU.
 *
 * Every construct that makes threads depend on each other expands DC_COOPERATE or DC_SITE, which
 * increment __COUNTER__. If pass.h finds that __COUNTER__ has changed, it runs the kernel in the
 * emulator instead of in plain loops. */
#ifndef DIECAST_CPU_THREADS_H
#define DIECAST_CPU_THREADS_H

#include <string.h>

#include "diecast/generated/launch.h"
#include "diecast/vectors.h"

enum { warpSize = DC_WARP_SIZE };

enum { DC_COUNTER_BEFORE_SOURCE = __COUNTER__ };
#define DC_SITE __COUNTER__
#define DC_COOPERATE (0 & DC_SITE)

#ifdef DC_TRACKED
#include "diecast/tracked.h"
#else
/* These are static, and plain loops never take their addresses, so the compiler can keep them in
 * registers. */
static _Thread_local uint3 threadIdx DC_UNUSED, blockIdx DC_UNUSED;
static _Thread_local dim3 blockDim DC_UNUSED, gridDim DC_UNUSED;
static _Thread_local void *dc_dynamic_shared DC_UNUSED;
#define DC_FIND_DYNAMIC_SHARED(name, type) dc_dynamic_shared

/* For `static __shared__`, drop `static`. For `extern __shared__`, use DC_DYNAMIC_SHARED.
 * m4/scripts/overlay.sh makes all variants use the same memory for this section. */
#define __shared__ \
    static _Thread_local __attribute__((section(".tbss.dc_shared"), aligned(64 + DC_COOPERATE)))

#define DC_COUNT(may_spin) ((void)DC_COOPERATE, (may_spin) ? dc_count_step() : dc_count_update())
#endif

#define DC_DYNAMIC_SHARED(type, name)         \
    DC_NEED_DYNAMIC_SHARED type *const name = \
        ((void)DC_COOPERATE, DC_FIND_DYNAMIC_SHARED(#name, type))

/* As in CUDA, a vote is converted to int first. */
#define DC_VOTE(vote) ((int)(vote) != 0)

#define __syncthreads_count(vote) dc_meet_block(DC_SITE, DC_VOTE(vote))
#define __syncthreads_or(vote) (__syncthreads_count(vote) != 0)
#define __syncthreads_and(vote) (__syncthreads_count(!DC_VOTE(vote)) == 0)
#define __syncthreads() ((void)__syncthreads_count(0))

#define DC_MEET_WARP(function, mask, value) \
    ((unsigned)dc_meet_warp(DC_SITE, function, mask, value, 0, warpSize))

#define __ballot_sync(mask, vote) DC_MEET_WARP(DC_BALLOT, mask, DC_VOTE(vote))
#define __any_sync(mask, vote) (__ballot_sync(mask, vote) != 0)
#define __all_sync(mask, vote) (__ballot_sync(mask, !DC_VOTE(vote)) == 0)

/* The mask is optional. */
#define __syncwarp(...)               \
    ((void)DC_MEET_WARP(DC_SYNC_WARP, \
                        sizeof #__VA_ARGS__ == 1 ? ~0U : (unsigned)(__VA_ARGS__ + 0), 0))

/* Declares dc_lane, a union of the promoted value and its bits. The value may be a bit field, or a
 * struct such as a half. */
#define DC_DECLARE_LANE(lane_value)                                                     \
    __auto_type dc_given = ((void)0, lane_value);                                       \
    union {                                                                             \
        uint64_t bits;                                                                  \
        __typeof__(1 ? dc_given : dc_given) value; /* NOLINT(bugprone-branch-clone) */  \
    } dc_lane = {0};                                                                    \
    _Static_assert(sizeof dc_lane == sizeof(uint64_t), "a lane gives 8 bytes at most"); \
    dc_lane.value = dc_given

#define DC_SHUFFLE(function, mask, lane_value, operand, width, ...)                                \
    __extension__({                                                                                \
        DC_DECLARE_LANE(lane_value);                                                               \
        dc_lane.bits = dc_meet_warp(DC_SITE, function, mask, dc_lane.bits, (int)(operand), width); \
        dc_lane.value;                                                                             \
    })

/* Each takes a mask, a value, a lane or distance, and an optional width. */
#define __shfl_sync(...) DC_SHUFFLE(DC_SHUFFLE_FROM, __VA_ARGS__, warpSize, 0)
#define __shfl_up_sync(...) DC_SHUFFLE(DC_SHUFFLE_UP, __VA_ARGS__, warpSize, 0)
#define __shfl_down_sync(...) DC_SHUFFLE(DC_SHUFFLE_DOWN, __VA_ARGS__, warpSize, 0)
#define __shfl_xor_sync(...) DC_SHUFFLE(DC_SHUFFLE_XOR, __VA_ARGS__, warpSize, 0)

#endif
