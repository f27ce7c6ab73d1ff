/* Projects one particle into the view, for the GPU and the CPU. Specialized on REAL. */
#ifndef PROJECT_FOOTPRINT_H
#define PROJECT_FOOTPRINT_H

typedef struct {
    double centre[2], support, mass;
} footprint;

DC_INLINE double larger(double a, double b) { return a > b ? a : b; }

DC_INLINE footprint footprint_of(const double *position, double mass, double length,
                                 const project_view *view)
{
    footprint own = {{0, 0}, larger(length * view->support, view->least_support), mass};
    DC_UNROLL
    for (int a = 0; a < 2; a++) {
        const project_side side = view->sides[a];
        double place = 0;
        DC_UNROLL
        for (int c = 0; c < 3; c++)
            place += (position[c] - view->pivot[c]) * side.axis[c];
        place += side.offset;
        if (side.box > 0)
            place = remainder(place - side.width / 2, side.box) + side.width / 2 + side.shift;
        own.centre[a] = place;
    }

    /* A particle that is too large for the last domain is flat across the frame. Replace it with a
     * smaller particle that is also flat there, and has the same column density. */
    const double most = view->padding * 0x1p59;
    if (!view->wraps && own.support > most) {
        const double scale = most / own.support;
        const footprint shrunk = {
            {own.centre[0] * scale, own.centre[1] * scale}, most, own.mass * scale * scale};
        return shrunk;
    }
    return own;
}

/* Returns the particle's domain, or -1 if the particle does not reach the frame. */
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

/* Stores the particle in units that keep any file's values within the range of float. The support
 * is capped, because only the mass matters for a particle that is many periods wide. */
DC_INLINE void store(footprint own, int domain, const project_view *view, int exponent,
                     REAL *position, REAL *mass, REAL *radius)
{
    const double width = view->periods[domain][0], height = view->periods[domain][1];
    const double x = own.centre[0] - view->sides[0].pixel / 2;
    const double y = own.centre[1] - view->sides[1].pixel / 2, most = 1e4 * larger(width, height);
    position[0] = (REAL)((y > height / 2 ? y - height : y) / width);
    position[1] = (REAL)((x > width / 2 ? x - width : x) / width);
    position[2] = 0;
    *mass = (REAL)(own.mass * power_of_two(exponent ? PROJECT_BIAS - exponent : 0));
    *radius = (REAL)((own.support < most ? own.support : most) * view->radius / width);
}

#endif
