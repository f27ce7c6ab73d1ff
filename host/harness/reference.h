/* Computes the right answer to a case, on the host. */
#ifndef DIECAST_HARNESS_REFERENCE_H
#define DIECAST_HARNESS_REFERENCE_H

#include "trial.h"

/* Runs DC_SAMPLE or the reference. Without either, the outcome keeps no arrays. */
dc_status solve(const trial *data, outcome *wanted);

#endif
