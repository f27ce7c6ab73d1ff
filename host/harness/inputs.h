/* Makes the inputs of a case, on the host. */
#ifndef DIECAST_HARNESS_INPUTS_H
#define DIECAST_HARNESS_INPUTS_H

#include "trial.h"

dc_status make_inputs(trial *data);

/* Of an array, or of a copy of it. */
dc_status check_guards(const trial *data, const array *one, const unsigned char *memory,
                       const char *writer);

#endif
