/* The parts of the renderer. Each reports failure as the runtime does: a status, and dc_error(). */
#ifndef FVR_H
#define FVR_H

#include <stdio.h>

#include "fourier.h"

/* Inputs within this size, and pixels over its inverse, keep every product inside a double. */
#define LARGEST_NUMBER 1e60

enum { X, Y, Z };
enum { MOST_PIXELS_ON_A_SIDE = 16384 };

static inline dc_status out_of_memory(const char *what)
{
    dc_fail(DC_OUT_OF_MEMORY, "there is not enough memory for %s; free some, or use less", what);
    return DC_OUT_OF_MEMORY;
}

/* particles.c */

typedef struct {
    double position[3], mass;
    double size; /* a reader gives h; scale_sizes turns it into the support */
} particle;

/* Start from {0}, and free items. */
typedef struct {
    particle *items;
    size_t count, capacity;
} particle_list;

dc_status add_particle(particle_list *list, particle item);
void scale_sizes(particle_list *list, double factor);
double total_mass(const particle_list *list);

/* csv.c */

dc_status read_csv(const char *path, particle_list *list);

/* demo.c */

dc_status make_galaxy(particle_list *list);

/* view.c */

typedef struct {
    int pixels[2];
    double low[2], high[2]; /* the outer edges */
} view;

static inline double pixel_size(const view *frame, int axis)
{
    return (frame->high[axis] - frame->low[axis]) / frame->pixels[axis];
}

/* Turns the particles about z, then y, then x, by degrees[0], [1] and [2]. */
void rotate(particle_list *list, const double degrees[3], const double pivot[3]);

/* Sets the edges to hold the bulk of the mass, with square pixels. */
dc_status frame_bulk(const particle_list *list, view *frame);

/* basis.c */

typedef struct {
    double support_in_radii;
    double default_support; /* over a text file's h */
    double reach;           /* where it is negligible, in supports */
} basis_shape;

const basis_shape *shape_of_variant(int id);

/* render.c */

/* At this support, in pixels, every basis undershoots by less than 1e-3 of its peak. */
enum { LEAST_SUPPORT = 5 };

typedef struct {
    view frame;
    double *values; /* mass per area, in rows from the lowest y; free it */
    size_t widened, culled, cut;
    int variant; /* the sibling that made the last sum */
    double sum_seconds;
} picture;

/* Fills in a picture whose frame is set. Particles that are too small are widened in place. */
dc_status render(int id, particle_list *list, picture *image);

double picture_mass(const picture *image);

/* inverse.c and cufft.c */

/* A half spectrum in the memory of on, with its origin at the centre of pixel (nx / 2, ny / 2). */
typedef struct {
    dc_where on;
    bool is_double;
    void *entries; /* overwritten by add_by_fft */
    fourier_size samples;
    double period[2]; /* in pixels */
    double scale;     /* what turns a sum over its entries into mass per area */
} half_spectrum;

static inline size_t real_size_of(const half_spectrum *spectrum)
{
    return spectrum->is_double ? sizeof(double) : sizeof(float);
}

/* For a period of exactly samples pixels. */
dc_status add_by_fft(const half_spectrum *spectrum, picture *image);

/* For any period; samples must be odd. The time grows with pixels times samples.y. */
dc_status add_by_series(const half_spectrum *spectrum, picture *image);

/* The unnormalised inverse transform, into samples.x * samples.y reals of device memory. */
dc_status inverse_on_gpu(const half_spectrum *spectrum, void *grid);

/* colour.c */

enum { COLOURS = 256 };

typedef struct {
    bool is_linear;
    double low, high; /* what the darkest and the lightest colour stand for */
} colour_scale;

/* sRGB triples of evenly rising lightness. */
void make_palette(uint8_t palette[COLOURS][3]);
void fit_scale(const picture *image, colour_scale *scale);
uint8_t colour_of(double value, const colour_scale *scale);

/* output.c */

bool is_png(const char *path);

/* Finds, before the work is done, the faults of path that can be foreseen. */
dc_status check_output(const char *path);

/* The file appears whole or not at all. */
dc_status write_picture(const char *path, const picture *image, const colour_scale *scale);

/* options.c */

typedef struct {
    const char *input, *output, *kernel;
    bool wants_help, wants_demo, has_view, has_range;
    double support; /* 0 if not given */
    double degrees[3], pivot[3];
    view frame;
    colour_scale scale;
} options;

extern const char usage[];

dc_status read_options(int argc, char **argv, options *chosen);

#endif
