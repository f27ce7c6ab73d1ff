/* The group that a worker is on, and the launch of one of its jobs. */
#ifndef DIECAST_HARNESS_GROUP_H
#define DIECAST_HARNESS_GROUP_H

#include "core/error.h"
#include "plan.h"
#include "stage.h"
#include "trial.h"

typedef struct {
    plan *all;
    int first, end; /* its jobs */
    trial data;
    stage set;
    double longest_launch;
    bool is_repeating; /* this job has just passed once */
    bool is_spoilt;    /* the GPU's context is lost, or this process's memory may be damaged */
} group;

/* Tells the supervisor whom to blame, and from when, until finish_launch. */
void announce_launch(group *self, int index);

/* Ends the job unless status is DC_OK, and returns whether it was. */
bool finish_launch(group *self, int index, dc_status status);

/* Launches a job and fetches its outputs. If that fails, or they are unsound, it ends the job. */
bool run_job(group *self, int index, outcome *got, const outcome *wanted);

void announce_preparing(const group *self, int index, const char *what);
void skip_job(plan *all, int index);
bool stage_job(group *self, int index);
void reject(group *self, int index, const dc_message *problem);

#endif
