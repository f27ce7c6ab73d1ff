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
    self->all->activity->deadline = now() + PREPARATION_TIMEOUT_FACTOR * self->all->options.timeout;
}

void announce_launch(group *self, int index)
{
    announce_preparing(self, index, NULL);
    self->all->activity->deadline = now() + self->all->options.timeout;
}

/* Returns this thread's error message without the names of the family and the variant, which every
 * report starts with anyway. */
static const char *bare_error(const job *one)
{
    dc_message names = {0};
    dc_append(&names, "%s: %s: ", one->tested->family->name, name_of(one));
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
    self->needs_new_worker |= status == DC_DEVICE_FAULT;
    return status == DC_OK;
}

bool prepare_job(group *self, int index)
{
    job *one = &self->all->jobs[index];
    dc_status status = DC_OK;
    announce_preparing(self, index, "copying the inputs");
    if (!self->space.buffers || self->space.where.backend != one->executor.backend) {
        close_workspace(&self->space);
        status = open_workspace(&self->space, &self->data, one->executor.backend);
        if (status != DC_OK)
            close_workspace(&self->space);
    }
    dc_get_settings()->isa = one->executor.isa;
    if (status == DC_OK)
        status = reset_workspace(&self->space, one->id);

    const dc_variant *variant = one->tested->family->built[one->id];
    one->was_unavailable = status == DC_NO_CODE && dc_is_host_function(variant);
    const bool needs_newer_gpu =
        status == DC_NO_CODE && variant->image && variant->image->min_arch > 0;
    if (status != DC_BAD_ARGUMENTS && !needs_newer_gpu && !one->was_unavailable)
        return finish_launch(self, index, status);
    skip_job(self->all, index);
    return false;
}

void fail_check(group *self, int index, const dc_message *reason)
{
    dc_message message = {0};
    dc_append(&message, "%s%s", self->is_second_launch ? "on a second launch, " : "", reason->text);
    fail_job(self->all, index, message.text);
    self->space.has_inputs = false;
}

bool run_job(group *self, int index, outcome *actual, const outcome *expected)
{
    if (!prepare_job(self, index))
        return false;
    announce_launch(self, index);
    const double start = now();
    dc_status status = launch_in_workspace(&self->space, self->all->jobs[index].id);
    if (status == DC_OK)
        status = dc_sync(self->space.where);
    const double seconds = now() - start;
    self->longest_launch = seconds > self->longest_launch ? seconds : self->longest_launch;

    dc_message reason = {0};
    actual->source = &self->all->jobs[index];
    self->all->jobs[index].checked_launches++;
    if (!finish_launch(self, index, status) ||
        !finish_launch(self, index, collect_outputs(&self->space, actual, &reason)))
        return false;
    self->needs_new_worker = reason.length > 0;
    if (!self->needs_new_worker && validate_outputs(&self->data, actual, expected, &reason))
        return true;
    fail_check(self, index, &reason);
    return false;
}
