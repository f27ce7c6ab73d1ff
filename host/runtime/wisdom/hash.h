/* The hash of a variant's code, by which a row of wisdom is matched to the code that was timed. */
#ifndef DIECAST_WISDOM_HASH_H
#define DIECAST_WISDOM_HASH_H

#include "core/backend.h"

typedef struct {
    char text[DC_DIGEST_SIZE + 1];
} dc_hash;

/* Covers the sources and flags of a built variant, its axis values, and the manifest's types and
 * geometry. */
dc_hash dc_hash_code(const dc_family *family, int id, const dc_backend_table *backend);

#endif
