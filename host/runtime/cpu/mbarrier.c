#include "cpu/mbarrier.h"

#include <string.h>

/* The counts have the ranges that PTX gives them. */
enum { COUNT_BITS = 20, MAX_COUNT = (1 << COUNT_BITS) - 1 };

/* The parity of the phase is the lowest bit of the first word, for dc_watch. */
__extension__ typedef struct {
    uint64_t parity : 1, expected : COUNT_BITS, pending : COUNT_BITS;
    int64_t bytes : 23;
} state;
_Static_assert(sizeof(state) == sizeof(uint64_t), "an mbarrier has 8 bytes");

uint32_t dc_find_mbarrier(const dc_primitive *call, const uint64_t *barrier)
{
    return dc_find_shared(call, "its barrier", barrier, sizeof *barrier, sizeof *barrier);
}

/* Only initializing counts as a write, so every other use must come after that. */
static void note_use(const dc_primitive *call, const void *barrier, bool writes)
{
    DC_TELL(call->block, begin, DC_THREAD, call->caller, 0);
    DC_TELL(call->block, access, barrier, sizeof(state), writes);
}

static state read_state(const dc_primitive *call, const void *barrier)
{
    state now;
    note_use(call, barrier, false);
    memcpy(&now, barrier, sizeof now);
    if (now.expected == 0 || now.pending > now.expected)
        dc_complain(call, ", and its barrier has not been initialized, or has been overwritten; "
                          "call dc_mbarrier_init, and then synchronize the threads");
    return now;
}

void dc_update_mbarrier(const dc_primitive *call, const dc_block *owner, uint32_t address,
                        int arrivals, int bytes)
{
    void *barrier = dc_shared_memory_of(call, owner, address);
    state now = read_state(call, barrier);
    const int64_t awaited = (int64_t)now.bytes + bytes;
    if (arrivals > (int)now.pending)
        dc_complain(call,
                    ", but its barrier has had all %d arrivals of this phase, and has %d "
                    "bytes outstanding; check the count in dc_mbarrier_init, and the bytes",
                    (int)now.expected, (int)now.bytes);
    if (awaited < -MAX_COUNT || awaited > MAX_COUNT)
        dc_complain(call,
                    ", and its barrier would have %lld bytes outstanding; keep that below 2^20",
                    (long long)awaited);
    now.pending -= (uint64_t)arrivals;
    now.bytes = awaited;
    if (now.pending == 0 && now.bytes == 0) {
        now.parity ^= 1;
        now.pending = now.expected;
        DC_TELL(call->block, complete, dc_channel(owner, address));
    }
    memcpy(barrier, &now, sizeof now);
}

void dc_emulate_mbarrier_init(int site, uint64_t *barrier, int count)
{
    const dc_primitive *call = DC_PRIMITIVE("dc_mbarrier_init");
    dc_find_mbarrier(call, barrier);
    if (count < 1 || count > MAX_COUNT)
        dc_complain(call, " for %d arrivals; give it from 1 to 2^20 - 1", count);
    note_use(call, barrier, true);
    memcpy(barrier, &(state){.expected = (uint64_t)count, .pending = (uint64_t)count},
           sizeof(state));
}

void dc_emulate_init_fence(int site DC_UNUSED) { DC_TELL(dc_current_block(), fence_inits, ); }

static void arrive(const dc_primitive *call, const dc_block *owner, const uint64_t *barrier,
                   int bytes)
{
    const uint32_t address = dc_find_mbarrier(call, barrier);
    DC_TELL(call->block, arrive, dc_channel(owner, address),
            owner == call->block ? DC_PUBLISHES_ALL : DC_PUBLISHES_READS);
    dc_update_mbarrier(call, owner, address, 1, bytes);
}

void dc_emulate_mbarrier_arrive(int site, uint64_t *barrier, int bytes)
{
    const dc_primitive *call =
        DC_PRIMITIVE(bytes ? "dc_mbarrier_arrive_expect" : "dc_mbarrier_arrive");
    arrive(call, call->block, barrier, bytes);
}

void dc_emulate_mbarrier_arrive_at(int site, uint64_t *barrier, int rank)
{
    const dc_primitive *call = DC_PRIMITIVE("dc_mbarrier_arrive_at");
    arrive(call, dc_block_of_rank(call, rank, true), barrier, 0);
}

void dc_emulate_mbarrier_expect(int site, uint64_t *barrier, int bytes)
{
    const dc_primitive *call = DC_PRIMITIVE("dc_mbarrier_expect");
    dc_update_mbarrier(call, call->block, dc_find_mbarrier(call, barrier), 0, bytes);
}

static bool has_completed(dc_primitive *call, const uint64_t *barrier, int parity)
{
    call->barrier = dc_find_mbarrier(call, barrier);
    if (parity != 0 && parity != 1)
        dc_complain(call, " with the parity %d; pass the number of the phase modulo 2", parity);
    return read_state(call, barrier).parity != (uint64_t)parity;
}

/* The thread may be spinning, so after a failure the others get a turn. */
bool dc_emulate_mbarrier_test(int site, uint64_t *barrier, int parity)
{
    dc_primitive *call = DC_PRIMITIVE("dc_mbarrier_test");
    const bool is_complete = has_completed(call, barrier, parity);
    if (is_complete)
        DC_TELL(call->block, pass, dc_channel(call->block, call->barrier));
    else
        dc_yield();
    return is_complete;
}

void dc_emulate_mbarrier_wait(int site, uint64_t *barrier, int parity)
{
    dc_primitive *call = DC_PRIMITIVE("dc_mbarrier_wait");
    if (has_completed(call, barrier, parity) ||
        dc_watch((const uint32_t *)barrier, 1, (uint32_t)parity)) {
        DC_TELL(call->block, pass, dc_channel(call->block, call->barrier));
        return;
    }
    const state now = read_state(call, barrier);
    if (now.pending == 0)
        dc_complain_of_deadlock(call, true,
                                ", and the copies have brought %d bytes %s than its barrier "
                                "expects; give dc_mbarrier_arrive_expect the bytes of whole boxes",
                                (int)(now.bytes < 0 ? -now.bytes : now.bytes),
                                now.bytes < 0 ? "more" : "fewer");
    dc_complain_of_deadlock(call, false,
                            " with the parity %d, and that phase lacks %d of its %d arrivals; "
                            "check the parity, and that each phase gets neither more nor fewer "
                            "arrivals than dc_mbarrier_init says",
                            parity, (int)now.pending, (int)now.expected);
}
