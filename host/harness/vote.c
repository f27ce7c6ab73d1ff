#include "vote.h"

#include "compare.h"
#include "core/error.h"

/* If the outcome matches no candidate, it becomes one, and expecting then owns its memory. */
static void count_vote(const trial *data, expectation *expecting, job *voter, outcome *actual)
{
    int least_voted = 0;
    for (int i = 0; i < expecting->count; i++) {
        if (compare_outcomes(data, actual, &expecting->candidates[i], &(double){0}, &(size_t){0},
                             &(dc_message){0})) {
            expecting->votes[i]++;
            voter->voted_for = i;
            expecting->has_two_variants[i] |=
                expecting->candidates[i].source->id != actual->source->id;
            return;
        }
        least_voted = expecting->votes[i] <= expecting->votes[least_voted] ? i : least_voted;
    }
    const int slot = expecting->count < MAX_CANDIDATES ? expecting->count++ : least_voted;
    close_outcome(data, &expecting->candidates[slot]);
    make_outcome_read_only(data, actual);
    expecting->candidates[slot] = *actual;
    expecting->votes[slot] = 1;
    voter->voted_for = slot;
    expecting->has_two_variants[slot] = false;
    *actual = (outcome){0};
}

static dc_status collect_vote(group *self, expectation *expecting, int index)
{
    const verdict earlier_verdict = self->all->jobs[index].verdict;
    if (earlier_verdict == SKIPPED ||
        (earlier_verdict == FAILED && !self->all->jobs[index].differed_from_siblings))
        return DC_OK;
    outcome actual = {0};
    const dc_status status = open_outcome(&self->data, &actual);
    if (status == DC_OK && run_job(self, index, &actual, NULL))
        count_vote(&self->data, expecting, &self->all->jobs[index], &actual);
    if (!self->needs_new_worker)
        close_outcome(&self->data, &actual);
    return status;
}

/* Jobs that an earlier worker has run vote last, so that they are not all run again after each
 * crash. */
dc_status hold_vote(group *self, expectation *expecting)
{
    const int count = self->end - self->first;
    int start = 0;
    while (start < count && (self->all->jobs[self->first + start].checked_launches > 0 ||
                             self->all->jobs[self->first + start].is_done))
        start++;

    dc_status status = DC_OK;
    for (int i = 0; i < count && status == DC_OK && !self->needs_new_worker; i++)
        status = collect_vote(self, expecting, self->first + (start + i) % count);
    for (int i = 0; i < expecting->count; i++) {
        bool has_most_votes = expecting->has_two_variants[i];
        for (int other = 0; other < expecting->count; other++)
            has_most_votes &= other == i || expecting->votes[other] < expecting->votes[i];
        if (has_most_votes)
            expecting->accepted = &expecting->candidates[i];
    }
    return status;
}

const outcome *expected_for(const expectation *expecting, const job *one)
{
    if (expecting->accepted || expecting->count < 2)
        return expecting->accepted;
    return &expecting->candidates[one->voted_for == 0];
}
