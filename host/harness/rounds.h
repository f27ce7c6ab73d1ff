/* Times a group's variants in turns, so that a drift in the clocks or the load is fair to all. */
#ifndef DIECAST_HARNESS_ROUNDS_H
#define DIECAST_HARNESS_ROUNDS_H

#include "group.h"

/* Times the jobs that are not done. They have one place, and have been checked on this stage. */
void time_jobs(group *self);

#endif
