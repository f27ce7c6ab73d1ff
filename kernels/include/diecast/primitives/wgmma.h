/* A warpgroup's instructions: wgmma with its descriptors, and setmaxnreg. They need sm_90a. */
#ifndef DIECAST_PRIMITIVES_WGMMA_H
#define DIECAST_PRIMITIVES_WGMMA_H

#include "diecast/primitives/mma.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types, names and text. */
#ifdef __CUDACC__

#include "diecast/primitives/wgmma_table.h"

DC_INLINE uint64_t dc_wgmma_descriptor(const void *tile, uint32_t leading_bytes,
                                       uint32_t stride_bytes, int swizzle)
{
    return dc_describe_layout(leading_bytes, stride_bytes, swizzle) |
           (dc_shared_address(tile) >> 4 & 0x3fff);
}

/* The text of the operands after the predicate, by the type, the place of A and the transposes. */
#define DC_NOTHING_ss_0 ""
#define DC_NOTHING_rs_0 ""
#define DC_SIGNS_ss_0 ", 1, 1"
#define DC_SIGNS_rs_0 ", 1, 1"
#define DC_TRANSPOSES_ss_0 ", 1, 1, 0, 0"
#define DC_TRANSPOSES_ss_1 ", 1, 1, 1, 0"
#define DC_TRANSPOSES_ss_2 ", 1, 1, 0, 1"
#define DC_TRANSPOSES_ss_3 ", 1, 1, 1, 1"
#define DC_TRANSPOSES_rs_0 ", 1, 1, 0"
#define DC_TRANSPOSES_rs_2 ", 1, 1, 1"

/* An asm numbers its outputs first. So that the sums have the same numbers for each N, the other
 * six operands are outputs too: four for A, then B, and the flag. */
#define DC_DECLARE_A_ss(a) \
    uint64_t dc_a = a;     \
    uint32_t dc_spare[3] = {0}
#define DC_DECLARE_A_rs(a)       \
    const uint32_t *dc_from = a; \
    uint32_t dc_a[] = {dc_from[0], dc_from[1], dc_from[2], dc_from[3]}
#define DC_OPERANDS_OF_A_ss "+l"(dc_a), "+r"(dc_spare[0]), "+r"(dc_spare[1]), "+r"(dc_spare[2])
#define DC_OPERANDS_OF_A_rs "+r"(dc_a[0]), "+r"(dc_a[1]), "+r"(dc_a[2]), "+r"(dc_a[3])
#define DC_TEXT_OF_A_ss "%0"
#define DC_TEXT_OF_A_rs "{%0, %1, %2, %3}"

#define DC_SUM_TEXT(constraint, number) ", %" #number
#define DC_SUM_OPERAND(constraint, number) , constraint(dc_d[number - 6])
#define DC_WGMMA_CASE(n, types, constraint, form, after)                                      \
    case n:                                                                                   \
        asm volatile(                                                                         \
            "{.reg .pred p; setp.ne.b32 p, %5, 0; wgmma.mma_async.sync.aligned.m64n" #n types \
            " {%6" DC_SUMS_##n(DC_SUM_TEXT, ) "}, " DC_TEXT_OF_A_##form ", %4, p" after ";}"  \
            : DC_OPERANDS_OF_A_##form, "+l"(dc_b), "+r"(dc_accumulates),                      \
              constraint(dc_d[0]) DC_SUMS_##n(DC_SUM_OPERAND, constraint)                     \
            :                                                                                 \
            : "memory");                                                                      \
        break;

/* N may be any constant expression, so the compiler, and not the preprocessor, chooses its case. */
#define DC_ISSUE_WGMMA(name, k, sum, sum_name, constraint, operands, type, form, n, d, a, b, \
                       accumulates, transposes)                                              \
    sum *const dc_d = d;                                                                     \
    DC_DECLARE_A_##form(a);                                                                  \
    uint64_t dc_b = b;                                                                       \
    uint32_t dc_accumulates = (bool)(accumulates);                                           \
    switch (n) {                                                                             \
        DC_EACH_N(DC_WGMMA_CASE, k "." sum_name "." name "." name, constraint, form,         \
                  operands##_##form##_##transposes)                                          \
    }

/* Keeps the compiler from moving a use of the sums across this point. It is no instruction. */
#define dc_wgmma_fence_sums(d, count)              \
    do {                                           \
        DC_UNROLL                                  \
        for (int dc_i = 0; dc_i < (count); dc_i++) \
            dc_pin_sum(&(d)[dc_i]);                \
    } while (0)
DC_INLINE void dc_pin_sum(float *sum) { asm volatile("" : "+f"(*sum)::"memory"); }
DC_INLINE void dc_pin_sum(int32_t *sum) { asm volatile("" : "+r"(*sum)::"memory"); }
DC_INLINE void dc_pin_sum(uint32_t *sum) { asm volatile("" : "+r"(*sum)::"memory"); }

#define dc_wgmma_fence() DC_INSTRUCTION("wgmma.fence.sync.aligned")
#define DC_SETMAXNREG(text, registers) DC_INSTRUCTION_WITH(text, registers)

#else

#define dc_wgmma_descriptor(...) dc_emulate_descriptor(DC_SITE, __VA_ARGS__)

#define DC_OPERANDS_OF_A_ss(a) NULL, a
#define DC_OPERANDS_OF_A_rs(a) a, 0
#define DC_ISSUE_WGMMA(name, k, sum, sum_name, constraint, operands, type, form, n, d, a, b,     \
                       accumulates, transposes)                                                  \
    dc_emulate_wgmma(DC_SITE, DC_MATRIX_OF_##type, n, (sum *){d}, DC_OPERANDS_OF_A_##form(a), b, \
                     accumulates, transposes);

#define dc_wgmma_fence_sums(d, count) ((void)(d), (void)(count))
#define dc_wgmma_fence() ((void)0)
#define DC_SETMAXNREG(text, registers) dc_emulate_setmaxnreg(DC_SITE, registers)

#endif

/* The three public words are no macros, so one that takes the place of `accumulates` is an error.
 */
#define DC_BITS_OF_0 0
#define DC_BITS_OF_DC_TRANSPOSE_A 1
#define DC_BITS_OF_DC_TRANSPOSE_B 2
#define DC_BITS_OF_DC_TRANSPOSE_BOTH 3
#define DC_MAY_TRANSPOSE_ss 3
#define DC_MAY_TRANSPOSE_rs 2

#define DC_WGMMA(form, type, n, d, a, b, accumulates, word, ...)                                 \
    do {                                                                                         \
        static_assert((n) >= 8 && (n) <= 256 && (n) % 8 == 0,                                    \
                      "N of a wgmma is a multiple of 8, from 8 to 256");                         \
        static_assert((n) <= 24 || (n) % 16 == 0 ||                                              \
                          DC_PASTE(DC_MATRIX_OF_, type) < DC_MATRIX_OF_int8_t,                   \
                      "for integers, N of a wgmma is 8, 24 or a multiple of 16");                \
        static_assert(sizeof(__typeof__(d)) == sizeof(void *) ||                                 \
                          sizeof(__typeof__(d)) >= (size_t)(n) / 2 * sizeof(float),              \
                      "a wgmma needs N / 2 sums");                                               \
        static_assert(sizeof #accumulates > 1, "after B, say whether to add to the sums");       \
        static_assert(                                                                           \
            !(DC_PASTE(DC_BITS_OF_, word) & ~(sizeof(type) == 2 ? DC_MAY_TRANSPOSE_##form : 0)), \
            "wgmma transposes only 16-bit operands in shared memory");                           \
        DC_WITH_MATRIX_ROW(DC_ISSUE_WGMMA, type, type, form, n, d, a, b, accumulates,            \
                           DC_PASTE(DC_BITS_OF_, word))                                          \
    } while (0)
/* NOLINTEND(bugprone-macro-parentheses) */

/* After B come whether to add to the sums, and optionally what is transposed. */
#define dc_wgmma_ss(type, n, d, a, b, ...) DC_WGMMA(ss, type, n, d, a, b, __VA_ARGS__, 0, 0)
#define dc_wgmma_rs(type, n, d, a, b, ...) DC_WGMMA(rs, type, n, d, a, b, __VA_ARGS__, 0, 0)
#define dc_wgmma_commit() DC_COMMIT(DC_WGMMAS, "wgmma.commit_group.sync.aligned")
#define dc_wgmma_wait(pending) DC_WAIT(DC_WGMMAS, "wgmma.wait_group.sync.aligned", pending)

#define dc_wgmma_tile(tile, swizzle) dc_wgmma_descriptor(tile, 16, 8 * (swizzle), swizzle)

#define DC_CHANGE_REGISTERS(way, registers)                                            \
    do {                                                                               \
        static_assert((registers) >= 24 && (registers) <= 256 && (registers) % 8 == 0, \
                      "setmaxnreg takes a multiple of 8, from 24 to 256");             \
        DC_SETMAXNREG("setmaxnreg." way ".sync.aligned.u32", registers);               \
    } while (0)
#define dc_setmaxnreg_inc(registers) DC_CHANGE_REGISTERS("inc", registers)
#define dc_setmaxnreg_dec(registers) DC_CHANGE_REGISTERS("dec", registers)

#endif
