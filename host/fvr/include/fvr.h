/* Pictures of SPH particles. docs/fvr.md is the manual. A function that fails
 * leaves the cause and the remedy in dc_error(). */
#ifndef FVR_H
#define FVR_H

#include "diecast.h"

DC_BEGIN_DECLARATIONS

/* The arrays are in host memory. Every number must be finite, with a magnitude of at most 1e60. */
typedef struct {
    int64_t count;
    const double *positions; /* x, y and z of each particle in turn */
    const double *masses;
    const double *h; /* smoothing lengths; a particle with h <= 0 is skipped */
} fvr_particles;

typedef enum { FVR_AUTO, FVR_DIRECT, FVR_GRIDDED, FVR_SPLAT } fvr_method;

/* A member that is zero gets its default. Each member has the meaning of the fvr command's option
 * of the same name. */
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
    double widen;
    bool has_centre, has_slice;
    double centre[3], width;
    double slice, depth[2]; /* depth is zmin, zmax */
} fvr_settings;

typedef struct {
    int64_t particles; /* how many particles were given */
    int64_t skipped;   /* how many had h <= 0 */
    int64_t outside, on_edge, widened;
    int64_t direct, gridded; /* how many each method summed */
    double mass;             /* the mass of the particles that were not skipped */
    double picture_mass;
    double view[4];
    double seconds;
    int64_t splatted; /* how many were drawn in real space */
} fvr_report;

/* Fills picture with mass per unit area, in size[1] rows of size[0] pixels, starting from the
 * lowest y. A failure leaves the picture unchanged. report may be NULL. */
DC_API dc_status fvr_render(const fvr_settings *settings, const fvr_particles *particles,
                            double *picture, fvr_report *report);

/* A renderer does what fvr_render does, for particles that arrive in several parts. Its settings
 * must have a view, a centre and a width, or a periodic box. Only one thread at a time may use a
 * renderer. */
typedef struct fvr_renderer fvr_renderer;

/* After a failure *renderer is NULL. */
DC_API dc_status fvr_open(const fvr_settings *settings, fvr_renderer **renderer);

/* Adds particles to the picture. If they are refused, the picture is unchanged. */
DC_API dc_status fvr_add(fvr_renderer *renderer, const fvr_particles *particles);

/* Copies out the picture and the report of the particles added so far. Either picture or report may
 * be NULL. */
DC_API dc_status fvr_read(const fvr_renderer *renderer, double *picture, fvr_report *report);

/* NULL is ignored. */
DC_API void fvr_close(fvr_renderer *renderer);

/* A scene draws the same particles many times, and keeps them on the GPU while there is room. Only
 * one thread at a time may use a scene. */
typedef struct fvr_scene fvr_scene;

/* The arrays must stay unchanged until the scene is closed. quantity is NULL, or has a value for
 * each particle. After a failure *scene is NULL. */
DC_API dc_status fvr_open_scene(const fvr_particles *particles, const double *quantity,
                                fvr_scene **scene);

/* Fills picture as fvr_render does, or with the mass-weighted mean of the scene's quantity. density
 * is NULL, or gets the picture that the scene would have without a quantity. */
DC_API dc_status fvr_render_scene_sized(size_t settings_size, size_t report_size, fvr_scene *scene,
                                        const fvr_settings *settings, double *picture,
                                        double *density, fvr_report *report);
#define fvr_render_scene(...) \
    fvr_render_scene_sized(sizeof(fvr_settings), sizeof(fvr_report), __VA_ARGS__)

/* NULL is ignored. */
DC_API void fvr_close_scene(fvr_scene *scene);

/* The structs grow at their ends, so a call tells the library which sizes it was compiled with. The
 * functions that these macros hide have the sizes of version 0.1.0. */
DC_API dc_status fvr_render_sized(size_t settings_size, size_t report_size,
                                  const fvr_settings *settings, const fvr_particles *particles,
                                  double *picture, fvr_report *report);
DC_API dc_status fvr_open_sized(size_t settings_size, const fvr_settings *settings,
                                fvr_renderer **renderer);
DC_API dc_status fvr_read_sized(size_t report_size, const fvr_renderer *renderer, double *picture,
                                fvr_report *report);
#define fvr_render(...) fvr_render_sized(sizeof(fvr_settings), sizeof(fvr_report), __VA_ARGS__)
#define fvr_open(...) fvr_open_sized(sizeof(fvr_settings), __VA_ARGS__)
#define fvr_read(...) fvr_read_sized(sizeof(fvr_report), __VA_ARGS__)

DC_END_DECLARATIONS

#endif
