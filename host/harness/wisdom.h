/* Updates the wisdom file with the winners. A line stays as it is unless this run has a result that
 * affects it. */
#ifndef DIECAST_HARNESS_WISDOM_H
#define DIECAST_HARNESS_WISDOM_H

#include "plan.h"

/* Refuses a wisdom file that could not be updated without losing its contents. */
dc_status check_wisdom_files(const plan *all);

/* Stores the winners among the jobs from first to end, which are whole answers of one family. */
dc_status store_wisdom(const plan *all, int first, int end);

/* Says how many winners were stored, and what a program needs in order to get them. */
void report_winners(const plan *all);

/* Lists the cells of a family's variants that have a row for this device, in the wisdom file or in
 * the family's own. The caller frees *cells. Returns how many there are. */
int list_stored_winners(const plan *all, const dc_family *table, int64_t **cells);

#endif
