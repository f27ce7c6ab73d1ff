/* The harness's plan and its results. main.c has the outline; docs/harness.md is the manual. */
#ifndef DIECAST_BENCH_HARNESS_H
#define DIECAST_BENCH_HARNESS_H

#include <stdio.h>

#include "core/arrays.h"
#include "core/call.h"
#include "core/configuration.h"
#include "core/host_function.h"
#include "core/lookup.h"
#include "core/memory.h"
#include "core/resolve.h"
#include "core/settings.h"
#include "cpu/processor.h"
#include "diecast/generated/harness.h"
#include "wisdom/hash.h"

typedef enum { CHECK, BENCH, TUNE } goal;

typedef struct {
    goal goal;
    const char *cases, *json; /* each may be NULL */
    uint64_t seed;
    double timeout; /* seconds for one launch */
} options;

typedef struct {
    dc_backend backend; /* the default, on which times are taken */
    bool has_gpu;
    char device[DC_DEVICE_SIZE];
    int driver, threads;   /* the driver's CUDA version, such as 13000 */
    double copy_bandwidth; /* bytes read and written in a second; 0 if not measured */
} machine;

typedef struct {
    dc_backend backend;
    dc_isa isa;
    const char *name;
} place;

/* Each tuned CPU body, the emulator and the GPU. */
enum { MOST_PLACES = DC_ISA_COUNT + 2 };

typedef enum {
    PENDING,
    PASSED,
    UNCHECKED, /* it ran, and there was nothing to compare it with */
    SKIPPED,   /* it cannot run this case here */
    FAILED
} verdict;

/* One variant on one case in one place. */
typedef struct {
    const dc_subject *subject;
    int case_index, id;
    int leader; /* the first built variant of its answer */
    place place;

    verdict verdict;
    bool is_done, is_best;
    bool is_barred;           /* its variant failed, on any case */
    bool is_blameless;        /* it failed with its group, before it could run */
    bool is_excused;          /* it was skipped as a host function that cannot run here */
    bool is_outvoted;         /* it failed by differing from its siblings */
    int launches, sided_with; /* the latter is an outcome of the vote */
    const char *empty_input;
    double error, size, work, bytes;
    int samples;            /* 0 if it was not timed */
    double seconds, spread; /* the median, and the interquartile range as a share of it */
} job;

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

static inline dc_status refuse_for_memory(void)
{
    dc_fail(DC_OUT_OF_MEMORY, "out of host memory; free some, or use a smaller case");
    return DC_OUT_OF_MEMORY;
}

/* plan.c */

dc_status make_plan(plan *all);

/* Zeroed memory that survives a fork, or NULL. */
void *share_memory(size_t bytes);

/* Each lies within the one before. */
typedef enum { FAMILY, CASE, GROUP } scope;

/* Where the jobs that share a scope with this one end. */
int end_of(scope within, const plan *all, int first);

/* Whether the options ask for this family, or this case. */
bool is_wanted(const plan *all, const dc_subject *subject);
bool is_timed(const plan *all, const job *one);

static inline const char *name_of(const job *one) { return one->subject->family->names[one->id]; }
static inline const char *case_of(const job *one)
{
    return one->subject->cases[one->case_index].name;
}

/* machine.c */

dc_status survey_machine(machine *found, bool measures_bandwidth);

/* supervisor.c */

/* Does every job, in as many processes as it takes. */
dc_status supervise(plan *all);

double now(void);

/* worker.c */

/* Does the jobs that are not done, and returns early if this process can no longer be trusted. */
void work(plan *all);

/* verdicts.c */

/* Ends a job, and reports it at once. */
void fail_job(plan *all, int index, const char *message);

/* The same for every unfinished job from this one to the end of its group, with one report. */
void fail_group(plan *all, int index, const char *message);

enum { EXCUSED = FAILED + 1 };

/* For each id of a family, a bit for each verdict that it got, with EXCUSED for such a skip; NULL
 * without memory. */
unsigned *verdicts_by_id(const plan *all, const dc_subject *subject);

/* Marks the variants that failed, and the fastest of the others in each group. */
void choose_winners(plan *all);

/* Removes the line of progress, if there may be one. */
void clear_progress(void);

/* report.c */

/* Prints what was checked. False if anything failed, or too little was checked. */
bool report_checks(const plan *all);

/* table.c */

void print_tables(const plan *all);

/* json.c */

dc_status write_json(const plan *all, const char *path);

/* store.c */

/* Refuses a wisdom file that could not be updated without loss. */
dc_status check_wisdom_file(void);

dc_status store_wisdom(const plan *all);

/* Says so if rows that are compiled in no longer fit the code. */
void report_stale_wisdom(const plan *all, const dc_family *family);

/* replace.c */

/* Has write fill a new file, which then takes the place of any old one at once. Writers in one
 * folder take turns, so write may read the old file. */
dc_status replace_file(const char *path, dc_status (*write)(FILE *, const char *path, const plan *),
                       const plan *all);

/* Makes the folder of a file, and refuses if no file can be written there. */
dc_status prepare_folder(const char *path);

#endif
