/* Generates the initial contents of a trial's arrays and of their guards, on the host. */
#ifndef DIECAST_HARNESS_INPUTS_H
#define DIECAST_HARNESS_INPUTS_H

#include "trial.h"

/* Allocates and fills the arrays, runs DC_INPUTS, and makes the arrays read-only. */
dc_status make_inputs(trial *data);

/* Fails, and names the writer, if a guard around memory has changed. memory is the array's initial
 * contents, a copy of them, or NULL. */
dc_status check_guards(const trial *data, const array *one, const unsigned char *memory,
                       const char *writer);

#endif
