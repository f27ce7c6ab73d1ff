/* Searches the siblings of one answer on one case. It builds the candidates that the search
 * proposes, has a worker check and screen each, and feeds the times back. The results go to the
 * journal. */
#ifndef DIECAST_HARNESS_TUNER_EXPLORE_H
#define DIECAST_HARNESS_TUNER_EXPLORE_H

#include "tuner/builds.h"
#include "tuner/search.h"
#include "tuner/siblings.h"

typedef struct {
    const plan *all;
    const job *like; /* a job of that answer and case */
    const sibling_space *siblings;
    builder *builds;
    search *finder;
    int max_candidates; /* which is also the search's limit */

    const int64_t *hints; /* the cells to try first */
    int hint_count;
    const int *gate_cases; /* as in a plan */
    int gate_count;

    /* The seconds that the case may take over all runs, and in this one. Either may be infinite. */
    double whole_seconds, seconds_now;
} exploration;

dc_status explore(const exploration *task);

/* Fails a candidate that has no code, in the journal of a job's group. */
dc_status record_uncompiled(const plan *all, const job *like, int id, const build_failure *failure);

#endif
