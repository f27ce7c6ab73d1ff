/* The goal tune: finds the winner of each answer and case, and stores wisdom as each answer is
 * decided. */
#ifndef DIECAST_HARNESS_TUNER_TUNE_H
#define DIECAST_HARNESS_TUNER_TUNE_H

#include "plan.h"

/* Replaces the plan's jobs with those that have decided the winners. */
dc_status tune(plan *all);

#endif
