/* A worker's state while it is on one group of jobs, and the steps of launching one job. */
#ifndef DIECAST_HARNESS_GROUP_H
#define DIECAST_HARNESS_GROUP_H

#include "core/error.h"
#include "plan.h"
#include "trial.h"
#include "workspace.h"

typedef struct {
    plan *all;
    int first, end; /* the range of the group's jobs */
    trial data;
    workspace space;
    outcome actual;        /* the outputs that were last downloaded, if any were */
    job trusted;           /* the sibling that CHECK_AGAINST names; its id is 0 if there is none */
    bool is_second_launch; /* the current job has just passed once, and is being checked again */
    bool needs_new_worker; /* the GPU's context is lost, or this process's memory may be corrupt */
} group;

/* Tells the supervisor that the group waits for a step such as "the reference", and sets the
 * deadline of that step. */
void announce_preparing(const group *self, int index, const char *what);

/* The same for a step that runs a job's own binder or loads its code, and so may fail that job
 * alone. */
void announce_setting_up(const group *self, int index, const char *what);

/* Tells the supervisor that a job is being launched, and sets a deadline until finish_launch. */
void announce_launch(group *self, int index);

/* Clears the deadline. Returns true if status is DC_OK, and otherwise fails the job. */
bool finish_launch(group *self, int index, dc_status status);

/* Marks a job as skipped, with this thread's error message as the reason. */
void skip_job(plan *all, int index);

/* Moves the workspace to a job's executor, and resets it for the job's variant. */
dc_status prepare_workspace(group *self, const job *one);

/* Like prepare_workspace. Returns false if the job has failed or was skipped. */
bool prepare_job(group *self, int index);

/* Appends the words that tell the last launch from an ordinary one, if there are any. */
void describe_launch(const group *self, dc_message *message);

/* Fails a job whose launch gave wrong outputs or made a stray write. */
void fail_check(group *self, int index, const dc_message *reason);

/* Prepares and launches a job, and looks for stray writes. Returns false if the job has failed or
 * was skipped. */
bool run_job(group *self, int index);

/* Downloads and validates the outputs of the job that has just run. Opens actual unless it is open.
 * expected may be NULL. Returns false if the job has failed. */
bool fetch_outputs(group *self, int index, outcome *actual, const outcome *expected);

#endif
