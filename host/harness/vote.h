/* Stands in for a missing reference. Siblings that share a value share its mistakes, so the first
 * two to agree would not do: every sibling has a say. */
#ifndef DIECAST_HARNESS_VOTE_H
#define DIECAST_HARNESS_VOTE_H

#include "group.h"
#include "job.h"
#include "trial.h"

/* Without a reference, so many different outcomes can gather votes at once. */
enum { MOST_WITNESSES = 4 };

/* What a group is judged by: the reference; or the outcome that most siblings give; or failing
 * that, any other sibling's. */
typedef struct {
    outcome witnesses[MOST_WITNESSES];
    int votes[MOST_WITNESSES];
    bool is_seconded[MOST_WITNESSES]; /* by another variant, not just another place */
    int count;
    const outcome *agreed;
} evidence;

/* Runs the siblings, to find what most of them give. */
dc_status hold_vote(group *self, evidence *found);

/* What a job is to be compared with, or NULL. */
const outcome *wanted_for(const evidence *found, const job *one);

#endif
