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
    double timeout; /* seconds for one launch */
} options;

enum { MESSAGE_SIZE = 1024 };

/* The reference and the hooks may take this many times as long as a launch. */
enum { PATIENCE = 10 };

/* What a worker is doing. Its supervisor reads this, and blames the job if the worker dies. */
typedef struct {
    _Atomic int job;
    _Atomic(const char *) preparing; /* what the job's group waits for; NULL during a launch */
    _Atomic double deadline;         /* 0 for none */
    _Atomic bool has_left;           /* of its own accord */
} activity;

/* Jobs are in order of family, case, answer, place and id. A group is those with one case and
 * answer, which share their data. The last three members are in memory that workers share. */
typedef struct {
    options options;
    machine machine;
    int count;
    job *jobs;
    char (*messages)[MESSAGE_SIZE]; /* by job: why it failed or was skipped */
    activity *activity;
} plan;

dc_status make_plan(plan *all);

/* Each lies within the one before. */
typedef enum { FAMILY, CASE, GROUP } scope;

/* Where the jobs that share a scope with this one end. */
int end_of(scope within, const plan *all, int first);

/* Whether the options ask for this family, or this case. */
bool is_wanted(const plan *all, const dc_subject *subject);
bool is_timed(const plan *all, const job *one);

#endif
