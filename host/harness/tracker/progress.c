#include "tracker/progress.h"

#include "clock.h"
#include "cpu/block.h"

enum { ACCESSES_PER_CHECKPOINT = 1 << 18 };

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
    dc_leave_block(DC_ABANDONED);
}

void reach_checkpoint(void)
{
    const bool may_be_spinning = !launch_progress.has_switched || launch_progress.has_other_blocks;
    if (accesses_left == 0)
        stop_launch(AT_ACCESS_LIMIT);
    if (now() > end_time)
        stop_launch(AT_DEADLINE);
    wind_up();
    launch_progress.countdown--;
    if (may_be_spinning)
        dc_yield();
}
