/* Approximates K(r h), for one particle on one patch of frequencies, by a polynomial in r of low
 * degree.
 *
 * K is sampled at the Chebyshev-Lobatto nodes of the patch's range of r. The last two Chebyshev
 * coefficients then show whether the polynomial can be truncated, must be used in full, or is too
 * inaccurate to use. */
#ifndef FOURIER_FIT_H
#define FOURIER_FIT_H

#include "real.h"

enum {
    FULL_DEGREE = IS_DOUBLE ? 12 : 6,
    SHORT_DEGREE = FULL_DEGREE - 2,
    LEAST_DEGREE = FULL_DEGREE - 3,
    NODES = FULL_DEGREE + 1
};

/* This tolerance, plus rounding errors, keeps K within 1e-6 in float and 1e-12 in double. */
#define FIT_TOLERANCE ((REAL)(IS_DOUBLE ? 3e-13 : 4e-7))

/* A method of computing K is either one of the three degrees above, or BY_BASIS, which calls the
 * basis function itself. */
enum { BY_BASIS = FULL_DEGREE + 1 };

/* The frequencies middle + half_width t, for t from -1 to 1. */
typedef struct {
    REAL middle, half_width;
} band;

DC_INLINE REAL frequency_at(band range, REAL t) { return range.middle + range.half_width * t; }

/* cos(pi n / FULL_DEGREE), as a constant. */
DC_INLINE REAL node(int n)
{
    const double cosines[] = {
        1, 0.96592582628906829, 0.86602540378443865, 0.70710678118654752, 0.5, 0.25881904510252076,
        0};
    int twelfths = n * (12 / FULL_DEGREE) % 24;
    int folded = twelfths > 12 ? 24 - twelfths : twelfths;
    return (REAL)(folded > 6 ? -cosines[12 - folded] : cosines[folded]);
}

/* Computes the Chebyshev coefficients of the polynomial through the values at the nodes. The middle
 * value is subtracted first, so that only small numbers are rounded. */
DC_INLINE void to_chebyshev(const REAL *values, REAL *chebyshev)
{
    enum { MIDDLE = FULL_DEGREE / 2 };
    DC_UNROLL
    for (int k = 0; k < NODES; k++) {
        REAL sum = k == 0 ? values[MIDDLE] : 0;
        DC_UNROLL
        for (int n = 0; n < MIDDLE; n++) {
            REAL upper = values[n] - values[MIDDLE],
                 lower = values[FULL_DEGREE - n] - values[MIDDLE];
            REAL weight =
                node(n * k) * (REAL)(n ? 2 : 1) / (REAL)(FULL_DEGREE * (k % FULL_DEGREE ? 1 : 2));
            if (weight != 0)
                sum += weight * (k % 2 ? upper - lower : upper + lower);
        }
        chebyshev[k] = sum;
    }
}

/* Chooses the cheapest method that meets FIT_TOLERANCE. The parameter spread is the particle's
 * radius times the band's half width.
 *
 * If a smoothing kernel ends within 3 radii, the Chebyshev coefficients of its transform fall by a
 * factor of (3 pi spread)^2 / (k (k + 1)), or faster, every two terms. The error of the full fit is
 * twice the first coefficient that is left out. If spread is over 1/4, the nodes could miss an
 * oscillation, so a fit is accepted only if K is negligible. */
DC_INLINE int choose_method(const REAL *chebyshev, REAL spread)
{
    REAL tail =
        DC_OP(REAL, fabs)(chebyshev[FULL_DEGREE - 1]) + DC_OP(REAL, fabs)(chebyshev[FULL_DEGREE]);
    REAL fall = (REAL)(18 * M_PI * M_PI / (FULL_DEGREE * NODES)) * spread * spread;
    REAL size = tail;
    DC_UNROLL
    for (int k = 0; k <= SHORT_DEGREE; k++)
        size += DC_OP(REAL, fabs)(chebyshev[k]);

    bool is_resolved = spread * spread <= (REAL)0.0625;
    REAL short_error = is_resolved ? tail : 8 * size;
    REAL full_error = is_resolved ? tail * fall : 8 * size;
    REAL least_error = short_error + DC_OP(REAL, fabs)(chebyshev[SHORT_DEGREE]);
    int method = full_error <= FIT_TOLERANCE ? FULL_DEGREE : BY_BASIS;
    method = short_error <= FIT_TOLERANCE ? SHORT_DEGREE : method;
    return least_error <= FIT_TOLERANCE ? LEAST_DEGREE : method;
}

/* Converts the fit to the coefficients of 1, t, t^2 and so on, truncated to the degree method. */
DC_INLINE void to_powers(const REAL *chebyshev, int method, REAL *powers)
{
    DC_UNROLL
    for (int j = 0; j < NODES; j++) {
        /* The coefficient of t^j in T_k, starting from k = j. */
        int factor = j ? 1 << (j - 1) : 1;
        REAL sum = 0;
        DC_UNROLL
        for (int k = j; k < NODES; k += 2) {
            REAL kept = k > LEAST_DEGREE && k > method ? 0 : chebyshev[k];
            sum = k == j ? (REAL)factor * kept : sum + (REAL)factor * kept;
            factor = k ? -factor * (k + 2) * (k + j) / (k * (k - j + 2)) : -1;
        }
        powers[j] = sum;
    }
}

DC_INLINE REAL evaluate(const REAL *powers, int degree, REAL t)
{
    REAL sum = powers[degree];
    DC_UNROLL
    for (int j = degree - 1; j >= 0; j--)
        sum = sum * t + powers[j];
    return sum;
}

#endif
