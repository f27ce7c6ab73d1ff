#include "tuner/finals.h"

#include <stdlib.h>
#include <string.h>

#include "allocation.h"
#include "candidates.h"
#include "core/lookup.h"
#include "finalists.h"
#include "journal.h"
#include "resume.h"
#include "supervisor.h"
#include "tuner/explore.h"

/* The variants in the finals of one answer. */
typedef struct {
    const plan *all;
    int first, end;
    const sibling_space *siblings;
    builder *builds;
    journal *journals; /* for each of the answer's groups */
    int group_count;
    int *ids, count, capacity;
} field;

static bool has_failed(const field *self, int64_t cell)
{
    for (int g = 0; g < self->group_count; g++) {
        const journal_row *row = find_row(&self->journals[g], cell);
        if (row && row->result.verdict == FAILED)
            return true;
    }
    return false;
}

/* A built variant that has failed is entered too, so that it is reported. */
static dc_status enter_cell(field *self, int64_t cell)
{
    const job *like = &self->all->jobs[self->first];
    const dc_family *table = table_of(like->tested);
    int point[self->siblings->where.axis_count], id = 0;
    if (!point_of_cell(self->siblings, cell, point) ||
        (has_failed(self, cell) && !dc_family_built(table, dc_id_in(table, cell))))
        return DC_OK;
    const dc_status status = identify_cell(like->tested, cell, like->first_sibling, &id);
    for (int i = 0; i < self->count; i++)
        if (self->ids[i] == id)
            return status;
    if (status == DC_OK && self->count == self->capacity) {
        int *more = realloc(self->ids, (2 * (size_t)self->count + 16) * sizeof *more);
        if (!more)
            return refuse_for_memory();
        self->ids = more;
        self->capacity = 2 * self->count + 16;
    }
    if (status == DC_OK)
        self->ids[self->count++] = id;
    return status;
}

static dc_status enter_best_of(field *self, const journal *results)
{
    const dc_family *table = self->siblings->table;
    job *jobs = calloc((size_t)results->count + 1, sizeof *jobs);
    dc_status status = jobs ? DC_OK : refuse_for_memory();
    int point[self->siblings->where.axis_count], chosen[FINALISTS];
    for (int i = 0; status == DC_OK && i < results->count; i++) {
        const int64_t cell = results->rows[i].cell;
        jobs[i] = results->rows[i].result;
        jobs[i].failed_a_case =
            has_failed(self, cell) || !point_of_cell(self->siblings, cell, point);
        if (jobs[i].is_finalist || (jobs[i].verdict == FAILED && dc_id_in(table, cell)))
            status = enter_cell(self, cell);
    }
    const int count = status == DC_OK ? rank_contenders(jobs, results->count, chosen) : 0;
    for (int i = 0; status == DC_OK && i < count; i++)
        status = enter_cell(self, results->rows[chosen[i]].cell);
    free(jobs);
    return status;
}

static dc_status gather_field(field *self, const int64_t *extras, int extra_count)
{
    const job *jobs = self->all->jobs;
    dc_status status = DC_OK;
    self->count = self->group_count = 0;
    for (int first = self->first; first < self->end; first = end_of(GROUP, self->all, first))
        read_journal(&self->journals[self->group_count++], self->all, &jobs[first]);
    for (int i = 0; status == DC_OK && i < extra_count; i++)
        status = enter_cell(self, extras[i]);
    for (int g = 0; status == DC_OK && g < self->group_count; g++)
        status = enter_best_of(self, &self->journals[g]);
    for (int g = 0; g < self->group_count; g++)
        close_journal(&self->journals[g]);
    return status;
}

/* Builds and loads the candidates that are not loaded. One that fails is recorded, and is_ready is
 * then false. */
static dc_status load_field(field *self, bool *is_ready)
{
    const job *like = &self->all->jobs[self->first];
    builder *builds = self->builds;
    dc_status status = DC_OK;
    *is_ready = true;
    for (int next = 0, id = 0; status == DC_OK && (next < self->count || builds->count > 0);) {
        build_failure failure = {0};
        if (next < self->count && builds->count < self->all->options.compilers) {
            id = self->ids[next++];
            if (needs_build(builds, id)) {
                status = start_build(builds, id);
                continue;
            }
        } else {
            wait_for_children(0.01);
            status = finish_build(builds, &id, &failure);
        }
        if (status == DC_OK && id && !failure.reason.length &&
            load_candidate(like->tested, id) != DC_OK)
            dc_append(&failure.reason, "%s", dc_error());
        if (status == DC_OK && failure.reason.length > 0) {
            *is_ready = false;
            status = record_uncompiled(self->all, like, id, &failure);
        }
    }
    stop_builds(builds);
    return status;
}

static int compare_ids(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

static dc_status run_field(field *self, plan *finals)
{
    const bool is_rerun = finals->count > 0, has_run = finals->has_run;
    close_plan(finals);
    const dc_status status = open_plan(finals, self->all, self->group_count * self->count);
    if (status != DC_OK)
        return status;
    finals->is_rerun = is_rerun;
    finals->has_run = has_run;
    qsort(self->ids, (size_t)self->count, sizeof *self->ids, compare_ids);
    for (int first = self->first; first < self->end; first = end_of(GROUP, self->all, first)) {
        for (int i = 0; i < self->count; i++) {
            finals->jobs[finals->count] = self->all->jobs[first];
            finals->jobs[finals->count++].id = self->ids[i];
        }
    }
    return resume_plan(finals, NULL);
}

static bool has_newcomer(const field *self, const plan *finals)
{
    const int entered = finals->count > 0 ? end_of(GROUP, finals, 0) : 0;
    for (int i = 0; i < self->count; i++) {
        int j = 0;
        while (j < entered && finals->jobs[j].id != self->ids[i])
            j++;
        if (j == entered)
            return true;
    }
    return false;
}

/* A finalist may fail a case that it was not searched on, and the next best then moves up. */
dc_status hold_finals(plan *finals, const plan *all, int first, int end,
                      const sibling_space *siblings, builder *builds, const int64_t *extras,
                      int extra_count)
{
    field self = {all,      first,  end,
                  siblings, builds, .journals = calloc((size_t)(end - first), sizeof(journal))};
    dc_status status = self.journals ? DC_OK : refuse_for_memory();
    *finals = (plan){0};
    for (int failed_loads = 0; status == DC_OK;) {
        bool is_ready = false;
        status = gather_field(&self, extras, extra_count);
        if (status != DC_OK || !has_newcomer(&self, finals))
            break;
        status = load_field(&self, &is_ready);
        if (status == DC_OK && is_ready)
            status = run_field(&self, finals);
        else if (status == DC_OK && ++failed_loads > FINALISTS)
            status = dc_fail(DC_NO_CODE,
                             "the finalists of %s no longer build; mend that, and run "
                             "make dc-tune DC_RETUNE=1",
                             siblings->table->name);
    }
    free(self.journals);
    free(self.ids);
    return status;
}
