/* Collects what a tracked launch has done wrong. */
#ifndef DIECAST_TRACKER_FINDINGS_H
#define DIECAST_TRACKER_FINDINGS_H

#include "tracker/regions.h"

typedef enum {
    RACE,
    UNWRITTEN_READ,
    OUT_OF_BOUNDS,
    WILD_ACCESS, /* to an address that is not mapped */
    INPUT_WRITTEN,
    MISALIGNED,
    DIFFERENT_BARRIERS,
    DIFFERENT_WARP_CALLS,
    BAD_WIDTH,
    ABSENT_LANE,
    DEADLOCK,
    BAD_CAST,
    BAD_DIVISION,
    BAD_SHIFT,
    CRASH,

    /* explain_primitives.c has the rest. */
    COMPLAINT, /* of the emulator */
    NO_PROXY_FENCE,
    SUMS_IN_USE,
    UNWAITED_STORE,
    EARLY_ACCESS,
    EARLY_ARRIVAL, /* at a named barrier */
    UNSTARTED_BLOCK,
    ENDED_BLOCK
} finding_kind;

/* One thread's part in a finding. */
typedef struct {
    int64_t block;
    int thread;
    uintptr_t code; /* the return address of its call to the harness or the emulator, or 0 */
    int site;       /* of a barrier or a warp call */
    access_kind access;
    dc_engine engine; /* what the thread has had make the access */
} party;

/* A conflict is no race if the memory turns out to be a flag, or the read goes to an atomicCAS. A
 * copy need not be aligned if its type is a struct that is no vector. */
typedef enum { NO_EXCUSE, EXCUSED_AS_FLAG, EXCUSED_BY_CAS, EXCUSED_AS_STRUCT } excuse;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): initializers start with the kind */
typedef struct {
    finding_kind kind;
    party first, second; /* in order of time; second is only for findings about two threads */
    const variable *about;
    ptrdiff_t offset;
    int64_t owner;    /* in a race on shared memory, the block that has it */
    long long number; /* an alignment, a width, a lane, a mask or a signal */
    const dc_complaint *complaint;
    excuse excuse;

    /* add_finding sets these. */
    int pass;
    bool is_cooperative;
    dc_geometry geometry;
} finding;

/* Findings that may yet be excused cannot take all the room. */
enum { MAX_FINDINGS = 256, MAX_EXCUSABLE = 192 };

extern struct findings {
    finding all[MAX_FINDINGS];
    int count;
    bool may_have_lock; /* the kernel has used atomicCAS or atomicExch */

    /* The launch sets these. */
    int pass;
    dc_geometry geometry;
    bool is_cooperative;
    uintptr_t code_origin; /* what the places in stamps are relative to */
} findings;

void clear_findings(void);

/* The place in a stamp, for a return address. It is 0 if the address is too far from the origin. */
static inline stamp stamp_code(uintptr_t code)
{
    const uintptr_t place = code - findings.code_origin;
    return place < 1U << CODE_BITS ? place << THREAD_BITS : 0;
}

party party_of(stamp access, access_kind kind);
party running_party(uintptr_t code, access_kind kind);

/* Of the findings that have the same kind, variable and code, this keeps the first whose threads
 * are the farthest apart, since that one shows what remedy is needed. */
void add_finding(finding next);

/* Adds a finding for each complaint of a block whose outcome is DC_FAULTED. shared has a
 * region for each of its windows. */
void add_complaints(const dc_block *block, const region *shared);

/* 0 within a warp, 1 within a block, and 2 between blocks. */
int reach_of(const finding *one);

/* Notes that the value of the read at this code goes to an atomicCAS of the same place. */
void note_read_for_cas(uintptr_t code);

/* Whether the finding is no fault as it stands. A read from an absent lane may be discarded. */
bool is_excused(const finding *one);

#endif
