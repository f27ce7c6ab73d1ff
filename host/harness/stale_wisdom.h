/* Finds the rows of compiled-in wisdom that _best would ignore. No GPU is needed. */
#ifndef DIECAST_HARNESS_STALE_WISDOM_H
#define DIECAST_HARNESS_STALE_WISDOM_H

#include "diecast/generated/family.h"

/* Prints a note if the family has any such row. */
void note_stale_wisdom(const dc_family *family);

/* For dc-check-wisdom. Prints each stale row of every family, and a summary. Fails if a row is
 * stale, or if no row could be checked. */
dc_status check_compiled_in_wisdom(void);

#endif
