/* Projects one particle into the view, for the GPU and the CPU. Specialized on REAL. */
#ifndef PROJECT_FOOTPRINT_H
#define PROJECT_FOOTPRINT_H

typedef struct {
    double centre[2], support, mass;
    float depth; /* as in splat_spot */
    int group;   /* -1 if the particle is not seen */
    bool is_widened, is_on_edge;
} footprint;

DC_INLINE double larger(double a, double b) { return a > b ? a : b; }

/* A period of 0 changes nothing. Most places need no remainder, which is slow. */
DC_INLINE double nearest_image(double place, double period)
{
    return period > 0 && fabs(place) > period / 2 ? remainder(place, period) : place;
}

DC_INLINE double place_along(const project_side *side, const double apart[3])
{
    const double half = side->width / 2, place = apart[0] * side->axis[0] +
                                                 apart[1] * side->axis[1] +
                                                 apart[2] * side->axis[2] + side->offset;
    return side->shift + (side->box > 0 ? nearest_image(place - half, side->box) + half : place);
}

/* Returns false if the particle misses the slab or the plane. */
DC_INLINE bool cut(footprint *own, const double apart[3], const project_view *view)
{
    const double z = place_along(&view->sides[2], apart), reach = own->support * view->reach;
    if (view->extent == PROJECT_SLAB)
        return 0 <= z && z < view->sides[2].width;
    own->depth = (float)(fabs(z) / reach);
    own->mass /= reach;
    return fabs(z) < reach;
}

DC_INLINE void find_group(footprint *own, const project_view *view)
{
    const double reach = own->support * view->reach;
    const double pixel = min(view->sides[0].canvas_pixel, view->sides[1].canvas_pixel);
    double overhang = 0;
    DC_UNROLL
    for (int a = 0; a < 2; a++) {
        const double beyond = larger(-own->centre[a], own->centre[a] - view->sides[a].width);
        if (reach == 0 || (!view->wraps && !(beyond < reach)))
            return;
        overhang = view->wraps ? 0 : larger(overhang, beyond + reach);
    }
    const int size = (reach >= SPLAT_NARROW_BELOW * pixel) + (reach >= SPLAT_WIDE_BELOW * pixel);
    const int spot_group = PROJECT_DOMAINS + (view->extent == PROJECT_SLICE ? SPLAT_LARGE : size);
    const int domain =
        overhang < view->padding ? overhang > 0 : 2 + ilogb(overhang / view->padding);
    own->is_on_edge = overhang > 0;

    /* A CPU would often mispredict a branch here. */
    own->group = domain + (own->support < view->spots_below) * (spot_group - domain);
}

/* The group is left at -1. A particle that misses the slab or the plane gets a support of 0. */
DC_INLINE footprint footprint_of(const double *position, double mass, double length,
                                 const project_view *view)
{
    const double support = length * view->support;
    double apart[3];
    DC_UNROLL
    for (int c = 0; c < 3; c++)
        apart[c] = nearest_image(position[c] - view->pivot[c], view->box[c]);
    footprint own = {{place_along(&view->sides[0], apart), place_along(&view->sides[1], apart)},
                     larger(support, larger(view->least_support, 1e-9 * view->sides[0].pixel)),
                     mass,
                     0,
                     -1,
                     support < view->least_support,
                     false};
    if (!(length > 0 && (view->extent == PROJECT_COLUMN || cut(&own, apart, view))))
        own.support = 0;

    /* A particle that is too large for the last domain is flat across the frame. Replace it with a
     * smaller particle that is also flat there, and has the same column density. */
    const double most = view->padding * 0x1p59;
    if (own.support > most && !view->wraps) {
        const double scale = most / own.support;
        own.centre[0] *= scale;
        own.centre[1] *= scale;
        own.mass *= scale * scale;
        own.support = most;
    }
    return own;
}

/* In the scope of the kernel's parameters. */
#define FOOTPRINT_AT(p)                                                                         \
    footprint_of(positions + 3 * (p), factors ? masses[p] * factors[p] : masses[p], lengths[p], \
                 &view)

/* These two functions work on the bits of a double, because on a CPU ilogb and ldexp would take a
 * third of the running time. */
DC_INLINE int exponent_of(double mass)
{
    uint64_t bits;
    memcpy(&bits, &mass, sizeof bits);
    return mass == 0 ? 0 : max((int)(bits >> 52 & 0x7ff), 1);
}

DC_INLINE double power_of_two(int exponent)
{
    const uint64_t bits = (uint64_t)(exponent + PROJECT_BIAS) << 52;
    double power;
    memcpy(&power, &bits, sizeof power);
    return power;
}

DC_INLINE splat_spot spot_of(footprint own, const project_view *view)
{
    const double across = 1 / view->sides[0].canvas_pixel, up = 1 / view->sides[1].canvas_pixel;
    const splat_spot spot = {own.centre[0] * across, own.centre[1] * up, own.mass * (across * up),
                             own.depth, (float)(own.support * view->reach * across)};
    return spot;
}

/* A domain's units keep any file's values within the range of float. The support is capped, because
 * only the mass matters for a particle that is many periods wide. */
DC_INLINE void store_term(footprint own, int domain, const project_view *view, int exponent,
                          REAL *position, REAL *mass, REAL *radius)
{
    const double width = view->periods[domain][0], height = view->periods[domain][1];
    const double x = own.centre[0] - view->sides[0].pixel / 2, per_width = 1 / width;
    const double y = own.centre[1] - view->sides[1].pixel / 2, most = 1e4 * larger(width, height);
    position[0] = (REAL)((y > height / 2 ? y - height : y) * per_width);
    position[1] = (REAL)((x > width / 2 ? x - width : x) * per_width);
    position[2] = 0;
    *mass = (REAL)(own.mass * power_of_two(exponent ? PROJECT_BIAS - exponent : 0));
    *radius = (REAL)((own.support < most ? own.support : most) * view->radius * per_width);
}

#endif
