/* Judges two accesses to the same memory that nothing orders, if at least one of them writes. */
#ifndef DIECAST_TRACKER_CONFLICTS_H
#define DIECAST_TRACKER_CONFLICTS_H

#include "tracker/regions.h"

/* The running thread makes the later access, to the unit at this offset. */
void judge_conflict(const region *in, size_t offset, stamp earlier, access_kind earlier_kind,
                    stamp later, access_kind later_kind);

/* Two stores of the same value are no race, but the value is known only after the store. Call this
 * before the next write, and before another thread runs, if there are any doubtful_stores. */
void judge_stores(void);
extern size_t doubtful_stores;

/* Takes the doubtful stores for races, whatever their values. */
void condemn_stores(void);

#endif
