/* Reference results, for tests and benchmarks. They come from quadrature of the real-space
 * smoothing kernels and a plain sum in double precision, and share no code with the family. */
#ifndef FOURIER_REFERENCE_H
#define FOURIER_REFERENCE_H

#include <stddef.h>

#include "fourier_types.h"

/* A radial kernel, unnormalised, as a function of the distance in radii. */
typedef struct {
    const char *name, *function; /* its names in the manifest and in bases.h */
    double (*shape)(double distance);
    double support;
} reference_kernel;

/* Finds a smoothing kernel, given either a variant's name, which starts with its basis, or the name
 * of a function in bases.h. Returns NULL if there is none. */
const reference_kernel *reference_kernel_of(const char *variant);

/* The integral of the shape over all space. */
double reference_volume(const reference_kernel *kernel);

/* K(a), with K(0) = 1. The running time grows with a. */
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

/* Computes the spectrum at the indices i and j of each point. Returns false if memory runs out. */
bool reference_spectrum(const reference_problem *problem, reference_point *points, size_t count);

/* Tabulated values of one kernel's transform. Initialize it with {0}, and free its entries. */
typedef struct {
    double *entries;
    size_t count;
} reference_table;

/* Like reference_spectrum, but keeps the table for later problems that have the same kernel. With
 * few particles, filling the table is most of the work. */
bool reference_spectrum_with(reference_table *table, const reference_problem *problem,
                             reference_point *points, size_t count);

#endif
