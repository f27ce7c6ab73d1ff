/* Runs the jobs in worker processes, so that a variant that crashes, hangs or loses the GPU's
 * context fails only its own job. */
#ifndef DIECAST_HARNESS_SUPERVISOR_H
#define DIECAST_HARNESS_SUPERVISOR_H

#include "plan.h"

/* Gets every job done, and starts a new worker whenever one ends early. */
dc_status supervise(plan *all);

#endif
