/* What the GPU and the CPU share of the family splat. Specialized on ORDER and FOOTPRINT.
 *
 * A pixel's share is a sum of differences of the mass in the quadrants beyond its corners, so the
 * shares add up to 1. The quadrants point away from the centre, so a faint share is no difference
 * of large numbers. Distances are from the centre, in reaches, and are never negative. */
#ifndef SPLAT_QUADRANT_H
#define SPLAT_QUADRANT_H

/* What all corners on one grid line have in common. */
typedef struct {
    float room, stretch; /* 1 - distance^2, and its inverse root */
    float fraction;      /* of the way from the profile's line `index` to the next */
    int index;
} grid_line;

DC_INLINE grid_line line_at(float distance)
{
    const float within = fminf(distance, 1), room = (1 - within) * (1 + within);
    const int index = min((int)(within * SPLAT_LINES), SPLAT_LINES - 1);
    const grid_line line = {room, 1 / sqrtf(room + 1e-30F), within * SPLAT_LINES - (float)index,
                            index};
    return line;
}

/* The mass beyond the corner that lies this far along a line, from the line's terms and room, and
 * v of splat_profile. */
DC_INLINE float mass_beyond(const float *terms, float room, float along, float v)
{
    float fit = terms[SPLAT_LINE_TERMS - 1];
    DC_UNROLL
    for (int term = SPLAT_LINE_TERMS - 2; term >= 0; term--)
        fit = fit * (1 - v) + terms[term];
    return raised(positive(room - along * along), ORDER + 2 - chord_power(ORDER)) *
           raised(room * v * v, chord_power(ORDER)) * v / raised(fit, line_power(ORDER));
}

/* A spot along one axis. It covers the pixels from centre - before to centre + after. */
typedef struct {
    int centre, before, after;
    float offset; /* of the spot's centre, within its pixel */
    float pixel;  /* in reaches */
} extent;

enum { MOST_RADIUS = FOOTPRINT + 1 };

DC_INLINE extent extent_of(double place, float radius)
{
    const double centre = floor(place);
    const float offset = (float)(place - centre);
    const float reach = radius < MOST_RADIUS - 1 ? radius : MOST_RADIUS - 1;
    const extent own = {(int)centre, (int)(reach - offset + 1), (int)(reach + offset), offset,
                        1 / reach};
    return own;
}

DC_INLINE int wrapped(int index, int period) { return (index % period + period) % period; }

#endif
