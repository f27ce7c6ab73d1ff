/* Runs workers, so that a variant that crashes, hangs or spoils the GPU's context costs one job. */
#ifndef DIECAST_HARNESS_SUPERVISOR_H
#define DIECAST_HARNESS_SUPERVISOR_H

#include "plan.h"

/* Does every job, in as many processes as it takes. */
dc_status supervise(plan *all);

#endif
