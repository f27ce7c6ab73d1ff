/* Runs a family's hooks, and defines the functions that they call. */
#ifndef DIECAST_HARNESS_HOOKS_H
#define DIECAST_HARNESS_HOOKS_H

#include "trial.h"

dc_status run_hook(const trial *data, dc_cpu_entry *entry, outcome *wanted);

#endif
