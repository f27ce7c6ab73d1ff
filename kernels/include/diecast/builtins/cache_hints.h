/* CUDA's loads and stores with a hint for the cache. */
#ifndef DIECAST_BUILTINS_CACHE_HINTS_H
#define DIECAST_BUILTINS_CACHE_HINTS_H

#ifndef __CUDACC__

/* A hint changes no result, except that __ldcv must read memory each time, so a thread may spin on
 * it. cpu_bits.h has __ldg. */
#define __ldca __ldg
#define __ldcg __ldg
#define __ldcs __ldg
#define __ldlu __ldg
#define __ldcv(address) (DC_COUNT(true), *(volatile __typeof__(*(address)) *)(address))
#define __stwb(address, ...) ((void)(*(address) = (__VA_ARGS__)))
#define __stcg __stwb
#define __stcs __stwb
#define __stwt __stwb

#else

/* CUDA has these functions for its own types. A type of diecast/numbers.h moves as the carrier,
 * which is one of CUDA's, of the same size and alignment. */
#define DC_HINTED_LOAD(name, type, carrier)                  \
    DC_INLINE type name(const type *address)                 \
    {                                                        \
        const carrier bits = name((const carrier *)address); \
        type value;                                          \
        memcpy(&value, &bits, sizeof value);                 \
        return value;                                        \
    }
#define DC_HINTED_STORE(name, type, carrier)       \
    DC_INLINE void name(type *address, type value) \
    {                                              \
        carrier bits;                              \
        memcpy(&bits, &value, sizeof bits);        \
        name((carrier *)address, bits);            \
    }

/* clang-format off */
#define DC_HINTED(...)                                                        \
    DC_HINTED_LOAD(__ldg, __VA_ARGS__) DC_HINTED_LOAD(__ldca, __VA_ARGS__)    \
    DC_HINTED_LOAD(__ldcg, __VA_ARGS__) DC_HINTED_LOAD(__ldcs, __VA_ARGS__)   \
    DC_HINTED_LOAD(__ldlu, __VA_ARGS__) DC_HINTED_LOAD(__ldcv, __VA_ARGS__)   \
    DC_HINTED_STORE(__stwb, __VA_ARGS__) DC_HINTED_STORE(__stcg, __VA_ARGS__) \
    DC_HINTED_STORE(__stcs, __VA_ARGS__) DC_HINTED_STORE(__stwt, __VA_ARGS__)
/* clang-format on */

DC_HINTED(dc_fp8_e4m3, unsigned char)
DC_HINTED(dc_fp8_e5m2, unsigned char)
DC_HINTED(dc_half, unsigned short)
DC_HINTED(dc_bfloat16, unsigned short)
DC_HINTED(dc_half2, unsigned)
DC_HINTED(dc_bfloat162, unsigned)
DC_HINTED(dc_complex64, float2)
DC_HINTED(dc_complex128, double2)

#endif
#endif
