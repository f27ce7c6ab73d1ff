/* The operations of a complex number whose parts are DC_NUMBER. Branch cuts are C's. Infinite and
 * NaN parts get no special care. */

#define DC_SELF DC_BY_WIDTH(dc_complex64, dc_complex128)

DC_OPERATION DC_SELF DC_OF_SELF(make)(DC_NUMBER re, DC_NUMBER im)
{
    const DC_SELF result = {re, im};
    return result;
}

#define DC_UNARY(name, re, im) \
    DC_OPERATION DC_SELF DC_OF_SELF(name)(DC_SELF a) { return DC_OF_SELF(make)(re, im); }
#define DC_BINARY(name, re, im) \
    DC_OPERATION DC_SELF DC_OF_SELF(name)(DC_SELF a, DC_SELF b) { return DC_OF_SELF(make)(re, im); }
#define DC_PRODUCT(f, x, g, y) DC_OF_SELF(dc_times)(DC_OF_NUMBER(f)(x), DC_OF_NUMBER(g)(y))

/* Returns x * y, except that zero times infinity is zero: the infinity comes from an overflow. */
DC_OPERATION DC_NUMBER DC_OF_SELF(dc_times)(DC_NUMBER x, DC_NUMBER y)
{
    return (x == 0 && DC_OF_NUMBER(isinf)(y)) || (y == 0 && DC_OF_NUMBER(isinf)(x)) ? 0 : x * y;
}

DC_OPERATION DC_SELF DC_OF_SELF(lift)(double a) { return DC_OF_SELF(make)((DC_NUMBER)a, 0); }
DC_OPERATION bool DC_OF_SELF(eq)(DC_SELF a, DC_SELF b) { return a.re == b.re && a.im == b.im; }
DC_OPERATION bool DC_OF_SELF(ne)(DC_SELF a, DC_SELF b) { return !DC_OF_SELF(eq)(a, b); }
DC_OPERATION DC_NUMBER DC_OF_SELF(abs)(DC_SELF a) { return DC_OF_NUMBER(hypot)(a.re, a.im); }
DC_OPERATION DC_NUMBER DC_OF_SELF(length)(DC_SELF a) { return DC_OF_SELF(abs)(a); }
DC_OPERATION DC_NUMBER DC_OF_SELF(arg)(DC_SELF a) { return DC_OF_NUMBER(atan2)(a.im, a.re); }

DC_OPERATION DC_SELF DC_OF_SELF(scale)(DC_SELF a, DC_NUMBER b)
{
    return DC_OF_SELF(make)(a.re * b, a.im * b);
}

/* The formatter would take the products for pointers. */
/* clang-format off */
DC_UNARY(neg, -a.re, -a.im)
DC_UNARY(conj, a.re, -a.im)
DC_UNARY(square, (a.re - a.im) * (a.re + a.im), 2 * a.re * a.im)
DC_BINARY(add, a.re + b.re, a.im + b.im)
DC_BINARY(sub, a.re - b.re, a.im - b.im)
DC_BINARY(mul, a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re)
/* clang-format on */

DC_UNARY(exp, DC_PRODUCT(exp, a.re, cos, a.im), DC_PRODUCT(exp, a.re, sin, a.im))
DC_UNARY(log, DC_OF_NUMBER(log)(DC_OF_SELF(abs)(a)), DC_OF_SELF(arg)(a))
DC_UNARY(sin, DC_PRODUCT(sin, a.re, cosh, a.im), DC_PRODUCT(cos, a.re, sinh, a.im))
DC_UNARY(cos, DC_PRODUCT(cos, a.re, cosh, a.im), -DC_PRODUCT(sin, a.re, sinh, a.im))
DC_UNARY(sinh, DC_PRODUCT(sinh, a.re, cos, a.im), DC_PRODUCT(cosh, a.re, sin, a.im))
DC_UNARY(cosh, DC_PRODUCT(cosh, a.re, cos, a.im), DC_PRODUCT(sinh, a.re, sin, a.im))

/* The divisor is scaled to about 1, so that its square neither overflows nor underflows. */
DC_OPERATION DC_SELF DC_OF_SELF(div)(DC_SELF a, DC_SELF b)
{
    const DC_NUMBER size = DC_OF_NUMBER(max)(DC_OF_NUMBER(abs)(b.re), DC_OF_NUMBER(abs)(b.im));
    const DC_SELF unit = {b.re / size, -b.im / size};
    const DC_SELF top = DC_OF_SELF(mul)(DC_OF_SELF(make)(a.re / size, a.im / size), unit);
    const DC_NUMBER bottom = unit.re * unit.re + unit.im * unit.im;
    return DC_OF_SELF(make)(top.re / bottom, top.im / bottom);
}

/* The larger part of the root comes from a sum that cannot cancel. The smaller part then follows
 * from the product of the two parts, which is a.im / 2. */
DC_OPERATION DC_SELF DC_OF_SELF(sqrt)(DC_SELF a)
{
    const DC_NUMBER large =
        DC_OF_NUMBER(sqrt)(DC_OF_SELF(abs)(a) / 2 + DC_OF_NUMBER(abs)(a.re) / 2);
    const DC_NUMBER small = large == 0 ? 0 : DC_OF_NUMBER(abs)(a.im) / (2 * large);
    return DC_OF_SELF(make)(a.re < 0 ? small : large,
                            DC_OF_NUMBER(copysign)(a.re < 0 ? large : small, a.im));
}

DC_OPERATION DC_SELF DC_OF_SELF(pow)(DC_SELF a, DC_SELF b)
{
    if (a.re == 0 && a.im == 0 && (b.re > 0 || (b.re == 0 && b.im == 0)))
        return DC_OF_SELF(make)(b.re > 0 ? 0 : 1, 0);
    return DC_OF_SELF(exp)(DC_OF_SELF(mul)(b, DC_OF_SELF(log)(a)));
}

/* Computes sinh / cosh with both divided by cosh(a.re), because that factor may overflow. */
DC_OPERATION DC_SELF DC_OF_SELF(tanh)(DC_SELF a)
{
    const DC_NUMBER t = DC_OF_NUMBER(tanh)(a.re);
    const DC_NUMBER s = DC_OF_NUMBER(sin)(a.im), c = DC_OF_NUMBER(cos)(a.im);
    return DC_OF_SELF(div)(DC_OF_SELF(make)(t * c, s), DC_OF_SELF(make)(c, t * s));
}

DC_OPERATION DC_SELF DC_OF_SELF(tan)(DC_SELF a)
{
    const DC_SELF turned = DC_OF_SELF(tanh)(DC_OF_SELF(make)(a.im, a.re));
    return DC_OF_SELF(make)(turned.im, turned.re);
}

#undef DC_UNARY
#undef DC_BINARY
#undef DC_PRODUCT
#undef DC_SELF
