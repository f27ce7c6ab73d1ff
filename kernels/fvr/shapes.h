/* The smoothing kernels in real space, unnormalised. Each is a function of d = 1 - r / reach, from
 * 0 to 1, so that it keeps its relative precision at the rim. It falls to 0 there as d to the power
 * of its order.
 *
 * To add a basis, write its shape and order here, and name it in splat.m4 and splat_large.m4. */
#ifndef SPLAT_SHAPES_H
#define SPLAT_SHAPES_H

#include "splat_types.h"

enum {
    sph_order = 3,
    quartic_order = 4,
    quintic_order = 5,
    wendland_order = 4,
    wendland_c4_order = 6,
    wendland_c6_order = 8,
    gaussian_order = 0
};

/* For an exponent from 0 to 15 that is known at compile time. */
DC_EVERYWHERE float raised(float x, int exponent)
{
    const float x2 = x * x, x4 = x2 * x2;
    return (exponent & 1 ? x : 1) * (exponent & 2 ? x2 : 1) *
           ((exponent & 4 ? x4 : 1) * (exponent & 8 ? x4 * x4 : 1));
}

/* The exponents m and k of splat_profile's lines, chosen for the best fit. A shape of order 0 spans
 * more decades than a polynomial can. */
DC_EVERYWHERE int line_power(int order) { return order > 0 ? 1 : 8; }
DC_EVERYWHERE int chord_power(int order) { return order < 2 ? 0 : order < 5 ? order - 2 : 3; }

DC_EVERYWHERE float positive(float x) { return fmaxf(x, 0); }

DC_EVERYWHERE float sph_shape(float d) { return raised(d, 3) - 4 * raised(positive(d - 0.5F), 3); }

DC_EVERYWHERE float quartic_shape(float d)
{
    return raised(d, 4) - 5 * raised(positive(d - 0.4F), 4) + 10 * raised(positive(d - 0.8F), 4);
}

DC_EVERYWHERE float quintic_shape(float d)
{
    return raised(d, 5) - 6 * raised(positive(d - 1.0F / 3), 5) +
           15 * raised(positive(d - 2.0F / 3), 5);
}

DC_EVERYWHERE float wendland_shape(float d) { return raised(d, 4) * (5 - 4 * d); }

DC_EVERYWHERE float wendland_c4_shape(float d)
{
    return raised(d, 6) * (1 + (1 - d) * (6 + (1 - d) * (35.0F / 3)));
}

DC_EVERYWHERE float wendland_c6_shape(float d)
{
    return raised(d, 8) * (1 + (1 - d) * (8 + (1 - d) * (25 + (1 - d) * 32)));
}

/* Its reach is 4 radii. */
DC_EVERYWHERE float gaussian_shape(float d) { return expf(-16 * (1 - d) * (1 - d)); }

#endif
