/* What the parts of a worker share. */
#ifndef DIECAST_BENCH_WORKER_H
#define DIECAST_BENCH_WORKER_H

#include "trial.h"

/* Without a reference, so many different outcomes can gather votes at once. */
enum { MOST_WITNESSES = 4 };

/* What a group is judged by: the reference; or the outcome that most siblings give; or failing
 * that, any other sibling's. */
typedef struct {
    outcome witnesses[MOST_WITNESSES];
    int votes[MOST_WITNESSES];
    bool is_seconded[MOST_WITNESSES]; /* by another variant, not just another place */
    int count;
    const outcome *agreed;
} evidence;

typedef struct {
    plan *all;
    int first, end; /* its jobs */
    trial data;
    stage set;
    double longest_launch;
    bool is_repeating; /* this job has just passed once */
    bool is_spoilt;    /* the GPU's context is lost, or this process's memory may be damaged */
} group;

/* worker.c */

/* Tells the supervisor whom to blame, and from when, until finish_launch. */
void announce_launch(group *self, int index);

/* Ends the job unless status is DC_OK, and returns whether it was. */
bool finish_launch(group *self, int index, dc_status status);

/* Launches a job and fetches its outputs. If that fails, or they are unsound, it ends the job. */
bool run_job(group *self, int index, outcome *got, const outcome *wanted);

/* vote.c */

/* Runs the siblings, to find what most of them give. */
dc_status hold_vote(group *self, evidence *found);

/* What a job is to be compared with, or NULL. */
const outcome *wanted_for(const evidence *found, const job *one);

/* rounds.c */

/* Times the jobs that are not done. They have one place, and have been checked on this stage. */
void time_jobs(group *self);

#endif
