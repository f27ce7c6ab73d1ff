/* dc-tune screens every sibling, and then times the few fastest again, in alternation. Only those
 * finalists can win. */
#ifndef DIECAST_HARNESS_FINALISTS_H
#define DIECAST_HARNESS_FINALISTS_H

#include "plan.h"

enum { FINALISTS = 6 };

/* Sets chosen to the indices of the jobs whose screening earns them a place, fastest first, and
 * returns how many there are. The jobs have one case and one answer. */
int rank_contenders(const job *jobs, int count, int chosen[FINALISTS]);

/* If every job of a group has been screened, and one that has earned a place is not a finalist yet,
 * marks it and all other finalists as not done. */
void call_finalists(plan *all, int first, int end);

/* Returns the first job of the next group that has work to do, or the number of jobs. Advances
 * finished_count past the answers that are complete. */
int next_group(plan *all);

/* Does mark_failures for whole answers, and marks the fastest other finalist of each group as
 * best. */
void choose_winners(plan *all, int first, int end);

#endif
