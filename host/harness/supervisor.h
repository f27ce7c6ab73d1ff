/* Runs the jobs in worker processes, so that a variant that crashes, hangs or loses the GPU's
 * context fails only its own job. */
#ifndef DIECAST_HARNESS_SUPERVISOR_H
#define DIECAST_HARNESS_SUPERVISOR_H

#include <sys/types.h>

#include "plan.h"

/* Gets every job done, and starts a new worker whenever one ends early. Unless on_answers is NULL,
 * it is called for the jobs from first to end when their answers are complete. */
dc_status supervise(plan *all, dc_status (*on_answers)(plan *all, int first, int end));

/* The steps of supervise, for a caller that has other things to watch as well. */

dc_status start_worker(plan *all, pid_t *worker);

/* Kills a worker whose deadline has passed. If the worker has ended, sets it to 0, and if it ended
 * badly, fails the job that it was on. */
void watch_worker(plan *all, pid_t *worker);

/* Ends a worker, if there is one, and blames no job. */
void stop_worker(pid_t *worker);

/* Waits until a child process ends, or for at most this long. */
void wait_for_children(double seconds);

#endif
