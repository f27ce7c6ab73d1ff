/* Makes each row of narrow_table.h a function of dc_half, and one of dc_bfloat16. */
#ifndef DIECAST_BUILTINS_NARROW_H
#define DIECAST_BUILTINS_NARROW_H

#include "diecast/builtins/odd.h"
#include "diecast/builtins/types.h"

#ifndef __CUDACC__
#include "diecast/builtins/cpu_nearest.h"
#endif

/* Helpers for the table's expressions */

#define DC_WIDE(x) DC_NAMING(dc_, _to_float)(x)
#define DC_ROUND(x) DC_NAMING(dc_float_to_, )(x)
#define DC_ROUND_rn DC_ROUND
#define DC_ROUND_rz(x) DC_NAMING(dc_directed_, )(x, 0)
#define DC_ROUND_ru(x) DC_NAMING(dc_directed_, )(x, 1)
#define DC_ROUND_rd(x) DC_NAMING(dc_directed_, )(x, -1)
#define DC_LOW(pair) (pair).x
#define DC_HIGH(pair) (pair).y
#define DC_WITH_BITS(bits) DC_NAMING(dc_, _with_bits)(bits)
#define DC_JOIN(low, high) DC_NAMING(dc_join_, )(low, high)

DC_INLINE bool dc_is_unordered(float a, float b) { return isnan(a) || isnan(b); }
DC_INLINE int dc_within(int n, int least, int most)
{
    return n < least ? least : n > most ? most : n;
}

/* dc_directed_TYPE rounds towards the infinity that has the sign of direction, or towards zero if
 * that is 0. Where the nearest value lies on the wrong side, its neighbour is the result. */
#define DC_DEFINE_HELPERS(name)                                              \
    DC_INLINE dc_##name dc_##name##_with_bits(unsigned bits)                 \
    {                                                                        \
        const dc_##name one = {(uint16_t)bits};                              \
        return one;                                                          \
    }                                                                        \
    DC_INLINE dc_##name##2 dc_join_##name(dc_##name low, dc_##name high)     \
    {                                                                        \
        const dc_##name##2 pair = {low, high};                               \
        return pair;                                                         \
    }                                                                        \
    DC_INLINE dc_##name dc_directed_##name(float x, int direction)           \
    {                                                                        \
        const dc_##name nearest = dc_float_to_##name(x);                     \
        const float size = fabsf(dc_##name##_to_float(nearest));             \
        const bool is_outwards = direction == (x < 0 ? -1 : 1);              \
        const int step = is_outwards ? size < fabsf(x) : -(size > fabsf(x)); \
        return dc_##name##_with_bits((unsigned)(nearest.bits + step));       \
    }

DC_DEFINE_HELPERS(half)
DC_DEFINE_HELPERS(bfloat16)

#undef DC_DEFINE_HELPERS

/* DC_SINCE(architecture, then, otherwise). The CPU is older than any architecture. */
#define DC_SINCE(architecture, ...) DC_PASTE(DC_SINCE_, architecture)(__VA_ARGS__)
#define DC_SINCE_never(then, otherwise) otherwise
#ifdef __CUDA_ARCH__
#define DC_SINCE_530(then, otherwise) then
#else
#define DC_SINCE_530 DC_SINCE_never
#endif
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
#define DC_SINCE_800 DC_SINCE_530
#else
#define DC_SINCE_800 DC_SINCE_never
#endif
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
#define DC_SINCE_900 DC_SINCE_530
#else
#define DC_SINCE_900 DC_SINCE_never
#endif

#ifdef __CUDACC__
#include "diecast/builtins/gpu_rows.h"
#else
/* C has no overloading, so a shared name gets its type as a prefix, and cpu_overloads.h chooses. */
#define DC_TYPED(name) DC_PASTE(DC_TYPE_one, name)
#define DC_SHARED(name, ...) DC_OWNED(DC_TYPED(name), __VA_ARGS__)
#define DC_OWNED(name, result, arity, operand, since, ptx, value)                         \
    static inline DC_UNUSED DC_TYPE_##result name(DC_OPERANDS_##arity(DC_TYPE_##operand)) \
    {                                                                                     \
        return value;                                                                     \
    }
#endif

/* NOLINTBEGIN(readability-duplicate-include) */

#define DC_NAMING(before, after) before##half##after
#define DC_FOR(half, bfloat16) half
#include "diecast/builtins/narrow_table.h"
#undef DC_NAMING
#undef DC_FOR

#define DC_NAMING(before, after) before##bfloat16##after
#define DC_FOR(half, bfloat16) bfloat16
#include "diecast/builtins/narrow_table.h"
#undef DC_NAMING
#undef DC_FOR

/* NOLINTEND(readability-duplicate-include) */

#undef DC_SHARED
#undef DC_OWNED

#ifndef __CUDACC__
#include "diecast/builtins/cpu_overloads.h"
#endif

#endif
