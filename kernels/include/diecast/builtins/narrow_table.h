/* CUDA's intrinsics of half, bfloat16 and their pairs. The file is read once for each of the two,
 * with DC_NAMING(before, after) pasting "half" or "bfloat16" into a name, and DC_FOR(half,
 * bfloat16) choosing one of its arguments. Every line comes down to rows of these forms:
 *
 *   DC_SHARED(name, result, arity, operand, since, ptx, value)  both types have this name
 *   DC_OWNED(name, result, arity, operand, since, ptx, value)   the name says which type
 *
 * types.h has the codes of result and operand. From the architecture `since` on, the function is
 * the instruction ptx, which writes d and reads %1, %2 and %3. On older GPUs and on the CPU it is
 * value, an expression of a, b and c. narrow.h has the helpers that value may use, and
 * DC_TYPED(name) is the function of a shared name for the current type.
 *
 * A DC_SHARED name needs a line in cpu_overloads.h. tests/kernels/builtins.c calls every row, and
 * fails until tests/kernels/meanings.c knows what the name means. */

/* clang-format off */

#define DC_PTX DC_FOR("f16", "bf16")
#define DC_READS_1 " d, %1;"
#define DC_READS_2 " d, %1, %2;"
#define DC_READS_3 " d, %1, %2, %3;"
#define DC_PLAIN(row, name, result, arity, operand, value) \
    row(name, result, arity, operand, never, "", value)

/* Arithmetic. The instructions say .rn, which keeps ptxas from fusing a product with a sum. */

#define DC_ON_BOTH(name, arity) \
    DC_JOIN(DC_TYPED(name)(DC_EACH_##arity(DC_LOW)), DC_TYPED(name)(DC_EACH_##arity(DC_HIGH)))
#define DC_AND_PAIR(name, suffix, arity, since, ptx, value)                                      \
    DC_SHARED(__h##name##suffix, one, arity, one, since, ptx "." DC_PTX DC_READS_##arity, value) \
    DC_SHARED(__h##name##2##suffix, pair, arity, pair, since,                                    \
              ptx "." DC_PTX "x2" DC_READS_##arity, DC_ON_BOTH(__h##name##suffix, arity))

DC_AND_PAIR(fma, , 3, DC_FOR(530, 800), "fma.rn", DC_ROUND(dc_odd_fma(DC_EACH_3(DC_WIDE))))
DC_AND_PAIR(neg, , 1, DC_FOR(530, 800), "neg", DC_ROUND(-DC_WIDE(a)))
DC_AND_PAIR(abs, , 1, DC_FOR(530, 800), "abs", DC_ROUND(fabsf(DC_WIDE(a))))
DC_AND_PAIR(min, , 2, 800, "min", DC_ROUND(fminf(DC_WIDE(a), DC_WIDE(b))))
DC_AND_PAIR(max, , 2, 800, "max", DC_ROUND(fmaxf(DC_WIDE(a), DC_WIDE(b))))
DC_AND_PAIR(min, _nan, 2, 800, "min.NaN",
            dc_is_unordered(DC_EACH_2(DC_WIDE)) ? DC_WITH_BITS(0x7fff) : DC_TYPED(__hmin)(a, b))
DC_AND_PAIR(max, _nan, 2, 800, "max.NaN",
            dc_is_unordered(DC_EACH_2(DC_WIDE)) ? DC_WITH_BITS(0x7fff) : DC_TYPED(__hmax)(a, b))
DC_AND_PAIR(fma, _relu, 3, 800, "fma.rn.relu",
            DC_TYPED(__hmax_nan)(DC_TYPED(__hfma)(a, b, c), DC_WITH_BITS(0)))
DC_AND_PAIR(fma, _sat, 3, DC_FOR(530, never), "fma.rn.sat",
            DC_ROUND(__saturatef(DC_WIDE(DC_TYPED(__hfma)(a, b, c)))))

/* A float has over twice the digits of either type, so rounding twice changes no sum, product or
 * quotient. sm_80 has only fma for bfloat16, and there `fused` does the work in one instruction. */
#define DC_BASIC(name, sign, fused)                                      \
    DC_BASIC_AS(name, , sign, fused) DC_BASIC_AS(name, _rn, sign, fused) \
    DC_AND_PAIR(name, _sat, 2, DC_FOR(530, never), #name ".rn.sat",      \
                DC_ROUND(__saturatef(DC_WIDE(DC_TYPED(__h##name)(a, b)))))
#define DC_BASIC_AS(name, suffix, sign, fused)                                                  \
    DC_SHARED(__h##name##suffix, one, 2, one, DC_FOR(530, 900), #name ".rn." DC_PTX DC_READS_2, \
              DC_SINCE(800, fused(DC_TYPED(__hfma), DC_WITH_BITS),                              \
                       DC_ROUND(DC_WIDE(a) sign DC_WIDE(b))))                                   \
    DC_SHARED(__h##name##2##suffix, pair, 2, pair, DC_FOR(530, 900), #name ".rn."               \
              DC_PTX "x2" DC_READS_2,                                                           \
              DC_SINCE(800, fused(DC_TYPED(__hfma2), DC_TWICE), DC_ON_BOTH(__h##name, 2)))
#define DC_TWICE(bits) DC_JOIN(DC_WITH_BITS(bits), DC_WITH_BITS(bits))
#define DC_UNITY DC_FOR(0x3c00, 0x3f80)
#define DC_FUSED_ADD(fma, constant) fma(a, constant(DC_UNITY), b)
#define DC_FUSED_SUB(fma, constant) fma(b, constant(0x8000 | DC_UNITY), a)
#define DC_FUSED_MUL(fma, constant) fma(a, b, constant(0x8000))

DC_BASIC(add, +, DC_FUSED_ADD)
DC_BASIC(sub, -, DC_FUSED_SUB)
DC_BASIC(mul, *, DC_FUSED_MUL)
DC_PLAIN(DC_SHARED, __hdiv, one, 2, one, DC_ROUND(__fdiv_rn(DC_WIDE(a), DC_WIDE(b))))
DC_PLAIN(DC_SHARED, __h2div, pair, 2, pair, DC_ON_BOTH(__hdiv, 2))

/* Mathematics. Up to sqrt, these are correctly rounded. The others are within 1 ulp. */

#define DC_FUNCTION(name, since, ptx, function)                                 \
    DC_SHARED(h##name, one, 1, one, since, ptx, DC_ROUND(function(DC_WIDE(a)))) \
    DC_PLAIN(DC_SHARED, h2##name, pair, 1, pair, DC_ON_BOTH(h##name, 1))
#define DC_WHOLE(name, ptx_mode) \
    DC_FUNCTION(name, DC_FOR(530, 900), "cvt." ptx_mode "i." DC_PTX "." DC_PTX DC_READS_1, name##f)
#define DC_IN_FLOAT(name, function) DC_FUNCTION(name, never, "", function)

DC_WHOLE(rint, "rn")
DC_WHOLE(trunc, "rz")
DC_WHOLE(ceil, "rp")
DC_WHOLE(floor, "rm")
DC_IN_FLOAT(rcp, __frcp_rn)
DC_IN_FLOAT(sqrt, sqrtf)
DC_IN_FLOAT(rsqrt, rsqrtf)
DC_IN_FLOAT(exp, __expf)
DC_IN_FLOAT(exp2, exp2f)
DC_IN_FLOAT(exp10, __exp10f)
DC_IN_FLOAT(log, __logf)
DC_IN_FLOAT(log2, __log2f)
DC_IN_FLOAT(log10, __log10f)
DC_IN_FLOAT(sin, sinf)
DC_IN_FLOAT(cos, cosf)
DC_IN_FLOAT(tanh, tanhf)

/* Comparisons. One that ends in u also holds if an operand is NaN. */

#define DC_COMPARING(name, holds)                                                             \
    DC_SHARED(__h##name, bool, 2, one, DC_FOR(530, 900), "setp." #name "." DC_PTX DC_READS_2, \
              holds)                                                                          \
    DC_SHARED(__h##name##2, pair, 2, pair, DC_FOR(530, 900),                                  \
              "set." #name "." DC_PTX "x2." DC_PTX "x2" DC_READS_2,                           \
              DC_JOIN(DC_WITH_BITS(DC_TYPED(__h##name)(a.x, b.x) ? DC_UNITY : 0),             \
                      DC_WITH_BITS(DC_TYPED(__h##name)(a.y, b.y) ? DC_UNITY : 0)))            \
    DC_SHARED(__h##name##2_mask, uint, 2, pair, DC_FOR(530, 900),                             \
              "set." #name ".u32." DC_PTX "x2" DC_READS_2,                                    \
              (DC_TYPED(__h##name)(a.x, b.x) ? 0xffffU : 0) |                                 \
              (DC_TYPED(__h##name)(a.y, b.y) ? 0xffff0000U : 0))                              \
    DC_PLAIN(DC_SHARED, __hb##name##2, bool, 2, pair, DC_TYPED(__h##name##2_mask)(a, b) == ~0U)
#define DC_OPPOSITES(ordered, unordered, holds) \
    DC_COMPARING(ordered, holds) DC_COMPARING(unordered, !DC_TYPED(__h##ordered)(a, b))

DC_OPPOSITES(eq, neu, DC_WIDE(a) == DC_WIDE(b))
DC_OPPOSITES(lt, geu, DC_WIDE(a) < DC_WIDE(b))
DC_OPPOSITES(le, gtu, DC_WIDE(a) <= DC_WIDE(b))
DC_OPPOSITES(gt, leu, DC_WIDE(a) > DC_WIDE(b))
DC_OPPOSITES(ge, ltu, DC_WIDE(a) >= DC_WIDE(b))
DC_OPPOSITES(ne, equ, DC_TYPED(__hlt)(a, b) || DC_TYPED(__hgt)(a, b))
DC_PLAIN(DC_SHARED, __hisnan, bool, 1, one, DC_TYPED(__hneu)(a, a))
DC_PLAIN(DC_SHARED, __hisnan2, pair, 1, pair, DC_TYPED(__hneu2)(a, a))
DC_PLAIN(DC_SHARED, __hisinf, int, 1, one,
         (a.bits == DC_FOR(0x7c00, 0x7f80)) - (a.bits == DC_FOR(0xfc00, 0xff80)))

/* Conversions with a rounding mode */

#define DC_IN_EACH_MODE(row, ...)                           \
    row(_rn, "rn", __VA_ARGS__) row(_rz, "rz", __VA_ARGS__) \
    row(_ru, "rp", __VA_ARGS__) row(_rd, "rm", __VA_ARGS__)
#define DC_FROM(mode, ptx_mode, type, ptx_type, odd)                       \
    DC_OWNED(DC_NAMING(__##type##2, mode), one, 1, type, DC_FOR(530, 900), \
             "cvt." ptx_mode "." DC_PTX "." ptx_type DC_READS_1, DC_ROUND##mode(odd(a)))
#define DC_TO(mode, ptx_mode, type, ptx_type, through, limit)              \
    DC_OWNED(DC_NAMING(__, 2##type##mode), type, 1, one, DC_FOR(530, 900), \
             "cvt." ptx_mode "i." ptx_type "." DC_PTX DC_READS_1,          \
             (DC_TYPE_##type)limit(__float2##through##mode(DC_WIDE(a))))
#define DC_INTEGER(type, ptx_type, odd, through, limit) \
    DC_IN_EACH_MODE(DC_FROM, type, ptx_type, odd)       \
    DC_IN_EACH_MODE(DC_TO, type, ptx_type, through, limit)
#define DC_WITHIN_SHORT(n) dc_within(n, -32768, 32767)
#define DC_WITHIN_USHORT(n) dc_within(n, 0, 65535)

DC_INTEGER(short, "s16", (float), int, DC_WITHIN_SHORT)
DC_INTEGER(ushort, "u16", (float), int, DC_WITHIN_USHORT)
DC_INTEGER(int, "s32", dc_odd_from_signed, int, )
DC_INTEGER(uint, "u32", dc_odd_from_unsigned, uint, )
DC_INTEGER(ll, "s64", dc_odd_from_signed, ll, )
DC_INTEGER(ull, "u64", dc_odd_from_unsigned, ull, )
DC_PLAIN(DC_OWNED, DC_NAMING(__, 2char_rz), char, 1, one,
         (signed char)dc_within(__float2int_rz(DC_WIDE(a)), -128, 127))
DC_PLAIN(DC_OWNED, DC_NAMING(__, 2uchar_rz), uchar, 1, one,
         (unsigned char)dc_within(__float2int_rz(DC_WIDE(a)), 0, 255))

DC_PLAIN(DC_OWNED, DC_NAMING(__float2, ), one, 1, float, DC_ROUND(a))
DC_PLAIN(DC_OWNED, DC_NAMING(__float2, _rn), one, 1, float, DC_ROUND(a))
DC_OWNED(DC_NAMING(__float2, _rz), one, 1, float, DC_FOR(530, 800),
         "cvt.rz." DC_PTX ".f32" DC_READS_1, DC_ROUND_rz(a))
DC_FROM(_ru, "rp", float, "f32", )
DC_FROM(_rd, "rm", float, "f32", )
DC_OWNED(DC_NAMING(__double2, ), one, 1, double, DC_FOR(530, 900),
         "cvt.rn." DC_PTX ".f64" DC_READS_1, DC_ROUND(dc_odd_from_double(a)))
DC_PLAIN(DC_OWNED, DC_NAMING(__, 2float), float, 1, one, DC_WIDE(a))

/* Bits */

DC_PLAIN(DC_OWNED, DC_NAMING(__, _as_short), short, 1, one, (short)a.bits)
DC_PLAIN(DC_OWNED, DC_NAMING(__, _as_ushort), ushort, 1, one, a.bits)
DC_PLAIN(DC_OWNED, DC_NAMING(__short_as_, ), one, 1, short, DC_WITH_BITS((unsigned short)a))
DC_PLAIN(DC_OWNED, DC_NAMING(__ushort_as_, ), one, 1, ushort, DC_WITH_BITS(a))

/* Pairs. The low half is x. */

DC_OWNED(DC_NAMING(__floats2, 2_rn), pair, 2, float, 800, "cvt.rn." DC_PTX "x2.f32 d, %2, %1;",
         DC_JOIN(DC_ROUND(a), DC_ROUND(b)))
DC_PLAIN(DC_OWNED, DC_NAMING(__float22, 2_rn), pair, 1, float2,
         DC_NAMING(__floats2, 2_rn)(a.x, a.y))
DC_PLAIN(DC_OWNED, DC_NAMING(__float2, 2_rn), pair, 1, float,
         DC_NAMING(__floats2, 2_rn)(a, a))
DC_PLAIN(DC_OWNED, DC_NAMING(__, 22float2), float2, 1, pair,
         make_float2(DC_WIDE(a.x), DC_WIDE(a.y)))
DC_PLAIN(DC_SHARED, __low2float, float, 1, pair, DC_WIDE(a.x))
DC_PLAIN(DC_SHARED, __high2float, float, 1, pair, DC_WIDE(a.y))
DC_PLAIN(DC_OWNED, DC_NAMING(__low2, ), one, 1, pair, a.x)
DC_PLAIN(DC_OWNED, DC_NAMING(__high2, ), one, 1, pair, a.y)
DC_PLAIN(DC_OWNED, DC_FOR(__half2half2, __bfloat162bfloat162), pair, 1, one, DC_JOIN(a, a))
DC_PLAIN(DC_OWNED, DC_NAMING(__halves2, 2), pair, 2, one, DC_JOIN(a, b))
DC_PLAIN(DC_OWNED, DC_FOR(make_half2, make_bfloat162), pair, 2, one, DC_JOIN(a, b))
DC_PLAIN(DC_OWNED, DC_NAMING(__low2, 2), pair, 1, pair, DC_JOIN(a.x, a.x))
DC_PLAIN(DC_OWNED, DC_NAMING(__high2, 2), pair, 1, pair, DC_JOIN(a.y, a.y))
DC_PLAIN(DC_OWNED, DC_NAMING(__lows2, 2), pair, 2, pair, DC_JOIN(a.x, b.x))
DC_PLAIN(DC_OWNED, DC_NAMING(__highs2, 2), pair, 2, pair, DC_JOIN(a.y, b.y))
DC_PLAIN(DC_SHARED, __lowhigh2highlow, pair, 1, pair, DC_JOIN(a.y, a.x))

/* clang-format on */
