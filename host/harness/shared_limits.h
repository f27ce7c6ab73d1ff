/* Checks that a GPU has as much shared memory as a variant uses. */
#ifndef DIECAST_HARNESS_SHARED_LIMITS_H
#define DIECAST_HARNESS_SHARED_LIMITS_H

#include "plan.h"
#include "tracker/launch.h"

/* Fails the job if an architecture of ARCHS that may run the variant would refuse the launch. If
 * ARCHS is not set, it fails only if every GPU would, and warns if some would. */
void check_shared_limits(plan *all, int index, const tracked_launch *launch);

#endif
