/* Checks the lengths, shapes and strides of a request's arrays against the manifest's. */
#ifndef DIECAST_REQUESTS_EXTENTS_H
#define DIECAST_REQUESTS_EXTENTS_H

#include "requests/attempt.h"

/* Checks an array against the length that the manifest gives it, and against its dimensions. An
 * array that was left out is given them instead. */
dc_status dc_settle_length(const dc_attempt *self, int argument, int64_t length);

/* Checks the strides of the arrays whose lengths are plain, or of the others. Do the first before
 * the binder runs, since it would blame the wrong stride. */
dc_status dc_check_strides(const dc_attempt *self, bool are_plain);

/* Call this before the binder, whose other expressions may subscript an array, or test that it is
 * given. */
dc_status dc_check_plain_lengths(const dc_attempt *self);

#endif
