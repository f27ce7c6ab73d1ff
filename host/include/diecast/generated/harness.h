/* What the harness knows of a family's cases, and what it offers to hooks. */
#ifndef DIECAST_HARNESS_H
#define DIECAST_HARNESS_H

#include "diecast/generated/family.h"

/* For hooks, from one thread; docs/harness.md is the manual. */

/* The next of a seeded sequence, uniform from 0 up to 1. */
double dc_random(void);

const char *dc_case_name(void);

/* Says that DC_SAMPLE has worked out this element of an output, which stands for weight of them. */
void dc_sampled(const void *element, double weight);

/* The rest is for generated code. */

typedef struct {
    dc_cpu_entry *inputs, *sample; /* each may be NULL */
} dc_hooks;

/* What an array is made of. An element may hold several, as a float4 does. */
typedef struct {
    dc_number_kind kind; /* never complex */
    int size;
} dc_number;

typedef struct {
    size_t offset; /* of its pointer in the args struct */
    dc_number number;
    bool is_absent, is_unordered, has_range;
    long double low, high;
} dc_form;

typedef struct {
    bool is_given;
    double value;
} dc_measure;

/* A case, as the variants of one answer see it. */
typedef struct {
    int index;
    void *args;
    dc_form *forms; /* in the order of a call's arrays */
    bool applies, uses_l2;
    dc_measure tolerance, work, bytes;
    dc_hooks hooks;
} dc_problem;

/* Fills in what the manifest says. Start with the index, applies true, and zeros. */
typedef void dc_set_up(dc_problem *problem, dc_backend on);

typedef struct {
    const char *name; /* NULL ends a list */
    bool is_timed;
} dc_case;

typedef struct {
    const dc_family *family;
    const char *manifest;
    size_t args_size;
    int array_count;
    const dc_case *cases;
    dc_set_up *const *set_ups;       /* by id, for the first built variant of each answer */
    dc_cpu_entry *const *references; /* by id; NULL without a REFERENCE */
    const char *unit;                /* of work */
    const char *baseline_for;        /* "" if it is no baseline */
} dc_subject;

/* Every family of the build, then NULL. */
extern const dc_subject *const dc_subjects[];

#endif
