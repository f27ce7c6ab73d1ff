/* Mathematics in the precision of REAL. */
#ifndef FOURIER_REAL_H
#define FOURIER_REAL_H

enum { IS_DOUBLE = sizeof(REAL) == sizeof(double) };

#define PI ((REAL)M_PI)

/* A point on a circle centred on the origin. */
typedef struct {
    REAL cosine, sine;
} phasor;

/* 1 / x, accurate to 2 ulp. */
DC_INLINE REAL reciprocal(REAL x) { return IS_DOUBLE ? 1 / x : (REAL)__fdividef(1, (float)x); }

enum { MOST_TERMS = 20 };

/* The hypergeometric series 1F2(a; b, c; -(scale x)^2 / 4) without its leading 1, summed over the
 * next `terms` terms. If the parameters are constants, the compiler computes the coefficients. */
DC_INLINE REAL series_tail(double a, double b, double c, double scale, int terms, REAL x)
{
    double coefficients[MOST_TERMS], coefficient = 1;
    DC_UNROLL
    for (int k = 0; k < MOST_TERMS; k++) {
        coefficient *= -scale * scale * (a + k) / (4 * (b + k) * (c + k) * (k + 1));
        coefficients[k] = coefficient;
    }
    REAL square = x * x, sum = (REAL)coefficients[terms - 1];
    DC_UNROLL
    for (int k = MOST_TERMS - 2; k >= 0; k--)
        if (k < terms - 1)
            sum = sum * square + (REAL)coefficients[k];
    return sum * square;
}

/* The point at the angle pi x on the unit circle. sincospi would be slower: it reduces the angle to
 * half this range, which saves two terms but costs more than that in select instructions. */
DC_INLINE phasor half_turns(REAL x)
{
    REAL whole = DC_OP(REAL, rint)(x), rest = x - whole;
    REAL sign = DC_OP(REAL, rint)(whole / 2) == whole / 2 ? 1 : -1, angle = sign * PI * rest;
    phasor point = {sign + sign * series_tail(1, 1, 0.5, M_PI, IS_DOUBLE ? 10 : 6, rest),
                    angle + angle * series_tail(1, 1, 1.5, M_PI, IS_DOUBLE ? 10 : 5, rest)};
    return point;
}

/* The point at the angle 2 pi x. Whole turns are removed in double precision, which preserves the
 * phase of a distant particle at a high frequency. */
DC_INLINE phasor turns(double x) { return half_turns(2 * (REAL)(x - rint(x))); }

#endif
