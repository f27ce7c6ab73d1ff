#include "trusted.h"

#include <stdlib.h>
#include <string.h>

#include "compare.h"
#include "core/lookup.h"
#include "facts.h"
#include "verdicts.h"

static bool has_value(const dc_family *family, int id, const char *value)
{
    for (const dc_family_axis *axis = family->axes; axis->name; axis++)
        if (strcmp(axis->values[dc_position_of(family, id, axis)].name, value) == 0)
            return true;
    return false;
}

/* The caller has prepared the group's trusted job. */
static dc_status take_outputs(group *self, outcome *expected)
{
    dc_message reason = {0};
    dc_status status = open_outcome(&self->data, expected);
    expected->source = &self->trusted;
    if (status == DC_OK)
        status = launch_in_workspace(&self->space, self->trusted.id);
    if (status == DC_OK)
        status = collect_outputs(&self->space, expected, &reason);
    self->needs_new_worker = status == DC_DEVICE_FAULT || reason.length > 0;
    if (status != DC_OK)
        dc_append(&reason, "%s", dc_error());
    if (reason.length > 0 || !validate_outputs(&self->data, expected, NULL, &reason))
        return dc_fail(DC_BAD_ARGUMENTS, "%s, which CHECK_AGAINST names, has failed: %s",
                       name_of(&self->trusted), reason.text);
    make_outcome_read_only(&self->data, expected);
    return DC_OK;
}

/* Returns false, with the reason in dc_error, unless a trusted sibling is ready to be launched. */
static bool prepare_trusted(group *self, const job *like, const char *value)
{
    const dc_family *table = table_of(like->tested);
    const int64_t answer = dc_answer_of(table, like->first_sibling);
    self->trusted = *like;
    for (int id = like->first_sibling; id < table->count; id++) {
        self->trusted.id = id;
        if (!table->built[id] || dc_answer_of(table, id) != answer || !has_value(table, id, value))
            continue;
        char *problem = why_uncompiled(&self->trusted);
        const dc_status status =
            problem ? dc_fail(DC_NO_CODE, "%s", problem) : prepare_workspace(self, &self->trusted);
        free(problem);
        if (status == DC_OK)
            return true;
    }
    return false;
}

dc_status run_trusted_sibling(group *self, outcome *expected)
{
    const job *jobs = self->all->jobs;
    const char *value = self->data.tested->cases[self->data.problem.index].trusted;
    dc_fail(DC_NOT_BUILT, "it is not built");
    for (int i = self->first; i < self->end; i++)
        if ((i == self->first || jobs[i].executor.name != jobs[i - 1].executor.name) &&
            prepare_trusted(self, &jobs[i], value))
            return take_outputs(self, expected);
    self->trusted.id = 0;
    warn_of_job(self->all, self->first,
                "the case %s is not checked against %s, so the siblings vote instead: %.500s",
                case_of(&jobs[self->first]), value, dc_error());
    return DC_OK;
}
