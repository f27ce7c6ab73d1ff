/* The operations of a vector of DC_LENGTH numbers. DC_LANES(each, name, between) expands to
 * each(name, lane) for every component, separated by between(). */

#ifndef DC_LANEWISE
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names. */
#define DC_COMMA() ,
#define DC_AND() &&
#define DC_PLUS() +
#define DC_OF_ALL(value, lane) value
#define DC_OF_A(function, lane) function(a.lane)
#define DC_OF_AB(function, lane) function(a.lane, b.lane)
#define DC_OF_ABC(function, lane) function(a.lane, b.lane, c.lane)
#define DC_OF_A_AND_SCALAR(function, lane) function(a.lane, b)
#define DC_LANEWISE(name, parameters, each, function)                \
    DC_OPERATION DC_SELF name parameters                             \
    {                                                                \
        const DC_SELF result = {DC_LANES(each, function, DC_COMMA)}; \
        return result;                                               \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
#endif

#define DC_SELF DC_PASTE(DC_STEM, DC_LENGTH)
#define DC_UNARY(name) DC_LANEWISE(DC_OF_SELF(name), (DC_SELF a), DC_OF_A, DC_OF_NUMBER(name))
#define DC_BINARY(name) \
    DC_LANEWISE(DC_OF_SELF(name), (DC_SELF a, DC_SELF b), DC_OF_AB, DC_OF_NUMBER(name))
#define DC_COMPARISON(name)                                    \
    DC_OPERATION bool DC_OF_SELF(name)(DC_SELF a, DC_SELF b)   \
    {                                                          \
        return DC_LANES(DC_OF_AB, DC_OF_NUMBER(name), DC_AND); \
    }

DC_LANEWISE(DC_OF_SELF(scale), (DC_SELF a, DC_NUMBER b), DC_OF_A_AND_SCALAR, DC_OF_NUMBER(mul))
DC_UNARY(neg)
DC_UNARY(abs)
DC_UNARY(square)
DC_BINARY(add)
DC_BINARY(sub)
DC_BINARY(mul)
DC_BINARY(div)
DC_BINARY(mod)
DC_BINARY(min)
DC_BINARY(max)
DC_COMPARISON(lt)
DC_COMPARISON(le)
DC_COMPARISON(gt)
DC_COMPARISON(ge)
DC_COMPARISON(eq)

DC_OPERATION DC_SELF DC_OF_SELF(dc_same)(DC_SELF a) { return a; }
DC_OPERATION bool DC_OF_SELF(ne)(DC_SELF a, DC_SELF b) { return !DC_OF_SELF(eq)(a, b); }

#if DC_LENGTH == 3
DC_OPERATION DC_SELF DC_OF_SELF(cross)(DC_SELF a, DC_SELF b)
{
    const DC_SELF a_yzx = {a.y, a.z, a.x}, b_zxy = {b.z, b.x, b.y};
    const DC_SELF a_zxy = {a.z, a.x, a.y}, b_yzx = {b.y, b.z, b.x};
    return DC_OF_SELF(sub)(DC_OF_SELF(mul)(a_yzx, b_zxy), DC_OF_SELF(mul)(a_zxy, b_yzx));
}
#endif

#if DC_IS_REAL

DC_LANEWISE(DC_OF_SELF(lift), (double a), DC_OF_ALL, (DC_NUMBER)a)
DC_LANEWISE(DC_OF_SELF(fma), (DC_SELF a, DC_SELF b, DC_SELF c), DC_OF_ABC, DC_OF_NUMBER(fma))
#include "diecast/operations/usual.h"

DC_OPERATION DC_NUMBER DC_OF_SELF(dot)(DC_SELF a, DC_SELF b)
{
    return DC_LANES(DC_OF_AB, DC_OF_NUMBER(mul), DC_PLUS);
}

DC_OPERATION DC_NUMBER DC_OF_SELF(length)(DC_SELF a)
{
    return DC_OF_NUMBER(sqrt)(DC_OF_SELF(dot)(a, a));
}

DC_OPERATION DC_SELF DC_OF_SELF(normalize)(DC_SELF a)
{
    return DC_OF_SELF(scale)(a, DC_OF_NUMBER(rsqrt)(DC_OF_SELF(dot)(a, a)));
}

#else

DC_LANEWISE(DC_OF_SELF(lift), (DC_NUMBER a), DC_OF_ALL, a)

DC_OPERATION DC_NUMBER DC_OF_SELF(dot)(DC_SELF a, DC_SELF b)
{
    return (DC_NUMBER)(DC_LANES(DC_OF_AB, (DC_UNSIGNED_NUMBER)DC_OF_NUMBER(mul), DC_PLUS));
}

#endif

#undef DC_UNARY
#undef DC_BINARY
#undef DC_COMPARISON
#undef DC_SELF
#undef DC_LENGTH
#undef DC_LANES
