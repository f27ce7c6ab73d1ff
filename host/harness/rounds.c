#include "rounds.h"

#include <stdlib.h>

#include "allocation.h"
#include "cache.h"
#include "clock.h"
#include "job.h"
#include "quantile.h"
#include "stage.h"
#include "verdicts.h"

enum { FEWEST_ROUNDS = 3, MOST_ROUNDS = 401 };

/* A launch over long_launch was warm-up enough when it was checked. */
static const double seconds_for_each = 0.25, warm_up_seconds = 0.02, long_launch = 0.25;

typedef double timings[MOST_ROUNDS];

/* One launch of each job that is left. Gives how many there were. */
static int run_round(group *self, timings *times, int round)
{
    int count = 0;
    for (int i = self->first; i < self->end && !self->is_spoilt; i++) {
        if (self->all->jobs[i].is_done)
            continue;
        announce_launch(self, i);
        dc_status status = restore_stage(&self->set);
        if (status == DC_OK)
            status = flush_cache(self->set.where);
        if (status == DC_OK)
            status = self->set.device->start_timer(self->set.where);
        if (status == DC_OK)
            status = launch_on_stage(&self->set, self->all->jobs[i].id);
        if (status == DC_OK)
            status = self->set.device->stop_timer(self->set.where, &times[i - self->first][round]);
        count += finish_launch(self, i, status);
    }
    return self->is_spoilt ? 0 : count;
}

static int run_rounds(group *self, timings *times)
{
    double start = now();
    while (self->longest_launch < long_launch && run_round(self, times, 0) > 0 &&
           now() - start < warm_up_seconds)
        continue;

    int rounds = 0, count = 0;
    start = now();
    do
        count = run_round(self, times, rounds++);
    while (count > 0 && rounds < MOST_ROUNDS &&
           (rounds < FEWEST_ROUNDS || now() - start < count * seconds_for_each));
    return rounds;
}

void time_jobs(group *self)
{
    timings *times = calloc((size_t)(self->end - self->first), sizeof *times);
    if (!times || prepare_timing(&self->set) != DC_OK) {
        if (!times)
            refuse_for_memory();
        fail_group(self->all, self->first, dc_error());
        free(times);
        return;
    }

    const int rounds = run_rounds(self, times);
    for (int i = self->first; i < self->end && !self->is_spoilt; i++) {
        job *one = &self->all->jobs[i];
        double *own = times[i - self->first];
        if (one->is_done)
            continue;
        one->samples = rounds;
        one->seconds = median(own, rounds);
        one->spread = (quantile(own, rounds, 0.75) - quantile(own, rounds, 0.25)) / one->seconds;
        one->is_done = true;
    }
    free(times);
}
