#include "worker.h"

#include <stdio.h>

#include "compare.h"
#include "core/error.h"
#include "group.h"
#include "inputs.h"
#include "job.h"
#include "reference.h"
#include "rounds.h"
#include "tracking.h"
#include "trial.h"
#include "vacuity.h"
#include "verdicts.h"
#include "vote.h"
#include "workspace.h"

/* A launch that takes fewer seconds than this is checked twice, to find any state that it leaves
 * behind. */
static const double quick_launch = 0.5;

static bool has_siblings(const group *self)
{
    for (int i = self->first; i < self->end; i++)
        if (self->all->jobs[i].id != self->all->jobs[self->first].id)
            return true;
    return false;
}

static void record_amounts(job *one, const trial *data)
{
    double bytes = 0;
    for (int i = 0; i < data->count; i++) {
        const array *of = &data->arrays[i];
        if (of->access != DC_SCRATCH && !of->spec.is_absent)
            bytes += (double)of->bytes * (of->access == DC_INOUT ? 2 : 1);
    }
    one->size = data->size;
    one->work = data->problem.work.is_given ? data->problem.work.value : data->size;
    one->bytes = data->problem.bytes.is_given ? data->problem.bytes.value : bytes;
}

static bool launch_and_compare(group *self, int index, const expectation *expecting,
                               outcome *actual, size_t *compared)
{
    job *one = &self->all->jobs[index];
    const outcome *expected = expected_for(expecting, one);
    dc_message reason = {0};
    if (!run_job(self, index, actual, expected))
        return false;
    if (!expected ||
        compare_outcomes(&self->data, actual, expected, &one->error, compared, &reason))
        return true;
    if (!expecting->accepted)
        dc_append(&reason, "; there is no majority, so add a REFERENCE to learn which is right");
    one->differed_from_siblings = expected->source;
    fail_check(self, index, &reason);
    return false;
}

static void check_job(group *self, int index, const expectation *expecting, outcome *actual)
{
    job *one = &self->all->jobs[index];
    const outcome *expected = expected_for(expecting, one);
    size_t compared = 0;
    bool has_passed = launch_and_compare(self, index, expecting, actual, &compared);
    self->is_second_launch =
        has_passed && one->checked_launches < 2 && self->longest_launch < quick_launch;
    if (self->is_second_launch)
        has_passed = launch_and_compare(self, index, expecting, actual, &compared);
    self->is_second_launch = false;
    if (!has_passed)
        return;
    one->verdict = compared > 0 ? PASSED : UNCHECKED;
    one->has_no_output = expected && compared == 0;
    one->is_done = !is_timed(self->all, one);
    if (compared == 0)
        (void)snprintf(self->all->messages[index], MESSAGE_SIZE, "%s",
                       !expected ? "it has no sibling to be compared with; add a REFERENCE"
                       : may_be_edge_case(one)
                           ? "the case has no output to compare"
                           : "the case gives it no output to compare; give the case a size");
}

/* Opens the trial with the first sibling that accepts the case, and skips the siblings before it.
 * Returns false if they all refuse the case. */
static bool open_group_trial(group *self, dc_status *status)
{
    for (int i = self->first; i < self->end; i++) {
        if (self->all->jobs[i].is_done)
            continue;
        *status = open_trial(&self->data, &self->all->jobs[i], self->all->options.seed);
        if (*status != DC_BAD_ARGUMENTS)
            return true;
        skip_job(self->all, i);
    }
    *status = DC_OK;
    return false;
}

/* Tracking comes before any ordinary launch, which a fault might crash without naming a line. */
static dc_status find_expectation(group *self, expectation *expecting)
{
    announce_preparing(self, self->first, "making the inputs");
    dc_status status = make_inputs(&self->data);
    announce_preparing(self, self->first, "the reference");
    if (status == DC_OK)
        status = compute_expected(&self->data, &expecting->candidates[0]);
    if (expecting->candidates[0].arrays)
        expecting->accepted = &expecting->candidates[expecting->count++];
    for (int i = self->first; status == DC_OK && i < self->end && !self->needs_new_worker; i++)
        track_job(self, i, expecting->accepted);
    if (status == DC_OK && !expecting->accepted && has_siblings(self))
        status = hold_vote(self, expecting);
    if (status == DC_OK && !self->needs_new_worker)
        judge_case(self, expecting->accepted);
    return status;
}

/* Jobs that passed in an earlier worker are not checked again, but must be prepared again. */
static void time_group(group *self, const bool is_resumed)
{
    for (int i = self->first; is_resumed && i < self->end && !self->needs_new_worker; i++)
        if (!self->all->jobs[i].is_done)
            prepare_job(self, i);
    if (!self->needs_new_worker && self->space.buffers)
        time_jobs(self);
}

static void work_on_group(group *self)
{
    expectation expecting = {0};
    outcome actual = {0};
    dc_status status = DC_OK;
    bool is_resumed = false;
    announce_preparing(self, self->first, "evaluating the case");
    if (open_group_trial(self, &status) && status == DC_OK) {
        for (int i = self->first; i < self->end; i++) {
            record_amounts(&self->all->jobs[i], &self->data);
            is_resumed |= self->all->jobs[i].checked_launches > 0;
        }
        status = find_expectation(self, &expecting);
        if (status == DC_OK)
            status = open_outcome(&self->data, &actual);
        for (int i = self->first; status == DC_OK && i < self->end && !self->needs_new_worker; i++)
            if (self->all->jobs[i].verdict == PENDING)
                check_job(self, i, &expecting, &actual);
        if (status == DC_OK && is_timed(self->all, &self->all->jobs[self->first]))
            time_group(self, is_resumed);
    }
    if (status != DC_OK)
        fail_group(self->all, self->first, dc_error());
    if (self->needs_new_worker) /* freeing could crash, and fail another job */
        return;

    announce_preparing(self, self->first, "freeing its memory");
    close_workspace(&self->space);
    close_outcome(&self->data, &actual);
    for (int i = 0; i < expecting.count; i++)
        close_outcome(&self->data, &expecting.candidates[i]);
    close_trial(&self->data);
}

void run_worker(plan *all)
{
    static group self;
    for (int first = 0; first < all->count && !self.needs_new_worker; first = self.end) {
        self = (group){.all = all, .first = first, .end = end_of(GROUP, all, first)};
        work_on_group(&self);
    }
}
