#include "group.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "clock.h"
#include "compare.h"
#include "core/host_function.h"
#include "core/resolve.h"
#include "core/settings.h"
#include "job.h"
#include "verdicts.h"

/* A candidate of a search is given up as hung if a launch takes this many times as long as the
 * fastest sibling's, but not before min_patience seconds. */
static const double patience = 100, min_patience = 5;

static void announce(const group *self, int index, const char *what, double seconds)
{
    activity *doing = self->all->activity;
    doing->preparing = what;
    doing->blames_job = !what;
    doing->job = index;
    doing->time_allowed = seconds;
    doing->deadline = now() + seconds;
}

void announce_preparing(const group *self, int index, const char *what)
{
    announce(self, index, what, PREPARATION_TIMEOUT_FACTOR * self->all->options.timeout);
}

void announce_setting_up(const group *self, int index, const char *what)
{
    announce_preparing(self, index, what);
    self->all->activity->blames_job = true;
}

void announce_launch(group *self, int index)
{
    const plan *all = self->all;
    const double enough = all->is_queue && is_candidate(&all->jobs[index])
                              ? fmax(patience * all->activity->fastest, min_patience)
                              : INFINITY;
    announce(self, index, NULL, fmin(all->options.timeout, enough));
}

/* Returns this thread's error message without the names of the family and the variant, which every
 * report starts with anyway. */
static const char *bare_error(const job *one)
{
    dc_message names = {0};
    dc_append(&names, "%s: %s: ", one->tested->family->name, name_of(one));
    return dc_error() + (strncmp(dc_error(), names.text, names.length) == 0 ? names.length : 0);
}

static void leave_job(plan *all, int index, verdict result)
{
    (void)snprintf(all->messages[index], MESSAGE_SIZE, "%s", bare_error(&all->jobs[index]));
    all->jobs[index].verdict = result;
    all->jobs[index].timed_launches = 0;
    all->jobs[index].is_finalist = false;
    finish_job(all, index);
}

void skip_job(plan *all, int index) { leave_job(all, index, SKIPPED); }

bool finish_launch(group *self, int index, dc_status status)
{
    job *one = &self->all->jobs[index];
    self->all->activity->deadline = 0;
    one->may_not_recur = status == DC_OUT_OF_MEMORY;
    if (status != DC_OK)
        fail_job(self->all, index, bare_error(one));
    self->needs_new_worker |= status == DC_DEVICE_FAULT;
    return status == DC_OK;
}

dc_status prepare_workspace(group *self, const job *one)
{
    dc_status status = DC_OK;
    if (!self->space.buffers || self->space.where.backend != one->executor.backend) {
        close_workspace(&self->space);
        status = open_workspace(&self->space, &self->data, one->executor.backend);
        if (status != DC_OK)
            close_workspace(&self->space);
    }
    dc_get_settings()->isa = one->executor.isa;
    return status == DC_OK ? reset_workspace(&self->space, one->id) : status;
}

bool prepare_job(group *self, int index)
{
    job *one = &self->all->jobs[index];
    announce_setting_up(self, index, "preparing its launch");
    const dc_status status = prepare_workspace(self, one);
    const dc_variant *variant = one->tested->family->built[one->id];
    const bool is_gpu_only = variant->image && !variant->cpu_kernel.entry &&
                             dc_table_of(one->executor.backend)->target == DC_TARGET_CPU;
    one->was_unavailable = status == DC_NO_CODE && (dc_is_host_function(variant) || is_gpu_only);
    const bool needs_newer_gpu =
        status == DC_NO_CODE && variant->image && variant->image->min_arch > 0;
    if (status != DC_BAD_ARGUMENTS && !needs_newer_gpu && !one->was_unavailable)
        return finish_launch(self, index, status);
    leave_job(self->all, index,
              is_gpu_only && one->was_unavailable && self->all->options.goal == CHECK ? UNCHECKED
                                                                                      : SKIPPED);
    return false;
}

void describe_launch(const group *self, dc_message *message)
{
    const sharing *shared = &self->space.sharing;
    dc_append(message, "%s", self->is_second_launch ? "on a second launch, " : "");
    if (shared->is_one_array)
        dc_append(message, "if %s and %s are one array, as MAY_OVERLAP allows, ",
                  self->data.arrays[shared->input].name, self->data.arrays[shared->output].name);
}

void fail_check(group *self, int index, const dc_message *reason)
{
    dc_message message = {0};
    describe_launch(self, &message);
    dc_append(&message, "%s", reason->text);
    fail_job(self->all, index, message.text);
    self->space.has_inputs = false;
}

bool run_job(group *self, int index)
{
    job *one = &self->all->jobs[index];
    if (!prepare_job(self, index))
        return false;
    announce_launch(self, index);
    const double start = now();
    dc_status status = launch_in_workspace(&self->space, one->id);
    if (status == DC_OK)
        status = dc_sync(self->space.where);
    one->checked_seconds =
        fmin(now() - start, one->checked_launches++ ? one->checked_seconds : INFINITY);

    dc_message reason = {0};
    if (!finish_launch(self, index, status) ||
        !finish_launch(self, index, find_stray_write(&self->space, &reason)))
        return false;
    self->needs_new_worker = reason.length > 0;
    if (self->needs_new_worker)
        fail_check(self, index, &reason);
    return !self->needs_new_worker;
}

bool fetch_outputs(group *self, int index, outcome *actual, const outcome *expected)
{
    dc_message reason = {0};
    dc_status status = actual->arrays ? DC_OK : open_outcome(&self->data, actual);
    if (status != DC_OK)
        close_outcome(&self->data, actual);
    else
        status = download_outputs(&self->space, actual);
    actual->source = &self->all->jobs[index];
    if (!finish_launch(self, index, status))
        return false;
    if (!validate_outputs(&self->data, actual, expected, &reason))
        fail_check(self, index, &reason);
    return reason.length == 0;
}
