#include "group.h"

#include <stdio.h>
#include <string.h>

#include "clock.h"
#include "compare.h"
#include "core/host_function.h"
#include "core/settings.h"
#include "job.h"
#include "verdicts.h"

void announce_preparing(const group *self, int index, const char *what)
{
    self->all->activity->preparing = what;
    self->all->activity->job = index;
    self->all->activity->deadline = now() + PATIENCE * self->all->options.timeout;
}

void announce_launch(group *self, int index)
{
    announce_preparing(self, index, NULL);
    self->all->activity->deadline = now() + self->all->options.timeout;
}

/* This thread's message, without the names that a report starts with anyway. */
static const char *bare_error(const job *one)
{
    dc_message names = {0};
    dc_append(&names, "%s: %s: ", one->subject->family->name, name_of(one));
    return dc_error() + (strncmp(dc_error(), names.text, names.length) == 0 ? names.length : 0);
}

void skip_job(plan *all, int index)
{
    (void)snprintf(all->messages[index], MESSAGE_SIZE, "%s", bare_error(&all->jobs[index]));
    all->jobs[index].verdict = SKIPPED;
    all->jobs[index].is_done = true;
}

bool finish_launch(group *self, int index, dc_status status)
{
    const job *one = &self->all->jobs[index];
    self->all->activity->deadline = 0;
    if (status != DC_OK)
        fail_job(self->all, index, bare_error(one));
    self->is_spoilt |= status == DC_DEVICE_FAULT;
    return status == DC_OK;
}

/* Moves the stage to a job's place, and readies it for the variant. */
bool stage_job(group *self, int index)
{
    job *one = &self->all->jobs[index];
    dc_status status = DC_OK;
    announce_preparing(self, index, "copying the inputs");
    if (!self->set.buffers || self->set.where.backend != one->place.backend) {
        close_stage(&self->set);
        status = open_stage(&self->set, &self->data, one->place.backend);
        if (status != DC_OK)
            close_stage(&self->set);
    }
    dc_get_settings()->isa = one->place.isa;
    if (status == DC_OK)
        status = reset_stage(&self->set, one->id);

    const dc_variant *variant = one->subject->family->built[one->id];
    one->is_excused = status == DC_NO_CODE && dc_is_host_function(variant);
    const bool needs_newer_gpu =
        status == DC_NO_CODE && variant->image && variant->image->min_arch > 0;
    if (status != DC_BAD_ARGUMENTS && !needs_newer_gpu && !one->is_excused)
        return finish_launch(self, index, status);
    skip_job(self->all, index);
    return false;
}

void reject(group *self, int index, const dc_message *problem)
{
    dc_message message = {0};
    dc_append(&message, "%s%s", self->is_repeating ? "on a second launch, " : "", problem->text);
    fail_job(self->all, index, message.text);
    self->set.has_inputs = false;
}

bool run_job(group *self, int index, outcome *got, const outcome *wanted)
{
    if (!stage_job(self, index))
        return false;
    announce_launch(self, index);
    const double start = now();
    dc_status status = launch_on_stage(&self->set, self->all->jobs[index].id);
    if (status == DC_OK)
        status = dc_sync(self->set.where);
    const double seconds = now() - start;
    self->longest_launch = seconds > self->longest_launch ? seconds : self->longest_launch;

    dc_message problem = {0};
    got->source = &self->all->jobs[index];
    self->all->jobs[index].launches++;
    if (!finish_launch(self, index, status) ||
        !finish_launch(self, index, collect(&self->set, got, &problem)))
        return false;
    self->is_spoilt = problem.length > 0;
    if (!self->is_spoilt && screen(&self->data, got, wanted, &problem))
        return true;
    reject(self, index, &problem);
    return false;
}
