/* Records failures, and chooses the winners. */
#ifndef DIECAST_HARNESS_VERDICTS_H
#define DIECAST_HARNESS_VERDICTS_H

#include "diecast/generated/harness.h"
#include "job.h"
#include "plan.h"

/* Marks a job as failed, and prints the failure at once. */
void fail_job(plan *all, int index, const char *message);

/* Fails a job, and the later jobs of its group that are not done. Prints one failure for all. */
void fail_group(plan *all, int index, const char *message);

/* Adds a warning to a job. The report prints each distinct warning of a family once. */
void warn_of_job(const plan *all, int index, const char *format, ...) DC_PRINTF(3, 4);

/* In verdicts_by_id, these replace SKIPPED for a job that was_unavailable, and PASSED for a job
 * whose case is vacuous. */
enum { UNAVAILABLE = FAILED + 1, PASSED_VACUOUSLY };

/* Returns, for each id of a family, a bit set of the verdicts of that variant's jobs. The caller
 * frees the array. Returns NULL if there is no memory. */
unsigned *verdicts_by_id(const plan *all, const dc_tested_family *tested);

/* Marks the variants that failed a case or lack evidence, and marks the fastest other job of each
 * group as best. */
void choose_winners(plan *all);

/* Erases the supervisor's progress line, if standard error is a terminal. */
void clear_progress(void);

#endif
