/* The types of the fourier family's arguments, and the sizes that its manifest works out. */
#ifndef FOURIER_TYPES_H
#define FOURIER_TYPES_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    double x, y, z;
} fourier_axis;

/* The spacing of the frequencies, in cycles per unit length. */
typedef struct {
    double x, y;
} fourier_step;

typedef struct {
    int x, y;
} fourier_size;

/* The length of a spectrum, counted in reals: two for each complex entry. */
static inline int64_t fourier_spectrum_length(fourier_size samples)
{
    return 2 * (int64_t)samples.x * (samples.y / 2 + 1);
}

/* The rest of this file is for the manifest and the kernel. */

static inline bool fourier_is_finite(fourier_axis axis, double step)
{
    return isfinite((axis.x + axis.y + axis.z) * step);
}

/* A block sums one slice of the particles on a square tile of frequencies. */
enum { FOURIER_THREADS = 128, FOURIER_TILE = 32 };

static inline int64_t fourier_tiles(int64_t cutoff)
{
    return (cutoff + FOURIER_TILE - 1) / FOURIER_TILE;
}

/* How many slices to divide the particles into. Each slice adds its sums to the spectrum, which is
 * not worth the cost for fewer than fewest_particles. */
static inline int64_t fourier_slices(int64_t particles, int most)
{
    const int64_t fewest_particles = 128;
    const int64_t slices = (particles + fewest_particles - 1) / fewest_particles;
    return slices < most ? slices : most;
}

/* A term is one particle at one frequency. */
static inline double fourier_terms(int64_t particles, fourier_size cutoff)
{
    return cutoff.x > 0 ? (double)particles * (2.0 * cutoff.x - 1) * cutoff.y : 0;
}

#endif
