/* CUDA's atomic functions and fences, for the CPU. Each atomic function returns the old value.
 * CUDA's have relaxed ordering. These acquire, because kernels rely on a GPU to keep later loads
 * after them. A thread may spin on any of them, so each is counted. A spin usually exchanges,
 * compares or has the operand 0, so those count the most. */
#ifndef DIECAST_CPU_ATOMICS_H
#define DIECAST_CPU_ATOMICS_H

#include "diecast/cpu_threads.h"

DC_INLINE bool dc_is_all_zero(const void *dc_value, size_t dc_bytes)
{
    return memcmp(dc_value, (const char[16]){0}, dc_bytes) == 0;
}

/* Declares dc_address, and dc_operand and dc_old of the type that it points to. The comma operator
 * in __typeof__ drops the qualifiers from that type. */
#define DC_DECLARE_ATOMIC(address, operand) \
    __auto_type dc_address = (address);     \
    __typeof__((void)0, *dc_address) dc_operand = (operand), dc_old

/* Atomically stores next, which is an expression of dc_old and dc_operand. */
#define DC_ATOMIC(address, operand, next)                                                       \
    __extension__({                                                                             \
        DC_DECLARE_ATOMIC(address, operand);                                                    \
        DC_COUNT(dc_is_all_zero(&dc_operand, sizeof dc_operand));                               \
        __typeof__(dc_old) dc_new;                                                              \
        __atomic_load(dc_address, &dc_old, __ATOMIC_RELAXED);                                   \
        do                                                                                      \
            dc_new = (next);                                                                    \
        while (!__atomic_compare_exchange(dc_address, &dc_old, &dc_new, true, __ATOMIC_ACQUIRE, \
                                          __ATOMIC_RELAXED));                                   \
        dc_old;                                                                                 \
    })

#define atomicAdd(address, value) DC_ATOMIC(address, value, dc_old + dc_operand)
#define atomicMin(address, value) \
    DC_ATOMIC(address, value, dc_operand < dc_old ? dc_operand : dc_old)
#define atomicMax(address, value) \
    DC_ATOMIC(address, value, dc_operand > dc_old ? dc_operand : dc_old)
#define atomicInc(address, limit) DC_ATOMIC(address, limit, dc_old >= dc_operand ? 0 : dc_old + 1)
#define atomicDec(address, limit) \
    DC_ATOMIC(address, limit, dc_old == 0 || dc_old > dc_operand ? dc_operand : dc_old - 1)

#define DC_ATOMIC_FETCH(fetch, address, value)                    \
    __extension__({                                               \
        DC_DECLARE_ATOMIC(address, value);                        \
        DC_COUNT(dc_operand == 0);                                \
        dc_old = fetch(dc_address, dc_operand, __ATOMIC_ACQUIRE); \
        dc_old;                                                   \
    })
#define atomicSub(address, value) DC_ATOMIC_FETCH(__atomic_fetch_sub, address, value)
#define atomicAnd(address, value) DC_ATOMIC_FETCH(__atomic_fetch_and, address, value)
#define atomicOr(address, value) DC_ATOMIC_FETCH(__atomic_fetch_or, address, value)
#define atomicXor(address, value) DC_ATOMIC_FETCH(__atomic_fetch_xor, address, value)

#define atomicExch(address, value)                                             \
    __extension__({                                                            \
        DC_DECLARE_ATOMIC(address, value);                                     \
        DC_COUNT(true);                                                        \
        __atomic_exchange(dc_address, &dc_operand, &dc_old, __ATOMIC_ACQUIRE); \
        dc_old;                                                                \
    })

/* dc-check knows atomicCAS from DC_ATOMIC by its being the strong form. */
#define atomicCAS(address, expected, value)                                                  \
    __extension__({                                                                          \
        DC_DECLARE_ATOMIC(address, value);                                                   \
        DC_COUNT(true);                                                                      \
        dc_old = (expected);                                                                 \
        __atomic_compare_exchange(dc_address, &dc_old, &dc_operand, false, __ATOMIC_ACQUIRE, \
                                  __ATOMIC_ACQUIRE);                                         \
        dc_old;                                                                              \
    })

#ifndef DC_TRACKED
#define DC_FENCE(is_for_block) (DC_COUNT(true), __atomic_thread_fence(__ATOMIC_SEQ_CST))
#endif
#define __threadfence() DC_FENCE(false)
#define __threadfence_system() DC_FENCE(false)
#define __threadfence_block() DC_FENCE(true)

#endif
