/* The gridded method. It adds the same sums to a spectrum as the fourier family does, to within a
 * tolerance, in a time that grows with particles plus frequencies. docs/fvr-methods.md explains it.
 */
#ifndef FVR_GRIDDER_H
#define FVR_GRIDDER_H

#include "../../../kernels/fvr/weigh_types.h"
#include "diecast.h"

#define GRIDDER_TIGHTEST 1e-5

typedef struct gridder gridder;

typedef struct {
    dc_where on;            /* its back end must not be DC_DEFAULT */
    double tolerance;       /* no less than GRIDDER_TIGHTEST */
    bool is_double;         /* the type of every array */
    double support;         /* of the basis, in radii */
    const float *transform; /* WEIGH_ENTRIES values of K, on the host */
} gridder_settings;

/* The members mean what the fourier family's arguments do. The masses must be within the range of
 * float, and the steps must not be 0. */
typedef struct {
    int64_t count;
    const void *positions, *masses, *radii;
    bool has_one_radius;
    fourier_axis u_axis, v_axis;
    fourier_step step;
    fourier_size cutoff, samples;
    void *spectrum;
    double least_radius; /* 0, or a bound on the radii, from which the bands then start */
} gridder_job;

/* After a failure *self is NULL. */
dc_status open_gridder(const gridder_settings *settings, gridder **self);
void close_gridder(gridder *self);

/* Adds the job's particles to its spectrum. Waits for the stream once, and only enqueues the rest
 * of the work. */
dc_status add_gridded(gridder *self, const gridder_job *job);

/* The name of the variant of the spread family that the gridder last used. */
const char *gridder_variant(const gridder *self);

/* The number of cells, over all layers, of a band whose grid has every frequency up to cutoff. */
double gridder_cells(double tolerance, fourier_size cutoff);

/* Estimates the cost of the bands for supports from least to most pixels, as a multiple of
 * gridder_cells. */
double gridder_bands(double tolerance, double least, double most);

#endif
