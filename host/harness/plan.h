/* A list of jobs and their results, in memory that the supervisor shares with its workers. */
#ifndef DIECAST_HARNESS_PLAN_H
#define DIECAST_HARNESS_PLAN_H

#include "diecast/generated/harness.h"
#include "job.h"
#include "machine.h"
#include "options.h"

enum { MESSAGE_SIZE = 1024 };

/* A step that prepares for launches, such as the reference or a hook, may take this many times as
 * long as a launch. */
enum { PREPARATION_TIMEOUT_FACTOR = 10 };

/* What the worker is doing. If the worker dies or hangs, the supervisor reads this to learn which
 * job has failed. */
typedef struct {
    _Atomic int job;
    _Atomic(const char *) preparing; /* the step that the job's group waits for; NULL in a launch */
    _Atomic bool blames_job;         /* a death now fails that job, and not its whole group */
    _Atomic double deadline;         /* a value of now(), or 0 for no deadline */
    _Atomic double time_allowed;     /* the seconds that the deadline has allowed */
    _Atomic bool is_tracking;        /* the launch is a tracked one */
    _Atomic bool exited_normally, was_killed;

    _Atomic int finished_count; /* the jobs before this one belong to complete answers */
    _Atomic double fastest;     /* the best time in the current group so far, or infinity */
    _Atomic double share_timed; /* how far the current group's rounds have got, from 0 to 1 */

    _Atomic int queued_count; /* in a queue, how many jobs the supervisor has added */
    _Atomic bool is_paused;   /* the worker is not to take those yet */
} activity;

/* The jobs are sorted by family, answer, case, executor and id, until sort_by_case. A group is the
 * jobs that have the same answer and case, and so have the same inputs and expected outputs. */
typedef struct {
    options options;
    machine machine;
    int count, capacity;

    bool is_rerun; /* the failures in its journals have been printed already */
    bool has_run;  /* a worker has been started for it, so not every result is from a journal */

    /* A queue is one group, to which a search adds jobs while a worker does the earlier ones. */
    bool is_queue;
    const int *gate_cases; /* for a queue: the answer's CHECK_CASEs, which its jobs must pass too */
    int gate_count;

    /* These point to memory that the supervisor shares with its workers. */
    job *jobs;
    char (*messages)[MESSAGE_SIZE]; /* by job: why the job failed or was skipped */
    char (*warnings)[MESSAGE_SIZE]; /* by job: a line for each warning */
    activity *activity;
} plan;

/* Starts a plan with no jobs, and with the options and the machine of another. */
dc_status open_plan(plan *all, const plan *like, int capacity);
void close_plan(plan *all);

/* Appends copies of some jobs of another plan, with their messages. No worker may be running. */
dc_status append_jobs(plan *all, const plan *from, int first, int end);

/* Sorts the jobs by family, case, answer, executor and id, as the reports need them. */
dc_status sort_by_case(plan *all);

/* A family's jobs are divided into answers, or after sort_by_case into cases. Either is divided
 * into groups. */
typedef enum { FAMILY, ANSWER = 1, CASE = 2, GROUP = ANSWER | CASE } scope;

bool are_together(scope within, const job *a, const job *b);

/* Returns the index after the last job that is in the same scope as the job at first. */
int end_of(scope within, const plan *all, int first);

/* Whether the job is to be timed as well as checked. */
bool is_timed(const plan *all, const job *one);

#endif
