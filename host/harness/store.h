/* Keeps wisdom up to date. Lines of the file that a run has no news of stay as they are. */
#ifndef DIECAST_HARNESS_STORE_H
#define DIECAST_HARNESS_STORE_H

#include "plan.h"

/* Refuses a wisdom file that could not be updated without loss. */
dc_status check_wisdom_file(void);

dc_status store_wisdom(const plan *all);

/* Says so if rows that are compiled in no longer fit the code. */
void report_stale_wisdom(const plan *all, const dc_family *family);

#endif
