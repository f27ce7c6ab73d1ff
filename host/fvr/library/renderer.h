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

/* The command's help and _scene.py in the Python package repeat this. */
enum { MOST_PIXELS_ON_A_SIDE = 16384 };

/* At this support, in pixels, the Fourier sum of every basis undershoots by less than 1e-3 of its
 * peak. */
enum { LEAST_SUPPORT = 5 };

/* The most particles that are rendered at a time. The second is for particles that stay on a GPU
 * with room to spare. */
enum { CHUNK = 1 << 22, RESIDENT_CHUNK = 1 << 24 };

/* basis.c */

typedef struct {
    double support_in_radii;
    double default_support; /* the support divided by h, for a text file */
    double reach;           /* the distance beyond which the basis is negligible, in supports */
    double resolved;        /* the least support, in pixels, that the Fourier sum takes */
} basis_shape;

const basis_shape *shape_of_variant(int id);

/* Returns the variant of the fourier family that a user's name for a kernel means, or fails. */
int find_kernel(const char *name);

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

static inline double larger_pixel(const frame *view)
{
    return fmax(pixel_size(view, X), pixel_size(view, Y));
}

static inline size_t pixel_count(const frame *view)
{
    return (size_t)view->pixels[X] * (size_t)view->pixels[Y];
}

/* What is still to be found from the particles. */
typedef enum {
    NOTHING,
    BOX_CORNER, /* the view is the box, which may start at 0 or be centred on it */
    MIDDLE,     /* the view has its size, and is centred on 0 for now */
    SIZE,       /* the view is centred on the camera's anchor */
    WHOLE_VIEW
} unknown;

/* Settings that have been checked, with the defaults filled in. */
typedef struct {
    dc_where on;
    int id; /* a variant of the fourier family with the basis and precision to use */
    bool is_double;
    const basis_shape *shape;
    double support, tolerance;
    double widen;       /* the least support, in pixels */
    double spots_below; /* particles of a smaller support, in pixels, are splatted */
    fvr_method method;
    bool has_quantity;
    camera eye;
    frame view;
    unknown lacks;
    int extent;      /* PROJECT_COLUMN, PROJECT_SLAB or PROJECT_SLICE */
    double depth[2]; /* the ends of the slab; for a slice, both are its z */

    /* Of a periodic picture, one is not 0: the periods along the axes of an upright view, or the
     * sides of a box that is seen at a slant. */
    double periods[3], slanted_box[3];
    bool is_endless; /* a slanted column would cross boxes without end, so it is drawn of one */
} recipe;

/* What the settings are for. */
typedef struct {
    bool has_quantity;
    bool swings; /* the camera will turn through an orbit */
} intent;

dc_status check_settings(const fvr_settings *settings, intent use, recipe *plan);

/* view.c */

/* Sets the camera, the view, the depth and the periods, of a plan that has its pixel counts. */
dc_status plan_view(const fvr_settings *settings, bool swings, recipe *plan);

/* Refuses a view that is too wide for a slanted box, once the camera and the view are final. */
dc_status check_slant(const recipe *plan);

/* Sets the edges of the view, with square pixels. */
void centre_view(frame *view, const double centre[2], double width);

/* Spots are drawn on a canvas that splits each pixel along its longer side, into parts that are
 * nearly square. Returns the number of parts along the axis. */
int parts_of_pixel(const recipe *plan, int axis);
splat_canvas plan_canvas(const recipe *plan);

/* copies.c */

/* Copy n of a periodic box is shifted by the sum of n[k] times steps[k], in view coordinates. The
 * ranges include both ends, and always 0. */
typedef struct {
    int first[3], last[3];
    double steps[3][3];
} lattice;

/* Finds the copies that may reach the view, for particles of at most this support. */
dc_status find_copies(const recipe *plan, const project_view *view, double support,
                      lattice *copies);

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
sampled prioritize(int64_t index, const double position[3], double mass, double length);
dc_status offer(sample *some, sampled item);

/* next_threshold returns the smallest power of 2 that would drop a particle from the sample.
 * thin_sample drops the particles whose priority is below threshold. */
double next_threshold(const sample *some);
void thin_sample(sample *some, double threshold);

/* Finds what the plan lacks. A view whose size is unknown gets the bulk of the mass, with square
 * pixels. If axis is not NULL, it is a point in view coordinates, and the view contains that mass
 * throughout a full rotation about the vertical line through the point. */
dc_status complete_view(const sample *some, const double *axis, recipe *plan);

/* Finds the median position of the mass in the view, in view coordinates. If the view has no
 * particles, uses all of the mass. */
dc_status find_middle(const sample *some, const recipe *plan, double middle[3]);

/* chunk.c */

/* Particles that are rendered at once, with statistics of those that are not skipped. */
typedef struct {
    fvr_particles particles;
    const double *quantity; /* NULL, or a value for each particle */
    bool is_resident;       /* the arrays are in the back end's memory already */
    bool has_negative_mass;
    int64_t skipped;
    double mass, least_length, most_length;
} chunk;

/* Checks the particles and fills in part. first is the number of particles before these, for use in
 * error messages. */
dc_status measure_chunk(fvr_particles particles, const double *quantity, int64_t first,
                        chunk *part);

/* Sets resident to a copy of part in the back end's memory. After a failure it is part itself. */
dc_status upload_chunk(dc_where on, const chunk *part, chunk *resident);

/* Frees the arrays of a resident chunk, and ignores any other. */
void release_chunk(dc_where on, const chunk *part);

static inline size_t chunk_bytes(int64_t count, bool has_quantity)
{
    return (size_t)count * (5 + has_quantity) * sizeof(double);
}

/* Finds how many bytes of particles may stay on the back end, and how many particles a chunk of
 * them should have. */
dc_status find_room(const recipe *plan, size_t *bytes, int64_t *chunk_size);

/* renderer.c */

/* A picture is summed on the back end, in layers. The last two are on the spots' canvas. */
typedef enum { SMOOTH, SPLATTED, WEIGHTED, LAYERS } layer;

struct fvr_renderer {
    recipe plan;               /* its camera and view may change between pictures */
    double *picture, *density; /* from finish_picture; they are the same without a quantity */
    fvr_report report;
    const char *direct_variant, *gridded_variant; /* the variant that each method last used */
    bool is_drawn[LAYERS], has_negative_mass;
    int downloads; /* of finished pictures, up to 2, at which the picture's memory is pinned */

    gridder *grids;
    fft_plans plans;
    dc_buffer layers[LAYERS], pyramid, profile;               /* on the back end */
    dc_buffer sorted, spots, tally, scratch, spectrum, reals; /* likewise */
};

dc_status open_renderer(const recipe *plan, fvr_renderer **renderer);
void clear_picture(fvr_renderer *self);

/* Call it before each download. Pinning costs more than it saves on a single picture. */
void pin_if_reused(fvr_renderer *self);

/* layers.c */

size_t layer_size(const recipe *plan, layer which);

/* Gives the layer's pixels on the back end, which are 0 at first. */
dc_status open_layer(fvr_renderer *self, layer which, double **pixels);

/* Adds scale times the corner of a grid on the back end to the layer SMOOTH. */
dc_status add_to_smooth(fvr_renderer *self, const void *grid, bool is_double, int row_length,
                        double scale);

/* Combines the layers in the renderer's picture, and completes its report. More particles may be
 * added afterwards. */
dc_status finish_picture(fvr_renderer *self);

/* render.c */

dc_status render_chunk(fvr_renderer *self, const chunk *part);

/* splatting.c */

/* Fails if the families that splat lack the basis of this variant of fourier, or are not built. */
dc_status check_splatting(int id);

/* Adds spots to a layer. counts has the number of each footprint. */
dc_status draw_spots(fvr_renderer *self, layer which, const splat_spot *spots, const int *counts,
                     bool wraps, bool has_negatives);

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
 * layer SMOOTH. */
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
