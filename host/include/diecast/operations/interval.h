/* The arithmetic of an interval of DC_NUMBER. A result encloses the exact results for all points of
 * the operands at which the operation is defined. If there are no such points, the result is the
 * whole real line. An endpoint is never NaN, lo is never +infinity, and hi is never -infinity. */

#define DC_SELF DC_BY_WIDTH(dc_interval32, dc_interval64)
#define DC_F(name) DC_OF_NUMBER(name)
#define DC_ENDS DC_OF_SELF(make)
#define DC_INFINITY ((DC_NUMBER)INFINITY)
#define DC_WHOLE_LINE DC_ENDS(-DC_INFINITY, DC_INFINITY)

#define DC_UNARY(name, lo, hi) \
    DC_OPERATION DC_SELF DC_OF_SELF(name)(DC_SELF a) { return DC_ENDS(lo, hi); }
#define DC_BINARY(name, lo, hi) \
    DC_OPERATION DC_SELF DC_OF_SELF(name)(DC_SELF a, DC_SELF b) { return DC_ENDS(lo, hi); }
#define DC_COMPARISON(name, result) \
    DC_OPERATION bool DC_OF_SELF(name)(DC_SELF a, DC_SELF b) { return result; }

/* The minimum or maximum of a function over the four pairs of endpoints. min and max ignore the NaN
 * of 0 * infinity or 0 / 0, and the neighbouring corners then give the bound. */
#define DC_AT_CORNERS(pick, function)                                    \
    DC_F(pick)                                                           \
    (DC_F(pick)(DC_F(function)(a.lo, b.lo), DC_F(function)(a.lo, b.hi)), \
     DC_F(pick)(DC_F(function)(a.hi, b.lo), DC_F(function)(a.hi, b.hi)))

DC_OPERATION DC_SELF DC_OF_SELF(make)(DC_NUMBER lo, DC_NUMBER hi)
{
    const DC_SELF result = {lo, hi};
    return result;
}

/* A literal such as 0.1 has already been rounded to double, so only a value with few significant
 * bits is taken to be exact. Any other is widened by step, which is one to two ulp. The function is
 * written so that the compiler folds it to two constants. */
DC_OPERATION DC_SELF DC_OF_SELF(lift)(double a)
{
    const double most = (double)DC_BY_WIDTH(FLT_MAX, DBL_MAX), whole = 9007199254740992.0;
    const DC_NUMBER near = (DC_NUMBER)(a > most ? most : a < -most ? -most : a);
    const DC_NUMBER step = DC_F(abs)(near) * DC_BY_WIDTH(FLT_EPSILON, DBL_EPSILON) +
                           DC_BY_WIDTH(FLT_MIN, DBL_MIN) * DC_BY_WIDTH(FLT_EPSILON, DBL_EPSILON);
    const bool is_short =
        (double)(float)a == a || (a > -whole && a < whole && (double)(int64_t)a == a);
    const bool is_unsure = (double)near == a && !is_short;
    return DC_ENDS(is_unsure || (double)near > a ? near - step : near,
                   is_unsure || (double)near < a ? near + step : near);
}

DC_UNARY(neg, -a.hi, -a.lo)
DC_UNARY(abs, DC_F(max)(DC_F(max)(a.lo, -a.hi), 0), DC_F(max)(-a.lo, a.hi))
DC_BINARY(add, DC_F(add_rd)(a.lo, b.lo), DC_F(add_ru)(a.hi, b.hi))
DC_BINARY(sub, DC_F(sub_rd)(a.lo, b.hi), DC_F(sub_ru)(a.hi, b.lo))
DC_BINARY(min, DC_F(min)(a.lo, b.lo), DC_F(min)(a.hi, b.hi))
DC_BINARY(max, DC_F(max)(a.lo, b.lo), DC_F(max)(a.hi, b.hi))
DC_BINARY(hull, DC_F(min)(a.lo, b.lo), DC_F(max)(a.hi, b.hi))

DC_COMPARISON(lt, a.hi < b.lo)
DC_COMPARISON(le, a.hi <= b.lo)
DC_COMPARISON(gt, a.lo > b.hi)
DC_COMPARISON(ge, a.lo >= b.hi)
DC_COMPARISON(eq, a.lo == b.lo && a.hi == b.hi)
DC_COMPARISON(ne, !DC_OF_SELF(eq)(a, b))

DC_OPERATION DC_SELF DC_OF_SELF(fabs)(DC_SELF a) { return DC_OF_SELF(abs)(a); }
DC_OPERATION DC_SELF DC_OF_SELF(fmin)(DC_SELF a, DC_SELF b) { return DC_OF_SELF(min)(a, b); }
DC_OPERATION DC_SELF DC_OF_SELF(fmax)(DC_SELF a, DC_SELF b) { return DC_OF_SELF(max)(a, b); }

/* All four corners are NaN only for 0 times the whole real line. */
DC_OPERATION DC_SELF DC_OF_SELF(mul)(DC_SELF a, DC_SELF b)
{
    const DC_SELF result = {DC_AT_CORNERS(min, mul_rd), DC_AT_CORNERS(max, mul_ru)};
    return DC_F(isnan)(result.lo) ? DC_ENDS(0, 0) : result;
}

/* If an endpoint of the divisor is 0, that zero is given the sign of the rest of the divisor. */
DC_OPERATION DC_SELF DC_OF_SELF(div)(DC_SELF a, DC_SELF b)
{
    if ((b.lo < 0) == (b.hi > 0))
        return DC_WHOLE_LINE;
    b = b.hi > 0 ? DC_ENDS(DC_F(abs)(b.lo), b.hi) : DC_ENDS(b.lo, -DC_F(abs)(b.hi));
    return DC_ENDS(DC_AT_CORNERS(min, div_rd), DC_AT_CORNERS(max, div_ru));
}

DC_OPERATION DC_SELF DC_OF_SELF(fma)(DC_SELF a, DC_SELF b, DC_SELF c)
{
    return DC_OF_SELF(add)(DC_OF_SELF(mul)(a, b), c);
}

DC_OPERATION DC_SELF DC_OF_SELF(square)(DC_SELF a)
{
    const DC_SELF size = DC_OF_SELF(abs)(a);
    return DC_ENDS(DC_F(mul_rd)(size.lo, size.lo), DC_F(mul_ru)(size.hi, size.hi));
}

DC_OPERATION DC_SELF DC_OF_SELF(sqrt)(DC_SELF a)
{
    return a.hi < 0 ? DC_WHOLE_LINE
                    : DC_ENDS(DC_F(sqrt_rd)(DC_F(max)(a.lo, 0)), DC_F(sqrt_ru)(a.hi));
}

DC_OPERATION DC_SELF DC_OF_SELF(rsqrt)(DC_SELF a)
{
    return DC_OF_SELF(div)(DC_ENDS(1, 1), DC_OF_SELF(sqrt)(a));
}

#include "diecast/operations/interval_functions.h"

#undef DC_UNARY
#undef DC_BINARY
#undef DC_COMPARISON
#undef DC_AT_CORNERS
#undef DC_WHOLE_LINE
#undef DC_INFINITY
#undef DC_ENDS
#undef DC_F
#undef DC_SELF
