#include "tracker/progress.h"

#include "clock.h"
#include "cpu/block.h"

enum { ACCESSES_PER_CHECKPOINT = 1 << 18 };

/* A thread that does useful work often repeats an atomic, but seldom a volatile read. */
enum { REPEATS_PER_YIELD = 256, WEIGHT_OF_VOLATILE = 16 };

struct launch_progress launch_progress;
static int64_t accesses_left;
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
    accesses_left = access_limit;
    end_time = deadline;
    wind_up();
}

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

bool yield_if_polling(uintptr_t address, bool is_volatile)
{
    polling *own = launch_progress.of_thread;
    uintptr_t *slot = &own->addresses[(address ^ address >> 6) / 4 % POLLED_ADDRESSES];
    if (*slot != address) {
        *slot = address;
    } else if ((own->repeats += is_volatile ? WEIGHT_OF_VOLATILE : 1) >= REPEATS_PER_YIELD) {
        own->repeats = 0;
        dc_yield();
        return true;
    }
    return false;
}

/* If the write sets a flag, the threads that wait for it are then seen to poll. */
void give_pollers_a_turn(uintptr_t code)
{
    if (launch_progress.of_thread->last_volatile_write != code) {
        launch_progress.of_thread->last_volatile_write = code;
        dc_yield();
    }
}
