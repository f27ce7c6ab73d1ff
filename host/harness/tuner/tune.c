#include "tuner/tune.h"

#include <math.h>
#include <stdlib.h>

#include "allocation.h"
#include "candidates.h"
#include "clock.h"
#include "core/lookup.h"
#include "finalists.h"
#include "journal.h"
#include "resume.h"
#include "status.h"
#include "tuner/explore.h"
#include "tuner/finals.h"
#include "wisdom.h"

/* The candidates for each answer and case, if DC_BUDGET is not set. */
enum { DEFAULT_CANDIDATES = 100 };

/* At most this many earlier winners are entered for an answer, and this many built variants tried
 * first. */
enum { MAX_HINTS = 64 };

typedef struct {
    const plan *all;
    plan decided;
    double deadline;
    int stage_count,
        stages_left; /* a stage is a case to search, or a family that is timed in full */
    int answers_left_out;

    /* For the family that is being searched. */
    sibling_space siblings;
    builder builds;
    search **latest;             /* by case: its search for the last answer that had one */
    int *gate_cases, gate_count; /* the CHECK_CASEs of the current answer */
    int64_t *old_winners;
    int old_winner_count;
    int stored_count; /* the wisdom file has the winners of the decided jobs before this one */
} tuner;

static bool is_searched(const plan *all, const dc_tested_family *tested)
{
    return tested->family->is_searched || all->options.max_candidates > 0 ||
           isfinite(all->options.max_seconds);
}

static dc_status store_winners(plan *all, int first, int end)
{
    choose_winners(all, first, end);
    return store_wisdom(all, first, end);
}

static dc_status time_family(tuner *self, int first, int end)
{
    plan family;
    begin_stage(--self->stages_left, INFINITY);
    dc_status status = open_plan(&family, self->all, end - first);
    if (status == DC_OK)
        status = append_jobs(&family, self->all, first, end);
    if (status == DC_OK)
        status = resume_plan(&family, store_winners);
    if (status == DC_OK)
        status = append_jobs(&self->decided, &family, 0, family.count);
    close_plan(&family);
    return status;
}

/* earlier is the search for the answer's previous case, or NULL. A problem's shape tends to matter
 * more than its answer, so the same case of another answer is the better guide. */
static dc_status search_case(tuner *self, const job *like, const int64_t *hints, int hint_count,
                             const search *earlier)
{
    const options *chosen = &self->all->options;
    const int max_candidates = chosen->max_candidates          ? chosen->max_candidates
                               : isfinite(chosen->max_seconds) ? MAX_BUDGET
                                                               : DEFAULT_CANDIDATES;
    search **latest = &self->latest[like->case_index];
    search *finder = open_search(&self->siblings.where, chosen->seed + (uint64_t)like->case_index,
                                 max_candidates, *latest ? *latest : earlier);
    if (!finder)
        return refuse_for_memory();
    begin_stage(--self->stages_left, self->deadline - now());
    const dc_status status = explore(&(exploration){
        self->all, like, &self->siblings, &self->builds, finder, max_candidates, hints, hint_count,
        self->gate_cases, self->gate_count, chosen->max_seconds / self->stage_count,
        (self->deadline - now()) / (self->stages_left + 1)});
    close_search(*latest);
    *latest = finder;
    return status;
}

static dc_status store_decided(tuner *self)
{
    const int first = self->stored_count;
    self->stored_count = self->decided.count;
    return store_winners(&self->decided, first, self->decided.count);
}

/* The first built variant and the stored winners always reach the finals, so that a short search
 * cannot replace a winner with a slower one. With a SEARCH, the other built variants are tried
 * early, since they need no compiler. */
static dc_status search_answer(tuner *self, int first, int end)
{
    const plan *all = self->all;
    const job *like = &all->jobs[first];
    const dc_family *table = table_of(like->tested);
    const int built_count = end_of(GROUP, all, first) - first;
    choose_answer(&self->siblings, like, built_count);

    int64_t hints[2 * MAX_HINTS + 1] = {dc_cell_of(table, like->id)};
    int entered = 1;
    for (int i = 0; i < self->old_winner_count && entered <= MAX_HINTS; i++)
        if (dc_answer_in(table, self->old_winners[i]) == self->siblings.answer)
            hints[entered++] = self->old_winners[i];
    const int share = all->options.max_candidates ? all->options.max_candidates / 2 : MAX_HINTS / 2;
    int hint_count = entered;
    for (int i = 1; table->is_searched && i < built_count && i < MAX_HINTS && i < share; i++)
        hints[hint_count++] = dc_cell_of(table, like[i].id);

    self->gate_count = 0;
    for (int group = first; group < end; group = end_of(GROUP, all, group))
        if (!is_timed(all, &all->jobs[group]))
            self->gate_cases[self->gate_count++] = all->jobs[group].case_index;

    dc_status status = DC_OK;
    const search *earlier = NULL;
    for (int group = first; status == DC_OK && group < end; group = end_of(GROUP, all, group)) {
        if (!is_timed(all, &all->jobs[group]))
            continue;
        status = search_case(self, &all->jobs[group], hints, hint_count, earlier);
        earlier = self->latest[all->jobs[group].case_index];
    }

    plan finals = {0};
    begin_stage(self->stages_left, self->stages_left ? self->deadline - now() : INFINITY);
    if (status == DC_OK)
        status =
            hold_finals(&finals, all, first, end, &self->siblings, &self->builds, hints, entered);
    if (status == DC_OK)
        status = append_jobs(&self->decided, &finals, 0, finals.count);

    /* An answer that came from the journals can wait, or a repeat would write the file for each. */
    if (status == DC_OK && finals.has_run)
        status = store_decided(self);
    if (status == DC_OK)
        discard_candidates(like->tested);
    close_plan(&finals);
    return status;
}

static dc_status search_family(tuner *self, int first, int end)
{
    const dc_tested_family *tested = self->all->jobs[first].tested;
    int case_count = 0;
    while (tested->cases[case_count].name)
        case_count++;
    open_builder(&self->builds, self->all, tested);
    self->old_winner_count = list_stored_winners(self->all, tested->family, &self->old_winners);
    self->stored_count = self->decided.count;
    self->latest = calloc((size_t)case_count + 1, sizeof(search *));
    self->gate_cases = calloc((size_t)case_count + 1, sizeof(int));
    dc_status status = open_siblings(&self->siblings, tested->family);
    if (status == DC_OK && (!self->latest || !self->gate_cases))
        status = refuse_for_memory();
    if (status == DC_OK && tested->family->is_searched)
        status = allow_candidates(self->all, tested);
    for (int answer = first, next = 0; status == DC_OK && answer < end; answer = next) {
        next = end_of(ANSWER, self->all, answer);
        if (now() < self->deadline || self->decided.count == 0)
            status = search_answer(self, answer, next);
        else
            self->answers_left_out++;
    }
    if (status == DC_OK)
        status = store_decided(self);
    free(self->old_winners);
    for (int c = 0; self->latest && c < case_count; c++)
        close_search(self->latest[c]);
    free(self->latest);
    free(self->gate_cases);
    close_siblings(&self->siblings);
    return status;
}

static int count_stages(const plan *all)
{
    int count = 0;
    for (int first = 0; first < all->count;) {
        const bool is_one = !is_searched(all, all->jobs[first].tested);
        count += is_one || is_timed(all, &all->jobs[first]);
        first = end_of(is_one ? FAMILY : GROUP, all, first);
    }
    return count;
}

dc_status tune(plan *all)
{
    static tuner self;
    self.all = all;
    self.deadline = now() + all->options.max_seconds;
    self.stage_count = self.stages_left = count_stages(all);
    dc_status status = assign_journals(all);
    if (status == DC_OK)
        status = open_plan(&self.decided, all, 0);
    for (int first = 0, end = 0; status == DC_OK && first < all->count; first = end) {
        end = end_of(FAMILY, all, first);
        if (!is_searched(all, all->jobs[first].tested))
            status = time_family(&self, first, end);
        else if (all->options.journals)
            status = search_family(&self, first, end);
        else
            status = dc_fail(DC_BAD_ARGUMENTS, "a search must keep its results, and cannot write "
                                               "beside this program; name a folder in DC_JOURNALS");
    }
    if (status != DC_OK)
        return status;
    if (self.answers_left_out > 0)
        printf("Note: the time ran out before the last %d answer%s; run dc-tune again to go on, or "
               "raise DC_BUDGET.\n",
               self.answers_left_out, self.answers_left_out == 1 ? "" : "s");
    close_plan(all);
    *all = self.decided;
    return DC_OK;
}
