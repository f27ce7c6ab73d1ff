/* The types of the project family's arguments.
 *
 * A sum of Fourier modes is periodic, so its period must exceed the frame by enough that no
 * periodic copy of a particle reaches into the frame. One large particle would make that period
 * huge for all particles. So there are several domains, each with its own period. Domain 0 is the
 * frame itself, and takes the particles that lie wholly within the frame. Each later domain takes
 * the particles that overhang the frame by up to that domain's padding.
 *
 * Particles that are splatted become spots instead. They are sorted by footprint. A group is a
 * domain or a footprint, and the footprints come last. */
#ifndef PROJECT_TYPES_H
#define PROJECT_TYPES_H

#include "splat_types.h"

enum { PROJECT_DOMAINS = 64, PROJECT_GROUPS = PROJECT_DOMAINS + SPLAT_FOOTPRINTS };
enum { PROJECT_THREADS = 256, PROJECT_BIAS = 1023 };

/* One direction of the view. A particle lies at (position - pivot) . axis + offset from the view's
 * low edge. If box is not 0, the particle is then moved by a multiple of box to be nearest the
 * middle of the view. Last, it is moved by shift. pixel and canvas_pixel are the sizes of a pixel
 * in the picture and on the spots' canvas. */
typedef struct {
    double axis[3], offset, width, pixel, box, shift, canvas_pixel;
} project_side;

/* What a view shows along z: everything, the particles whose centres lie within the side's width,
 * or the plane at the side's low edge. */
enum { PROJECT_COLUMN, PROJECT_SLAB, PROJECT_SLICE };

typedef struct {
    project_side sides[3]; /* x, y and z */
    double pivot[3];
    double box[3];        /* if not 0, a particle is first moved to its image nearest the pivot */
    int extent;           /* PROJECT_COLUMN, PROJECT_SLAB or PROJECT_SLICE */
    bool wraps;           /* the frame is the box, so domain 0 takes every particle */
    double support;       /* a particle's support divided by its h */
    double least_support; /* smaller particles are widened to this */
    double spots_below;   /* particles of a smaller support become spots */
    double reach, radius; /* in supports: a kernel's effective extent, and the basis's radius */
    double padding;       /* of domain 1; each later one has twice as much */
    double periods[PROJECT_DOMAINS][2];
} project_view;

typedef struct {
    int counts[PROJECT_GROUPS];
    int exponents[PROJECT_GROUPS]; /* the unit of mass is 2^(this - PROJECT_BIAS); 0 for no mass */
    int widened, on_edge;
} project_tally;

/* For the manifest's cases. */
static inline project_view project_example(bool wraps, int extent, double spots_below)
{
    project_view view = {{{{0.6, 0, 0.8}, 0.7, 1.2, 0.01, wraps ? 1.2 : 0, 0, 0.01},
                          {{0, 1, 0}, 0.4, 1, 0.02, wraps ? 1.0 : 0, 0, 0.009},
                          {{-0.8, 0, 0.6}, 0.2, extent == PROJECT_SLAB ? 0.9 : 0, 0, 0, 0, 0}},
                         {0.1, 0, -0.2},
                         {0, 0, 0},
                         extent,
                         wraps,
                         2,
                         0.04,
                         spots_below,
                         1.25,
                         0.5,
                         0.125,
                         {{0}}};
    for (int c = 0; c < 3 && extent == PROJECT_SLAB; c++)
        view.box[c] = 1.5 + 0.1 * c;
    for (int d = 0; d < PROJECT_DOMAINS; d++)
        for (int a = 0; a < 2; a++)
            view.periods[d][a] = view.sides[a].width + (d ? ldexp(view.padding, d - 1) : 0);
    return view;
}

#endif
