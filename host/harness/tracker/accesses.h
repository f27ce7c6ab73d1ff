/* Checks and records one access of the running thread, before it happens. The common case is
 * inline, since it runs for every load and store of the kernel. */
#ifndef DIECAST_TRACKER_ACCESSES_H
#define DIECAST_TRACKER_ACCESSES_H

#include "tracker/conflicts.h"
#include "tracker/findings.h"
#include "tracker/progress.h"

/* The region that each piece of code used last, by a hash of the code's address. */
enum { REMEMBERED_REGIONS = 1024 };
extern region *last_regions[REMEMBERED_REGIONS];

/* Call this when the regions change. */
void forget_last_regions(void);

/* Ends the launch if the access is out of bounds. */
region *look_up_region(uintptr_t address, size_t bytes, uintptr_t code, access_kind kind);

void refuse_write_to_input(const region *in, size_t offset, uintptr_t code, access_kind kind);

/* Handles every case, for the units from offset on. `value_matters` is false if the access replaces
 * what is there without reading it. */
void check_units(region *in, size_t offset, size_t bytes, stamp self, access_kind kind,
                 bool value_matters);

ALWAYS_INLINE region *region_for(uintptr_t address, size_t bytes, uintptr_t code, access_kind kind)
{
    region *in = last_regions[code % REMEMBERED_REGIONS];
    const size_t offset = address - in->start;
    if (__builtin_expect(offset >= in->bytes || bytes > in->bytes - offset, 0))
        in = look_up_region(address, bytes, code, kind);
    if (kind != READ && in->kind == INPUT_MEMORY)
        refuse_write_to_input(in, address - in->start, code, kind);
    return in;
}

/* Like region_for, and counts the access, which may first let other threads run. */
ALWAYS_INLINE region *find_region(uintptr_t address, size_t bytes, uintptr_t code, access_kind kind)
{
    count_access();
    return region_for(address, bytes, code, kind);
}

/* How far an access's thread is from the running one: the higher the first bit in which their
 * numbers differ, the larger the group that they must both be in to meet. */
ALWAYS_INLINE unsigned distance_to(stamp access)
{
    return time_of(access) < present.turn_start || access & ASYNCHRONOUS
               ? ~0U
               : (unsigned)thread_of(access ^ present.now);
}

ALWAYS_INLINE void remember(const history *own, size_t unit, stamp self, uint32_t since)
{
    stamp *newest = &own->newest[unit];
    if (!is_ordered(*newest, since)) {
        stamp *other = &own->other[unit];
        if (is_ordered(*other, since) || distance_to(*newest) >= distance_to(*other))
            *other = *newest;
    }
    *newest = self;
}

ALWAYS_INLINE void check_read(uintptr_t address, size_t bytes, uintptr_t code)
{
    region *in = find_region(address, bytes, code, READ);
    if (in->kind <= INPUT_MEMORY)
        return;
    const size_t offset = address - in->start, unit = offset >> in->unit_shift;
    const stamp self = present.now | stamp_code(code);
    if (bytes == (size_t)1 << in->unit_shift && offset % bytes == 0 && in->histories[READ].newest &&
        !in->histories[ATOMIC].newest) {
        const stamp write = in->histories[WRITE].newest[unit];
        if (time_of(write) >= in->written_since && is_ordered(write, in->since)) {
            remember(&in->histories[READ], unit, self, in->since);
            return;
        }
    }
    check_units(in, offset, bytes, self, READ, true);
}

ALWAYS_INLINE void check_write(uintptr_t address, size_t bytes, uintptr_t code)
{
    if (doubtful_stores)
        judge_stores();
    region *in = find_region(address, bytes, code, WRITE);
    if (in->kind == OWN_MEMORY)
        return;
    const size_t offset = address - in->start, unit = offset >> in->unit_shift;
    const stamp self = present.now | stamp_code(code);
    if (bytes == (size_t)1 << in->unit_shift && offset % bytes == 0 &&
        in->histories[WRITE].newest && !in->histories[ATOMIC].newest) {
        const history writes = in->histories[WRITE], reads = in->histories[READ];
        if (!writes.other[unit] && is_ordered(writes.newest[unit], in->since) &&
            (!reads.newest || (is_ordered(reads.newest[unit], in->since) &&
                               is_ordered(reads.other[unit], in->since)))) {
            writes.newest[unit] = self;
            return;
        }
    }
    check_units(in, offset, bytes, self, WRITE, false);
}

void check_volatile(uintptr_t address, size_t bytes, uintptr_t code, access_kind kind);

typedef enum {
    ATOMIC_LOAD,
    ATOMIC_REPLACE,
    ATOMIC_UPDATE,
    ATOMIC_WEAK_CAS,
    ATOMIC_CAS
} atomic_kind;
void check_atomic(uintptr_t address, size_t bytes, uintptr_t code, atomic_kind kind);

/* For an access that needs this alignment, and does not have it. It ends the launch. */
void refuse_misalignment(uintptr_t address, size_t alignment, uintptr_t code);

/* For a copy of a struct, which needs to be aligned to its size if the struct is a vector. */
void suspect_vector(uintptr_t address, size_t bytes, uintptr_t code);

#endif
