/* atomicAdd and the shuffles for the 16-bit reals and their pairs. */
#ifndef DIECAST_BUILTINS_EXCHANGES_H
#define DIECAST_BUILTINS_EXCHANGES_H

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types. */

/* A float has over twice the precision, so rounding twice gives the correctly rounded sum. */
#define DC_DEFINE_SUMS(name)                                                               \
    DC_INLINE dc_##name dc_sum_of_##name(dc_##name a, dc_##name b)                         \
    {                                                                                      \
        return dc_float_to_##name(dc_##name##_to_float(a) + dc_##name##_to_float(b));      \
    }                                                                                      \
    DC_INLINE dc_##name##2 dc_sum_of_##name##2(dc_##name##2 a, dc_##name##2 b)             \
    {                                                                                      \
        const dc_##name##2 sum = {dc_sum_of_##name(a.x, b.x), dc_sum_of_##name(a.y, b.y)}; \
        return sum;                                                                        \
    }

DC_DEFINE_SUMS(half)
DC_DEFINE_SUMS(bfloat16)

#ifndef __CUDACC__

extern const dc_half dc_no_dc_half;
extern const dc_half2 dc_no_dc_half2;
extern const dc_bfloat16 dc_no_dc_bfloat16;
extern const dc_bfloat162 dc_no_dc_bfloat162;

/* Each branch of a _Generic must compile, whatever the type, and the dc_no_ stand in for
 * operands in those that are not taken. The formatter cannot lay it out. */
/* clang-format off */
#define DC_AS(type, x) _Generic(x, type: x, default: dc_no_##type)
#define DC_IF_NATIVE(x) \
    _Generic(x, dc_half: 0, dc_half2: 0, dc_bfloat16: 0, dc_bfloat162: 0, default: x)
#define DC_SUM_IF(name, a, b) dc_##name: dc_sum_of_##name(DC_AS(dc_##name, a), DC_AS(dc_##name, b))
#define DC_SUM(a, b)                                                               \
    _Generic(a, DC_SUM_IF(half, a, b), DC_SUM_IF(half2, a, b), DC_SUM_IF(bfloat16, a, b), \
             DC_SUM_IF(bfloat162, a, b), default: DC_IF_NATIVE(a) + DC_IF_NATIVE(b))
/* clang-format on */

#undef atomicAdd
#define atomicAdd(address, value) DC_ATOMIC(address, value, DC_SUM(dc_old, dc_operand))

#else

/* On the CPU, the shuffles take any type. */
#define DC_DEFINE_SHUFFLE(shuffle, type)                                           \
    DC_INLINE type shuffle(unsigned mask, type value, int operand, int width = 32) \
    {                                                                              \
        unsigned bits = 0;                                                         \
        memcpy(&bits, &value, sizeof value);                                       \
        bits = shuffle(mask, bits, operand, width);                                \
        memcpy(&value, &bits, sizeof value);                                       \
        return value;                                                              \
    }
#define DC_DEFINE_SHUFFLES(type)            \
    DC_DEFINE_SHUFFLE(__shfl_sync, type)    \
    DC_DEFINE_SHUFFLE(__shfl_up_sync, type) \
    DC_DEFINE_SHUFFLE(__shfl_down_sync, type) DC_DEFINE_SHUFFLE(__shfl_xor_sync, type)

DC_DEFINE_SHUFFLES(dc_half)
DC_DEFINE_SHUFFLES(dc_half2)
DC_DEFINE_SHUFFLES(dc_bfloat16)
DC_DEFINE_SHUFFLES(dc_bfloat162)

#if __CUDA_ARCH__ >= 700

/* DC_ADD_BY_* are the bodies: one instruction, or a loop where the architecture lacks it. */
#define DC_ADD_BY_INSTRUCTION(name, word, constraint, ptx) \
    word old;                                              \
    memcpy(&old, &value, sizeof old);                      \
    asm volatile("atom.add.noftz." ptx " %0, [%1], %0;"    \
                 : "+" constraint(old)                     \
                 : "l"(address)                            \
                 : "memory");                              \
    memcpy(&value, &old, sizeof old);                      \
    return value
#define DC_ADD_BY_LOOP(name, word, constraint, ptx)                         \
    for (word old = *(word *)address, expected, next;;) {                   \
        dc_##name before, after;                                            \
        memcpy(&before, &(expected = old), sizeof old);                     \
        after = dc_sum_of_##name(before, value);                            \
        memcpy(&next, &after, sizeof next);                                 \
        if ((old = atomicCAS((word *)address, expected, next)) == expected) \
            return before;                                                  \
    }

#if __CUDA_ARCH__ >= 900
#define DC_ADD_BFLOAT16 DC_ADD_BY_INSTRUCTION
#else
#define DC_ADD_BFLOAT16 DC_ADD_BY_LOOP
#endif

#define DC_DEFINE_ATOMIC_ADD(body, name, ...) \
    DC_INLINE dc_##name atomicAdd(dc_##name *address, dc_##name value) { body(name, __VA_ARGS__); }

DC_DEFINE_ATOMIC_ADD(DC_ADD_BY_INSTRUCTION, half, unsigned short, "h", "f16")
DC_DEFINE_ATOMIC_ADD(DC_ADD_BY_INSTRUCTION, half2, unsigned, "r", "f16x2")
DC_DEFINE_ATOMIC_ADD(DC_ADD_BFLOAT16, bfloat16, unsigned short, "h", "bf16")
DC_DEFINE_ATOMIC_ADD(DC_ADD_BFLOAT16, bfloat162, unsigned, "r", "bf16x2")

#endif
#endif

/* NOLINTEND(bugprone-macro-parentheses) */

#endif
