/* For the CPU, CUDA's conversions to integers, and its arithmetic that rounds to nearest.
 * cpu_directed.h has the arithmetic of the other rounding modes. */
#ifndef DIECAST_BUILTINS_CPU_NEAREST_H
#define DIECAST_BUILTINS_CPU_NEAREST_H

/* These round towards zero, and saturate. `end` is the first whole number that is too large. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names. */
#define DC_DEFINE_TRUNCATION(name, from, to, least, most, end, for_nan)         \
    DC_INLINE to name(from x)                                                   \
    {                                                                           \
        if (x != x)                                                             \
            return for_nan;                                                     \
        return x >= (from)(end) ? (most) : x > (from)(least) ? (to)x : (least); \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

DC_DEFINE_TRUNCATION(__float2int_rz, float, int, INT_MIN, INT_MAX, 0x1p31, 0)
DC_DEFINE_TRUNCATION(__float2uint_rz, float, unsigned, 0, UINT_MAX, 0x1p32, 0U)
DC_DEFINE_TRUNCATION(__float2ll_rz, float, long long, LLONG_MIN, LLONG_MAX, 0x1p63, LLONG_MIN)
DC_DEFINE_TRUNCATION(__float2ull_rz, float, unsigned long long, 0, ULLONG_MAX, 0x1p64, 1ULL << 63)
DC_DEFINE_TRUNCATION(__double2int_rz, double, int, INT_MIN, INT_MAX, 0x1p31, INT_MIN)
DC_DEFINE_TRUNCATION(__double2uint_rz, double, unsigned, 0, UINT_MAX, 0x1p32, 1U << 31)
DC_DEFINE_TRUNCATION(__double2ll_rz, double, long long, LLONG_MIN, LLONG_MAX, 0x1p63, LLONG_MIN)
DC_DEFINE_TRUNCATION(__double2ull_rz, double, unsigned long long, 0, ULLONG_MAX, 0x1p64, 1ULL << 63)

#undef DC_DEFINE_TRUNCATION

/* diecast/cpu_bits.h has __float2int_rn. */
#define __float2int_ru(x) __float2int_rz(ceilf((float)(x)))
#define __float2int_rd(x) __float2int_rz(floorf((float)(x)))
#define __float2uint_rn(x) __float2uint_rz(rintf((float)(x)))
#define __float2uint_ru(x) __float2uint_rz(ceilf((float)(x)))
#define __float2uint_rd(x) __float2uint_rz(floorf((float)(x)))
#define __float2ll_rn(x) __float2ll_rz(rintf((float)(x)))
#define __float2ll_ru(x) __float2ll_rz(ceilf((float)(x)))
#define __float2ll_rd(x) __float2ll_rz(floorf((float)(x)))
#define __float2ull_rn(x) __float2ull_rz(rintf((float)(x)))
#define __float2ull_ru(x) __float2ull_rz(ceilf((float)(x)))
#define __float2ull_rd(x) __float2ull_rz(floorf((float)(x)))

#define __double2int_rn(x) __double2int_rz(rint((double)(x)))
#define __double2int_ru(x) __double2int_rz(ceil((double)(x)))
#define __double2int_rd(x) __double2int_rz(floor((double)(x)))
#define __double2uint_rn(x) __double2uint_rz(rint((double)(x)))
#define __double2uint_ru(x) __double2uint_rz(ceil((double)(x)))
#define __double2uint_rd(x) __double2uint_rz(floor((double)(x)))
#define __double2ll_rn(x) __double2ll_rz(rint((double)(x)))
#define __double2ll_ru(x) __double2ll_rz(ceil((double)(x)))
#define __double2ll_rd(x) __double2ll_rz(floor((double)(x)))
#define __double2ull_rn(x) __double2ull_rz(rint((double)(x)))
#define __double2ull_ru(x) __double2ull_rz(ceil((double)(x)))
#define __double2ull_rd(x) __double2ull_rz(floor((double)(x)))

/* CUDA's forms of these functions saturate too. */
#define llrintf(x) __float2ll_rz(rintf(x))
#define lrintf(x) ((long)llrintf(x))
#define llrint(x) __double2ll_rz(rint(x))
#define lrint(x) ((long)llrint(x))
#define llroundf(x) __float2ll_rz(roundf(x))
#define lroundf(x) ((long)llroundf(x))
#define llround(x) __double2ll_rz(round(x))
#define lround(x) ((long)llround(x))

#define __int2float_rn(x) ((float)(int)(x))
#define __int2double_rn(x) ((double)(int)(x))
#define __uint2float_rn(x) ((float)(unsigned)(x))
#define __uint2double_rn(x) ((double)(unsigned)(x))
#define __ll2float_rn(x) ((float)(long long)(x))
#define __ll2double_rn(x) ((double)(long long)(x))
#define __ull2float_rn(x) ((float)(unsigned long long)(x))
#define __ull2double_rn(x) ((double)(unsigned long long)(x))
#define __double2float_rn(x) ((float)(double)(x))

/* These sums and products must not be fused with neighbouring ones. The compiler cannot fuse across
 * a volatile variable. */
#define DC_UNFUSED(type, x) (((volatile __typeof__(type)[]){(type)(x)})[0])

#define __fadd_rn(x, y) (DC_UNFUSED(float, x) + DC_UNFUSED(float, y))
#define __fsub_rn(x, y) (DC_UNFUSED(float, x) - DC_UNFUSED(float, y))
#define __fmul_rn(x, y) (+DC_UNFUSED(float, (float)(x) * (float)(y)))
#define __fdiv_rn(x, y) (+DC_UNFUSED(float, (float)(x) / (float)(y)))
#define __frcp_rn(x) (1 / (float)(x))
#define __fsqrt_rn sqrtf

#define __dadd_rn(x, y) (DC_UNFUSED(double, x) + DC_UNFUSED(double, y))
#define __dsub_rn(x, y) (DC_UNFUSED(double, x) - DC_UNFUSED(double, y))
#define __dmul_rn(x, y) (+DC_UNFUSED(double, (double)(x) * (double)(y)))
#define __ddiv_rn(x, y) (+DC_UNFUSED(double, (double)(x) / (double)(y)))
#define __drcp_rn(x) (1 / (double)(x))
#define __dsqrt_rn sqrt
#define __fma_rn fma

/* For no float does rounding twice change this result. */
#define __frsqrt_rn(x) ((float)(1 / sqrt((double)(float)(x))))

#endif
