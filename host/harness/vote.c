#include "vote.h"

#include "compare.h"
#include "core/error.h"
#include "random.h"
#include "resident.h"

int identify_electorate(const plan *all, int first, int end)
{
    uint64_t hash = 0;
    for (const job *one = all->jobs + first; !all->is_queue && one < all->jobs + end; one++)
        hash += hash_text(name_of(one));
    return (int)(hash >> 33) | 1;
}

static void add_vote(expectation *expecting, int slot, job *voter)
{
    expecting->votes[slot]++;
    voter->voted_for = slot;
    expecting->has_two_variants[slot] |= expecting->candidates[slot].source->id != voter->id;
}

/* If the outcome matches no candidate, it becomes one, and expecting then owns its memory. */
static void count_vote(const trial *data, expectation *expecting, job *voter, outcome *actual)
{
    int least_voted = 0;
    for (int i = 0; i < expecting->count; i++) {
        if (compare_outcomes(data, actual, &expecting->candidates[i], &(double){0}, &(size_t){0},
                             &(dc_message){0})) {
            add_vote(expecting, i, voter);
            return;
        }
        least_voted = expecting->votes[i] <= expecting->votes[least_voted] ? i : least_voted;
    }
    const int slot = expecting->count < MAX_CANDIDATES ? expecting->count++ : least_voted;
    close_outcome(data, &expecting->candidates[slot]);
    make_outcome_read_only(data, actual);
    expecting->candidates[slot] = *actual;
    expecting->votes[slot] = 0;
    expecting->has_two_variants[slot] = false;
    add_vote(expecting, slot, voter);
    *actual = (outcome){0};
}

static void collect_vote(group *self, expectation *expecting, int index)
{
    job *voter = &self->all->jobs[index];
    if (voter->verdict == SKIPPED || (voter->verdict == FAILED && !voter->differed_from_siblings) ||
        !run_job(self, index))
        return;
    int leader = 0;
    for (int i = 1; i < expecting->count; i++)
        leader = expecting->votes[i] > expecting->votes[leader] ? i : leader;

    outcome actual = {0};
    if (expecting->count > 0 &&
        agrees_in_place(&self->space, &expecting->candidates[leader], &(double){0}))
        add_vote(expecting, leader, voter);
    else if (fetch_outputs(self, index, &actual, NULL))
        count_vote(&self->data, expecting, voter, &actual);
    if (!self->needs_new_worker)
        close_outcome(&self->data, &actual);
}

/* Jobs that an earlier worker has run vote last, so that they are not all run again after each
 * crash. */
void hold_vote(group *self, expectation *expecting)
{
    const int count = self->end - self->first;
    int start = 0;
    while (start < count && (self->all->jobs[self->first + start].checked_launches > 0 ||
                             self->all->jobs[self->first + start].is_done))
        start++;

    for (int i = 0; i < count && !self->needs_new_worker; i++)
        collect_vote(self, expecting, self->first + (start + i) % count);
    for (int i = 0; i < expecting->count; i++) {
        bool has_most_votes = expecting->has_two_variants[i];
        for (int other = 0; other < expecting->count; other++)
            has_most_votes &= other == i || expecting->votes[other] < expecting->votes[i];
        if (has_most_votes)
            expecting->accepted = &expecting->candidates[i];
    }
}

const outcome *expected_for(const expectation *expecting, const job *one)
{
    if (expecting->accepted || expecting->count < 2)
        return expecting->accepted;
    return &expecting->candidates[one->voted_for == 0];
}
