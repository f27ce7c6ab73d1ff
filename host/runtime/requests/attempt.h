/* The state of one attempt to measure, plan or launch a request. */
#ifndef DIECAST_REQUESTS_ATTEMPT_H
#define DIECAST_REQUESTS_ATTEMPT_H

#include "requests/operand.h"

/* Enough for any member's alignment in an args struct. */
typedef struct {
    _Alignas(256) char bytes[256];
} dc_aligned_bytes;

typedef enum {
    MEASURE,        /* like PLAN, for arrays that have no memory yet */
    PLAN,           /* choose the variant, infer the integers, and check the operands */
    PLAN_OR_LAUNCH, /* plan, and launch too if no memory is lacking */
    LAUNCH          /* check the operands again, and launch the variant that was chosen */
} dc_purpose;

typedef struct {
    dc_request *request;
    int64_t *lengths; /* by argument: those of the operands, or -1 */
    int *sources;     /* by argument: the array that it was inferred from, or -1 */
    void **lists;     /* by argument: a list as converted for the manifest's expressions, or NULL */
    dc_aligned_bytes *stand_ins; /* by argument: an address for an array that has no memory */
    void *args;
    dc_purpose purpose;
    bool lacks_memory; /* for a list, or for an OUT array that was left out */
    bool has_launched;
} dc_attempt;

#endif
