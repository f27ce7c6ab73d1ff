/* Updates the wisdom file with the winners. A line stays as it is unless this run has a result that
 * affects it. */
#ifndef DIECAST_HARNESS_WISDOM_H
#define DIECAST_HARNESS_WISDOM_H

#include "plan.h"

/* Refuses a wisdom file that could not be updated without losing its contents. */
dc_status check_wisdom_file(void);

dc_status store_wisdom(const plan *all);

/* Prints a note if rows of the family's compiled-in wisdom no longer match its code. */
void report_stale_wisdom(const plan *all, const dc_family *family);

#endif
