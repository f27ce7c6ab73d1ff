/* Lists the jobs that the options, the build and the machine call for. */
#ifndef DIECAST_HARNESS_PLAN_H
#define DIECAST_HARNESS_PLAN_H

#include "diecast/generated/harness.h"
#include "job.h"
#include "machine.h"

typedef enum { CHECK, BENCH, TUNE } goal;

typedef struct {
    goal goal;
    const char *cases, *json; /* each may be NULL */
    uint64_t seed;
    double timeout; /* the seconds that one launch may take */
    double track;   /* the accesses that a tracked launch may make; 0 turns tracking off */
} options;

enum { MESSAGE_SIZE = 1024 };

/* A step that prepares for launches, such as the reference or a hook, may take this many times as
 * long as a launch. */
enum { PREPARATION_TIMEOUT_FACTOR = 10 };

/* What the worker is doing. If the worker dies or hangs, the supervisor reads this to learn which
 * job has failed. */
typedef struct {
    _Atomic int job;
    _Atomic(const char *) preparing; /* the step that the job's group waits for; NULL in a launch */
    _Atomic double deadline;         /* a value of now(), or 0 for no deadline */
    _Atomic bool is_tracking;        /* the launch is a tracked one */
    _Atomic bool exited_normally;
} activity;

/* The jobs are sorted by family, case, answer, executor and id. A group is the jobs that have the
 * same case and answer, and so have the same inputs and expected outputs. */
typedef struct {
    options options;
    machine machine;
    int count;

    /* These point to memory that the supervisor shares with its workers. */
    job *jobs;
    char (*messages)[MESSAGE_SIZE]; /* by job: why the job failed or was skipped */
    char (*warnings)[MESSAGE_SIZE]; /* by job: a line for each warning */
    activity *activity;
} plan;

/* Fills in the rest of a plan whose options and machine are set. */
dc_status make_plan(plan *all);

/* A family's jobs are divided into cases, and a case's jobs into groups. */
typedef enum { FAMILY, CASE, GROUP } scope;

/* Returns the index after the last job that is in the same scope as the job at first. */
int end_of(scope within, const plan *all, int first);

/* Whether the options and the build call for running this family. */
bool is_family_selected(const plan *all, const dc_tested_family *tested);

/* Whether the job is to be timed as well as checked. */
bool is_timed(const plan *all, const job *one);

#endif
