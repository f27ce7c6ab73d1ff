/* CUDA's arithmetic and conversions to real numbers that take a rounding mode. A row stands for
 * NAME_rn, NAME_rz, NAME_ru and NAME_rd:
 *
 *   DC_DIRECTED(name, result, arity, operand, method)
 *
 * types.h has the codes of the types. method is a function of operations/cpu_number.h. */

DC_DIRECTED(__fadd, float, 2, float, add)
DC_DIRECTED(__fsub, float, 2, float, sub)
DC_DIRECTED(__fmul, float, 2, float, mul)
DC_DIRECTED(__fdiv, float, 2, float, div)
DC_DIRECTED(__frcp, float, 1, float, rcp)
DC_DIRECTED(__fsqrt, float, 1, float, sqrt)
DC_DIRECTED(__fmaf, float, 3, float, fma)

DC_DIRECTED(__dadd, double, 2, double, add)
DC_DIRECTED(__dsub, double, 2, double, sub)
DC_DIRECTED(__dmul, double, 2, double, mul)
DC_DIRECTED(__ddiv, double, 2, double, div)
DC_DIRECTED(__drcp, double, 1, double, rcp)
DC_DIRECTED(__dsqrt, double, 1, double, sqrt)
DC_DIRECTED(__fma, double, 3, double, fma)

DC_DIRECTED(__int2float, float, 1, int, from_wide)
DC_DIRECTED(__uint2float, float, 1, uint, from_wide)
DC_DIRECTED(__ll2float, float, 1, ll, from_wide)
DC_DIRECTED(__ull2float, float, 1, ull, from_wide)
DC_DIRECTED(__double2float, float, 1, double, from_wide)
DC_DIRECTED(__ll2double, double, 1, ll, from_wide)
DC_DIRECTED(__ull2double, double, 1, ull, from_wide)
