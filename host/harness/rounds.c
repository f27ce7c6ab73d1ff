#include "rounds.h"

#include <stdlib.h>

#include "allocation.h"
#include "cache.h"
#include "clock.h"
#include "job.h"
#include "quantile.h"
#include "verdicts.h"
#include "workspace.h"

enum { MIN_ROUNDS = 3, MAX_ROUNDS = 401 };

/* If a checked launch took longer than long_launch, the check was enough of a warm-up. */
static const double seconds_per_variant = 0.25, warm_up_seconds = 0.02, long_launch = 0.25;

typedef double timings[MAX_ROUNDS];

/* Times one launch of each job that is not done, and returns how many succeeded. */
static int run_round(group *self, timings *times, int round)
{
    int count = 0;
    for (int i = self->first; i < self->end && !self->needs_new_worker; i++) {
        if (self->all->jobs[i].is_done)
            continue;
        announce_launch(self, i);
        dc_status status = restore_workspace(&self->space);
        if (status == DC_OK)
            status = flush_cache(self->space.where);
        if (status == DC_OK)
            status = self->space.device->start_timer(self->space.where);
        if (status == DC_OK)
            status = launch_in_workspace(&self->space, self->all->jobs[i].id);
        if (status == DC_OK)
            status =
                self->space.device->stop_timer(self->space.where, &times[i - self->first][round]);
        count += finish_launch(self, i, status);
    }
    return self->needs_new_worker ? 0 : count;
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
    while (count > 0 && rounds < MAX_ROUNDS &&
           (rounds < MIN_ROUNDS || now() - start < count * seconds_per_variant));
    return rounds;
}

void time_jobs(group *self)
{
    timings *times = calloc((size_t)(self->end - self->first), sizeof *times);
    if (!times || prepare_timing(&self->space) != DC_OK) {
        if (!times)
            refuse_for_memory();
        fail_group(self->all, self->first, dc_error());
        free(times);
        return;
    }

    const int rounds = run_rounds(self, times);
    for (int i = self->first; i < self->end && !self->needs_new_worker; i++) {
        job *one = &self->all->jobs[i];
        double *own = times[i - self->first];
        if (one->is_done)
            continue;
        one->timed_launches = rounds;
        one->seconds = median(own, rounds);
        one->relative_iqr =
            (quantile(own, rounds, 0.75) - quantile(own, rounds, 0.25)) / one->seconds;
        one->is_done = true;
    }
    free(times);
}
