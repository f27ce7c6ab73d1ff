/* Column densities of SPH particles. docs/fvr-library.md is the manual. A function that fails
 * leaves the cause and the remedy in dc_error(). */
#ifndef FVR_H
#define FVR_H

#include "diecast.h"

DC_BEGIN_DECLARATIONS

/* Host arrays. Every number is finite and within 1e60. */
typedef struct {
    int64_t count;
    const double *positions; /* x, y and z of each particle in turn */
    const double *masses;
    const double *h; /* smoothing lengths; a particle whose h is not over 0 is skipped */
} fvr_particles;

typedef enum { FVR_AUTO, FVR_DIRECT, FVR_GRIDDED } fvr_method;

/* Zeros ask for the defaults. Each member means what the command's option of its name does. */
typedef struct {
    const char *kernel;
    double support;
    int size[2];    /* pixels along x and y */
    double view[4]; /* xmin, xmax, ymin, ymax */
    double rotate[3], pivot[3];
    bool periodic;
    double box[3];
    double tolerance;
    fvr_method method;
    dc_where where;
} fvr_settings;

typedef struct {
    int64_t particles; /* all that were given */
    int64_t skipped;   /* their h is not over 0 */
    int64_t outside, on_edge, widened;
    int64_t direct, gridded; /* how many each method summed */
    double mass;             /* of those not skipped */
    double picture_mass;
    double view[4];
    double seconds;
} fvr_report;

/* Fills size[1] rows of size[0] pixels, from the lowest y, with mass per area. After a failure they
 * are as they were. report may be NULL. */
DC_API dc_status fvr_render(const fvr_settings *settings, const fvr_particles *particles,
                            double *picture, fvr_report *report);

/* The same, for particles that come in parts. The settings need a view, or a periodic box. One
 * thread at a time may use a renderer. */
typedef struct fvr_renderer fvr_renderer;

/* After a failure *renderer is NULL. */
DC_API dc_status fvr_open(const fvr_settings *settings, fvr_renderer **renderer);

/* Particles that are refused leave the picture as it was. */
DC_API dc_status fvr_add(fvr_renderer *renderer, const fvr_particles *particles);

/* What has been added so far. Either pointer may be NULL. */
DC_API dc_status fvr_read(const fvr_renderer *renderer, double *picture, fvr_report *report);

/* NULL is ignored. */
DC_API void fvr_close(fvr_renderer *renderer);

DC_END_DECLARATIONS

#endif
