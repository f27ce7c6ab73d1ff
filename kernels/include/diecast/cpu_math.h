/* CUDA's additions to math.h, for the CPU. They are macros over dc_ functions, because C libraries
 * declare some of these names themselves. The macros are function-like, so that a bare name passed
 * to DC_OP is not expanded. */
#ifndef DIECAST_CPU_MATH_H
#define DIECAST_CPU_MATH_H

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "diecast/cpu_bits.h"
#include "diecast/generated/operands.h"

/* Before SSE4.1, x86 has no instruction for rint, and a loop that calls the C library's rint does
 * not vectorize. A number of at least `whole` has no fraction bits, so adding `whole` and then
 * subtracting it rounds to an integer. */
#if defined(__x86_64__) && !defined(__SSE4_1__) && !defined(__FAST_MATH__) && \
    !defined(__ASSOCIATIVE_MATH__)
#define DC_DEFINE_RINT(name, type, suffix, whole)                                  \
    DC_INLINE type name(type x)                                                    \
    {                                                                              \
        type shift = copysign##suffix(fabs##suffix(x) < (whole) ? (whole) : 0, x); \
        return copysign##suffix(x + shift - shift, x);                             \
    }
DC_DEFINE_RINT(dc_rintf, float, f, 0x1p23F)
DC_DEFINE_RINT(dc_rint, double, , 0x1p52)
#undef DC_DEFINE_RINT
#define rintf(x) dc_rintf(x)
#define rint(x) dc_rint(x)
#endif

/* sin(pi x) and cos(pi x) without branches or calls, so that loops over them vectorize. x is
 * reduced exactly to an angle within pi / 4 of a quarter turn, where Taylor's series need `terms`
 * terms each. The sums with zero give a zero sine the sign of x, and make a zero cosine
 * positive, as in CUDA. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names. */
#define DC_DEFINE_SINCOSPI(name, type, nearest, terms)                                  \
    DC_INLINE void name(type x, type *sine, type *cosine)                               \
    {                                                                                   \
        type within_turn = x - 2 * nearest(x / 2), quarters = nearest(2 * within_turn); \
        type angle = (within_turn - quarters / 2) * (type)M_PI, square = angle * angle; \
        type s = 1, c = 1;                                                              \
        DC_UNROLL                                                                       \
        for (int k = 2 * (terms - 1); k > 0; k -= 2) {                                  \
            s = 1 - s * (square * (type)(1.0 / (k * (k + 1))));                         \
            c = 1 - c * (square * (type)(1.0 / (k * (k - 1))));                         \
        }                                                                               \
        s *= angle;                                                                     \
        type is_odd = quarters * quarters == 1 ? 1 : 0, sign = quarters == 0 ? 1 : -1;  \
        *sine = 0 * x - (0 - (is_odd != 0 ? quarters * c : sign * s));                  \
        *cosine = (is_odd != 0 ? -quarters * s : sign * c) + 0;                         \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

DC_DEFINE_SINCOSPI(dc_sincospif, float, rintf, 6)
DC_DEFINE_SINCOSPI(dc_sincospi, double, rint, 9)

#undef DC_DEFINE_SINCOSPI

#define DC_PART_OF_SINCOS(type, sincos, x, part) \
    __extension__({                              \
        type dc_parts[2];                        \
        sincos(x, &dc_parts[0], &dc_parts[1]);   \
        dc_parts[part];                          \
    })

#define sincospif(...) dc_sincospif(__VA_ARGS__)
#define sincospi(...) dc_sincospi(__VA_ARGS__)
#define sinpif(x) DC_PART_OF_SINCOS(float, dc_sincospif, x, 0)
#define cospif(x) DC_PART_OF_SINCOS(float, dc_sincospif, x, 1)
#define sinpi(x) DC_PART_OF_SINCOS(double, dc_sincospi, x, 0)
#define cospi(x) DC_PART_OF_SINCOS(double, dc_sincospi, x, 1)

DC_INLINE void dc_sincosf(float x, float *sine, float *cosine)
{
    *sine = sinf(x);
    *cosine = cosf(x);
}

DC_INLINE void dc_sincos(double x, double *sine, double *cosine)
{
    *sine = sin(x);
    *cosine = cos(x);
}

#define sincosf(...) dc_sincosf(__VA_ARGS__)
#define sincos(...) dc_sincos(__VA_ARGS__)
#define exp10f(x) powf(10, x)
#define exp10(x) pow(10, x)
#define rsqrtf(x) (1 / sqrtf(x))
#define rsqrt(x) (1 / sqrt(x))

/* The fast intrinsics. As on a GPU, the error of the first three grows with the angle. */
#define __sincosf(x, sine, cosine) dc_sincospif((float)(x) * (float)M_1_PI, sine, cosine)
#define __sinf(x) sinpif((float)(x) * (float)M_1_PI)
#define __cosf(x) cospif((float)(x) * (float)M_1_PI)
#define __expf expf
#define __logf logf
#define __log2f log2f
#define __log10f log10f
#define __exp10f exp10f
#define __tanf tanf
#define __powf dc_fast_powf
#define __fmaf_rn fmaf
#define __fdividef(x, y) dc_fast_divide((float)(x), (float)(y))
#define __saturatef(x) dc_saturate(x)

/* By this formula a negative x gives NaN, and so do 0^0, 1^inf and inf^0. */
DC_INLINE float dc_fast_powf(float x, float y) { return exp2f(y * log2f(x)); }

/* A GPU multiplies by the reciprocal of y, and takes that for zero if it is subnormal. */
DC_INLINE float dc_fast_divide(float x, float y)
{
    return x / (y * (fabsf(y) > 0x1p126F ? 4.0F : 1.0F));
}

/* NaN and -0 give +0. */
DC_INLINE float dc_saturate(float x) { return x > 1 ? 1 : x > 0 ? x : 0; }

/* As in CUDA, -0 is less than +0, and if one operand is a NaN of either kind, the result is the
 * other operand. The C library promises neither, so these definitions replace its own. They are no
 * macros, since kernels define macros such as fmax themselves. Equal operands can differ only in
 * their sign bits, which `merge` combines. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and operators. */
#define DC_ONLY_INLINE extern inline __attribute__((gnu_inline, always_inline))
#define DC_DEFINE_EXTREME(name, type, word, order, merge)                                         \
    DC_ONLY_INLINE type dc_##name(type a, type b)                                                 \
    {                                                                                             \
        const word bits = DC_SAME_BITS(type, word, a) merge DC_SAME_BITS(type, word, b);          \
        const type merged = DC_SAME_BITS(word, type, bits), picked = a order b || b != b ? a : b; \
        return a == b ? merged : picked;                                                          \
    }                                                                                             \
    DC_ONLY_INLINE type name(type a, type b) { return dc_##name(a, b); }
/* NOLINTEND(bugprone-macro-parentheses) */

DC_DEFINE_EXTREME(fminf, float, uint32_t, <, |)
DC_DEFINE_EXTREME(fmaxf, float, uint32_t, >, &)
DC_DEFINE_EXTREME(fmin, double, uint64_t, <, |)
DC_DEFINE_EXTREME(fmax, double, uint64_t, >, &)

#undef DC_DEFINE_EXTREME
#undef DC_ONLY_INLINE

/* The formatter cannot lay out _Generic. */
/* clang-format off */
#define DC_PICK(real, a, order, b)                                            \
    __extension__({                                                           \
        DC_DECLARE_OPERANDS(a, b);                                            \
        __typeof__(dc_left + dc_right) dc_pair[] = {dc_left, dc_right};       \
        _Generic(dc_pair[0],                                                  \
            float: real##f((float)dc_pair[0], (float)dc_pair[1]),             \
            double: real((double)dc_pair[0], (double)dc_pair[1]),             \
            default: dc_pair[0] order dc_pair[1] || dc_pair[1] != dc_pair[1]  \
                ? dc_pair[0] : dc_pair[1]);                                   \
    })
/* clang-format on */
#define min(a, b) DC_PICK(dc_fmin, a, <, b)
#define max(a, b) DC_PICK(dc_fmax, a, >, b)

#endif
