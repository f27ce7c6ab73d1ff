/* The 3D Fourier transform K(a) of each radial smoothing kernel, where a is frequency times radius,
 * in cycles, and K(0) = 1. The closed forms suffer from cancellation near zero, so a power series
 * is used there. Both forms are computed and one is selected: without branches, several evaluations
 * of K can overlap or be vectorized.
 *
 * To add a basis, write its function here and name it in fourier.m4. fit.h expects the smoothing
 * kernel to be negligible beyond three radii. */
#ifndef FOURIER_BASES_H
#define FOURIER_BASES_H

#include "real.h"

/* 3 (sin t - t cos t) / t^3 times (sin t / t)^degree, with t = pi a. */
DC_INLINE REAL spline(int degree, REAL a)
{
    phasor p = half_turns(a);
    REAL q = reciprocal(PI * a);
    REAL far = 3 * q * q * (p.sine * q - p.cosine), far_sinc = p.sine * q - 1;
    REAL near = 1 + series_tail(1, 1, 2.5, M_PI, IS_DOUBLE ? 9 : 5, a);
    REAL near_sinc = series_tail(1, 1, 1.5, M_PI, IS_DOUBLE ? 9 : 5, a);

    /* Each sinc variable holds sinc - 1. The rounding error of sinc itself would enter the product
     * `degree` times. */
    bool is_near = a * a < (REAL)0.25;
    REAL transform = is_near ? near : far, sinc = is_near ? near_sinc : far_sinc;
    DC_UNROLL
    for (int i = 0; i < degree; i++)
        transform += transform * sinc;
    return transform;
}

DC_INLINE REAL cubic_spline(REAL a) { return spline(3, a); }
DC_INLINE REAL quartic_spline(REAL a) { return spline(4, a); }
DC_INLINE REAL quintic_spline(REAL a) { return spline(5, a); }

/* The Wendland forms are in powers of q = 1 / (2 pi a), which cannot overflow. */

DC_INLINE REAL wendland_c2(REAL a)
{
    phasor p = half_turns(2 * a);
    REAL q = reciprocal(2 * PI * a), q3 = q * q * q, c = p.cosine, s = p.sine;
    REAL far = 5040 * q3 * q3 * (4 - c + q * (9 * s + q * 24 * (c - 1)));
    REAL near = 1 + series_tail(3, 4.5, 5, 2 * M_PI, IS_DOUBLE ? 13 : 8, a);
    return a * a < (REAL)0.63 ? near : far;
}

DC_INLINE REAL wendland_c4(REAL a)
{
    phasor p = half_turns(2 * a);
    REAL q = reciprocal(2 * PI * a), q4 = q * q * (q * q), c = p.cosine, s = p.sine;
    REAL far = 831600 * q4 * q4 * (8 + c - q * (18 * s + q * (192 + 123 * c - q * 315 * s)));
    REAL near = 1 + series_tail(4, 6, 6.5, 2 * M_PI, IS_DOUBLE ? 15 : 10, a);
    return a * a < (REAL)1.24 ? near : far;
}

DC_INLINE REAL wendland_c6(REAL a)
{
    phasor p = half_turns(2 * a);
    REAL q = reciprocal(2 * PI * a), q5 = q * q * (q * q) * q, c = p.cosine, s = p.sine;
    REAL higher = 375 * c - 960 - q * (2295 * s + q * 5760 * (c - 1));
    REAL far = (REAL)227026800.0 * q5 * q5 * (16 - c + q * (30 * s + q * higher));
    REAL near = 1 + series_tail(5, 7.5, 8, 2 * M_PI, IS_DOUBLE ? 17 : 11, a);
    return a * a < (REAL)1.82 ? near : far;
}

DC_INLINE REAL gaussian(REAL a) { return DC_OP(REAL, exp)(-(REAL)(M_PI * M_PI) * a * a); }

#endif
