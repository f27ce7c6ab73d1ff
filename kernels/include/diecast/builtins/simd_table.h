/* CUDA's operations on the four bytes or the two halves of a word. A row defines __vNAME4 and
 * __vNAME2:
 *
 *   DC_SIMD(name, arity, sign, total, value)
 *
 * value is an expression of a and b, which are one lane of each operand, as `sign` integers. total
 * says what becomes of the lanes' values: they are wrapped to the lanes' width, or saturated, or
 * summed. */

/* clang-format off */
DC_SIMD(neg, 1, signed, wrapped, -a)
DC_SIMD(negss, 1, signed, saturated, -a)
DC_SIMD(abs, 1, signed, wrapped, abs(a))
DC_SIMD(absss, 1, signed, saturated, abs(a))
DC_SIMD(add, 2, unsigned, wrapped, a + b)
DC_SIMD(addss, 2, signed, saturated, a + b)
DC_SIMD(addus, 2, unsigned, saturated, a + b)
DC_SIMD(sub, 2, unsigned, wrapped, a - b)
DC_SIMD(subss, 2, signed, saturated, a - b)
DC_SIMD(subus, 2, unsigned, saturated, a - b)
DC_SIMD(avgs, 2, signed, wrapped, (a + b + (a + b >= 0)) >> 1)
DC_SIMD(avgu, 2, unsigned, wrapped, (a + b + 1) >> 1)
DC_SIMD(haddu, 2, unsigned, wrapped, (a + b) >> 1)

#define DC_EITHER_SIGN(name, total, value) \
    DC_SIMD(name##s, 2, signed, total, value) DC_SIMD(name##u, 2, unsigned, total, value)

DC_EITHER_SIGN(absdiff, wrapped, abs(a - b))
DC_EITHER_SIGN(sad, summed, abs(a - b))
DC_EITHER_SIGN(min, wrapped, a < b ? a : b)
DC_EITHER_SIGN(max, wrapped, a > b ? a : b)

/* Where the relation holds, a lane of __vcmp has all its bits set, and a lane of __vset is 1. */
#define DC_RELATION(name, sign, holds) \
    DC_SIMD(cmp##name, 2, sign, wrapped, -(holds)) DC_SIMD(set##name, 2, sign, wrapped, holds)

DC_RELATION(eq, unsigned, a == b)
DC_RELATION(ne, unsigned, a != b)
DC_RELATION(lts, signed, a < b)
DC_RELATION(les, signed, a <= b)
DC_RELATION(gts, signed, a > b)
DC_RELATION(ges, signed, a >= b)
DC_RELATION(ltu, unsigned, a < b)
DC_RELATION(leu, unsigned, a <= b)
DC_RELATION(gtu, unsigned, a > b)
DC_RELATION(geu, unsigned, a >= b)
/* clang-format on */

#undef DC_EITHER_SIGN
#undef DC_RELATION
