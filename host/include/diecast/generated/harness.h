/* The functions that the harness offers to hooks, and the types through which generated code
 * describes a family's cases to the harness. */
#ifndef DIECAST_HARNESS_H
#define DIECAST_HARNESS_H

#include "diecast/generated/family.h"
#include "diecast/generated/tracking.h"

/* Hooks may call these three functions, from one thread only; docs/harness.md is the manual. */

/* Returns the next number of a seeded random sequence, which is uniform from 0 up to 1. */
double dc_random(void);

const char *dc_case_name(void);

/* Declares that DC_SAMPLE has computed this element of an output. In an L2 error, the element
 * counts weight times. */
void dc_sampled(const void *element, double weight);

/* The rest of this file is for generated code and the harness, and not for users. */

typedef struct {
    dc_cpu_entry *inputs, *sample; /* DC_INPUTS and DC_SAMPLE; each may be NULL */
} dc_hooks;

/* The type of the numbers in an array. One element may hold several numbers, as a float4 does. */
typedef struct {
    dc_number_kind kind; /* never a complex kind */
    int size;            /* in bytes */
} dc_number;

/* How the harness fills and compares one array. */
typedef struct {
    size_t offset; /* of the array's pointer in the args struct */
    dc_number number;
    size_t alignment;   /* of an element; 0 for SCRATCH */
    const char *length; /* as the manifest has it; NULL for SCRATCH */
    bool is_absent;     /* the case sets this OPTIONAL array to NULL */
    bool is_unordered;  /* UNORDERED names the array */
    bool has_range;     /* RANDOM gives low and high */
    long double low, high;
} dc_array_spec;

/* The value of a statement that the manifest may omit. */
typedef struct {
    bool is_given;
    double value;
} dc_optional_number;

/* A problem is a case that has been evaluated for the variants of one answer. */
typedef struct {
    int index; /* of the case, in the family's list of cases */
    void *args;
    dc_array_spec *specs; /* in the same order as a call's arrays */
    bool applies;         /* false if ONLY_IF excludes the case */
    bool uses_l2;         /* the tolerance is for the L2 error */
    dc_optional_number tolerance, work, bytes;
    dc_hooks hooks;
    const char *truncated_setting; /* one such as "alpha = 1/2", or NULL */
} dc_problem;

/* Fills in a problem from the manifest's statements. The caller sets index, sets applies to true,
 * points args and specs to zeroed memory, and zeroes the other members. */
typedef void dc_set_up(dc_problem *problem, dc_backend on);

typedef struct {
    const char *name;           /* NULL ends a list of cases */
    bool is_timed;              /* true for CASE, and false for CHECK_CASE */
    const char *const *omitted; /* the scalars that it leaves at 0, and then NULL */
    const char *trusted;        /* the value that CHECK_AGAINST names, or NULL */
} dc_case;

/* A family, with everything else that the harness needs in order to check and time it. */
typedef struct {
    const dc_family *family;
    const char *manifest; /* its path, for messages */
    size_t args_size;
    int array_count;
    const dc_case *cases;
    dc_set_up *const *set_ups;       /* by id; set only for each answer's first built variant */
    dc_cpu_entry *const *references; /* by id; NULL if the family has no REFERENCE */
    const char *unit;                /* of WORK */
    const char *baseline_for;        /* the family that BASELINE_FOR names, or "" */
    const dc_tracked_code *const
        *tracked;            /* by id; NULL for a variant without a kernel for the CPU */
    const char *const *racy; /* the names in RACY, and then NULL */

    /* The manifest's statements that could change the results of tuning, and then NULL. */
    const char *const *statements;

    /* What make knows of a family that has a TUNE, or else NULL; see m4/scripts/facts.sh. */
    const char *facts;

    /* NULL until the tuner replaces family with a copy that has its candidates too. This is then
     * the family as it was built. */
    const dc_family *table;
} dc_tested_family;

/* Lists every family of the build, and ends with NULL. */
extern dc_tested_family *const dc_tested_families[];

/* The architectures that ARCHS names, with blanks between. It is empty if ARCHS is not set. */
extern const char dc_named_archs[];

#endif
