/* The 3D Fourier transform K(a) of each radial kernel, where a is frequency times radius, in
 * cycles, and K(0) = 1. The closed forms cancel near zero, so a power series takes over there.
 *
 * To add a basis, write its function here and name it in fourier.m4. fit.h expects the kernel to
 * be negligible beyond three radii. */
#ifndef FOURIER_BASES_H
#define FOURIER_BASES_H

#include "real.h"

enum { MOST_TERMS = 20 };

/* The hypergeometric series 1F2(a; b, c; -z^2 / 4) less its leading 1, to so many further terms.
 * With constant parameters, the compiler works out the coefficients. */
DC_INLINE REAL series_tail(double a, double b, double c, int terms, REAL z)
{
    double coefficients[MOST_TERMS], coefficient = 1;
    DC_UNROLL
    for (int k = 0; k < MOST_TERMS; k++) {
        coefficient *= -(a + k) / (4 * (b + k) * (c + k) * (k + 1));
        coefficients[k] = coefficient;
    }
    REAL square = z * z, sum = (REAL)coefficients[terms - 1];
    DC_UNROLL
    for (int k = MOST_TERMS - 2; k >= 0; k--)
        if (k < terms - 1)
            sum = sum * square + (REAL)coefficients[k];
    return sum * square;
}

/* 3 (sin t - t cos t) / t^3 times (sin t / t)^degree, with t = pi a. */
DC_INLINE REAL spline(int degree, REAL a)
{
    REAL t = PI * a, transform, sinc_less_one;
    if (t * t < (REAL)2.25) {
        transform = 1 + series_tail(1, 1, 2.5, IS_DOUBLE ? 9 : 5, t);
        sinc_less_one = series_tail(1, 1, 1.5, IS_DOUBLE ? 9 : 5, t);
    } else {
        phasor p = half_turns(a);
        REAL q = 1 / t;
        transform = 3 * q * q * (p.sine * q - p.cosine);
        sinc_less_one = p.sine * q - 1;
    }
    /* A rounded sinc would bring its error into the product `degree` times. */
    DC_UNROLL
    for (int i = 0; i < degree; i++)
        transform += transform * sinc_less_one;
    return transform;
}

DC_INLINE REAL cubic_spline(REAL a) { return spline(3, a); }
DC_INLINE REAL quartic_spline(REAL a) { return spline(4, a); }
DC_INLINE REAL quintic_spline(REAL a) { return spline(5, a); }

/* The Wendland forms are in powers of q = 1 / (2 pi a), which cannot overflow. */

DC_INLINE REAL wendland_c2(REAL a)
{
    REAL z = 2 * PI * a;
    if (z * z < 25)
        return 1 + series_tail(3, 4.5, 5, IS_DOUBLE ? 13 : 8, z);
    phasor p = half_turns(2 * a);
    REAL q = 1 / z, q3 = q * q * q, c = p.cosine, s = p.sine;
    return 5040 * q3 * q3 * (4 - c + q * (9 * s + q * 24 * (c - 1)));
}

DC_INLINE REAL wendland_c4(REAL a)
{
    REAL z = 2 * PI * a;
    if (z * z < 49)
        return 1 + series_tail(4, 6, 6.5, IS_DOUBLE ? 15 : 10, z);
    phasor p = half_turns(2 * a);
    REAL q = 1 / z, q4 = q * q * (q * q), c = p.cosine, s = p.sine;
    return 831600 * q4 * q4 * (8 + c - q * (18 * s + q * (192 + 123 * c - q * 315 * s)));
}

DC_INLINE REAL wendland_c6(REAL a)
{
    REAL z = 2 * PI * a;
    if (z * z < 72)
        return 1 + series_tail(5, 7.5, 8, IS_DOUBLE ? 17 : 11, z);
    phasor p = half_turns(2 * a);
    REAL q = 1 / z, q5 = q * q * (q * q) * q, c = p.cosine, s = p.sine;
    REAL higher = 375 * c - 960 - q * (2295 * s + q * 5760 * (c - 1));
    return (REAL)227026800.0 * q5 * q5 * (16 - c + q * (30 * s + q * higher));
}

DC_INLINE REAL gaussian(REAL a) { return real_exp(-(REAL)(M_PI * M_PI) * a * a); }

#endif
