/* The command's readers as a library, for diecast.read alone. _read.py mirrors these structs. */
#include <stdlib.h>

#include "../readers/readers.h"

enum { DEFAULT_TYPE = -1, EVERY_TYPE = -2 };

typedef struct {
    char *path;                      /* NULL for the built-in galaxy */
    const char *columns[QUANTITIES]; /* each at most LONGEST_NAME bytes, or NULL */
    double constants[QUANTITIES];
    int type;
} load_request;

typedef struct {
    int64_t count;
    double *values; /* QUANTITIES for each particle; free them with fvr_free_values */
    const char *kernel;
    double support, box[3], time, redshift;
    char units[QUANTITIES][LONGEST_UNIT + 1], time_unit[LONGEST_UNIT + 1];
    bool lacks_lengths, lacks_z;
} loaded;

DC_API dc_status fvr_load(const load_request *given, loaded *result);
DC_API void fvr_free_values(double *values);

/* The array is full whenever the count is a power of 2. */
static dc_status append(void *context, int64_t index DC_UNUSED, const double values[QUANTITIES])
{
    loaded *self = context;
    const size_t count = (size_t)self->count, bytes = QUANTITIES * sizeof *values;
    if ((count & (count - 1)) == 0) {
        double *grown = realloc(self->values, (count ? 2 * count : 1) * bytes);
        if (!grown)
            return out_of_memory("the particles");
        self->values = grown;
    }
    memcpy(self->values + self->count++ * QUANTITIES, values, bytes);
    return DC_OK;
}

/* Unlike the command, this takes a snapshot's only type of particles if that is not gas, and
 * particles that have no h. */
dc_status fvr_load(const load_request *given, loaded *result)
{
    request asked = {.paths = &given->path,
                     .path_count = given->path != NULL,
                     .types = given->type == DEFAULT_TYPE ? GAS
                              : given->type == EVERY_TYPE ? ALL_TYPES
                                                          : ONE_TYPE,
                     .type = given->type,
                     .ranks = 1};
    provenance found;
    *result = (loaded){0};
    for (int q = 0; q < QUANTITIES; q++) {
        strncat(asked.columns[q], given->columns[q] ? given->columns[q] : "", LONGEST_NAME);
        asked.constants[q] = given->constants[q];
    }
    dc_status status = describe_input(&asked, &found);
    if (status == DC_OK && asked.types == GAS && __builtin_popcountll(found.types) == 1) {
        asked.types = ONE_TYPE;
        asked.type = __builtin_ctzll(found.types);
        status = describe_input(&asked, &found);
    }
    if (status == DC_OK && found.lacks_lengths)
        asked.constants[LENGTH] = 1;
    if (status == DC_OK)
        status = read_input(&asked, &found, (sink){append, result});
    if (status != DC_OK)
        return status;

    result->kernel = found.kernel;
    result->support = found.support;
    result->time = found.time;
    result->redshift = found.redshift;
    result->lacks_lengths = found.lacks_lengths;
    result->lacks_z = found.format == TEXT && found.columns[Z] < 0;
    memcpy(result->box, found.box, sizeof result->box);
    memcpy(result->units, found.units, sizeof result->units);
    memcpy(result->time_unit, found.time_unit, sizeof result->time_unit);
    return DC_OK;
}

void fvr_free_values(double *values) { free(values); }
