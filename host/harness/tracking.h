/* Runs the tracked launches of a job, and turns their findings into a verdict and warnings. */
#ifndef DIECAST_HARNESS_TRACKING_H
#define DIECAST_HARNESS_TRACKING_H

#include "group.h"

/* Fails the job if its kernel has a fault. Does nothing unless the job runs a kernel's source on
 * the CPU, and has yet to be checked. expected is the reference's outcome, or NULL. */
void track_job(group *self, int index, const outcome *expected);

#endif
