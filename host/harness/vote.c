#include "vote.h"

#include "compare.h"
#include "core/error.h"

/* Takes the outcome over if it is a new one. */
static void count_vote(const trial *data, evidence *found, job *voter, outcome *got)
{
    int weakest = 0;
    for (int i = 0; i < found->count; i++) {
        if (compare(data, got, &found->witnesses[i], &(double){0}, &(size_t){0},
                    &(dc_message){0})) {
            found->votes[i]++;
            voter->sided_with = i;
            found->is_seconded[i] |= found->witnesses[i].source->id != got->source->id;
            return;
        }
        weakest = found->votes[i] <= found->votes[weakest] ? i : weakest;
    }
    const int slot = found->count < MOST_WITNESSES ? found->count++ : weakest;
    close_outcome(data, &found->witnesses[slot]);
    seal_outcome(data, got);
    found->witnesses[slot] = *got;
    found->votes[slot] = 1;
    voter->sided_with = slot;
    found->is_seconded[slot] = false;
    *got = (outcome){0};
}

static dc_status poll_job(group *self, evidence *found, int index)
{
    const verdict so_far = self->all->jobs[index].verdict;
    if (so_far == SKIPPED || (so_far == FAILED && !self->all->jobs[index].is_outvoted))
        return DC_OK;
    outcome got = {0};
    const dc_status status = open_outcome(&self->data, &got);
    if (status == DC_OK && run_job(self, index, &got, NULL))
        count_vote(&self->data, found, &self->all->jobs[index], &got);
    if (!self->is_spoilt)
        close_outcome(&self->data, &got);
    return status;
}

/* Those that an earlier worker ran go last, so that each crash does not run them all again. */
dc_status hold_vote(group *self, evidence *found)
{
    const int count = self->end - self->first;
    int start = 0;
    while (start < count && (self->all->jobs[self->first + start].launches > 0 ||
                             self->all->jobs[self->first + start].is_done))
        start++;

    dc_status status = DC_OK;
    for (int i = 0; i < count && status == DC_OK && !self->is_spoilt; i++)
        status = poll_job(self, found, self->first + (start + i) % count);
    for (int i = 0; i < found->count; i++) {
        bool leads = found->is_seconded[i];
        for (int other = 0; other < found->count; other++)
            leads &= other == i || found->votes[other] < found->votes[i];
        if (leads)
            found->agreed = &found->witnesses[i];
    }
    return status;
}

/* With no majority, each is compared with an outcome that it did not give, and so fails. */
const outcome *wanted_for(const evidence *found, const job *one)
{
    if (found->agreed || found->count < 2)
        return found->agreed;
    return &found->witnesses[one->sided_with == 0];
}
