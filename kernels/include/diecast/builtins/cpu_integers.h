/* For the CPU, CUDA's intrinsics for integers and bits, beyond those of diecast/cpu_bits.h. */
#ifndef DIECAST_BUILTINS_CPU_INTEGERS_H
#define DIECAST_BUILTINS_CPU_INTEGERS_H

DC_INLINE int __mulhi(int a, int b) { return (int)((int64_t)a * b >> 32); }

DC_INLINE unsigned long long __umul64hi(unsigned long long a, unsigned long long b)
{
    return (unsigned long long)(__extension__(unsigned __int128) a * b >> 64);
}

DC_INLINE long long __mul64hi(long long a, long long b)
{
    return (long long)(__extension__(__int128) a * b >> 64);
}

/* These multiply the low 24 bits of their operands. */
DC_INLINE unsigned __umul24(unsigned a, unsigned b) { return (a & 0xffffff) * (b & 0xffffff); }
DC_INLINE int __mul24(int a, int b)
{
    return (int)((int64_t)((int)((unsigned)a << 8) >> 8) * ((int)((unsigned)b << 8) >> 8));
}

/* Means that cannot overflow, rounded down or, with an r, up. cpu_overloads.h has __hadd. */
DC_INLINE int __rhadd(int a, int b) { return (int)(((int64_t)a + b + 1) >> 1); }
DC_INLINE unsigned __uhadd(unsigned a, unsigned b) { return (unsigned)(((uint64_t)a + b) >> 1); }
DC_INLINE unsigned __urhadd(unsigned a, unsigned b) { return (a | b) - ((a ^ b) >> 1); }

/* These return |a - b| + sum. */
DC_INLINE unsigned __usad(unsigned a, unsigned b, unsigned sum)
{
    return sum + (a > b ? a - b : b - a);
}
DC_INLINE unsigned __sad(int a, int b, unsigned sum)
{
    return sum + (unsigned)llabs((long long)a - b);
}

/* These shift high:low, and return the half that the bits move into. The count wraps at 32 or, with
 * a c, is clamped to 32. */
DC_INLINE unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned count)
{
    return (unsigned)(((uint64_t)high << 32 | low) << (count < 32 ? count : 32) >> 32);
}

DC_INLINE unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned count)
{
    return (unsigned)(((uint64_t)high << 32 | low) >> (count < 32 ? count : 32));
}

#define __funnelshift_l(low, high, count) __funnelshift_lc(low, high, 31 & (unsigned)(count))
#define __funnelshift_r(low, high, count) __funnelshift_rc(low, high, 31 & (unsigned)(count))

DC_INLINE unsigned long long __brevll(unsigned long long x)
{
    return (unsigned long long)__brev((unsigned)x) << 32 | __brev((unsigned)(x >> 32));
}

/* Like __dp4a, for the two halves of a, and the low or the high two bytes of b. */
#define __dp2a_lo(a, b, sum)                                                        \
    ((__typeof__(+(a)))dc_dot_halves((unsigned)(a), (unsigned)(b), (unsigned)(sum), \
                                     (__typeof__(+(a)))-1 < 1))
#define __dp2a_hi(a, b, sum) __dp2a_lo(a, (unsigned)(b) >> 16, sum)
DC_INLINE unsigned dc_dot_halves(unsigned a, unsigned b, unsigned sum, int is_signed)
{
    for (int i = 0; i < 2; i++, a >>= 16, b >>= 8)
        sum += is_signed ? (unsigned)((int16_t)a * (int8_t)b) : (a & 0xffff) * (b & 0xff);
    return sum;
}

#define __double2hiint(x) ((int)(__double_as_longlong(x) >> 32))
#define __double2loint(x) ((int)__double_as_longlong(x))
#define __hiloint2double(high, low) \
    DC_SAME_BITS(uint64_t, double, (uint64_t)(high) << 32 | (uint32_t)(low))

#endif
