/* CUDA's atomic functions and fences, for the CPU. As in CUDA, each atomic function has relaxed
 * ordering and returns the old value. */
#ifndef DIECAST_CPU_ATOMICS_H
#define DIECAST_CPU_ATOMICS_H

/* Atomically stores next, which is an expression of dc_old and dc_operand. The comma operator in
 * __typeof__ drops the qualifiers from the type. */
#define DC_ATOMIC(address, operand, next)                                                       \
    __extension__({                                                                             \
        __auto_type dc_address = (address);                                                     \
        __typeof__((void)0, *dc_address) dc_operand = (operand), dc_old, dc_new;                \
        __atomic_load(dc_address, &dc_old, __ATOMIC_RELAXED);                                   \
        do                                                                                      \
            dc_new = (next);                                                                    \
        while (!__atomic_compare_exchange(dc_address, &dc_old, &dc_new, true, __ATOMIC_RELAXED, \
                                          __ATOMIC_RELAXED));                                   \
        dc_old;                                                                                 \
    })

#define atomicAdd(address, value) DC_ATOMIC(address, value, dc_old + dc_operand)
#define atomicExch(address, value) DC_ATOMIC(address, value, dc_operand)
#define atomicMin(address, value) \
    DC_ATOMIC(address, value, dc_operand < dc_old ? dc_operand : dc_old)
#define atomicMax(address, value) \
    DC_ATOMIC(address, value, dc_operand > dc_old ? dc_operand : dc_old)
#define atomicInc(address, limit) DC_ATOMIC(address, limit, dc_old >= dc_operand ? 0 : dc_old + 1)
#define atomicDec(address, limit) \
    DC_ATOMIC(address, limit, dc_old == 0 || dc_old > dc_operand ? dc_operand : dc_old - 1)
#define atomicSub(address, value) __atomic_fetch_sub(address, value, __ATOMIC_RELAXED)
#define atomicAnd(address, value) __atomic_fetch_and(address, value, __ATOMIC_RELAXED)
#define atomicOr(address, value) __atomic_fetch_or(address, value, __ATOMIC_RELAXED)
#define atomicXor(address, value) __atomic_fetch_xor(address, value, __ATOMIC_RELAXED)
#define atomicCAS(address, expected, value) __sync_val_compare_and_swap(address, expected, value)

static inline void __threadfence(void) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
static inline void __threadfence_system(void) { __threadfence(); }
static inline void __threadfence_block(void) { __threadfence(); }

#endif
