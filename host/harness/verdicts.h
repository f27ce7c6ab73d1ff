/* Records failures, and chooses the winners. */
#ifndef DIECAST_HARNESS_VERDICTS_H
#define DIECAST_HARNESS_VERDICTS_H

#include "diecast/generated/harness.h"
#include "job.h"
#include "plan.h"

/* Ends a job, and reports it at once. */
void fail_job(plan *all, int index, const char *message);

/* The same for every unfinished job from this one to the end of its group, with one report. */
void fail_group(plan *all, int index, const char *message);

enum { EXCUSED = FAILED + 1 };

/* For each id of a family, a bit for each verdict that it got, with EXCUSED for such a skip; NULL
 * without memory. */
unsigned *verdicts_by_id(const plan *all, const dc_subject *subject);

/* Marks the variants that failed, and the fastest of the others in each group. */
void choose_winners(plan *all);

/* Removes the line of progress, if there may be one. */
void clear_progress(void);

#endif
