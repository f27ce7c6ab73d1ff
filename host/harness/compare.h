/* Checks the outputs of a launch. Every test is written so that a NaN fails it. */
#ifndef DIECAST_HARNESS_COMPARE_H
#define DIECAST_HARNESS_COMPARE_H

#include "core/error.h"
#include "trial.h"

/* Sorts the elements of each UNORDERED array, and puts the unwritten elements last. */
void sort_unordered(const trial *data, const outcome *result);

/* Fails if the reference's outputs contain a NaN. */
dc_status refuse_nan(const trial *data, const outcome *expected);

/* Returns false, and says why in reason, if an output is NaN, or is unwritten although expected has
 * a value for it. If expected is NULL, every output must be written. */
bool validate_outputs(const trial *data, const outcome *actual, const outcome *expected,
                      dc_message *reason);

/* Returns false, and says why in reason, if the outcomes differ by more than the tolerance. Also
 * gives the largest error, and how many numbers were compared. */
bool compare_outcomes(const trial *data, const outcome *actual, const outcome *expected,
                      double *error, size_t *compared, dc_message *reason);

/* What a comparison needs to know of one array of the expected outputs. */
typedef struct {
    size_t written;        /* how many of its numbers are not poison */
    double typical, power; /* of reals: their usual magnitude, and the sum of their squares */
} measure;

measure measure_expected(const trial *data, const outcome *expected, int index);

/* The error that is allowed in an array; 0 unless it holds reals. */
double tolerance_for(const trial *data, const array *of);

/* Appends text such as "y[17] is 0.5", or only "y[17]" if value is NULL. The offset is in bytes,
 * and may be outside the array. */
void append_element(dc_message *message, const array *of, ptrdiff_t offset, const void *value);

#endif
