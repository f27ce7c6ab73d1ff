#include "rounds.h"

#include <math.h>
#include <stdlib.h>

#include "allocation.h"
#include "cache.h"
#include "clock.h"
#include "job.h"
#include "quantile.h"
#include "verdicts.h"
#include "workspace.h"

enum { MIN_ROUNDS = 3, MAX_ROUNDS = 401, MAX_SCREENING_ROUNDS = 15 };

/* If a checked launch took longer than long_launch, the check was enough of a warm-up. */
static const double seconds_per_variant = 0.25, warm_up_seconds = 0.02, long_launch = 0.25;

/* Screening stops after screening_seconds. It stops sooner if every launch was slower than the
 * fastest sibling by the factor rout, or after MIN_ROUNDS by the factor clear_loss. */
static const double screening_seconds = 0.05, rout = 2, clear_loss = 1.2;

typedef double timings[MAX_ROUNDS];

static bool time_launch(group *self, int index, double *seconds)
{
    announce_launch(self, index);
    dc_status status = restore_workspace(&self->space);
    if (status == DC_OK)
        status = flush_cache(self->space.where);
    if (status == DC_OK)
        status = self->space.device->start_timer(self->space.where);
    if (status == DC_OK)
        status = launch_in_workspace(&self->space, self->all->jobs[index].id);
    if (status == DC_OK)
        status = self->space.device->stop_timer(self->space.where, seconds);
    return finish_launch(self, index, status);
}

static void summarize(job *one, double *times, int count)
{
    one->timed_launches = count;
    one->seconds = median(times, count);
    one->relative_iqr =
        (quantile(times, count, 0.75) - quantile(times, count, 0.25)) / one->seconds;
}

void screen_job(group *self, int index)
{
    job *one = &self->all->jobs[index];
    const double start = now(), to_beat = self->all->activity->fastest;
    double times[MAX_SCREENING_ROUNDS] = {0}, least = INFINITY;
    int count = 0;
    do {
        if (!time_launch(self, index, &times[count]))
            return;
        least = fmin(least, times[count++]);
    } while (count < MIN_ROUNDS ? !(fmin(least, one->checked_seconds) > rout * to_beat)
                                : count < MAX_SCREENING_ROUNDS && !(least > clear_loss * to_beat) &&
                                      now() - start < screening_seconds);
    summarize(one, times, count);
    one->screened_seconds = one->seconds;
    if (!one->failed_a_case)
        self->all->activity->fastest = fmin(to_beat, one->seconds);
    finish_job(self->all, index);
}

/* Times one launch of each job that is not done, and returns how many succeeded. */
static int run_round(group *self, timings *times, int round)
{
    int count = 0;
    double fastest = INFINITY;
    for (int i = self->first; i < self->end && !self->needs_new_worker; i++) {
        if (self->all->jobs[i].is_done || !time_launch(self, i, &times[i - self->first][round]))
            continue;
        fastest = fmin(fastest, times[i - self->first][round]);
        count++;
    }
    if (self->all->options.goal == BENCH)
        self->all->activity->fastest = fastest;
    return self->needs_new_worker ? 0 : count;
}

static int run_rounds(group *self, timings *times)
{
    double start = now(), longest = 0;
    for (const job *one = self->all->jobs + self->first; one < self->all->jobs + self->end; one++)
        longest = one->is_done ? longest : fmax(longest, fmax(one->checked_seconds, one->seconds));
    while (longest < long_launch && run_round(self, times, 0) > 0 &&
           now() - start < warm_up_seconds)
        continue;

    int rounds = 0;
    double share = 0;
    for (start = now(); share < 1;) {
        const int count = run_round(self, times, rounds++);
        share = fmax((double)rounds / MAX_ROUNDS, (now() - start) / (count * seconds_per_variant));
        share = count > 0 ? fmin(share, (double)rounds / MIN_ROUNDS) : 1;
        self->all->activity->share_timed = fmin(share, 1);
    }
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
        if (self->all->jobs[i].is_done)
            continue;
        summarize(&self->all->jobs[i], times[i - self->first], rounds);
        self->all->jobs[i].is_finalist = true;
        finish_job(self->all, i);
    }
    self->all->activity->share_timed = 0;
    free(times);
}
