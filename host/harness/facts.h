/* Reads what make has told the harness about a family that has a TUNE. m4/scripts/facts.sh lists
 * the facts. */
#ifndef DIECAST_HARNESS_FACTS_H
#define DIECAST_HARNESS_FACTS_H

#include "job.h"

/* Returns a copy of the next fact of this kind, which the caller frees, or NULL if there is none.
 * *rest starts as the family's facts, which may be NULL, and is advanced. */
char *next_fact(const char **rest, const char *kind);

/* The same for the first fact of a kind. */
char *fact_of(const dc_tested_family *tested, const char *kind);

/* A hash of everything that shapes the code of the family's variants, apart from their values. */
uint64_t hash_family(const dc_tested_family *tested);

/* A hash of the names and texts of a combination's values; of those of its answer alone, unless
 * has_tuning. */
uint64_t hash_values(const dc_family *family, int64_t cell, bool has_tuning);

/* If make has left a job's variant without code, returns the compiler's message, which the caller
 * frees. Otherwise returns NULL. */
char *why_uncompiled(const job *one);

#endif
