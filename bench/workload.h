/* The benchmark's particles, and the error of a spectrum of them. */
#ifndef BENCH_WORKLOAD_H
#define BENCH_WORKLOAD_H

#include "diecast.h"
#include "reference.h"

typedef struct {
    const char *name;
    int64_t particles;
    int picture; /* pixels on a side */
} workload_size;

enum { PLAIN, SIGNED, SIGN_MODES };
enum { MOST_POINTS = 512 };

/* Every number can be held by a float, so both precisions get the same problem. */
typedef struct {
    workload_size size;
    double *positions, *masses[SIGN_MODES], *radii;
    double *uniform_radii; /* each is the first of radii */
    fourier_axis u_axis, v_axis;
    fourier_step step;
    fourier_size cutoff, samples;

    /* A sample of the frequencies, each with the number that it stands for. */
    size_t point_count;
    reference_point points[SIGN_MODES][MOST_POINTS];
    double weights[MOST_POINTS];
    const reference_kernel *solved_kernel;
    bool solved_uniform;
} workload;

/* A Plummer sphere. Free it with workload_free, even after a failure. */
dc_status workload_make(workload *work, workload_size size);
void workload_free(workload *work);

/* Works out the reference for a kernel, unless it was the last one asked for. */
dc_status workload_solve(workload *work, const reference_kernel *kernel, bool uniform);

/* The relative L2 error against the reference. The spectrum's reals have real_size bytes. */
double workload_error(const workload *work, int sign_mode, const void *spectrum, size_t real_size);

#endif
