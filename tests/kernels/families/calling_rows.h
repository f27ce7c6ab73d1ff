/* Expands ROW(name, result, arity, operand) for the built-ins of one part, which is chosen by
 * defining ROWS_OF_HALF, ROWS_OF_BFLOAT16 or OTHER_ROWS. diecast/builtins/types.h has the codes. */
#define EXPANDED_ROW(...) ROW(__VA_ARGS__)
#define DC_SHARED(name, result, arity, operand, ...) EXPANDED_ROW(name, result, arity, operand)
#define DC_OWNED DC_SHARED

/* NOLINTBEGIN(readability-duplicate-include) */

#if defined(ROWS_OF_HALF)
#define DC_NAMING(before, after) before##half##after
#define DC_FOR(first, second) first
#include "diecast/builtins/narrow_table.h"

#elif defined(ROWS_OF_BFLOAT16)
#define DC_NAMING(before, after) before##bfloat16##after
#define DC_FOR(first, second) second
#include "diecast/builtins/narrow_table.h"

#else
/* clang-format off */
#define DC_SIMD(name, arity, ...) \
    ROW(__v##name##2, uint, arity, uint) ROW(__v##name##4, uint, arity, uint)
#include "diecast/builtins/simd_table.h"

#define IN_EACH_MODE(name, ...)                             \
    ROW(name##_rn, __VA_ARGS__) ROW(name##_rz, __VA_ARGS__) \
    ROW(name##_ru, __VA_ARGS__) ROW(name##_rd, __VA_ARGS__)
#define DC_DIRECTED(name, result, arity, operand, method) IN_EACH_MODE(name, result, arity, operand)
#include "diecast/builtins/directed_table.h"

#define TO_INTEGERS(real)                                                                   \
    IN_EACH_MODE(__##real##2int, int, 1, real) IN_EACH_MODE(__##real##2uint, uint, 1, real) \
    IN_EACH_MODE(__##real##2ll, ll, 1, real) IN_EACH_MODE(__##real##2ull, ull, 1, real)
#define IN_BOTH_WIDTHS(name, arity) \
    ROW(name##f, float, arity, float) ROW(name, double, arity, double)
#define TO_LONG(name) ROW(name##f, ll, 1, float) ROW(name, ll, 1, double)
#define SIGNED_OR_NOT(name, arity) ROW(__##name, int, arity, int) ROW(__u##name, uint, arity, uint)
#define OVERLOADED(name, arity, one, other) \
    ROW(name, one, arity, one) ROW(name, other, arity, other)

TO_INTEGERS(float) TO_INTEGERS(double)
TO_LONG(lrint) TO_LONG(llrint) TO_LONG(lround) TO_LONG(llround)
ROW(__int2double_rn, double, 1, int) ROW(__uint2double_rn, double, 1, uint)
IN_BOTH_WIDTHS(fmin, 2) IN_BOTH_WIDTHS(fmax, 2) IN_BOTH_WIDTHS(sinpi, 1) IN_BOTH_WIDTHS(cospi, 1)
OVERLOADED(min, 2, float, double) OVERLOADED(max, 2, float, double)
ROW(__frsqrt_rn, float, 1, float) ROW(__saturatef, float, 1, float)
ROW(__fdividef, float, 2, float) ROW(__powf, float, 2, float)

ROW(dc_float_to_fp8_e4m3, e4m3, 1, float) ROW(dc_fp8_e4m3_to_float, float, 1, e4m3)
ROW(dc_float_to_fp8_e5m2, e5m2, 1, float) ROW(dc_fp8_e5m2_to_float, float, 1, e5m2)

SIGNED_OR_NOT(mulhi, 2) SIGNED_OR_NOT(mul24, 2) SIGNED_OR_NOT(hadd, 2) SIGNED_OR_NOT(rhadd, 2)
ROW(__mul64hi, ll, 2, ll) ROW(__umul64hi, ull, 2, ull) ROW(__brevll, ull, 1, ull)
ROW(__sad, uint, 3, int) ROW(__usad, uint, 3, uint)
OVERLOADED(__dp2a_lo, 3, int, uint) OVERLOADED(__dp2a_hi, 3, int, uint)
ROW(__funnelshift_l, uint, 3, uint) ROW(__funnelshift_lc, uint, 3, uint)
ROW(__funnelshift_r, uint, 3, uint) ROW(__funnelshift_rc, uint, 3, uint)
ROW(__double2hiint, int, 1, double) ROW(__double2loint, int, 1, double)
ROW(__hiloint2double, double, 2, int)
/* clang-format on */
#endif

/* NOLINTEND(readability-duplicate-include) */

#undef ROWS_OF_HALF
#undef ROWS_OF_BFLOAT16
#undef OTHER_ROWS
#undef DC_NAMING
#undef DC_FOR
