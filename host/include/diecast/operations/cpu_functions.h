/* For the CPU, the functions of libdevice that the C library lacks. Most work in long double, whose
 * spare bits keep simple methods within CUDA's error bounds. */
#ifndef DIECAST_CPU_FUNCTIONS_H
#define DIECAST_CPU_FUNCTIONS_H

#include <fenv.h>
#include <limits.h>

#define DC_PI 3.141592653589793238462643383279502884L
#define DC_ROOT_PI 1.772453850905516027298167483341145183L
#define DC_ROOT_2 1.414213562373095048801688724209698079L

/* Strict C11 hides these. */
#if !defined(__cplusplus) && !defined(_DEFAULT_SOURCE)
long double j0l(long double), j1l(long double), jnl(int, long double);
long double y0l(long double), y1l(long double), ynl(int, long double);
#endif

/* Powers and lengths. As in CUDA, a length is infinite if one argument is, even if another is
 * NaN. */

DC_EVERYWHERE float dc_narrow_rsqrt(float x) { return 1 / sqrtf(x); }
DC_EVERYWHERE long double dc_wide_rsqrt(long double x) { return 1 / sqrtl(x); }
DC_EVERYWHERE long double dc_wide_rcbrt(long double x) { return 1 / cbrtl(x); }
DC_EVERYWHERE long double dc_wide_exp10(long double x) { return powl(10, x); }
DC_EVERYWHERE long double dc_wide_rhypot(long double x, long double y) { return 1 / hypotl(x, y); }

DC_EVERYWHERE long double dc_wide_norm3d(long double x, long double y, long double z)
{
    return hypotl(hypotl(x, y), z);
}

DC_EVERYWHERE long double dc_wide_rnorm3d(long double x, long double y, long double z)
{
    return 1 / dc_wide_norm3d(x, y, z);
}

DC_EVERYWHERE long double dc_wide_norm4d(long double x, long double y, long double z, long double w)
{
    return hypotl(hypotl(x, y), hypotl(z, w));
}

DC_EVERYWHERE long double dc_wide_rnorm4d(long double x, long double y, long double z,
                                          long double w)
{
    return 1 / dc_wide_norm4d(x, y, z, w);
}

/* sin(pi x) and cos(pi x). x is first reduced exactly, to within 1/2 of a zero of the function. */

DC_EVERYWHERE long double dc_wide_sinpi(long double x)
{
    const long double rest = remainderl(x, 2);
    const long double near = fabsl(rest) > 0.5L ? copysignl(1, rest) - rest : rest;
    return near == 0 ? copysignl(0, x) : sinl(DC_PI * near);
}

DC_EVERYWHERE long double dc_wide_cospi(long double x)
{
    return sinl(DC_PI * (0.5L - fabsl(remainderl(x, 2))));
}

/* Functions related to erf */

enum { DC_NEWTON_STEPS = 7 };

/* erfinv, for y from -1/2 to 1/2. */
DC_EVERYWHERE long double dc_invert_erf(long double y)
{
    long double x = y * DC_ROOT_PI / 2;
    for (int step = 0; step < DC_NEWTON_STEPS; step++)
        x -= (erfl(x) - y) * expl(x * x) * DC_ROOT_PI / 2;
    return x;
}

/* erfcinv, for y up to 1/2. Newton's method is applied to log(erfc(x)), and converges because that
 * function is concave. */
DC_EVERYWHERE long double dc_invert_erfc(long double y)
{
    long double x = sqrtl(-logl(y));
    for (int step = 0; y > 0 && step < DC_NEWTON_STEPS; step++)
        x += logl(erfcl(x) / y) * erfcl(x) * expl(x * x) * DC_ROOT_PI / 2;
    return x;
}

DC_EVERYWHERE long double dc_wide_erfinv(long double y)
{
    return fabsl(y) > 0.5L ? copysignl(dc_invert_erfc(1 - fabsl(y)), y) : dc_invert_erf(y);
}

DC_EVERYWHERE long double dc_wide_erfcinv(long double y)
{
    return y < 0.5L ? dc_invert_erfc(y) : dc_wide_erfinv(1 - y);
}

DC_EVERYWHERE long double dc_wide_normcdf(long double x) { return erfcl(-x / DC_ROOT_2) / 2; }

DC_EVERYWHERE long double dc_wide_normcdfinv(long double p)
{
    return 0 - DC_ROOT_2 * dc_wide_erfcinv(2 * p);
}

/* For x >= 12, 16 terms of the asymptotic series are accurate to 1e-22. */
DC_EVERYWHERE long double dc_wide_erfcx(long double x)
{
    if (x < 12)
        return expl(x * x) * erfcl(x);
    long double series = 1;
    for (int k = 16; k > 0; k--)
        series = 1 - series * (2 * k - 1) / (2 * x * x);
    return series / (x * DC_ROOT_PI);
}

/* Modified Bessel functions, by their power series. The result overflows a double for x >= 714. */

DC_EVERYWHERE long double dc_bessel_i(int order, long double x)
{
    const long double half = fabsl(x) > 800 ? copysignl(400, x) : x / 2;
    long double term = order ? half : 1, sum = term;
    for (int k = 1; fabsl(term) > fabsl(sum) * LDBL_EPSILON; k++) {
        term *= half * half / (k * (k + order));
        sum += term;
    }
    return isnan(x) ? x : sum;
}

DC_EVERYWHERE long double dc_wide_cyl_bessel_i0(long double x) { return dc_bessel_i(0, x); }
DC_EVERYWHERE long double dc_wide_cyl_bessel_i1(long double x) { return dc_bessel_i(1, x); }

/* Conversions to integers saturate, as on a GPU. */

typedef enum { dc_mode_rn, dc_mode_rz, dc_mode_ru, dc_mode_rd } dc_mode;

DC_EVERYWHERE long double dc_to_integer(long double x, dc_mode mode, long double least,
                                        long double most, long double for_nan)
{
    const long double whole = mode == dc_mode_rn   ? nearbyintl(x)
                              : mode == dc_mode_rz ? truncl(x)
                              : mode == dc_mode_ru ? ceill(x)
                                                   : floorl(x);
    return isnan(x) ? for_nan : fminl(fmaxl(whole, least), most);
}

DC_EVERYWHERE long double dc_wide_llrint(long double x)
{
    return dc_to_integer(x, dc_mode_rn, LLONG_MIN, LLONG_MAX, LLONG_MIN);
}

DC_EVERYWHERE long double dc_wide_llround(long double x) { return dc_wide_llrint(roundl(x)); }

#endif
