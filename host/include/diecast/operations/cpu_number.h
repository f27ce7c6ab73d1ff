/* For the CPU, the functions of libdevice that need a separate definition for each DC_NUMBER. */

#define DC_ON_CPU(name) DC_PASTE(dc_cpu_##name##_for_, DC_NUMBER)
#define DC_LIBM(name) DC_BY_WIDTH(name##f, name)

DC_EVERYWHERE void DC_ON_CPU(sincos)(DC_NUMBER x, DC_NUMBER *sine, DC_NUMBER *cosine)
{
    *sine = DC_LIBM(sin)(x);
    *cosine = DC_LIBM(cos)(x);
}

DC_EVERYWHERE void DC_ON_CPU(sincospi)(DC_NUMBER x, DC_NUMBER *sine, DC_NUMBER *cosine)
{
    *sine = (DC_NUMBER)dc_wide_sinpi((long double)x);
    *cosine = (DC_NUMBER)dc_wide_cospi((long double)x);
}

DC_EVERYWHERE long double DC_ON_CPU(norm)(int n, const DC_NUMBER *x)
{
    long double length = 0;
    for (int i = 0; i < n; i++)
        length = hypotl(length, (long double)x[i]);
    return length;
}

DC_EVERYWHERE long double DC_ON_CPU(rnorm)(int n, const DC_NUMBER *x)
{
    return 1 / DC_ON_CPU(norm)(n, x);
}

/* Arithmetic with a rounding mode. Changing the processor's mode is slow, so most of these
 * functions round to nearest, and then move by one ulp if the rounding went the wrong way. As on a
 * GPU, these operations must not be fused with neighbouring ones; volatile prevents that. */

/* Turns a result that was rounded to nearest into one that is rounded in mode. excess is nearest -
 * exact and lack is exact - nearest, or positive multiples of these. Only their sign bits are used,
 * because a sign survives an underflow. Both are NaN if an infinite result is exact. */
DC_OPERATION DC_NUMBER DC_ON_CPU(settle)(DC_NUMBER nearest, DC_NUMBER excess, DC_NUMBER lack,
                                         dc_mode mode)
{
    const bool up = mode == dc_mode_ru || (mode == dc_mode_rz && signbit(nearest));
    const DC_NUMBER error = up ? excess : lack;
    if (mode == dc_mode_rn || isnan(error) || !signbit(error))
        return nearest;
    return DC_LIBM(nextafter)(nearest, (DC_NUMBER)(up ? INFINITY : -INFINITY));
}

DC_OPERATION DC_NUMBER DC_ON_CPU(add)(DC_NUMBER x, DC_NUMBER y, dc_mode mode)
{
    const bool x_is_larger = DC_LIBM(fabs)(x) >= DC_LIBM(fabs)(y);
    const volatile DC_NUMBER large = x_is_larger ? x : y, small = x_is_larger ? y : x;
    const DC_NUMBER sum = large + small, lack = small - (sum - large);
    if (sum == 0 && mode == dc_mode_rd)
        return -(-large - small);
    return lack == 0 ? sum : DC_ON_CPU(settle)(sum, -lack, lack, mode);
}

DC_OPERATION DC_NUMBER DC_ON_CPU(sub)(DC_NUMBER x, DC_NUMBER y, dc_mode mode)
{
    return DC_ON_CPU(add)(x, -y, mode);
}

DC_OPERATION DC_NUMBER DC_ON_CPU(mul)(DC_NUMBER x, DC_NUMBER y, dc_mode mode)
{
    const volatile DC_NUMBER product = x * y;
    return DC_ON_CPU(settle)(product, DC_LIBM(fma)(-x, y, product), DC_LIBM(fma)(x, y, -product),
                             mode);
}

DC_OPERATION DC_NUMBER DC_ON_CPU(div)(DC_NUMBER x, DC_NUMBER y, dc_mode mode)
{
    const DC_NUMBER quotient = x / y, top = signbit(y) ? -x : x, bottom = DC_LIBM(fabs)(y);
    return DC_ON_CPU(settle)(quotient, DC_LIBM(fma)(quotient, bottom, -top),
                             DC_LIBM(fma)(-quotient, bottom, top), mode);
}

DC_OPERATION DC_NUMBER DC_ON_CPU(rcp)(DC_NUMBER x, dc_mode mode)
{
    return DC_ON_CPU(div)(1, x, mode);
}

DC_OPERATION DC_NUMBER DC_ON_CPU(sqrt)(DC_NUMBER x, dc_mode mode)
{
    const DC_NUMBER root = DC_LIBM(sqrt)(x);
    return x == 0 ? x
                  : DC_ON_CPU(settle)(root, DC_LIBM(fma)(root, root, -x),
                                      DC_LIBM(fma)(-root, root, x), mode);
}

DC_EVERYWHERE DC_NUMBER DC_ON_CPU(from_wide)(long double exact, dc_mode mode)
{
    const DC_NUMBER nearest = (DC_NUMBER)exact;
    return DC_ON_CPU(settle)(nearest, (DC_NUMBER)((long double)nearest - exact),
                             (DC_NUMBER)(exact - (long double)nearest), mode);
}

/* The sign of fma's rounding error is costly to find, so this does change the processor's mode. */
DC_EVERYWHERE DC_NUMBER DC_ON_CPU(fma)(DC_NUMBER x, DC_NUMBER y, DC_NUMBER z, dc_mode mode)
{
    const int modes[] = {FE_TONEAREST, FE_TOWARDZERO, FE_UPWARD, FE_DOWNWARD};
    const int before = fegetround();
    const volatile DC_NUMBER operands[] = {x, y, z};
    (void)fesetround(modes[mode]);
    const volatile DC_NUMBER result = DC_LIBM(fma)(operands[0], operands[1], operands[2]);
    (void)fesetround(before);
    return result;
}

/* A GPU converts NaN to the integer that has only its top bit set. The exception is a conversion
 * from float to a 32-bit integer, which gives 0. */
#define DC_TO_INTEGER(name, least, most, for_nan)                         \
    DC_EVERYWHERE long double DC_ON_CPU(name)(DC_NUMBER x, dc_mode mode)  \
    {                                                                     \
        return dc_to_integer((long double)x, mode, least, most, for_nan); \
    }

DC_TO_INTEGER(to_int, INT_MIN, INT_MAX, DC_BY_WIDTH(0, INT_MIN))
DC_TO_INTEGER(to_uint, 0, UINT_MAX, DC_BY_WIDTH(0, 1U << 31))
DC_TO_INTEGER(to_ll, LLONG_MIN, LLONG_MAX, LLONG_MIN)
DC_TO_INTEGER(to_ull, 0, ULLONG_MAX, 1ULL << 63)

#undef DC_TO_INTEGER
#undef DC_LIBM
