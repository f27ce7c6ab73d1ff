/* Reads particles from files, one particle at a time. docs/fvr.md lists what is accepted. */
#ifndef FVR_READERS_H
#define FVR_READERS_H

#include <math.h>

#include "../common.h"

enum { LONGEST_NAME = 100, LONGEST_UNIT = 31 };

typedef enum { GAS, ONE_TYPE, ALL_TYPES } type_choice;

/* What the user asked for. */
typedef struct {
    char *const *paths; /* "-" is standard input; no paths means the built-in model */
    int path_count;     /* only the leading paths that are files of one snapshot are read */
    type_choice types;
    double constants[QUANTITIES];               /* if not 0, used instead of a column */
    char columns[QUANTITIES][LONGEST_NAME + 1]; /* a name, a number from 1, or "" */
    int type;
    bool needs_z;    /* if false, a table with no z lies in the plane z = 0 */
    int rank, ranks; /* this process reads share number rank, out of ranks shares */
} request;

typedef enum { BUILT_IN, TEXT, HDF5 } input_format;

/* The metadata that was found in the input. */
typedef struct {
    input_format format;
    int files, paths;        /* the snapshot's files, and how many of the request's paths name it */
    const char *kernel;      /* the smoothing kernel; NULL if the input names none */
    bool has_unknown_kernel; /* the input names a smoothing kernel that is not a basis */
    double support;          /* 0 if the smoothing kernel implies it, as for a text file */
    const char *convention;  /* whose convention gives the support; NULL if the file states it */
    double box[3];
    double time, redshift; /* NAN if unknown */

    /* These are for HDF5. */
    char group[32];
    uint64_t types;     /* a bit for each group PartTypeN that has particles */
    bool lacks_lengths; /* the group has nothing to take h from */

    /* These are set once the particles have been read. */
    int64_t other_types;     /* how many rows were left out for their particle type */
    int columns[QUANTITIES]; /* of a text file, from 0, or -1 */
    char units[QUANTITIES][LONGEST_UNIT + 1], time_unit[LONGEST_UNIT + 1]; /* or "" */
    bool is_from_splash;
    int64_t rows, rows_stated; /* the latter by SPLASH's header, or 0 */
} provenance;

/* A callback that receives each particle. index is the particle's index in the whole input. */
typedef struct {
    dc_status (*take)(void *context, int64_t index, const double values[QUANTITIES]);
    void *context;
} sink;

/* Returns NULL if the quantity may have this value. Otherwise returns the end of a message, with
 * the reason and the remedy. */
static inline const char *fault_of(int quantity, double value)
{
    if (isnan(value))
        return "which is not a finite number; correct it, or remove the row";
    if (fabs(value) > LARGEST_NUMBER)
        return "which is beyond 1e+60; use larger units";
    if (quantity == MASS && value < 0)
        return "and cannot be negative; correct it, or remove the row";
    return NULL;
}

/* input.c */

dc_status describe_input(const request *asked, provenance *found);
dc_status read_input(const request *asked, provenance *found, sink to);

/* text.c, snapshot.c and demo.c */

dc_status read_text(const request *asked, provenance *found, sink to);

bool is_snapshot(const char *path);
dc_status describe_snapshot(const request *asked, provenance *found);
dc_status read_snapshot(const request *asked, provenance *found, sink to);

dc_status make_galaxy(const request *asked, sink to);

#endif
