/* Random particles for the tests of the library. */
#ifndef TESTS_SCATTER_H
#define TESTS_SCATTER_H

#include <math.h>
#include <stdlib.h>

#include "fvr.h"

enum { MOST = 20000 };

static unsigned short seed[3]; /* the suite defines it */
static double positions[MOST][3], masses[MOST], lengths[MOST];

static int pixel_count(const fvr_settings *settings)
{
    return settings->size[0] * settings->size[1];
}

/* In a cube from low to high, with lengths even in their logarithm. */
static void scatter(int count, double low, double high, double least, double most)
{
    for (int p = 0; p < count; p++) {
        for (int c = 0; c < 3; c++)
            positions[p][c] = low + (high - low) * erand48(seed);
        masses[p] = 0.5 + erand48(seed);
        lengths[p] = least * pow(most / least, erand48(seed));
    }
}

#endif
