/* How the gridded method groups particles by radius. docs/fvr-methods.md explains the method.
 *
 * Each radius maps to a band coordinate, which gridded_place computes. The coordinate is
 * logarithmic in large radii and quadratic in small ones, as K is. Its integer part is the
 * particle's band. */
#ifndef GRIDDED_BANDS_H
#define GRIDDED_BANDS_H

#include "../fourier/fourier_types.h"
#include "diecast/numbers.h"

enum { GRIDDED_BANDS = 64 };

typedef struct {
    double unit;   /* the radius at which the scale turns from quadratic to logarithmic */
    float per_log; /* bands for each unit of log(1 + (radius / unit)^2) */
    int last;      /* this band takes all larger radii too */
} gridded_scale;

/* The band coordinate of a radius. A radius of NaN goes to the last band. */
DC_EVERYWHERE float gridded_place(gridded_scale scale, double radius)
{
    const float ratio = (float)(radius * (1 / scale.unit));
    const float place = scale.per_log * logf(1 + ratio * ratio), top = (float)scale.last + 0.99F;
    return place < top ? place : top;
}

static inline double gridded_radius_at(gridded_scale scale, double place)
{
    return scale.unit * sqrt(expm1(place / (double)scale.per_log));
}

#endif
