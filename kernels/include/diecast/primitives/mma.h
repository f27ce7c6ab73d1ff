/* A warp's matrix instructions: mma.sync, ldmatrix and stmatrix. */
#ifndef DIECAST_PRIMITIVES_MMA_H
#define DIECAST_PRIMITIVES_MMA_H

#include "diecast/primitives/common.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names. */
#ifdef __CUDACC__

#define DC_DEFINE_MMA_FROM(name, k, sum, sum_name, constraint, operands, function)            \
    DC_INLINE void function(sum *d, const uint32_t *a, const uint32_t *b)                     \
    {                                                                                         \
        asm volatile("mma.sync.aligned.m16n8" k ".row.col." sum_name "." name "." name        \
                     "." sum_name " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, "           \
                     "{%0, %1, %2, %3};"                                                      \
                     : constraint(d[0]), constraint(d[1]), constraint(d[2]), constraint(d[3]) \
                     : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));     \
    }
#define DC_DEFINE_MMA(type) DC_WITH_MATRIX_ROW(DC_DEFINE_MMA_FROM, type, dc_mma_of_##type)
DC_MATRIX_TYPES(DC_DEFINE_MMA)

#define dc_mma(type, d, a, b) DC_PASTE(dc_mma_of_, type)(d, a, b)

/* X(count, the text of the registers in ldmatrix and in stmatrix, their operands) */
#define DC_MATRIX_COUNTS(X, c, suffix)                                                          \
    X(1, suffix, "{%0}, [%1]", "[%0], {%1}", c(r[0]))                                           \
    X(2, suffix, "{%0, %1}, [%2]", "[%0], {%1, %2}", c(r[0]), c(r[1]))                          \
    X(4, suffix, "{%0, %1, %2, %3}, [%4]", "[%0], {%1, %2, %3, %4}", c(r[0]), c(r[1]), c(r[2]), \
      c(r[3]))
#define DC_LDMATRIX(n, suffix, load, store, ...)                                      \
    if (count == n)                                                                   \
        asm volatile("ldmatrix.sync.aligned.m8n8.x" #n suffix ".shared.b16 " load ";" \
                     : __VA_ARGS__                                                    \
                     : "r"(dc_shared_address(row))                                    \
                     : "memory");
#define DC_STMATRIX(n, suffix, load, store, ...)                                       \
    if (count == n)                                                                    \
        asm volatile("stmatrix.sync.aligned.m8n8.x" #n suffix ".shared.b16 " store ";" \
                     :                                                                 \
                     : "r"(dc_shared_address(row)), __VA_ARGS__                        \
                     : "memory");
#define DC_DEFINE_MOVES(ending, suffix)                                                           \
    DC_INLINE void dc_ldmatrix##ending(int count, uint32_t *r, const void *row){DC_MATRIX_COUNTS( \
        DC_LDMATRIX, "=r", suffix)} DC_INLINE void dc_stmatrix##ending(int count, void *row,      \
                                                                       const uint32_t *r)         \
    {                                                                                             \
        DC_MATRIX_COUNTS(DC_STMATRIX, "r", suffix)                                                \
    }
DC_DEFINE_MOVES(, "")
DC_DEFINE_MOVES(_transposed, ".trans")

#else

/* The compound literal has the compiler check the type of the sums. */
#define DC_SUMS_FROM(name, k, sum, sum_name, constraint, operands, d) \
    (sum *) { d }
#define DC_SUMS(type, d) DC_WITH_MATRIX_ROW(DC_SUMS_FROM, type, d)

#define dc_mma(type, d, a, b) \
    dc_emulate_mma(DC_SITE, DC_PASTE(DC_MATRIX_OF_, type), DC_SUMS(type, d), a, b)
#define dc_ldmatrix(...) dc_emulate_ldmatrix(DC_SITE, false, __VA_ARGS__)
#define dc_ldmatrix_transposed(...) dc_emulate_ldmatrix(DC_SITE, true, __VA_ARGS__)
#define dc_stmatrix(...) dc_emulate_stmatrix(DC_SITE, false, __VA_ARGS__)
#define dc_stmatrix_transposed(...) dc_emulate_stmatrix(DC_SITE, true, __VA_ARGS__)

#endif

/* Rounds two floats to dc_half or dc_bfloat16, and gives them as one register. */
#define dc_pack(type, low, high) DC_PASTE(dc_pack_, type)(low, high)
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
#define DC_DEFINE_PACK(type, name, narrow)                                           \
    DC_INLINE uint32_t dc_pack_##type(float low, float high)                         \
    {                                                                                \
        uint32_t pair;                                                               \
        asm("cvt.rn." name "x2.f32 %0, %1, %2;" : "=r"(pair) : "f"(high), "f"(low)); \
        return pair;                                                                 \
    }
#else
#define DC_DEFINE_PACK(type, name, narrow)                           \
    DC_INLINE uint32_t dc_pack_##type(float low, float high)         \
    {                                                                \
        return (uint32_t)narrow(high).bits << 16 | narrow(low).bits; \
    }
#endif
DC_DEFINE_PACK(dc_half, "f16", dc_float_to_half)
DC_DEFINE_PACK(dc_bfloat16, "bf16", dc_float_to_bfloat16)
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
