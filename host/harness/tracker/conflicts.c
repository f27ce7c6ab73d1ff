#include "tracker/conflicts.h"

#include <string.h>

#include "tracker/findings.h"

/* Of a longer store, only the first units are judged. */
enum { MAX_DOUBTFUL_STORES = 256, MAX_UNIT_BYTES = 16 };

typedef struct {
    const region *in;
    size_t offset, bytes;
    stamp earlier, later;
    unsigned char before[MAX_UNIT_BYTES];
} store;

static store stores[MAX_DOUBTFUL_STORES];
size_t doubtful_stores;

/* Atomics never race with each other or with volatiles. A volatile may be a flag, or data that
 * lacks a barrier or a fence; is_excused tells them apart. */
static void report_race(const region *in, size_t offset, stamp earlier, access_kind earlier_kind,
                        stamp later, access_kind later_kind)
{
    finding next = {
        RACE,      party_of(earlier, earlier_kind), party_of(later, later_kind),
        in->about, .offset = (ptrdiff_t)offset,     .owner = dc_owner_of_channel(in->location)};
    if (earlier & later & STRONG)
        next.excuse = EXCUSED_AS_FLAG;
    else if (earlier_kind != WRITE && later_kind != WRITE)
        next.excuse = EXCUSED_BY_CAS;
    add_finding(next);
}

static const void *address_of(const region *in, size_t offset)
{
    return (const void *)(in->start + offset); /* NOLINT(performance-no-int-to-ptr) */
}

void judge_conflict(const region *in, size_t offset, stamp earlier, access_kind earlier_kind,
                    stamp later, access_kind later_kind)
{
    if (in->about->is_racy ||
        (earlier & later & STRONG && (earlier_kind == ATOMIC || later_kind == ATOMIC)))
        return;
    if (earlier_kind != WRITE || later_kind != WRITE || earlier & ASYNCHRONOUS) {
        report_race(in, offset, earlier, earlier_kind, later, later_kind);
    } else if (doubtful_stores < MAX_DOUBTFUL_STORES) {
        store *next = &stores[doubtful_stores++];
        *next = (store){in, offset, (size_t)1 << in->unit_shift, earlier, later, {0}};
        memcpy(next->before, address_of(in, offset), next->bytes);
    }
}

void condemn_stores(void)
{
    for (const store *one = stores; one < stores + doubtful_stores; one++)
        report_race(one->in, one->offset, one->earlier, WRITE, one->later, WRITE);
    doubtful_stores = 0;
}

void judge_stores(void)
{
    for (const store *one = stores; one < stores + doubtful_stores; one++)
        if (memcmp(one->before, address_of(one->in, one->offset), one->bytes) != 0)
            report_race(one->in, one->offset, one->earlier, WRITE, one->later, WRITE);
    doubtful_stores = 0;
}
