/* Records the ends of jobs, and sums up each variant's verdicts. */
#ifndef DIECAST_HARNESS_VERDICTS_H
#define DIECAST_HARNESS_VERDICTS_H

#include "diecast/generated/harness.h"
#include "job.h"
#include "plan.h"

/* Marks a job as done, and adds it to its journal if it has one. */
void finish_job(plan *all, int index);

/* Marks a job as failed, and prints the failure at once, unless it is in a queue. */
void fail_job(plan *all, int index, const char *message);

void report_failed_job(const plan *all, int index);

/* Fails a job, and the later jobs of its group that are not done. Prints one failure for all. */
void fail_group(plan *all, int index, const char *message);

/* Adds a warning to a job. The report prints each distinct warning of a family once. */
void warn_of_job(const plan *all, int index, const char *format, ...) DC_PRINTF(3, 4);

/* In verdicts_by_id, these replace SKIPPED for a job that was_unavailable, PASSED for a job whose
 * case is vacuous, and UNCHECKED for a job that is_trusted. */
enum { UNAVAILABLE = FAILED + 1, PASSED_VACUOUSLY, TRUSTED };

/* Returns, for each id of a family, a bit set of the verdicts of that variant's jobs among those
 * from first to end. The caller frees the array. Returns NULL if there is no memory. */
unsigned *verdicts_by_id(const plan *all, const dc_tested_family *tested, int first, int end);

/* Marks the variants that failed a case or lack evidence. The jobs from first to end are whole
 * answers of one family. */
void mark_failures(plan *all, int first, int end);

#endif
