/* The mass of a spot that lies in a quadrant, for the GPU and the CPU. Specialized on ORDER.
 *
 * A pixel's share is a sum of differences of this mass at the pixel's corners, so the shares add up
 * to 1. The quadrants point away from the centre, so a faint share is no difference of large
 * numbers. Distances are from the centre, in reaches, and are never negative. */
#ifndef SPLAT_QUADRANT_H
#define SPLAT_QUADRANT_H

/* What all corners on one grid line have in common. */
typedef struct {
    float distance, scale, stretch;
    float fraction; /* of the way from the profile's line `index` to the next */
    int index;
} grid_line;

DC_INLINE grid_line line_at(float distance)
{
    const float within = distance < 1 ? distance : 1, room = (1 - within) * (1 + within);
    const int index = min((int)(within * SPLAT_LINES), SPLAT_LINES - 1);
    const grid_line line = {within, raised(room, ORDER + 2), 1 / sqrtf(room + 1e-30F),
                            within * SPLAT_LINES - (float)index, index};
    return line;
}

DC_INLINE float term_of(const splat_profile *profile, int index, float fraction, int term)
{
    const float low = profile->lines[index][term];
    return low + fraction * (profile->lines[index + 1][term] - low);
}

DC_INLINE float square_root(float x)
{
#ifdef __CUDACC__
    return x * rsqrtf(x + 1e-30F); /* sqrtf would branch */
#else
    return sqrtf(x);
#endif
}

/* The mass beyond a corner, over its line's scale. t is the distance along the line, stretched. */
DC_INLINE float tail_at(const float *terms, float line_distance, float t)
{
    const float within = t < 1 ? t : 1, v = square_root(1 - within);
    float fit = terms[SPLAT_LINE_TERMS - 1];
    DC_UNROLL
    for (int term = SPLAT_LINE_TERMS - 2; term >= 0; term--)
        fit = fit * (1 - v) + terms[term];
    return raised((1 - within) * (1 + within), ORDER + 2) * bend(line_distance, v, ORDER) *
           raised(fit, 8);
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
