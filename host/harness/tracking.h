/* Runs the tracked launches of a job, and turns their findings into a verdict and warnings. */
#ifndef DIECAST_HARNESS_TRACKING_H
#define DIECAST_HARNESS_TRACKING_H

#include "group.h"

/* Fails the job if its kernel has a fault. Does nothing unless the job runs a kernel's source on
 * the CPU, and has yet to be checked. expected is the reference's outcome, or NULL. */
void track_job(group *self, int index, const outcome *expected);

/* If the job has been tracked, tracks one more launch, on the workspace as it is set up now.
 * Returns false if the job has failed. */
bool track_again(group *self, int index);

#endif
