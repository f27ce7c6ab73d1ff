#include "tracker/yielding.h"

#include <string.h>

#include "cpu/block.h"

/* A thread that does useful work often repeats an atomic, but seldom a volatile read. */
enum { REPEATS_PER_YIELD = 256, WEIGHT_OF_VOLATILE = 16 };

/* A thread lets the others catch up before this many of its first atomic or volatile accesses. */
enum { INTERLEAVED_ACCESSES = 4 };

/* After this many stalls, a block that had not started has had a turn. */
enum { STALLS_PER_HOLD = 3, MAX_HELD_WRITES = 16 };

struct yielding yielding;
static bool is_interleaved;
static uintptr_t held_writes[MAX_HELD_WRITES]; /* their codes */
static int held_count;

void begin_yielding(bool interleaves)
{
    is_interleaved = interleaves;
    held_count = 0;
    yielding.has_atomics = false;
}

static polling *own_polling(void)
{
    polling *own = yielding.of_thread;
    if (!own->has_history)
        *own = (polling){.has_history = true};
    return own;
}

static bool is_repeated(polling *own, uint64_t look)
{
    for (int i = 0; i < REMEMBERED_LOOKS; i++)
        if (own->looks[i] == look)
            return true;
    own->looks[own->look_count++ % REMEMBERED_LOOKS] = look;
    return false;
}

void interleave(void)
{
    yielding.has_atomics = true;
    if (is_interleaved && own_polling()->interleavings++ < INTERLEAVED_ACCESSES)
        dc_yield();
}

uint64_t value_at(uintptr_t address, size_t bytes)
{
    uint64_t value = 0;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    memcpy(&value, (const void *)address, bytes < sizeof value ? bytes : sizeof value);
    return value;
}

bool yield_if_polling(uintptr_t address, size_t bytes, uintptr_t code, bool is_volatile)
{
    polling *own = own_polling();
    const uint64_t value = value_at(address, bytes);
    if (!is_repeated(own, value * UINT64_C(0x9e3779b97f4a7c15) + (address ^ code << 40)) ||
        (own->repeats += is_volatile ? WEIGHT_OF_VOLATILE : 1) < REPEATS_PER_YIELD)
        return false;
    const bool only_waits = !own->has_stored;
    own->repeats = 0;
    own->has_stored = false;
    dc_yield();
    return only_waits;
}

static bool is_first_write_at(uintptr_t code)
{
    for (int i = 0; i < held_count; i++)
        if (held_writes[i] == code)
            return false;
    if (held_count == MAX_HELD_WRITES)
        return false;
    held_writes[held_count++] = code;
    return true;
}

/* If the write sets a flag, the threads that wait for it are then seen to poll. To let those of
 * other blocks run takes longer, so it is done once for each place in the code. */
void give_pollers_a_turn(uintptr_t code, bool is_global)
{
    polling *own = own_polling();
    own->has_stored |= own->repeats > 0;
    int yields = own->last_volatile_write != code;
    own->last_volatile_write = code;
    if (is_global && is_first_write_at(code))
        yields = STALLS_PER_HOLD * DC_ROUNDS_PER_STALL;
    while (yields-- > 0)
        dc_yield();
}
