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

DC_INLINE double place_along(project_side side, const double apart[3])
{
    const double place =
        apart[0] * side.axis[0] + apart[1] * side.axis[1] + apart[2] * side.axis[2] + side.offset;
    return side.box > 0
               ? nearest_image(place - side.width / 2, side.box) + side.width / 2 + side.shift
               : place;
}

/* Returns false if the particle misses the slab or the plane. */
DC_INLINE bool cut(footprint *own, const double apart[3], const project_view *view)
{
    const double z = place_along(view->sides[2], apart), reach = own->support * view->reach;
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
        if (!view->wraps && !(beyond < reach))
            return;
        overhang = view->wraps ? 0 : larger(overhang, beyond + reach);
    }
    const int spot_group = PROJECT_DOMAINS + (reach >= SPLAT_NARROW_BELOW * pixel) +
                           (reach >= SPLAT_WIDE_BELOW * pixel);
    const int domain = overhang < view->padding ? overhang > 0 : 2 + ilogb(overhang / view->padding);
    own->is_on_edge = overhang > 0;
    own->group = view->extent == PROJECT_SLICE      ? PROJECT_DOMAINS + SPLAT_LARGE
                 : own->support < view->spots_below ? spot_group
                                                    : domain;
}

DC_INLINE footprint footprint_of(int64_t p, DC_PARAMETERS)
{
    const double support = lengths[p] * view.support;
    double apart[3];
    DC_UNROLL
    for (int c = 0; c < 3; c++)
        apart[c] = nearest_image(positions[3 * p + c] - view.pivot[c], view.box[c]);
    footprint own = {{place_along(view.sides[0], apart), place_along(view.sides[1], apart)},
                     larger(support, larger(view.least_support, 1e-9 * view.sides[0].pixel)),
                     factors ? masses[p] * factors[p] : masses[p],
                     0,
                     -1,
                     support < view.least_support,
                     false};
    const bool is_seen = view.extent == PROJECT_COLUMN || cut(&own, apart, &view);

    /* A particle that is too large for the last domain is flat across the frame. Replace it with a
     * smaller particle that is also flat there, and has the same column density. */
    const double most = view.padding * 0x1p59;
    if (!view.wraps && own.support > most) {
        const double scale = most / own.support;
        own.centre[0] *= scale;
        own.centre[1] *= scale;
        own.mass *= scale * scale;
        own.support = most;
    }
    if (is_seen && lengths[p] > 0)
        find_group(&own, &view);
    return own;
}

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
                             (float)(own.support * view->reach * across), own.depth};
    return spot;
}

/* Stores particle p at this index of its group's arrays. A domain's units keep any file's values
 * within the range of float. The support is capped, because only the mass matters for a particle
 * that is many periods wide. */
DC_INLINE void store(int64_t p, int group, int64_t to, DC_PARAMETERS)
{
    const footprint own = footprint_of(p, DC_PARAMETER_NAMES);
    if (group >= PROJECT_DOMAINS) {
        spots[to] = spot_of(own, &view);
        return;
    }
    const double width = view.periods[group][0], height = view.periods[group][1];
    const double x = own.centre[0] - view.sides[0].pixel / 2, per_width = 1 / width;
    const double y = own.centre[1] - view.sides[1].pixel / 2, most = 1e4 * larger(width, height);
    const int exponent = tally->exponents[group];
    sorted_positions[3 * to] = (REAL)((y > height / 2 ? y - height : y) * per_width);
    sorted_positions[3 * to + 1] = (REAL)((x > width / 2 ? x - width : x) * per_width);
    sorted_positions[3 * to + 2] = 0;
    sorted_masses[to] = (REAL)(own.mass * power_of_two(exponent ? PROJECT_BIAS - exponent : 0));
    sorted_radii[to] = (REAL)((own.support < most ? own.support : most) * view.radius * per_width);
}

#endif
