/* Builds candidates in the background, each by a run of make. */
#ifndef DIECAST_HARNESS_TUNER_BUILDS_H
#define DIECAST_HARNESS_TUNER_BUILDS_H

#include <stdio.h>
#include <sys/types.h>

#include "core/error.h"
#include "plan.h"

typedef struct {
    pid_t process;
    int id;
    FILE *log;
} build;

typedef struct {
    const plan *all;
    const dc_tested_family *tested;
    uint64_t source_dates;
    int count; /* of the builds that are running */
    build running[MAX_COMPILERS];
} builder;

typedef struct {
    dc_message reason;  /* empty if the candidate has its code */
    bool may_not_recur; /* so a later run tries the candidate again */
} build_failure;

/* Notes the dates of the family's sources, which must not change while it is being tuned. */
void open_builder(builder *self, const plan *all, const dc_tested_family *tested);

/* Whether an id is a candidate whose library does not exist yet. */
bool needs_build(const builder *self, int id);

/* The caller must run no more than MAX_COMPILERS builds at once. */
dc_status start_build(builder *self, int id);

/* Sets id to a candidate whose build has ended, or to 0 if there is none yet. If the candidate did
 * not compile, says why in failure. Fails if the trouble would stop any other build too. */
dc_status finish_build(builder *self, int *id, build_failure *failure);

/* Abandons the builds that are running. */
void stop_builds(builder *self);

#endif
