/* The part of interval.h that depends on the math library and on its error bounds. */

#define DC_STEPPED(name) DC_UNARY(name, DC_F(name)(a.lo), DC_F(name)(a.hi))
DC_STEPPED(floor)
DC_STEPPED(ceil)
DC_STEPPED(trunc)
DC_STEPPED(round)
DC_STEPPED(rint)
#undef DC_STEPPED

/* Returns an interval that encloses x and y, two results of the math library, clamped to the
 * function's range from least to most. Each endpoint moves outward by at least 8 ulp; no function
 * here has an error bound above 5 ulp. An infinite x or y may be an overflow of a finite value. */
DC_OPERATION DC_SELF DC_OF_SELF(dc_loosen)(DC_NUMBER x, DC_NUMBER y, DC_NUMBER least,
                                           DC_NUMBER most)
{
    const DC_NUMBER largest = DC_BY_WIDTH(FLT_MAX, DBL_MAX), tiny = DC_BY_WIDTH(FLT_MIN, DBL_MIN);
    const DC_NUMBER slack = 9 * DC_BY_WIDTH(FLT_EPSILON, DBL_EPSILON);
    const DC_NUMBER lo = DC_F(min)(DC_F(min)(x, y), largest);
    const DC_NUMBER hi = DC_F(max)(DC_F(max)(x, y), -largest);
    return DC_ENDS(DC_F(max)(lo - (DC_F(abs)(lo) * slack + tiny), least),
                   DC_F(min)(hi + (DC_F(abs)(hi) * slack + tiny), most));
}

/* Defines a monotonic function whose domain is [first, last] and whose range is [least, most]. */
#define DC_MONOTONIC(name, first, last, least, most)                                  \
    DC_OPERATION DC_SELF DC_OF_SELF(name)(DC_SELF a)                                  \
    {                                                                                 \
        if (a.hi < (first) || a.lo > (last))                                          \
            return DC_WHOLE_LINE;                                                     \
        return DC_OF_SELF(dc_loosen)(DC_F(name)(DC_F(max)(a.lo, first)),              \
                                     DC_F(name)(DC_F(min)(a.hi, last)), least, most); \
    }

DC_MONOTONIC(cbrt, -DC_INFINITY, DC_INFINITY, -DC_INFINITY, DC_INFINITY)
DC_MONOTONIC(exp, -DC_INFINITY, DC_INFINITY, 0, DC_INFINITY)
DC_MONOTONIC(exp2, -DC_INFINITY, DC_INFINITY, 0, DC_INFINITY)
DC_MONOTONIC(exp10, -DC_INFINITY, DC_INFINITY, 0, DC_INFINITY)
DC_MONOTONIC(expm1, -DC_INFINITY, DC_INFINITY, -1, DC_INFINITY)
DC_MONOTONIC(log, 0, DC_INFINITY, -DC_INFINITY, DC_INFINITY)
DC_MONOTONIC(log2, 0, DC_INFINITY, -DC_INFINITY, DC_INFINITY)
DC_MONOTONIC(log10, 0, DC_INFINITY, -DC_INFINITY, DC_INFINITY)
DC_MONOTONIC(log1p, -1, DC_INFINITY, -DC_INFINITY, DC_INFINITY)
DC_MONOTONIC(asin, -1, 1, -DC_INFINITY, DC_INFINITY)
DC_MONOTONIC(acos, -1, 1, 0, DC_INFINITY)
DC_MONOTONIC(atan, -DC_INFINITY, DC_INFINITY, -DC_INFINITY, DC_INFINITY)
DC_MONOTONIC(sinh, -DC_INFINITY, DC_INFINITY, -DC_INFINITY, DC_INFINITY)
DC_MONOTONIC(tanh, -DC_INFINITY, DC_INFINITY, -1, 1)
DC_MONOTONIC(asinh, -DC_INFINITY, DC_INFINITY, -DC_INFINITY, DC_INFINITY)
DC_MONOTONIC(acosh, 1, DC_INFINITY, 0, DC_INFINITY)
DC_MONOTONIC(atanh, -1, 1, -DC_INFINITY, DC_INFINITY)
DC_MONOTONIC(erf, -DC_INFINITY, DC_INFINITY, -1, 1)
DC_MONOTONIC(erfc, -DC_INFINITY, DC_INFINITY, 0, 2)
#undef DC_MONOTONIC

DC_OPERATION DC_SELF DC_OF_SELF(cosh)(DC_SELF a)
{
    const DC_SELF size = DC_OF_SELF(abs)(a);
    return DC_OF_SELF(dc_loosen)(DC_F(cosh)(size.lo), DC_F(cosh)(size.hi), 1, DC_INFINITY);
}

DC_OPERATION DC_SELF DC_OF_SELF(hypot)(DC_SELF a, DC_SELF b)
{
    const DC_SELF x = DC_OF_SELF(abs)(a), y = DC_OF_SELF(abs)(b);
    return DC_OF_SELF(dc_loosen)(DC_F(hypot)(x.lo, y.lo), DC_F(hypot)(x.hi, y.hi), 0, DC_INFINITY);
}

/* Encloses a / pi - shift. */
DC_OPERATION DC_SELF DC_OF_SELF(dc_half_turns)(DC_SELF a, DC_NUMBER shift)
{
    const DC_NUMBER inverse = (DC_NUMBER)0.318309886183790671538;
    const DC_SELF turns =
        DC_OF_SELF(dc_loosen)(a.lo * inverse, a.hi * inverse, -DC_INFINITY, DC_INFINITY);
    return DC_OF_SELF(sub)(turns, DC_ENDS(shift, shift));
}

/* Encloses a sine or cosine that has the values at_lo and at_hi at the endpoints. The function is 1
 * where turns is an even integer, and -1 where turns is an odd integer. */
DC_OPERATION DC_SELF DC_OF_SELF(dc_wave)(DC_SELF turns, DC_NUMBER at_lo, DC_NUMBER at_hi)
{
    const DC_NUMBER first = DC_F(ceil)(turns.lo);
    const bool has_one = first <= turns.hi, has_both = first + 1 <= turns.hi;
    const bool is_even = first / 2 == DC_F(floor)(first / 2);
    const DC_SELF ends = DC_OF_SELF(dc_loosen)(at_lo, at_hi, -1, 1);
    return DC_ENDS(has_both || (has_one && !is_even) ? -1 : ends.lo,
                   has_both || (has_one && is_even) ? 1 : ends.hi);
}

DC_OPERATION DC_SELF DC_OF_SELF(cos)(DC_SELF a)
{
    return DC_OF_SELF(dc_wave)(DC_OF_SELF(dc_half_turns)(a, 0), DC_F(cos)(a.lo), DC_F(cos)(a.hi));
}

DC_OPERATION DC_SELF DC_OF_SELF(sin)(DC_SELF a)
{
    return DC_OF_SELF(dc_wave)(DC_OF_SELF(dc_half_turns)(a, (DC_NUMBER)0.5), DC_F(sin)(a.lo),
                               DC_F(sin)(a.hi));
}

DC_OPERATION DC_SELF DC_OF_SELF(tan)(DC_SELF a)
{
    const DC_SELF turns = DC_OF_SELF(dc_half_turns)(a, (DC_NUMBER)0.5);
    if (DC_F(ceil)(turns.lo) <= turns.hi)
        return DC_WHOLE_LINE;
    return DC_OF_SELF(dc_loosen)(DC_F(tan)(a.lo), DC_F(tan)(a.hi), -DC_INFINITY, DC_INFINITY);
}

/* If the rectangle of the operands touches the origin or the branch cut, the result is [-pi,
 * pi]. */
DC_OPERATION DC_SELF DC_OF_SELF(atan2)(DC_SELF a, DC_SELF b)
{
    const DC_NUMBER pi = (DC_NUMBER)3.14159265358979323846;
    const bool wraps = a.lo <= 0 && a.hi >= 0 && b.lo <= 0;
    return DC_OF_SELF(dc_loosen)(wraps ? -pi : DC_AT_CORNERS(min, atan2),
                                 wraps ? pi : DC_AT_CORNERS(max, atan2), -DC_INFINITY, DC_INFINITY);
}

/* pow, for a base that has no negative points. An endpoint of -0 must become +0. */
DC_OPERATION DC_SELF DC_OF_SELF(dc_power)(DC_SELF a, DC_SELF b)
{
    a = DC_ENDS(DC_F(abs)(a.lo), DC_F(abs)(a.hi));
    return DC_OF_SELF(dc_loosen)(DC_AT_CORNERS(min, pow), DC_AT_CORNERS(max, pow), 0, DC_INFINITY);
}

/* A negative base has powers only at integer exponents. */
DC_OPERATION DC_SELF DC_OF_SELF(pow)(DC_SELF a, DC_SELF b)
{
    const bool has_whole = DC_F(ceil)(b.lo) <= b.hi;
    if (a.hi < 0 && !has_whole)
        return DC_WHOLE_LINE;
    const DC_SELF above = DC_OF_SELF(dc_power)(DC_OF_SELF(max)(a, DC_ENDS(0, 0)), b);
    if (a.lo >= 0 || !has_whole)
        return above;

    const DC_SELF size = DC_OF_SELF(dc_power)(DC_ENDS(DC_F(min)(a.hi, 0), a.lo), b);
    const DC_SELF negated = DC_OF_SELF(neg)(size);
    const DC_SELF below = b.lo != b.hi                        ? DC_OF_SELF(hull)(size, negated)
                          : b.lo / 2 == DC_F(floor)(b.lo / 2) ? size
                                                              : negated;
    return a.hi < 0 ? below : DC_OF_SELF(hull)(below, above);
}
