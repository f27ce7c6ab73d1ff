/* Number types that C and CUDA do not have in common, defined identically for host code and for
 * kernels. They have the layouts of CUDA's __half, __nv_bfloat16, the pairs of those two,
 * __nv_fp8_e4m3, __nv_fp8_e5m2, cuFloatComplex and cuDoubleComplex. diecast/operations.h has their
 * arithmetic. As on a GPU, a conversion drops the sign and the payload of a NaN; the exception is
 * dc_bfloat16_to_float, which only moves bits. */
#ifndef DIECAST_NUMBERS_H
#define DIECAST_NUMBERS_H

#include <stdint.h>
#include <string.h>

/* Starts a function that both the host and kernels may call. */
#ifdef __CUDACC__
#define DC_EVERYWHERE static __host__ __device__ inline __attribute__((unused))
#else
#define DC_EVERYWHERE static inline __attribute__((unused))
#endif

typedef struct {
    uint16_t bits;
} dc_half;

typedef struct {
    uint16_t bits;
} dc_bfloat16;

/* A float of which the tensor cores ignore the low 13 bits. */
typedef float dc_tf32;

/* 4 bits of exponent and 3 of fraction. It has no infinity, and its largest value is 448. */
typedef struct {
    uint8_t bits;
} dc_fp8_e4m3;

/* The upper byte of a half. Its largest finite value is 57344. */
typedef struct {
    uint8_t bits;
} dc_fp8_e5m2;

DC_EVERYWHERE uint32_t dc_float_to_bits(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

DC_EVERYWHERE float dc_bits_to_float(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Returns bits / 2^places, rounded to nearest, with ties to even. */
DC_EVERYWHERE uint32_t dc_shift_and_round(uint32_t bits, int places)
{
    return (bits + (1U << (places - 1)) - 1 + (bits >> places & 1)) >> places;
}

DC_EVERYWHERE float dc_half_to_float(dc_half half)
{
#ifdef __CUDA_ARCH__
    float value;
    asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(half.bits));
    return value;
#else
    const uint32_t sign = (half.bits & 0x8000U) << 16, size = half.bits & 0x7fffU;
    if (size < 0x400) /* subnormal */
        return dc_bits_to_float(sign | dc_float_to_bits((float)size / (1 << 24)));
    if (size > 0x7c00)
        return dc_bits_to_float(0x7fffffff);
    return dc_bits_to_float(sign | ((size << 13) + ((size < 0x7c00 ? 112U : 224U) << 23)));
#endif
}

/* The result goes through a 32-bit register, to avoid a fault in ptxas 13.0: if the low byte of a
 * 16-bit result is stored alone, as by memcpy, ptxas converts the number to an integer instead. */
#define DC_CONVERT_TO(format, bits, value)                                          \
    do {                                                                            \
        uint32_t dc_word;                                                           \
        asm("{.reg .b16 low; cvt.rn." format ".f32 low, %1; mov.b32 %0, {low, 0};}" \
            : "=r"(dc_word)                                                         \
            : "f"(value));                                                          \
        (bits) = (uint16_t)dc_word;                                                 \
    } while (0)

/* Rounds to nearest, with ties to even. A value that is too large becomes infinite. */
DC_EVERYWHERE dc_half dc_float_to_half(float value)
{
    dc_half half;
#ifdef __CUDA_ARCH__
    DC_CONVERT_TO("f16", half.bits, value);
#else
    const uint32_t bits = dc_float_to_bits(value), size = bits & 0x7fffffffU;
    const int exponent = (int)(size >> 23) - 127;
    uint32_t rounded = 0;
    if (exponent > 15)
        rounded = 0x7c00;
    else if (exponent >= -14)
        rounded = dc_shift_and_round(size - (112U << 23), 13);
    else if (exponent >= -25)
        rounded = dc_shift_and_round((size & 0x7fffffU) | 0x800000U, -1 - exponent);
    half.bits = (uint16_t)(size > 0x7f800000U ? 0x7fff : (bits >> 16 & 0x8000U) | rounded);
#endif
    return half;
}

DC_EVERYWHERE float dc_bfloat16_to_float(dc_bfloat16 value)
{
    return dc_bits_to_float((uint32_t)value.bits << 16);
}

/* Rounds to nearest, with ties to even. */
DC_EVERYWHERE dc_bfloat16 dc_float_to_bfloat16(float value)
{
    dc_bfloat16 result;
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
    DC_CONVERT_TO("bf16", result.bits, value);
#else
    const uint32_t bits = dc_float_to_bits(value);
    const int is_nan = (bits & 0x7fffffffU) > 0x7f800000U;
    result.bits = (uint16_t)(is_nan ? 0x7fff : dc_shift_and_round(bits, 16));
#endif
    return result;
}

#undef DC_CONVERT_TO

DC_EVERYWHERE float dc_fp8_e5m2_to_float(dc_fp8_e5m2 value)
{
    const dc_half half = {(uint16_t)(value.bits << 8)};
    return dc_half_to_float(half);
}

DC_EVERYWHERE float dc_fp8_e4m3_to_float(dc_fp8_e4m3 value)
{
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
    uint32_t halves;
    asm("cvt.rn.f16x2.e4m3x2 %0, %1;" : "=r"(halves) : "h"((uint16_t)value.bits));
    const dc_half half = {(uint16_t)halves};
    return dc_half_to_float(half);
#else
    /* A half with the same fields is 256 times smaller, whether it is normal or subnormal. */
    const dc_half half = {(uint16_t)((value.bits & 0x80) << 8 | (value.bits & 0x7f) << 7)};
    return (value.bits & 0x7f) == 0x7f ? dc_bits_to_float(0x7fffffff)
                                       : 256 * dc_half_to_float(half);
#endif
}

/* Rounds to the 8-bit format that has fraction_bits, and whose largest finite value has the bits
 * `largest`. */
DC_EVERYWHERE uint8_t dc_round_to_fp8(float value, int fraction_bits, uint32_t largest)
{
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
    uint16_t pair;
    if (fraction_bits == 3)
        asm("cvt.rn.satfinite.e4m3x2.f32 %0, 0f00000000, %1;" : "=h"(pair) : "f"(value));
    else
        asm("cvt.rn.satfinite.e5m2x2.f32 %0, 0f00000000, %1;" : "=h"(pair) : "f"(value));
    return (uint8_t)pair;
#else
    const uint32_t bits = dc_float_to_bits(value), size = bits & 0x7fffffffU;
    const int least_normal = 129 - (64 >> fraction_bits); /* as the exponent field of a float */
    const int below = least_normal - (int)(size >> 23), dropped = 23 - fraction_bits;
    uint32_t rounded = 0;
    if (size > 0x7f800000U)
        return 0x7f;
    if (below <= 0)
        rounded = dc_shift_and_round(size - ((uint32_t)(least_normal - 1) << 23), dropped);
    else if (dropped + below <= 24)
        rounded = dc_shift_and_round((size & 0x7fffffU) | 0x800000U, dropped + below);
    return (uint8_t)((bits >> 24 & 0x80U) | (rounded < largest ? rounded : largest));
#endif
}

/* These two round to nearest, with ties to even. As on a GPU, a value that is too large, or
 * infinite, becomes the largest finite one. */

DC_EVERYWHERE dc_fp8_e4m3 dc_float_to_fp8_e4m3(float value)
{
    const dc_fp8_e4m3 result = {dc_round_to_fp8(value, 3, 0x7e)};
    return result;
}

DC_EVERYWHERE dc_fp8_e5m2 dc_float_to_fp8_e5m2(float value)
{
    const dc_fp8_e5m2 result = {dc_round_to_fp8(value, 2, 0x7b)};
    return result;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names. */
#define DC_DEFINE_PAIR(name, part, first, second)               \
    typedef struct __attribute__((aligned(2 * sizeof(part)))) { \
        part first, second;                                     \
    } name
/* NOLINTEND(bugprone-macro-parentheses) */

DC_DEFINE_PAIR(dc_half2, dc_half, x, y);
DC_DEFINE_PAIR(dc_bfloat162, dc_bfloat16, x, y);
DC_DEFINE_PAIR(dc_complex64, float, re, im);
DC_DEFINE_PAIR(dc_complex128, double, re, im);
DC_DEFINE_PAIR(dc_interval32, float, lo, hi);
DC_DEFINE_PAIR(dc_interval64, double, lo, hi);
DC_DEFINE_PAIR(dc_dual32, float, value, slope);
DC_DEFINE_PAIR(dc_dual64, double, value, slope);

#undef DC_DEFINE_PAIR

#endif
