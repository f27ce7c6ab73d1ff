/* Times variants. */
#ifndef DIECAST_HARNESS_ROUNDS_H
#define DIECAST_HARNESS_ROUNDS_H

#include "group.h"

/* Times the jobs that are not done, in alternation, so that a drift in clock speed or load affects
 * all of them equally. They must all have the same executor, and must have been prepared in the
 * group's workspace. */
void time_jobs(group *self);

/* Gives a job that has just been checked a rough time, with few launches, and with fewer still if
 * it is clearly slower than the fastest so far. */
void screen_job(group *self, int index);

#endif
