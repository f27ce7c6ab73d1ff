/* How a row of narrow_table.h becomes a function on the GPU. Part of narrow.h. */

#define DC_TYPED(name) name
#define DC_SHARED DC_OWNED
#define DC_OWNED(name, result, arity, operand, since, ptx, value)                                  \
    DC_INLINE DC_TYPE_##result name(DC_OPERANDS_##arity(DC_TYPE_##operand))                        \
    {                                                                                              \
        DC_SINCE(since, DC_WRITE_##result(ptx, DC_EACH_##arity(DC_READ_##operand)), return value); \
    }

#define DC_DEFINE_WORDS(pair)                                                                     \
    DC_INLINE unsigned dc_##pair##_to_word(dc_##pair value) { return *(const unsigned *)&value; } \
    DC_INLINE dc_##pair dc_word_to_##pair(unsigned word)                                          \
    {                                                                                             \
        dc_##pair value;                                                                          \
        *(unsigned *)&value = word;                                                               \
        return value;                                                                             \
    }

DC_DEFINE_WORDS(half2)
DC_DEFINE_WORDS(bfloat162)

#define DC_READ_one(x) "h"(x.bits)
#define DC_READ_pair(x) "r"(DC_NAMING(dc_, 2_to_word)(x))
#define DC_READ_short(x) "h"(x)
#define DC_READ_ushort(x) "h"(x)
#define DC_READ_int(x) "r"(x)
#define DC_READ_uint(x) "r"(x)
#define DC_READ_ll(x) "l"(x)
#define DC_READ_ull(x) "l"(x)
#define DC_READ_float(x) "f"(x)
#define DC_READ_double(x) "d"(x)

/* Runs ptx with a register d of this kind, moves d into `word`, and returns `result`. */
#define DC_RUN(kind, move, type, constraint, result, ptx, ...)                \
    type word;                                                                \
    asm("{.reg ." kind " d; " ptx move "}" : constraint(word) : __VA_ARGS__); \
    return result

/* A 16-bit result goes through a 32-bit register, for the reason that diecast/numbers.h gives. */
#define DC_RUN_16(...) DC_RUN("b16", "mov.b32 %0, {d, 0};", unsigned, "=r", __VA_ARGS__)
#define DC_RUN_32(...) DC_RUN("b32", "mov.b32 %0, d;", unsigned, "=r", __VA_ARGS__)
#define DC_RUN_64(...) DC_RUN("b64", "mov.b64 %0, d;", unsigned long long, "=l", __VA_ARGS__)

#define DC_WRITE_one(...) DC_RUN_16(DC_WITH_BITS(word), __VA_ARGS__)
#define DC_WRITE_pair(...) DC_RUN_32(DC_NAMING(dc_word_to_, 2)(word), __VA_ARGS__)
#define DC_WRITE_short(...) DC_RUN_16((short)word, __VA_ARGS__)
#define DC_WRITE_ushort(...) DC_RUN_16((unsigned short)word, __VA_ARGS__)
#define DC_WRITE_int(...) DC_RUN_32((int)word, __VA_ARGS__)
#define DC_WRITE_uint(...) DC_RUN_32(word, __VA_ARGS__)
#define DC_WRITE_ll(...) DC_RUN_64((long long)word, __VA_ARGS__)
#define DC_WRITE_ull(...) DC_RUN_64(word, __VA_ARGS__)
#define DC_WRITE_bool(...) \
    DC_RUN("pred", "selp.u32 %0, 1, 0, d;", unsigned, "=r", word != 0, __VA_ARGS__)
