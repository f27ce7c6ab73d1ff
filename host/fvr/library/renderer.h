/* The library's internal interface, which the fvr command uses too. */
#ifndef FVR_RENDERER_H
#define FVR_RENDERER_H

#include "../common.h"
#include "../include/fvr.h"
#include "fft.h"
#include "fourier.h"
#include "gridder.h"
#include "memory.h"
#include "project.h"

enum { MOST_PIXELS_ON_A_SIDE = 16384 };

/* At this support, in pixels, every basis undershoots by less than 1e-3 of its peak. */
enum { LEAST_SUPPORT = 5 };

/* The most particles that are rendered at a time. */
enum { CHUNK = 1 << 22 };

/* basis.c */

typedef struct {
    double support_in_radii;
    double default_support; /* the support divided by h, for a text file */
    double reach;           /* the distance beyond which the basis is negligible, in supports */
} basis_shape;

const basis_shape *shape_of_variant(int id);

/* Returns the first built variant that has id's basis and these values of real and radius. If no
 * such variant is built, returns the first that has those values. */
int variant_like(int id, int real, int radius);

/* camera.c */

/* A particle at p has the view coordinates matrix * (p - pivot) + anchor. */
typedef struct {
    double matrix[3][3], pivot[3], anchor[3];
} camera;

/* Returns a camera that rotates about z, then y, then x, by degrees[0], [1] and [2]. */
camera make_camera(const double degrees[3], const double pivot[3]);

/* Returns the camera from, rotated further about the vertical line through the point seen, which is
 * in view coordinates. */
camera swing_camera(const camera *from, double degrees, const double seen[3]);

void look(const camera *eye, const double position[3], double seen[3]);

/* settings.c */

typedef struct {
    int pixels[2];
    double low[2], high[2]; /* the outer edges */
} frame;

static inline double pixel_size(const frame *view, int axis)
{
    return (view->high[axis] - view->low[axis]) / view->pixels[axis];
}

static inline size_t pixel_count(const frame *view)
{
    return (size_t)view->pixels[X] * (size_t)view->pixels[Y];
}

/* Settings that have been checked, with the defaults filled in. */
typedef struct {
    dc_where on;
    int id; /* a variant of the fourier family with the basis and precision to use */
    bool is_double;
    const basis_shape *shape;
    double support, tolerance;
    fvr_method method;
    camera eye;
    frame view;
    bool has_view; /* if false, the edges of view are still to be chosen */
    double box[2]; /* in view coordinates; 0 unless periodic */
} recipe;

dc_status check_settings(const fvr_settings *settings, recipe *plan);

/* domains.c */

/* A half spectrum in the layout of the fourier family, whose u is along the picture's y. Its origin
 * is the centre of the first pixel. */
typedef struct {
    bool by_fft;      /* if true, the period in pixels equals samples */
    double period[2]; /* in units of length, along the picture's x and y */
    fourier_size samples, cutoff;
} domain;

domain plan_domain(const recipe *plan, int index);
project_view plan_projection(const recipe *plan);

/* The bytes that the picture needs on the back end. */
double room_for_picture(const recipe *plan);

/* Refuses a picture that is too large, and names the size that would fit. */
dc_status check_room(const recipe *plan);

/* framing.c */

enum { MOST_SAMPLED = 1 << 16 };

typedef struct {
    double position[3], length, mass, priority;
} sampled;

/* A random sample of the particles, weighted by mass. The sample does not depend on the order in
 * which the particles are offered, so processes can merge their samples. Initialize it to {0}, and
 * free items afterwards. */
typedef struct {
    sampled *items;
    size_t count;
    double threshold; /* particles of lower priority are dropped */
} sample;

/* Gives a particle its priority. index is the particle's index in the whole input. */
sampled draw(int64_t index, const double position[3], double mass, double length);
dc_status offer(sample *some, sampled item);

/* next_threshold returns the smallest power of 2 that would drop a particle from the sample.
 * thin_sample drops the particles whose priority is below threshold. */
double next_threshold(const sample *some);
void thin_sample(sample *some, double threshold);

/* Sets the edges of the view to contain the bulk of the mass, with square pixels. If axis is not
 * NULL, it is a point in view coordinates, and the view contains that mass throughout a full
 * rotation about the vertical line through the point. */
dc_status frame_bulk(const sample *some, const double *axis, recipe *plan);

/* Finds the median position of the mass in the view, in view coordinates. If the view has no
 * particles, uses all of the mass. */
dc_status find_middle(const sample *some, const recipe *plan, double middle[3]);

/* chunk.c */

/* At most CHUNK particles, with statistics of the particles that are not skipped. */
typedef struct {
    fvr_particles particles;
    bool is_resident; /* the arrays are in the back end's memory already */
    int64_t skipped;
    double mass, least_length, most_length;
} chunk;

/* Checks the particles and fills in part. first is the number of particles before these, for use in
 * error messages. */
dc_status measure_chunk(fvr_particles particles, int64_t first, chunk *part);

/* Sets resident to a copy of part in the back end's memory. Call release_chunk even if this
 * fails. */
dc_status upload_chunk(dc_where on, const chunk *part, chunk *resident);
void release_chunk(dc_where on, const chunk *resident);

/* fvr.c */

struct fvr_renderer {
    recipe plan; /* its camera and view may change between pictures */
    double *picture;
    fvr_report report;
    const char *direct_variant, *gridded_variant; /* the variant that each method last used */

    gridder *grids;
    fft_plans plans;
    dc_buffer sorted, tally, scratch, spectrum, reals; /* on the back end */
    dc_buffer downloaded;
};

/* Like fvr_open, but allows settings whose view is still to be chosen. */
dc_status open_renderer(const fvr_settings *settings, fvr_renderer **renderer);
void clear_picture(fvr_renderer *self);

/* render.c */

dc_status render_chunk(fvr_renderer *self, const chunk *part);

/* sum.c */

/* The particles of one domain, as the project family outputs them. */
typedef struct {
    int64_t count;
    const void *positions, *masses, *radii;
    double least_support, most_support; /* bounds on the supports, in units of length */
} projected;

/* Computes the renderer's spectrum, by the method that the renderer's plan names, or by the faster
 * method if the plan names none. */
dc_status sum_domain(fvr_renderer *self, const domain *space, const projected *particles);

/* inverse.c */

/* Transforms the renderer's spectrum, whose unit of mass is unit, and adds the result to the
 * picture. */
dc_status add_spectrum(fvr_renderer *self, const domain *space, double unit);

static inline size_t real_size_of(const recipe *plan)
{
    return plan->is_double ? sizeof(double) : sizeof(float);
}

static inline size_t spectrum_bytes(const recipe *plan, const domain *space)
{
    return (size_t)fourier_spectrum_length(space->samples) * real_size_of(plan);
}

#endif
