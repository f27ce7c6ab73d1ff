/* Makes each row of simd_table.h two functions, for the CPU. */
#ifndef DIECAST_BUILTINS_CPU_SIMD_H
#define DIECAST_BUILTINS_CPU_SIMD_H

#include <stdlib.h>

/* A lane has `bits` bits, starts at the bit `at`, and holds the numbers from `least` upwards. */

DC_INLINE int dc_simd_lane(unsigned word, int at, int bits, int least)
{
    return (int)(((word >> at) - (unsigned)least) & ((1U << bits) - 1)) + least;
}

DC_INLINE unsigned dc_simd_wrapped(int value, int at, int bits, int least DC_UNUSED)
{
    return ((unsigned)value & ((1U << bits) - 1)) << at;
}

DC_INLINE unsigned dc_simd_saturated(int value, int at, int bits, int least)
{
    return dc_simd_wrapped(min(max(value, least), least + (1 << bits) - 1), at, bits, least);
}

#define dc_simd_summed(value, at, bits, least) ((unsigned)(value))

#define DC_LEAST_signed(bits) (-(1 << (bits)) / 2)
#define DC_LEAST_unsigned(bits) 0
#define DC_WORDS_1 unsigned x
#define DC_WORDS_2 unsigned x, unsigned y
#define DC_LANES_1(...) a = dc_simd_lane(x, __VA_ARGS__)
#define DC_LANES_2(...) DC_LANES_1(__VA_ARGS__), b = dc_simd_lane(y, __VA_ARGS__)

#define DC_ON_LANES(function, bits, arity, least, total, value) \
    DC_INLINE unsigned function(DC_WORDS_##arity)               \
    {                                                           \
        unsigned word = 0;                                      \
        for (int at = 0; at < 32; at += (bits)) {               \
            const int DC_LANES_##arity(at, bits, least);        \
            word += dc_simd_##total(value, at, bits, least);    \
        }                                                       \
        return word;                                            \
    }
#define DC_SIMD(name, arity, sign, total, value)                          \
    DC_ON_LANES(__v##name##4, 8, arity, DC_LEAST_##sign(8), total, value) \
    DC_ON_LANES(__v##name##2, 16, arity, DC_LEAST_##sign(16), total, value)

#include "diecast/builtins/simd_table.h"

#undef DC_SIMD
#undef DC_ON_LANES

#endif
