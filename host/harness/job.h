/* The harness's unit of work: one variant, run on one case by one executor. */
#ifndef DIECAST_HARNESS_JOB_H
#define DIECAST_HARNESS_JOB_H

#include "diecast/generated/harness.h"
#include "wisdom/size.h"

/* A way to run a variant: a back end, and the instruction set that selects a tuned CPU body. */
typedef struct {
    dc_backend backend;
    dc_isa isa;
    const char *name; /* such as "cpu (avx2)"; equal names have the same address */
} executor;

/* There is at most one for each tuned CPU body, one for the emulator and one for the GPU. */
enum { MAX_EXECUTORS = DC_ISA_COUNT + 2 };

typedef enum {
    PENDING,
    PASSED,
    UNCHECKED, /* there was nothing to compare its outputs with, or it is GPU_ONLY on the CPU */
    SKIPPED,   /* the variant cannot run this case with this executor */
    FAILED
} verdict;

static inline const char *verdict_name(verdict kind)
{
    static const char *const names[] = {"pending", "passed", "unchecked", "skipped", "failed"};
    return names[kind];
}

/* How a case's right answers fail to show that a kernel has done its work. */
typedef enum { NOT_VACUOUS, LEFT_UNCHANGED, ALL_ALIKE, EQUAL_TO_INPUT } vacuity;

typedef struct {
    const dc_tested_family *tested;
    int case_index, id;
    int first_sibling; /* the id of the first built variant that has the same answer */
    executor executor;
    uint64_t context; /* identifies the journal of its group; 0 if it has none */
    int check_cases;  /* identifies the CHECK_CASEs of its answer, if it has a journal */

    /* The results of checking. */
    verdict verdict;
    bool is_done;           /* the job needs no more checking or timing */
    bool failed_with_group; /* its whole group failed before this job could run */
    bool was_unavailable;   /* it is a host function or a GPU_ONLY kernel that cannot run here */
    bool differed_from_siblings; /* it failed because its outputs differ from its siblings' */
    bool was_tracked;            /* it has had its tracked launch, or has used up the time for it */
    bool is_trusted;             /* its outputs are those that its siblings are compared with */
    bool has_no_code;            /* it failed because it did not compile or load */
    bool may_not_recur;          /* its failure may be due to the machine, or to other variants */
    uint64_t faults;             /* identifies what that launch found; 0 if nothing */
    int electorate;         /* if its verdict rests on a vote, identifies the voters; otherwise 0 */
    int failed_check_cases; /* check_cases if it has failed one during a search; otherwise 0 */
    int checked_launches;
    double checked_seconds; /* the least that one of those took, on the host's clock */
    int voted_for;          /* in a vote, the index of the candidate that its outputs matched */
    double error;

    /* What the case amounts to. */
    vacuity vacuity;
    bool has_no_output;
    bool has_doubtful_scalar;                 /* one is omitted, or has lost its fraction */
    const char *vacuous_output, *equal_input; /* the arrays that show it */
    double size, work, bytes;
    dc_size counts; /* by which wisdom is looked up */

    /* The results of timing. */
    int timed_launches;      /* 0 if the job was not timed */
    double seconds;          /* the median time of a launch */
    double relative_iqr;     /* the interquartile range of the times, divided by their median */
    double screened_seconds; /* the rough time that dc-tune takes first */
    bool is_finalist;        /* it has been timed in alternation with its siblings */

    /* mark_failures and choose_winners set these. */
    bool failed_a_case;  /* the variant failed in this job or in any other */
    bool lacks_evidence; /* every case that the variant passed is vacuous */
    bool is_best;
} job;

static inline const char *name_of(const job *one) { return one->tested->family->names[one->id]; }
static inline const char *case_of(const job *one)
{
    return one->tested->cases[one->case_index].name;
}

/* The family as it was built, without the candidates that a search has added. */
static inline const dc_family *table_of(const dc_tested_family *tested)
{
    return tested->table ? tested->table : tested->family;
}

/* A candidate is a combination of SEARCH values that the tuner has built for itself. */
static inline bool is_candidate(const job *one) { return one->id >= table_of(one->tested)->count; }

/* A CHECK_CASE beside other cases may be meant for an edge, such as alpha = 0 or an empty array. */
static inline bool may_be_edge_case(const job *one)
{
    return !one->tested->cases[one->case_index].is_timed && one->tested->cases[1].name;
}

#endif
