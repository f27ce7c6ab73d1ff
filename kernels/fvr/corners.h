/* The mass beyond each corner of a spot's pixels, on a CPU. Specialized on ORDER and FOOTPRINT. */
#ifndef SPLAT_CORNERS_H
#define SPLAT_CORNERS_H

#include "quadrant.h"

enum { LANES = 8, SPAN = 2 * FOOTPRINT + LANES };

typedef float vector __attribute__((vector_size(LANES * sizeof(float)), aligned(4), may_alias));
typedef int flags __attribute__((vector_size(sizeof(vector))));

/* A spot's horizontal grid lines go upward, and one of them passes through its centre. Initialize
 * this to {0}. */
typedef struct {
    __align__(64) float terms[SPAN][SPLAT_LINE_TERMS];
    float rooms[SPAN], stretches[SPAN];

    /* The results. masses has the right edge of each column but the last, after a 0 for the left
     * edge of the first. on_axis is for the point above or below the centre. */
    float masses[SPAN][SPAN + LANES], on_axis[SPAN];
    extent x, y;
} corners;

DC_INLINE void find_lines(corners *all, const splat_profile *profile, splat_spot spot, float aspect)
{
    const extent y = all->y = extent_of(spot.y, spot.radius * aspect);
    all->x = extent_of(spot.x, spot.radius);
    for (int first = 0; first <= y.before + y.after; first += LANES) {
        float fractions[LANES], constants[LANES];
        int indices[LANES];
#pragma omp simd
        for (int lane = 0; lane < LANES; lane++) {
            const int k = first + lane - y.before;
            const grid_line line =
                line_at(fabsf((float)(k + (k < 0)) - y.offset) * y.pixel * (float)(k != 0));
            all->rooms[first + lane] = line.room;
            all->stretches[first + lane] = line.stretch;
            fractions[lane] = line.fraction;
            indices[lane] = line.index;
        }
        for (int lane = 0; lane < LANES; lane++) {
            const vector *lines = (const vector *)profile->lines[indices[lane]];
            const vector terms = lines[0] + fractions[lane] * (lines[1] - lines[0]);
            *(vector *)all->terms[first + lane] = terms;
            constants[lane] = terms[0];
        }
#pragma omp simd
        for (int lane = 0; lane < LANES; lane++)
            all->on_axis[first + lane] = raised(all->rooms[first + lane], ORDER + 2) /
                                         raised(constants[lane], line_power(ORDER));
    }
}

DC_INLINE void find_roots(float *roots, const float *along, float stretch)
{
#pragma omp simd
    for (int lane = 0; lane < LANES; lane++)
        roots[lane] = sqrtf(positive(1 - along[lane] * stretch));
}

/* The roots are found some lines ahead, so that the multipliers need not wait for them. */
DC_INLINE void find_masses(corners *all)
{
    enum { AHEAD = 2 };
    const extent x = all->x;
    const int count = all->y.before + all->y.after + 1;
    for (int first = 1; first <= x.before + x.after; first += LANES) {
        float along[LANES], roots[SPAN][LANES];
#pragma omp simd
        for (int lane = 0; lane < LANES; lane++)
            along[lane] = fabsf((float)(first + lane - x.before) - x.offset) * x.pixel;
        for (int line = 0; line < AHEAD; line++)
            find_roots(roots[line], along, all->stretches[line]);
        for (int line = 0; line < count; line++) {
            find_roots(roots[line + AHEAD], along, all->stretches[line + AHEAD]);
#pragma omp simd
            for (int lane = 0; lane < LANES; lane++)
                all->masses[line][first + lane] =
                    mass_beyond(all->terms[line], all->rooms[line], along[lane], roots[line][lane]);
        }
    }
}

#endif
