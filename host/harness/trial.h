/* The host's data for a group of jobs. A trial has the arguments and the initial arrays, and an
 * outcome has the outputs of one launch. */
#ifndef DIECAST_HARNESS_TRIAL_H
#define DIECAST_HARNESS_TRIAL_H

#include "diecast/generated/harness.h"
#include "job.h"
#include "numbers.h"

typedef struct {
    const char *name;
    dc_access access;
    dc_array_spec spec; /* a struct without MADE_OF counts as one number */
    size_t element_size, bytes;
    dc_layout layout;
    bool *is_gap; /* by element; NULL unless STRIDES leaves gaps */
    /* The contents before each launch, between guards. NULL if the array is SCRATCH or absent. */
    unsigned char *initial;
} array;

typedef struct {
    const dc_tested_family *tested;
    int id; /* a sibling that accepts the arguments */
    uint64_t seed;
    dc_problem problem;
    array *arrays;
    int count; /* of arrays */
    double size;
    dc_size counts;
} trial;

/* An output element whose correct value DC_SAMPLE has computed. */
typedef struct {
    int array;
    size_t offset;
    double weight;
} sample;

typedef struct {
    unsigned char **arrays; /* each output, between guards; NULL for the other arrays */
    const job *source;      /* the job that gave these outputs; NULL for the reference */
    bool is_of_same_job;    /* it is compared with a launch of that job in place */
    sample *samples;        /* if there are any samples, the other elements are unknown */
    size_t sample_count;
    poison poison; /* what the OUT arrays were filled with */
} outcome;

/* Evaluates a job's case for a back end. Call free_problem even after a failure. */
dc_status set_up_problem(dc_problem *problem, const job *one, dc_backend on);
void free_problem(dc_problem *problem);

/* Evaluates a job's case and finds the sizes of the arrays, but does not allocate them. Returns
 * DC_BAD_ARGUMENTS if the job's variant refuses the case. */
dc_status open_trial(trial *data, const job *one, uint64_t seed);
void close_trial(trial *data);

/* Sets an array's pointer in the trial's args struct. */
void point_argument(const trial *data, int index, void *memory);

/* Sends the trial's arguments through the binder, to an action that uses only the host. */
dc_status call_on_host(const trial *data, dc_status (*action)(const dc_call *), void *context);

/* Allocates the outcome's arrays, and gives them their initial contents. */
dc_status open_outcome(const trial *data, outcome *result);
void close_outcome(const trial *data, outcome *result);

void make_outcome_read_only(const trial *data, const outcome *result);

#endif
