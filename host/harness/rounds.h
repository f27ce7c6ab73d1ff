/* Times a group's variants in alternation, so that a drift in clock speed or load affects all of
 * them equally. */
#ifndef DIECAST_HARNESS_ROUNDS_H
#define DIECAST_HARNESS_ROUNDS_H

#include "group.h"

/* Times the jobs that are not done. They must all have the same executor, and must have been
 * prepared in the group's workspace. */
void time_jobs(group *self);

#endif
