/* CUDA's intrinsics for loads, bits and conversions. */
#ifndef DIECAST_CPU_BITS_H
#define DIECAST_CPU_BITS_H

#include <limits.h>
#include <math.h>
#include <stdint.h>

#define __ldg(address) (*(address))
#define __popc __builtin_popcount
#define __popcll __builtin_popcountll
#define __ffs __builtin_ffs
#define __ffsll __builtin_ffsll

DC_INLINE int __clz(int x) { return x ? __builtin_clz((unsigned)x) : 32; }
DC_INLINE int __clzll(long long x) { return x ? __builtin_clzll((unsigned long long)x) : 64; }
DC_INLINE unsigned __umulhi(unsigned a, unsigned b) { return (unsigned)((uint64_t)a * b >> 32); }

DC_INLINE unsigned __brev(unsigned x)
{
    unsigned reversed = 0;
    for (int bit = 0; bit < 32; bit++)
        reversed |= (x >> bit & 1) << (31 - bit);
    return reversed;
}

/* Each of the selector's four low hexadecimal digits picks one of the eight bytes of high:low. */
DC_INLINE unsigned __byte_perm(unsigned low, unsigned high, unsigned selector)
{
    const uint64_t bytes = (uint64_t)high << 32 | low;
    unsigned picked = 0;
    for (int i = 0; i < 4; i++)
        picked |= (unsigned)(bytes >> 8 * (selector >> 4 * i & 7) & 0xff) << 8 * i;
    return picked;
}

/* Returns sum plus the products of four pairs of bytes. The bytes are signed if a's type is. */
#define __dp4a(a, b, sum)                                                          \
    ((__typeof__(+(a)))dc_dot_bytes((unsigned)(a), (unsigned)(b), (unsigned)(sum), \
                                    (__typeof__(+(a)))-1 < 1))
DC_INLINE unsigned dc_dot_bytes(unsigned a, unsigned b, unsigned sum, int is_signed)
{
    for (int i = 0; i < 4; i++, a >>= 8, b >>= 8)
        sum += is_signed ? (unsigned)((int8_t)a * (int8_t)b) : (a & 0xff) * (b & 0xff);
    return sum;
}

/* Rounds to nearest, with ties to even. The result saturates, and NaN gives 0. */
DC_INLINE int __float2int_rn(float x)
{
    return x >= 0x1p31F ? INT_MAX : x <= -0x1p31F ? INT_MIN : isnan(x) ? 0 : (int)rintf(x);
}

#define DC_SAME_BITS(from_type, to_type, x) \
    (((union {                              \
         from_type dc_from;                 \
         to_type dc_to;                     \
     }){(x)})                               \
         .dc_to)
#define __float_as_int(x) DC_SAME_BITS(float, int, x)
#define __float_as_uint(x) DC_SAME_BITS(float, unsigned, x)
#define __int_as_float(x) DC_SAME_BITS(int, float, x)
#define __uint_as_float(x) DC_SAME_BITS(unsigned, float, x)
#define __double_as_longlong(x) DC_SAME_BITS(double, long long, x)
#define __longlong_as_double(x) DC_SAME_BITS(long long, double, x)

#endif
