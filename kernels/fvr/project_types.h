/* The types of the project family's arguments.
 *
 * A sum of Fourier modes is periodic, so its period must exceed the frame by enough that no
 * periodic copy of a particle reaches into the frame. One large particle would make that period
 * huge for all particles. So there are several domains, each with its own period. Domain 0 is the
 * frame itself, and takes the particles that lie wholly within the frame. Each later domain takes
 * the particles that overhang the frame by up to that domain's padding. */
#ifndef PROJECT_TYPES_H
#define PROJECT_TYPES_H

#include <math.h>
#include <stdbool.h>

#include "diecast/numbers.h"

enum { PROJECT_DOMAINS = 64, PROJECT_THREADS = 256, PROJECT_BIAS = 1023 };

/* One direction of the picture. A particle lies at (position - pivot) . axis + offset from the
 * picture's low edge. If box is not 0, the particle is then moved by a multiple of box to be
 * nearest the middle of the picture, and then moved by shift. */
typedef struct {
    double axis[3], offset, width, pixel, box, shift;
} project_side;

typedef struct {
    project_side sides[2]; /* x, then y */
    double pivot[3];
    bool wraps;           /* the frame is the box, so domain 0 takes every particle */
    double support;       /* a particle's support divided by its h */
    double least_support; /* smaller particles are widened to this */
    double reach, radius; /* in supports: a kernel's effective extent, and the basis's radius */
    double padding;       /* of domain 1; each later one has twice as much */
    double periods[PROJECT_DOMAINS][2];
} project_view;

typedef struct {
    int counts[PROJECT_DOMAINS];
    int exponents[PROJECT_DOMAINS]; /* the unit of mass is 2^(this - PROJECT_BIAS); 0 for no mass */
    int widened;
} project_tally;

/* For the manifest's cases. */
static inline project_view project_example(bool wraps)
{
    project_view view = {{{{0.6, 0, 0.8}, 0.7, 1.2, 0.01, wraps ? 1.2 : 0, 0},
                          {{0, 1, 0}, 0.4, 1, 0.02, wraps ? 1.0 : 0, 0}},
                         {0.1, 0, -0.2},
                         wraps,
                         2,
                         0.1,
                         1.25,
                         0.5,
                         0.125,
                         {{0}}};
    for (int d = 0; d < PROJECT_DOMAINS; d++)
        for (int a = 0; a < 2; a++)
            view.periods[d][a] = view.sides[a].width + (d ? ldexp(view.padding, d - 1) : 0);
    return view;
}

#endif
