/* What the parts of a worker share. */
#ifndef DIECAST_BENCH_WORKER_H
#define DIECAST_BENCH_WORKER_H

#include "trial.h"

typedef struct {
    plan *all;
    int first, end; /* its jobs */
    trial data;
    stage set;
    double longest_launch;
    bool is_spoilt; /* the GPU's context is lost, or this process's memory may be damaged */
} group;

/* worker.c */

/* Tells the supervisor whom to blame, and from when, until finish_launch. */
void announce_launch(group *self, int index);

/* Ends the job unless status is DC_OK, and returns whether it was. */
bool finish_launch(group *self, int index, dc_status status);

/* rounds.c */

/* Times the jobs that are not done. They have one place, and have been checked on this stage. */
void time_jobs(group *self);

#endif
