/* The work of a worker process: it checks each group of jobs, and then times the group. */
#ifndef DIECAST_HARNESS_WORKER_H
#define DIECAST_HARNESS_WORKER_H

#include "plan.h"

/* Does the jobs that are not done. Returns early if this process may have been corrupted. */
void run_worker(plan *all);

#endif
