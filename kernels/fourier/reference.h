/* The right answers, for tests and benchmarks. They come from quadrature of the real-space kernels
 * and a plain sum in double precision, and share no code with the family. */
#ifndef FOURIER_REFERENCE_H
#define FOURIER_REFERENCE_H

#include <stddef.h>

#include "fourier_types.h"

/* A radial kernel, unnormalised, as a function of the distance in radii. */
typedef struct {
    const char *name, *function; /* of its value in the manifest, and in bases.h */
    double (*shape)(double distance);
    double support;
} reference_kernel;

/* The kernel of the basis that a variant's name starts with, or of a function's name; or NULL. */
const reference_kernel *reference_kernel_of(const char *variant);

/* The integral of the shape over all space. */
double reference_volume(const reference_kernel *kernel);

/* K(a), with K(0) = 1. The time grows with a. */
double reference_transform(const reference_kernel *kernel, double a);

/* The column density of a unit mass with unit radius, at this distance from its centre. */
double reference_column(const reference_kernel *kernel, double distance);

typedef struct {
    const reference_kernel *kernel;
    size_t count;
    const double *positions, *masses, *radii;
    fourier_axis u_axis, v_axis;
    fourier_step step;
} reference_problem;

typedef struct {
    int i, j;
    double real, imaginary;
} reference_point;

/* Sets the value of each point from its indices. False if memory runs out. */
bool reference_spectrum(const reference_problem *problem, reference_point *points, size_t count);

#endif
