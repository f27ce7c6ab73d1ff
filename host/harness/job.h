/* One variant on one case in one place. */
#ifndef DIECAST_HARNESS_JOB_H
#define DIECAST_HARNESS_JOB_H

#include "diecast/generated/harness.h"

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

static inline const char *name_of(const job *one) { return one->subject->family->names[one->id]; }
static inline const char *case_of(const job *one)
{
    return one->subject->cases[one->case_index].name;
}

#endif
