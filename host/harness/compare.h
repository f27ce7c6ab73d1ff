/* Judges the outputs of a launch. Every test is written so that a NaN fails it. */
#ifndef DIECAST_HARNESS_COMPARE_H
#define DIECAST_HARNESS_COMPARE_H

#include "core/error.h"
#include "trial.h"

/* Those with a problem say in it what is wrong, and then return false. */

/* Puts the elements of each UNORDERED array in order, with the unwritten ones last. */
void sort_unordered(const trial *data, const outcome *result);

dc_status refuse_nan(const trial *data, const outcome *wanted);

/* Looks for NaNs, and for outputs that are unwritten where wanted, which may be NULL, has a value.
 */
bool screen(const trial *data, const outcome *got, const outcome *wanted, dc_message *problem);

/* Gives the worst error, and the count of numbers compared. */
bool compare(const trial *data, const outcome *got, const outcome *wanted, double *error,
             size_t *compared, dc_message *problem);

/* Such as "y[17] is 0.5", for the number at a byte's offset, which may be outside the array. */
void append_element(dc_message *message, const array *of, ptrdiff_t offset, const void *value);

#endif
