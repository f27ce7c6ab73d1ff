/* The parts of the fvr command. Like the runtime, each function reports failure by returning a
 * status and setting dc_error(). */
#ifndef FVR_COMMAND_H
#define FVR_COMMAND_H

#include <stdio.h>

#include "../library/renderer.h"
#include "../readers/readers.h"

/* colour.c */

enum { COLOURS = 256 };

typedef struct {
    bool is_linear;
    double low, high; /* the values that map to the darkest and the lightest colour */
} colour_scale;

/* Fills palette with sRGB colours whose lightness rises evenly. */
void make_palette(uint8_t palette[COLOURS][3]);

/* The values of one or more pictures. Initialize it to {0}. */
typedef struct {
    bool has_any;
    double least, most;
    double faintest; /* the least that is worth showing on a log scale */
} value_range;

/* Widens the range to the finished picture's. */
void measure_picture(const fvr_renderer *image, value_range *range);

/* Sets the ends of the scale. If may_be_linear, a range that a log scale cannot show gets a linear
 * one. An empty range gets an arbitrary scale. */
void fit_scale(value_range range, bool may_be_linear, colour_scale *scale);
uint8_t colour_of(const fvr_renderer *image, size_t pixel, const colour_scale *scale);

/* output.c */

bool is_png(const char *path);

/* Checks path before rendering, so that a foreseeable failure to write is reported early. */
dc_status check_output(const char *path);

/* Writes a temporary file and renames it to path, or to the target of a symbolic link at path, so
 * that a failure leaves no partial picture. */
dc_status write_picture(const char *path, const fvr_renderer *image, const colour_scale *scale);

/* options.c */

enum { MOST_FRAMES = 10000 };

typedef struct {
    request input;
    fvr_settings settings;
    const char *output;
    const char *reply; /* the text to print for --help or --version, instead of rendering */
    bool wants_demo, has_pivot, has_range, has_scale;
    int frames;       /* the number of frames in an orbit, or 0 */
    double thickness; /* of a slab about the centre or the pivot, or 0 */
    colour_scale scale;
} options;

dc_status read_options(int argc, char **argv, options *chosen);

/* intake.c */

typedef enum {
    DRAWS,  /* each chunk as soon as it is full */
    KEEPS,  /* the chunks, in the back end's memory while there is room, and then in a file */
    SAMPLES /* and does nothing else */
} intake_mode;

/* Gathers a reader's particles into chunks. */
typedef struct {
    fvr_renderer *renderer;
    intake_mode mode;
    sample some; /* of the particles that were not drawn */

    double *buffer;
    int64_t filled, capacity;
    chunk *kept;
    size_t kept_count, room;
    FILE *spill;
} intake;

/* Reads the input. Set self->renderer and self->mode first, and call close_intake even if this
 * fails. Unless the particles are kept, further inputs may follow. */
dc_status take_in(intake *self, const request *asked, provenance *found);

/* Adds the kept chunks to the picture. */
dc_status draw_kept(intake *self);
void close_intake(intake *self);

/* job.c */

dc_status run_job(options *chosen);

/* report.c */

void print_sources(const options *chosen, const provenance *found, const fvr_renderer *image);
void print_picture(const options *chosen, const fvr_renderer *image);
void print_colours(const options *chosen);

/* alone.c or mpi.c: the processes that share the particles. Every process must make the same calls
 * in the same order. */

typedef struct {
    int rank, size;
} team;

dc_status start_team(team *all);
void stop_team(void);

/* If any process has failed, gives every process the status and message of the failed process with
 * the lowest rank. */
dc_status agree(dc_status status);

/* Merges the processes' samples, so that every process has the sample of all the particles. */
dc_status join_samples(sample *some);

/* Sums the layers and reports of all processes into those of rank 0. */
dc_status join_pictures(fvr_renderer *image);

#endif
