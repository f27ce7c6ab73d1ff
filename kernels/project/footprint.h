/* One particle in the view, for the GPU and the CPU. Specialized on REAL. */
#ifndef PROJECT_FOOTPRINT_H
#define PROJECT_FOOTPRINT_H

typedef struct {
    double centre[2], support, mass;
} footprint;

DC_INLINE double larger(double a, double b) { return a > b ? a : b; }

DC_INLINE footprint footprint_of(int64_t p, DC_PARAMETERS)
{
    footprint own = {{0, 0}, larger(lengths[p] * view.support, view.least_support), masses[p]};
    DC_UNROLL
    for (int a = 0; a < 2; a++) {
        const project_side side = view.sides[a];
        double place = 0;
        DC_UNROLL
        for (int c = 0; c < 3; c++)
            place += (positions[3 * p + c] - view.pivot[c]) * side.axis[c];
        place += side.offset;
        if (side.box > 0)
            place = remainder(place - side.width / 2, side.box) + side.width / 2 + side.shift;
        own.centre[a] = place;
    }

    /* A kernel too large for the last domain is flat across the frame. So is a smaller one that
     * has the same column density there. */
    const double most = view.padding * 0x1p59;
    if (!view.wraps && own.support > most) {
        const double scale = most / own.support;
        const footprint shrunk = {
            {own.centre[0] * scale, own.centre[1] * scale}, most, own.mass * scale * scale};
        return shrunk;
    }
    return own;
}

/* -1 if it misses the frame. */
DC_INLINE int domain_of(footprint own, const project_view *view)
{
    const double reach = own.support * view->reach;
    double overhang = 0;
    if (view->wraps)
        return 0;
    DC_UNROLL
    for (int a = 0; a < 2; a++) {
        const double beyond = larger(-own.centre[a], own.centre[a] - view->sides[a].width);
        if (!(beyond < reach))
            return -1;
        overhang = larger(overhang, beyond + reach);
    }
    return overhang == 0 ? 0 : overhang < view->padding ? 1 : 2 + ilogb(overhang / view->padding);
}

DC_INLINE int exponent_of(double mass)
{
    return mass == 0 ? 0 : PROJECT_BIAS + max(ilogb(mass), DBL_MIN_EXP);
}

/* In units that let a float serve any file's. Of a kernel many periods wide, only the mass counts. */
DC_INLINE void store(int64_t to, int domain, footprint own, DC_PARAMETERS)
{
    const double width = view.periods[domain][0], height = view.periods[domain][1];
    const double x = own.centre[0] - view.sides[0].pixel / 2;
    const double y = own.centre[1] - view.sides[1].pixel / 2, most = 1e4 * larger(width, height);
    const int exponent = tally->exponents[domain];
    sorted_positions[3 * to] = (REAL)((y > height / 2 ? y - height : y) / width);
    sorted_positions[3 * to + 1] = (REAL)((x > width / 2 ? x - width : x) / width);
    sorted_positions[3 * to + 2] = 0;
    sorted_masses[to] = (REAL)ldexp(own.mass, exponent ? PROJECT_BIAS - exponent : 0);
    sorted_radii[to] = (REAL)((own.support < most ? own.support : most) * view.radius / width);
}

#endif
