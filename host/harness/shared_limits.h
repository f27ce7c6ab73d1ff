/* Checks that a GPU has as much shared memory as a variant uses. */
#ifndef DIECAST_HARNESS_SHARED_LIMITS_H
#define DIECAST_HARNESS_SHARED_LIMITS_H

#include "group.h"
#include "tracker/launch.h"

/* Returns false, and says why, if an architecture of ARCHS that may run the job's variant would
 * refuse the launch. If ARCHS is not set, it does so only if every GPU would, and warns if some
 * would. Static shared memory counts only as far as the tracked launch has seen it. */
bool fits_shared_memory(const group *self, int index, const tracked_launch *launch,
                        dc_message *text);

#endif
