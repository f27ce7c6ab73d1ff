/* The data of a group of jobs. */
#ifndef DIECAST_HARNESS_TRIAL_H
#define DIECAST_HARNESS_TRIAL_H

#include "diecast/generated/harness.h"
#include "job.h"
#include "numbers.h"

typedef struct {
    const char *name;
    dc_access access;
    dc_form form; /* a struct counts as one number */
    size_t element_size, bytes;
    unsigned char *start; /* what a launch begins with, between guards; NULL if scratch or absent */
} array;

typedef struct {
    int array;
    size_t offset;
    double weight;
} sample;

/* The written arrays after a launch, each between guards, and NULL for the others. */
typedef struct {
    unsigned char **arrays;
    const job *source; /* NULL for the reference */
    sample *samples;   /* if there are any, only they are known */
    size_t sample_count;
    poison poison;
} outcome;

typedef struct {
    const dc_subject *subject;
    int id; /* a sibling that accepts the arguments */
    uint64_t seed;
    dc_problem problem;
    array *arrays;
    int count;
    double size;
} trial;

/* Evaluates a job's case. Free the problem even after a failure. */
dc_status set_up_problem(dc_problem *problem, const job *one, dc_backend on);
void free_problem(dc_problem *problem);

/* Finds the arrays' sizes. DC_BAD_ARGUMENTS if this job's variant refuses the case. */
dc_status open_trial(trial *data, const job *one, uint64_t seed);
void close_trial(trial *data);

void point_argument(const trial *data, int index, void *memory);

/* Gives an outcome its arrays, as a launch would find them. */
dc_status open_outcome(const trial *data, outcome *result);
void close_outcome(const trial *data, outcome *result);

/* Makes its arrays read-only. */
void seal_outcome(const trial *data, const outcome *result);

dc_status call_on_host(const trial *data, dc_status (*action)(const dc_call *), void *context);

#endif
