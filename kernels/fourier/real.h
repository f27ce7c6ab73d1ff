/* Mathematics in the precision of REAL. */
#ifndef FOURIER_REAL_H
#define FOURIER_REAL_H

enum { IS_DOUBLE = sizeof(REAL) == sizeof(double) };

#define PI ((REAL)M_PI)

DC_INLINE REAL real_abs(REAL x) { return IS_DOUBLE ? (REAL)fabs((double)x) : (REAL)fabsf((float)x); }
DC_INLINE REAL real_exp(REAL x) { return IS_DOUBLE ? (REAL)exp((double)x) : (REAL)expf((float)x); }

/* A point on a circle about zero. */
typedef struct {
    REAL cosine, sine;
} phasor;

/* The point at the angle pi x on the unit circle. */
DC_INLINE phasor half_turns(REAL x)
{
    double wide_sine, wide_cosine;
    float sine, cosine;
    phasor point;
    if (IS_DOUBLE) {
        sincospi((double)x, &wide_sine, &wide_cosine);
        point.cosine = (REAL)wide_cosine;
        point.sine = (REAL)wide_sine;
    } else {
        sincospif((float)x, &sine, &cosine);
        point.cosine = (REAL)cosine;
        point.sine = (REAL)sine;
    }
    return point;
}

/* The same for whole turns. These are removed in double precision, which keeps the phase of a
 * distant particle at a high frequency. */
DC_INLINE phasor turns(double x) { return half_turns(2 * (REAL)(x - rint(x))); }

#endif
