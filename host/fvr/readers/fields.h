/* The datasets of one group of particles, in one HDF5 file. */
#ifndef FVR_FIELDS_H
#define FVR_FIELDS_H

#include "parts.h"

/* The three coordinates share a dataset, which goes under X. Phantom has a dataset of types. */
enum { ITYPE = QUANTITIES, FIELDS };

/* What the dataset under LENGTH holds. */
typedef enum { NO_LENGTHS, LENGTHS, VOLUMES, DENSITIES } length_source;

/* Set path and file, and then call name_group. */
typedef struct {
    char path[PATH_MAX], group[32];
    hid_t file;
    bool is_phantom;
    int type;
    hid_t datasets[FIELDS]; /* negative for a constant */
    double constants[FIELDS];
    length_source lengths;
    int component; /* of the dataset under AVERAGED */
    hsize_t rows;
} particle_group;

/* Chooses the group. Returns false if the file has no such group, or an empty one. */
bool name_group(particle_group *self, const request *asked);

length_source find_lengths(const particle_group *self, const request *asked);

/* Call close_fields even if this fails. */
dc_status open_fields(particle_group *self, const request *asked);
void close_fields(const particle_group *self);

/* Reads count rows of a field, each of one number, or of three for X. */
dc_status read_field(const particle_group *self, int field, hsize_t first, hsize_t count,
                     double *values);

#endif
