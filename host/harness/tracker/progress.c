#include "tracker/progress.h"

#include <string.h>

#include "clock.h"
#include "cpu/block.h"

enum { ACCESSES_PER_CHECKPOINT = 1 << 18 };

/* A thread that does useful work often repeats an atomic, but seldom a volatile read. */
enum { REPEATS_PER_YIELD = 256, WEIGHT_OF_VOLATILE = 16 };

struct launch_progress launch_progress;
static int64_t most_accesses, accesses_left;
static double end_time;

static void wind_up(void)
{
    launch_progress.countdown =
        accesses_left < ACCESSES_PER_CHECKPOINT ? accesses_left : ACCESSES_PER_CHECKPOINT;
    accesses_left -= launch_progress.countdown;
    launch_progress.has_switched = false;
}

void begin_progress(int64_t access_limit, double deadline)
{
    launch_progress.stop = NOT_STOPPED;
    most_accesses = accesses_left = access_limit;
    end_time = deadline;
    wind_up();
}

int64_t count_accesses(void) { return most_accesses - accesses_left - launch_progress.countdown; }

void stop_launch(stop_reason reason)
{
    launch_progress.stop = reason;
    dc_abandon_block();
}

void reach_checkpoint(void)
{
    const bool may_be_spinning = !launch_progress.has_switched;
    if (accesses_left == 0)
        stop_launch(AT_ACCESS_LIMIT);
    if (now() > end_time)
        stop_launch(AT_DEADLINE);
    wind_up();
    launch_progress.countdown--;
    if (may_be_spinning)
        dc_yield();
}

static polling *own_polling(void)
{
    polling *own = launch_progress.of_thread;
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

bool yield_if_polling(uintptr_t address, size_t bytes, uintptr_t code, bool is_volatile)
{
    polling *own = own_polling();
    uint64_t value = 0;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    memcpy(&value, (const void *)address, bytes < sizeof value ? bytes : sizeof value);
    if (!is_repeated(own, value * UINT64_C(0x9e3779b97f4a7c15) + (address ^ code << 40)) ||
        (own->repeats += is_volatile ? WEIGHT_OF_VOLATILE : 1) < REPEATS_PER_YIELD)
        return false;
    const bool only_waits = !own->has_stored;
    own->repeats = 0;
    own->has_stored = false;
    dc_yield();
    return only_waits;
}

/* If the write sets a flag, the threads that wait for it are then seen to poll. */
void give_pollers_a_turn(uintptr_t code)
{
    polling *own = own_polling();
    own->has_stored |= own->repeats > 0;
    if (own->last_volatile_write != code) {
        own->last_volatile_write = code;
        dc_yield();
    }
}
