/* Runs a family's hooks, and defines the functions that hooks may call. */
#ifndef DIECAST_HARNESS_HOOKS_H
#define DIECAST_HARNESS_HOOKS_H

#include "trial.h"

/* Runs DC_INPUTS if expected is NULL. Otherwise runs DC_SAMPLE, and records its samples in
 * expected. Does nothing if entry is NULL. */
dc_status run_hook(const trial *data, dc_cpu_entry *entry, outcome *expected);

#endif
