#include "worker.h"

#include <stdio.h>

#include "compare.h"
#include "core/error.h"
#include "group.h"
#include "inputs.h"
#include "job.h"
#include "reference.h"
#include "rounds.h"
#include "stage.h"
#include "trial.h"
#include "verdicts.h"
#include "vote.h"

/* A launch that is quicker than this is checked twice, which finds state that it leaves behind. */
static const double quick_launch = 0.5;

static bool has_siblings(const group *self)
{
    for (int i = self->first; i < self->end; i++)
        if (self->all->jobs[i].id != self->all->jobs[self->first].id)
            return true;
    return false;
}

static void record_measures(job *one, const trial *data)
{
    double bytes = 0;
    for (int i = 0; i < data->count; i++) {
        const array *of = &data->arrays[i];
        if (of->access != DC_SCRATCH && !of->form.is_absent)
            bytes += (double)of->bytes * (of->access == DC_INOUT ? 2 : 1);
    }
    for (const array *of = data->arrays; of < data->arrays + data->count; of++)
        if (of->access & DC_IN && of->bytes == 0 && !of->form.is_absent)
            one->empty_input = of->name;
    one->size = data->size;
    one->work = data->problem.work.is_given ? data->problem.work.value : data->size;
    one->bytes = data->problem.bytes.is_given ? data->problem.bytes.value : bytes;
}

static bool judge_launch(group *self, int index, const evidence *found, outcome *got,
                         size_t *compared)
{
    job *one = &self->all->jobs[index];
    const outcome *wanted = wanted_for(found, one);
    dc_message problem = {0};
    if (!run_job(self, index, got, wanted))
        return false;
    if (!wanted || compare(&self->data, got, wanted, &one->error, compared, &problem))
        return true;
    if (!found->agreed)
        dc_append(&problem, "; there is no majority, so add a REFERENCE to learn which is right");
    one->is_outvoted = wanted->source;
    reject(self, index, &problem);
    return false;
}

static void check_job(group *self, int index, const evidence *found, outcome *got)
{
    job *one = &self->all->jobs[index];
    const outcome *wanted = wanted_for(found, one);
    size_t compared = 0;
    bool is_right = judge_launch(self, index, found, got, &compared);
    self->is_repeating = is_right && one->launches < 2 && self->longest_launch < quick_launch;
    if (self->is_repeating)
        is_right = judge_launch(self, index, found, got, &compared);
    self->is_repeating = false;
    if (!is_right)
        return;
    one->verdict = compared > 0 ? PASSED : UNCHECKED;
    one->is_done = !is_timed(self->all, one);
    if (compared == 0)
        (void)snprintf(self->all->messages[index], MESSAGE_SIZE, "%s",
                       wanted ? "the case gives it no output to compare; give the case a size"
                              : "it has no sibling to be compared with; add a REFERENCE");
}

/* Some siblings may refuse a case that others accept. False if all do. */
static bool size_trial(group *self, dc_status *status)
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

static dc_status gather_evidence(group *self, evidence *found)
{
    announce_preparing(self, self->first, "making the inputs");
    dc_status status = make_inputs(&self->data);
    announce_preparing(self, self->first, "the reference");
    if (status == DC_OK)
        status = solve(&self->data, &found->witnesses[0]);
    if (found->witnesses[0].arrays)
        found->agreed = &found->witnesses[found->count++];
    if (status == DC_OK && !found->agreed && has_siblings(self))
        status = hold_vote(self, found);
    return status;
}

/* Jobs that an earlier worker passed need only be staged again. */
static void time_group(group *self, const bool is_resumed)
{
    for (int i = self->first; is_resumed && i < self->end && !self->is_spoilt; i++)
        if (!self->all->jobs[i].is_done)
            stage_job(self, i);
    if (!self->is_spoilt && self->set.buffers)
        time_jobs(self);
}

static void work_on_group(group *self)
{
    evidence found = {0};
    outcome got = {0};
    dc_status status = DC_OK;
    bool is_resumed = false;
    announce_preparing(self, self->first, "evaluating the case");
    if (size_trial(self, &status) && status == DC_OK) {
        for (int i = self->first; i < self->end; i++) {
            record_measures(&self->all->jobs[i], &self->data);
            is_resumed |= self->all->jobs[i].launches > 0;
        }
        status = gather_evidence(self, &found);
        if (status == DC_OK)
            status = open_outcome(&self->data, &got);
        for (int i = self->first; status == DC_OK && i < self->end && !self->is_spoilt; i++)
            if (self->all->jobs[i].verdict == PENDING)
                check_job(self, i, &found, &got);
        if (status == DC_OK && is_timed(self->all, &self->all->jobs[self->first]))
            time_group(self, is_resumed);
    }
    if (status != DC_OK)
        fail_group(self->all, self->first, dc_error());
    if (self->is_spoilt) /* freeing could crash, and be blamed on another job */
        return;

    announce_preparing(self, self->first, "freeing its memory");
    close_stage(&self->set);
    close_outcome(&self->data, &got);
    for (int i = 0; i < found.count; i++)
        close_outcome(&self->data, &found.witnesses[i]);
    close_trial(&self->data);
}

void work(plan *all)
{
    static group self;
    for (int first = 0; first < all->count && !self.is_spoilt; first = self.end) {
        self = (group){.all = all, .first = first, .end = end_of(GROUP, all, first)};
        work_on_group(&self);
    }
}
