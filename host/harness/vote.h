/* Decides by a vote of the siblings which outputs are correct, for a family without a reference.
 * Siblings that share a TUNE value may share a mistake, so it is not enough that the first two
 * agree: every sibling votes. */
#ifndef DIECAST_HARNESS_VOTE_H
#define DIECAST_HARNESS_VOTE_H

#include "group.h"
#include "job.h"
#include "trial.h"

/* How many different outcomes can collect votes at one time. */
enum { MAX_CANDIDATES = 4 };

/* What the jobs of a group are compared with. If there is a reference, its outcome is the only
 * candidate. Otherwise the candidates are the different outcomes that the siblings gave. */
typedef struct {
    outcome candidates[MAX_CANDIDATES];
    int votes[MAX_CANDIDATES];
    bool has_two_variants[MAX_CANDIDATES]; /* its votes are not all one variant's */
    int count;
    int electorate;          /* 0 if there is a reference or a trusted sibling */
    const outcome *accepted; /* the reference's outcome or the vote's winner; NULL if neither */
} expectation;

/* A number above 0 for the variants of a group. It is the same for any part of a queue. */
int identify_electorate(const plan *all, int first, int end);

/* Runs the siblings, and accepts the outcome that has more votes than any other, if at least two
 * variants gave it. One variant on two executors is not enough. */
void hold_vote(group *self, expectation *expecting);

/* Returns the outcome that a job is to be compared with, or NULL if there is none. If the vote had
 * no winner, this is an outcome that the job did not give, so every job fails. */
const outcome *expected_for(const expectation *expecting, const job *one);

#endif
