#include "worker.h"

#include <math.h>

#include "checking.h"
#include "finalists.h"
#include "rounds.h"
#include "tracking.h"
#include "verdicts.h"

static void check_jobs(group *self, const expectation *expecting)
{
    for (int i = self->first; i < self->end && !self->needs_new_worker; i++) {
        const job *one = &self->all->jobs[i];
        if (one->verdict != PENDING)
            continue;
        check_job(self, i, expecting);
        if (screens(self) && !one->is_done && one->timed_launches > 0)
            finish_job(self->all, i);
        else if (screens(self) && !one->is_done)
            screen_job(self, i);
    }
}

/* Jobs that passed in an earlier worker are not checked again, but must be prepared again. So must
 * finalists, since tracking moves the workspace. */
static void time_group(group *self, const expectation *expecting, bool is_resumed)
{
    call_finalists(self->all, self->first, self->end);
    for (int i = self->first; screens(self) && i < self->end && !self->needs_new_worker; i++)
        track_job(self, i, expecting->accepted);
    bool has_work = false;
    for (int i = self->first; i < self->end && !self->needs_new_worker; i++)
        has_work |=
            !self->all->jobs[i].is_done && (!(is_resumed || screens(self)) || prepare_job(self, i));
    if (has_work && !self->needs_new_worker)
        time_jobs(self);
}

static void work_on_group(group *self)
{
    plan *all = self->all;
    expectation expecting = {0};
    bool is_resumed = false;
    all->activity->fastest = INFINITY;
    for (const job *one = all->jobs + self->first; one < all->jobs + self->end; one++) {
        is_resumed |= one->verdict != PENDING;
        if (one->timed_launches > 0 && !one->failed_a_case)
            all->activity->fastest = fmin(all->activity->fastest, one->seconds);
    }
    if (open_group(self, &expecting)) {
        check_jobs(self, &expecting);
        if (!self->needs_new_worker && is_timed(all, &all->jobs[self->first]))
            time_group(self, &expecting, is_resumed);
    }
    close_group(self, &expecting);
}

void run_worker(plan *all)
{
    static group self;
    for (int first; !self.needs_new_worker && (first = next_group(all)) < all->count;) {
        self = (group){.all = all, .first = first, .end = end_of(GROUP, all, first)};
        work_on_group(&self);
    }
}
