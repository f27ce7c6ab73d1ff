/* The parts of the fvr command. Each reports failure as the runtime does: a status, and dc_error().
 */
#ifndef FVR_COMMAND_H
#define FVR_COMMAND_H

#include <stdio.h>

#include "../library/renderer.h"
#include "../readers/readers.h"

/* colour.c */

enum { COLOURS = 256 };

typedef struct {
    bool is_linear;
    double low, high; /* what the darkest and the lightest colour stand for */
} colour_scale;

/* sRGB triples of evenly rising lightness. */
void make_palette(uint8_t palette[COLOURS][3]);

/* False for an empty picture, whose scale is made up. */
bool fit_scale(const fvr_renderer *image, colour_scale *scale);
uint8_t colour_of(double value, const colour_scale *scale);

/* output.c */

bool is_png(const char *path);

/* Finds, before the work is done, the faults of path that can be foreseen. */
dc_status check_output(const char *path);

/* The file appears whole or not at all. */
dc_status write_picture(const char *path, const fvr_renderer *image, const colour_scale *scale);

/* options.c */

enum { MOST_FRAMES = 10000 };

typedef struct {
    request input;
    fvr_settings settings;
    const char *output;
    const char *reply; /* to --help or --version, in place of a picture */
    bool wants_demo, has_pivot, has_range;
    int frames; /* of an orbit, or 0 */
    colour_scale scale;
} options;

dc_status read_options(int argc, char **argv, options *chosen);

/* intake.c */

/* Gathers a reader's particles into chunks. Each is drawn as it fills, or else kept for later: in
 * the back end's memory while there is room, and then in a temporary file. */
typedef struct {
    fvr_renderer *renderer;
    bool keeps;
    sample some; /* of those that are kept */

    double *buffer;
    int64_t filled;
    chunk *kept;
    size_t kept_count, room;
    FILE *spill;
} intake;

/* Set renderer and keeps first, and close it even if this fails. */
dc_status take_in(intake *self, const request *asked, provenance *found);

/* Draws what was kept, as a new picture. */
dc_status draw_kept(intake *self);
void close_intake(intake *self);

/* report.c */

void print_sources(const options *chosen, const provenance *found, const fvr_renderer *image);
void print_picture(const fvr_renderer *image);
void print_colours(const options *chosen);

/* alone.c or mpi.c: the processes that share the particles. All make the same calls in turn. */

typedef struct {
    int rank, size;
} team;

dc_status start_team(team *all);
void stop_team(void);

/* If any has failed, gives each the first one's status and message. */
dc_status agree(dc_status status);

/* Gives each the sample of all the particles. */
dc_status join_samples(sample *some);

/* Adds up the pictures and their reports, in the first process. */
void join_pictures(fvr_renderer *image);

#endif
