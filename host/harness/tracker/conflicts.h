/* Judges two accesses to the same memory that nothing orders, if at least one of them writes. */
#ifndef DIECAST_TRACKER_CONFLICTS_H
#define DIECAST_TRACKER_CONFLICTS_H

#include "tracker/regions.h"

/* For acquire_from and release_to: each block has its own shared memory, at the same addresses. */
static inline uint64_t location_of(const region *in, size_t offset)
{
    const uint64_t address = in->start + offset;
    if (in->kind != SHARED_MEMORY)
        return address;
    return (uint64_t)~present.block->start << 32 | (uint32_t)address;
}

/* The running thread makes the later access, to the unit at this offset. */
void judge_conflict(const region *in, size_t offset, stamp earlier, access_kind earlier_kind,
                    stamp later, access_kind later_kind);

/* Two stores of the same value are no race, but the value is known only after the store. Call this
 * before the next write, and before another thread runs, if there are any doubtful_stores. */
void judge_stores(void);
extern size_t doubtful_stores;

#endif
