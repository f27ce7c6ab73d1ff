/* The gridded method: what the fourier family adds to a spectrum, to a tolerance, in a time that
 * grows with particles plus frequencies. docs/gridded.md explains it. */
#ifndef FVR_GRIDDER_H
#define FVR_GRIDDER_H

#include "../../../kernels/fvr/weigh_types.h"
#include "diecast.h"

#define GRIDDER_TIGHTEST 1e-5

typedef struct gridder gridder;

typedef struct {
    dc_where on;            /* with its back end spelt out */
    double tolerance;       /* no less than GRIDDER_TIGHTEST */
    bool is_double;         /* the type of every array */
    double support;         /* of the basis, in radii */
    const float *transform; /* WEIGH_ENTRIES values of K, on the host */
} gridder_settings;

/* As the fourier family's arguments. Masses must be within the range of float, and steps not 0. */
typedef struct {
    int64_t count;
    const void *positions, *masses, *radii;
    bool has_one_radius;
    fourier_axis u_axis, v_axis;
    fourier_step step;
    fourier_size cutoff, samples;
    void *spectrum;
} gridder_job;

/* After a failure *self is NULL. */
dc_status open_gridder(const gridder_settings *settings, gridder **self);
void close_gridder(gridder *self);

/* Waits for the stream once, and enqueues the rest. */
dc_status add_gridded(gridder *self, const gridder_job *job);

/* The name of the spread variant that it last used. */
const char *gridder_variant(const gridder *self);

/* The cells of a band that has every frequency, in all its layers. */
double gridder_cells(double tolerance, fourier_size cutoff);

/* About how many such bands are worth supports in this range, in pixels. */
double gridder_bands(double tolerance, double least, double most);

#endif
