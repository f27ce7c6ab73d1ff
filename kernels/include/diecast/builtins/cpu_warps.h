/* For the CPU, CUDA's warp matches and reductions, __activemask and __nanosleep. */
#ifndef DIECAST_BUILTINS_CPU_WARPS_H
#define DIECAST_BUILTINS_CPU_WARPS_H

#define __activemask() DC_MEET_WARP(DC_ACTIVE_MASK, 0, 0)
#define __nanosleep(nanoseconds) ((void)((nanoseconds) + DC_COOPERATE), dc_yield())

#define DC_MATCH(function, mask, lane_value)        \
    __extension__({                                 \
        DC_DECLARE_LANE(lane_value);                \
        DC_MEET_WARP(function, mask, dc_lane.bits); \
    })
#define __match_any_sync(mask, value) DC_MATCH(DC_MATCH_ANY, mask, value)
#define __match_all_sync(mask, value, are_equal) \
    dc_report_match(DC_MATCH(DC_MATCH_ALL, mask, value), are_equal)

DC_INLINE unsigned dc_report_match(unsigned lanes, int *are_equal)
{
    *are_equal = lanes != 0;
    return lanes;
}

/* The value is an int or an unsigned, and so is the result. */
#define DC_REDUCE(function, mask, lane_value)                                               \
    __extension__({                                                                         \
        __auto_type dc_term = (lane_value) + 0;                                             \
        _Static_assert(sizeof(dc_term | 0) == sizeof(int), "reduce an int or an unsigned"); \
        (__typeof__(dc_term))DC_MEET_WARP(function, mask, (uint64_t)(int64_t)dc_term);      \
    })
#define __reduce_add_sync(mask, value) DC_REDUCE(DC_REDUCE_ADD, mask, value)
#define __reduce_min_sync(mask, value) DC_REDUCE(DC_REDUCE_MIN, mask, value)
#define __reduce_max_sync(mask, value) DC_REDUCE(DC_REDUCE_MAX, mask, value)
#define __reduce_and_sync(mask, value) DC_MEET_WARP(DC_REDUCE_AND, mask, (unsigned)(value))
#define __reduce_or_sync(mask, value) DC_MEET_WARP(DC_REDUCE_OR, mask, (unsigned)(value))
#define __reduce_xor_sync(mask, value) DC_MEET_WARP(DC_REDUCE_XOR, mask, (unsigned)(value))

#endif
