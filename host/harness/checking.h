/* Checks the jobs of a group against the reference, a trusted sibling, or each other. */
#ifndef DIECAST_HARNESS_CHECKING_H
#define DIECAST_HARNESS_CHECKING_H

#include "vote.h"

/* Makes the group's inputs, and finds what its jobs are to be compared with. Returns false if that
 * has left every job skipped or failed. Call close_group in any case. */
bool open_group(group *self, expectation *expecting);
void close_group(group *self, expectation *expecting);

/* Takes the job after the last into an open group. */
void extend_group(group *self);

/* Gives a job its verdict. A job that passes and is to be timed is not done yet. */
void check_job(group *self, int index, const expectation *expecting);

/* Whether the group's jobs are screened, as those that dc-tune times are. */
bool screens(const group *self);

#endif
