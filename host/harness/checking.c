#include "checking.h"

#include <stdio.h>

#include "compare.h"
#include "core/error.h"
#include "in_place.h"
#include "inputs.h"
#include "reference.h"
#include "resident.h"
#include "tracking.h"
#include "trusted.h"
#include "vacuity.h"
#include "verdicts.h"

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
    one->counts = data->counts;
    one->work = data->problem.work.is_given ? data->problem.work.value : data->size;
    one->bytes = data->problem.bytes.is_given ? data->problem.bytes.value : bytes;
}

static bool launch_and_compare(group *self, int index, const expectation *expecting,
                               size_t *compared)
{
    outcome *actual = &self->actual;
    job *one = &self->all->jobs[index];
    const outcome *expected = expected_for(expecting, one);
    dc_message reason = {0};
    if (!run_job(self, index))
        return false;
    *compared = agrees_in_place(&self->space, expected, &one->error);
    if (*compared)
        return true;
    if (!fetch_outputs(self, index, actual, expected))
        return false;
    if (!expected ||
        compare_outcomes(&self->data, actual, expected, &one->error, compared, &reason))
        return true;
    if (!expecting->accepted)
        dc_append(&reason, "; there is no majority, so add a REFERENCE to learn which is right");
    one->differed_from_siblings = expected->source;
    one->electorate = expecting->electorate;
    one->may_not_recur = !expecting->accepted;
    fail_check(self, index, &reason);
    return false;
}

void check_job(group *self, int index, const expectation *expecting)
{
    job *one = &self->all->jobs[index];
    const outcome *expected = expected_for(expecting, one);
    size_t compared = 0;
    bool has_passed = launch_and_compare(self, index, expecting, &compared);
    self->is_second_launch =
        has_passed && one->checked_launches < 2 && one->checked_seconds < quick_launch;
    if (self->is_second_launch)
        has_passed = launch_and_compare(self, index, expecting, &compared);
    self->is_second_launch = false;
    if (!has_passed || (one->checked_seconds < quick_launch && !check_in_place(self, index)))
        return;
    one->electorate = expecting->electorate;
    one->is_trusted = one->id == self->trusted.id;
    one->verdict = compared > 0 && !one->is_trusted ? PASSED : UNCHECKED;
    one->has_no_output = expected && compared == 0;
    if (one->verdict == UNCHECKED)
        (void)snprintf(self->all->messages[index], MESSAGE_SIZE, "%s",
                       one->is_trusted ? "its siblings are checked against it"
                       : !expected && one->tested->family->is_searched
                           ? "it has no sibling to be compared with; add a REFERENCE, or first run "
                             "make dc-tune, whose winners become its siblings"
                       : !expected ? "it has no sibling to be compared with; add a REFERENCE"
                       : may_be_edge_case(one)
                           ? "the case has no output to compare"
                           : "the case gives it no output to compare; give the case a size");
    if (!is_timed(self->all, one))
        finish_job(self->all, index);
}

/* Opens the trial with the first sibling that accepts the case, and skips the siblings before it.
 * Returns false if they all refuse the case. */
static bool open_group_trial(group *self, dc_status *status)
{
    for (int i = self->first; i < self->end; i++) {
        if (self->all->jobs[i].is_done)
            continue;
        announce_setting_up(self, i, "evaluating the case");
        *status = open_trial(&self->data, &self->all->jobs[i], self->all->options.seed);
        if (*status != DC_BAD_ARGUMENTS)
            return true;
        skip_job(self->all, i);
    }
    *status = DC_OK;
    return false;
}

bool screens(const group *self)
{
    return self->all->options.goal == TUNE && is_timed(self->all, &self->all->jobs[self->first]);
}

/* Tracking comes before any ordinary launch, which a fault might crash without naming a line. But
 * it is slow, so where jobs are screened, it is left for the finalists. */
static dc_status find_expectation(group *self, expectation *expecting)
{
    announce_preparing(self, self->first, "making the inputs");
    dc_status status = make_inputs(&self->data);
    announce_preparing(self, self->first, "the reference");
    if (status == DC_OK && self->data.tested->cases[self->data.problem.index].trusted)
        status = run_trusted_sibling(self, &expecting->candidates[0]);
    else if (status == DC_OK)
        status = compute_expected(&self->data, &expecting->candidates[0]);
    if (expecting->candidates[0].arrays)
        expecting->accepted = &expecting->candidates[expecting->count++];
    else
        expecting->electorate = identify_electorate(self->all, self->first, self->end);
    for (int i = self->first;
         status == DC_OK && !screens(self) && i < self->end && !self->needs_new_worker; i++)
        track_job(self, i, expecting->accepted);
    if (status == DC_OK && !expecting->accepted && has_siblings(self))
        hold_vote(self, expecting);
    if (status == DC_OK && !self->needs_new_worker)
        judge_case(self, expecting->accepted);
    return status;
}

bool open_group(group *self, expectation *expecting)
{
    dc_status status = DC_OK;
    if (!open_group_trial(self, &status))
        return false;
    for (int i = self->first; status == DC_OK && i < self->end; i++)
        record_amounts(&self->all->jobs[i], &self->data);
    if (status == DC_OK)
        status = find_expectation(self, expecting);
    if (status != DC_OK)
        fail_group(self->all, self->first, dc_error());
    return status == DC_OK;
}

void extend_group(group *self)
{
    job *one = &self->all->jobs[self->end];
    const job *first = &self->all->jobs[self->first];
    record_amounts(one, &self->data);
    one->vacuity = first->vacuity;
    one->has_doubtful_scalar = first->has_doubtful_scalar;
    one->vacuous_output = first->vacuous_output;
    one->equal_input = first->equal_input;
    self->all->count = ++self->end;
}

void close_group(group *self, expectation *expecting)
{
    if (self->needs_new_worker) /* freeing could crash, and fail another job */
        return;
    announce_preparing(self, self->first, "freeing its memory");
    close_workspace(&self->space);
    close_outcome(&self->data, &self->actual);
    for (int i = 0; i < expecting->count; i++)
        close_outcome(&self->data, &expecting->candidates[i]);
    close_trial(&self->data);
}
