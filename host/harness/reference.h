/* Computes the correct outputs of a trial, on the host. */
#ifndef DIECAST_HARNESS_REFERENCE_H
#define DIECAST_HARNESS_REFERENCE_H

#include "trial.h"

/* Runs DC_SAMPLE or the reference. If the family has neither, expected->arrays is left NULL. */
dc_status compute_expected(const trial *data, outcome *expected);

#endif
