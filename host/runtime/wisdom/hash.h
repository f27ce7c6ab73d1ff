/* The hash of a variant's code, by which a row of wisdom is matched to the code that was timed. */
#ifndef DIECAST_WISDOM_HASH_H
#define DIECAST_WISDOM_HASH_H

#include "core/backend.h"

typedef struct {
    char text[DC_DIGEST_SIZE + 1];
} dc_hash;

/* The digest of a built variant's sources and flags; NULL if it has no code for this back end. */
const char *dc_digest_of(const dc_variant *variant, const dc_backend_table *backend);

/* Covers the sources and flags of a built variant, its axis values, and the manifest's types and
 * geometry. */
dc_hash dc_hash_code(const dc_family *family, int id, const dc_backend_table *backend);

#endif
