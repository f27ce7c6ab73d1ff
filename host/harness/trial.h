/* The data of a group of jobs, and what a worker does with it. */
#ifndef DIECAST_BENCH_TRIAL_H
#define DIECAST_BENCH_TRIAL_H

#include "harness.h"

/* Bytes on each side of an array. AddressSanitizer has its own, and names the line. */
enum { GUARD = DC_SANITIZED ? 0 : 64 << 10 };

/* numbers.c */

static inline bool is_real(dc_number number) { return number.kind >= DC_HALF; }

/* Exact, for every kind but DC_NOT_A_NUMBER. */
long double read_number(dc_number number, const void *at);

/* The same for a real number, and quicker. */
double read_real(dc_number number, const void *at);

void append_number(dc_message *message, dc_number number, const void *at);

double default_tolerance(dc_number number);

/* Below this a real type loses digits. */
double least_normal(dc_number number);

/* The bits at one place of a seeded sequence. */
uint64_t random_bits(uint64_t seed, uint64_t index);

/* The same, as a number from 0 up to 1. */
double random_fraction(uint64_t seed, uint64_t index);

/* Refuses a range of RANDOM that is empty, or that the type cannot hold. */
dc_status check_range(const dc_form *form, const char *name);

void fill_randomly(const dc_form *form, uint64_t seed, void *memory, size_t bytes);

/* Poison is a signalling NaN in every real type, and otherwise a byte repeated. The reference gets
 * another byte than the variants, or both could add to it and agree. */
typedef enum { POISON = 0xa5, OTHER_POISON = 0x5a } poison;

void fill_with_poison(dc_number number, poison byte, void *memory, size_t bytes);
bool is_poison(dc_number number, poison byte, const void *at);

/* trial.c */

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
dc_status make_inputs(trial *data);
void close_trial(trial *data);

/* Host memory with room for guards, which free_guarded takes back. */
unsigned char *allocate_guarded(size_t bytes);
void free_guarded(unsigned char *memory, size_t bytes);

void point_argument(const trial *data, int index, void *memory);

/* Gives an outcome its arrays, as a launch would find them. */
dc_status open_outcome(const trial *data, outcome *result);
void close_outcome(const trial *data, outcome *result);

/* Makes its arrays read-only. */
void seal_outcome(const trial *data, const outcome *result);

/* Runs DC_SAMPLE or the reference. Without either, the outcome keeps no arrays. */
dc_status solve(const trial *data, outcome *wanted);

/* stage.c: a trial's arrays in one place. */

typedef struct {
    unsigned char *memory;    /* between guards */
    size_t bytes, most_bytes; /* of scratch: for this variant, and for any so far */
    void *original;           /* of an INOUT array, while it is timed */
    uint64_t checksum;        /* of an IN array on a GPU */
} buffer;

typedef struct {
    const trial *data;
    dc_where where;
    buffer *buffers;
    bool has_inputs;
} stage;

dc_status open_stage(stage *set, const trial *data, dc_backend backend);
void close_stage(stage *set);

/* Gives every array its first contents and its guards. */
dc_status reset_stage(stage *set, int id);

dc_status launch_on_stage(const stage *set, int id);

/* Fetches the outputs. If anything else has changed, it says what in trespass. */
dc_status collect(stage *set, outcome *got, dc_message *trespass);

/* Readies the stage for any variant that it has been reset for, and for restore_stage. */
dc_status prepare_timing(stage *set);
dc_status restore_stage(const stage *set);

/* compare.c. Those with a problem say in it what is wrong, and then return false. */

/* Puts the elements of each UNORDERED array in order, with the unwritten ones last. */
void sort_unordered(const trial *data, const outcome *result);

dc_status refuse_nan(const trial *data, const outcome *wanted);

/* Looks for NaNs, and for outputs that are unwritten where wanted, which may be NULL, has a value.
 */
bool screen(const trial *data, const outcome *got, const outcome *wanted, dc_message *problem);

/* Gives the worst error, and the count of numbers compared. */
bool compare(const trial *data, const outcome *got, const outcome *wanted, double *error,
             size_t *compared, dc_message *problem);

/* Such as "y[17] is 0.5", for the number at a byte's offset, which may be outside the array. */
void append_element(dc_message *message, const array *of, ptrdiff_t offset, const void *value);

#endif
