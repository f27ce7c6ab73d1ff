/* Checks each group of jobs against the reference, or against each other. */
#ifndef DIECAST_HARNESS_WORKER_H
#define DIECAST_HARNESS_WORKER_H

#include "plan.h"

/* Does the jobs that are not done, and returns early if this process can no longer be trusted. */
void work(plan *all);

#endif
