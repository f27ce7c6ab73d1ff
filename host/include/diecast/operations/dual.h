/* The operations of a dual number: a DC_NUMBER with its derivative. */

#define DC_SELF DC_BY_WIDTH(dc_dual32, dc_dual64)

DC_OPERATION DC_SELF DC_OF_SELF(make)(DC_NUMBER value, DC_NUMBER slope)
{
    const DC_SELF result = {value, slope};
    return result;
}

DC_OPERATION DC_SELF DC_OF_SELF(lift)(double a) { return DC_OF_SELF(make)((DC_NUMBER)a, 0); }

/* The chain rule. A slope of 0 gives 0 even if the derivative is infinite, as that of sqrt is at 0.
 * A derivative of 0 gives 0 even if the slope has overflowed. */
DC_OPERATION DC_NUMBER DC_OF_SELF(dc_chain)(DC_SELF a, DC_NUMBER derivative)
{
    return a.slope == 0 || derivative == 0 ? 0 : derivative * a.slope;
}

/* Derivatives are in terms of the operands' values, x and y, and of the result, f. */
#define DC_UNARY(name, by_x)                                       \
    DC_OPERATION DC_SELF DC_OF_SELF(name)(DC_SELF a)               \
    {                                                              \
        const DC_NUMBER x = a.value, f = DC_OF_NUMBER(name)(x);    \
        return DC_OF_SELF(make)(f, DC_OF_SELF(dc_chain)(a, by_x)); \
    }
#define DC_BINARY(name, slope)                                                  \
    DC_OPERATION DC_SELF DC_OF_SELF(name)(DC_SELF a, DC_SELF b)                 \
    {                                                                           \
        const DC_NUMBER x = a.value, y = b.value, f = DC_OF_NUMBER(name)(x, y); \
        return DC_OF_SELF(make)(f, slope);                                      \
    }
#define DC_PARTIALS(by_x, by_y) (DC_OF_SELF(dc_chain)(a, by_x) + DC_OF_SELF(dc_chain)(b, by_y))
#define DC_COMPARISON(name)                                  \
    DC_OPERATION bool DC_OF_SELF(name)(DC_SELF a, DC_SELF b) \
    {                                                        \
        return DC_OF_NUMBER(name)(a.value, b.value);         \
    }
#define DC_F(name) DC_OF_NUMBER(name)
#define DC_LN_2 ((DC_NUMBER)0.693147180559945309417)
#define DC_LN_10 ((DC_NUMBER)2.30258509299404568402)
#define DC_SLOPE_OF_ERF ((DC_NUMBER)1.12837916709551257390)

/* The formatter would take the products for pointers. */
/* clang-format off */
DC_BINARY(add, a.slope + b.slope)
DC_BINARY(sub, a.slope - b.slope)
DC_BINARY(mul, DC_PARTIALS(y, x))
DC_BINARY(div, DC_PARTIALS(1 / y, -f / y))
DC_BINARY(mod, DC_PARTIALS(1, DC_F(rint)((f - x) / y)))
DC_BINARY(min, f == x ? a.slope : b.slope)
DC_BINARY(max, f == x ? a.slope : b.slope)
DC_BINARY(fmin, f == x ? a.slope : b.slope)
DC_BINARY(fmax, f == x ? a.slope : b.slope)
DC_BINARY(pow, DC_PARTIALS(y == 0 ? 0 : y * DC_F(pow)(x, y - 1), f == 0 ? 0 : f * DC_F(log)(x)))
DC_BINARY(hypot, f == 0 ? 0 : DC_PARTIALS(x / f, y / f))
DC_BINARY(atan2, DC_PARTIALS(y * DC_F(rhypot)(x, y) * DC_F(rhypot)(x, y),
                             -x * DC_F(rhypot)(x, y) * DC_F(rhypot)(x, y)))

DC_UNARY(neg, -1)
DC_UNARY(square, 2 * x)
DC_UNARY(abs, x < 0 ? -1 : 1)
DC_UNARY(fabs, x < 0 ? -1 : 1)
DC_UNARY(floor, 0)
DC_UNARY(ceil, 0)
DC_UNARY(trunc, 0)
DC_UNARY(round, 0)
DC_UNARY(rint, 0)
DC_UNARY(sqrt, 1 / (2 * f))
DC_UNARY(rsqrt, -f / (2 * x))
DC_UNARY(cbrt, 1 / (3 * f * f))
DC_UNARY(exp, f)
DC_UNARY(exp2, f * DC_LN_2)
DC_UNARY(exp10, f * DC_LN_10)
DC_UNARY(expm1, DC_F(exp)(x))
DC_UNARY(log, 1 / x)
DC_UNARY(log2, 1 / (x * DC_LN_2))
DC_UNARY(log10, 1 / (x * DC_LN_10))
DC_UNARY(log1p, 1 / (1 + x))
DC_UNARY(sin, DC_F(cos)(x))
DC_UNARY(cos, -DC_F(sin)(x))
DC_UNARY(tan, 1 + f * f)
DC_UNARY(asin, DC_F(rsqrt)((1 - x) * (1 + x)))
DC_UNARY(acos, -DC_F(rsqrt)((1 - x) * (1 + x)))
DC_UNARY(atan, 1 / (1 + x * x))
DC_UNARY(sinh, DC_F(cosh)(x))
DC_UNARY(cosh, DC_F(sinh)(x))
DC_UNARY(tanh, DC_F(square)(1 / DC_F(cosh)(x)))
DC_UNARY(asinh, DC_F(rhypot)(x, 1))
DC_UNARY(acosh, DC_F(rsqrt)(x - 1) * DC_F(rsqrt)(x + 1))
DC_UNARY(atanh, 1 / ((1 - x) * (1 + x)))
DC_UNARY(erf, DC_SLOPE_OF_ERF * DC_F(exp)(-x * x))
DC_UNARY(erfc, -DC_SLOPE_OF_ERF * DC_F(exp)(-x * x))
/* clang-format on */

DC_COMPARISON(lt)
DC_COMPARISON(le)
DC_COMPARISON(gt)
DC_COMPARISON(ge)
DC_COMPARISON(eq)
DC_COMPARISON(ne)

DC_OPERATION DC_SELF DC_OF_SELF(fma)(DC_SELF a, DC_SELF b, DC_SELF c)
{
    return DC_OF_SELF(make)(DC_F(fma)(a.value, b.value, c.value),
                            DC_OF_SELF(mul)(a, b).slope + c.slope);
}

#undef DC_UNARY
#undef DC_BINARY
#undef DC_PARTIALS
#undef DC_COMPARISON
#undef DC_F
#undef DC_LN_2
#undef DC_LN_10
#undef DC_SLOPE_OF_ERF
#undef DC_SELF
