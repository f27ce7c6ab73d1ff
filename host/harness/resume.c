#include "resume.h"

#include <stdlib.h>

#include "core/lookup.h"
#include "facts.h"
#include "journal.h"
#include "supervisor.h"
#include "verdicts.h"
#include "vote.h"

/* Whether the verdicts from earlier votes hold. They do if one vote had all of the group's
 * variants, unless it only stood in for a trusted sibling. */
static bool votes_hold(const plan *all, int first, int end, const journal *earlier)
{
    const job *jobs = all->jobs;
    int electorate = 0;
    bool is_complete = true;
    for (const job *one = jobs + first; one < jobs + end; one++) {
        const journal_row *row = find_row(earlier, dc_cell_of(one->tested->family, one->id));
        is_complete &= row || one->is_done;
        if (!row || !row->result.electorate)
            continue;
        if (electorate && electorate != row->result.electorate)
            return false;
        electorate = row->result.electorate;
    }
    return !jobs[first].tested->cases[jobs[first].case_index].trusted &&
           (is_complete || electorate == identify_electorate(all, first, end));
}

static void fail_if_uncompiled(plan *all, int index)
{
    char *problem = why_uncompiled(&all->jobs[index]);
    all->jobs[index].has_no_code = problem;
    all->jobs[index].may_not_recur = problem; /* make tries it again every time */
    if (problem)
        fail_job(all, index, problem);
    free(problem);
}

/* A job whose verdict no longer holds keeps its times, but is checked again. */
static void restore_group(plan *all, int first, int end)
{
    journal earlier;
    read_journal(&earlier, all, &all->jobs[first]);
    const bool trusts_votes = votes_hold(all, first, end, &earlier);
    for (int i = first; i < end; i++) {
        job *one = &all->jobs[i];
        if (!restore_job(all, i, find_row(&earlier, dc_cell_of(one->tested->family, one->id))))
            continue;
        if (one->electorate && !trusts_votes) {
            one->verdict = PENDING;
            one->is_done = one->differed_from_siblings = false;
            one->electorate = one->failed_check_cases = 0;
            *all->messages[i] = *all->warnings[i] = '\0';
        } else if (one->verdict == FAILED && !all->is_rerun) {
            report_failed_job(all, i);
        }
    }
    close_journal(&earlier);
}

dc_status resume_plan(plan *all, dc_status (*on_answers)(plan *all, int first, int end))
{
    for (int i = 0; i < all->count; i++)
        fail_if_uncompiled(all, i);
    for (int first = 0; first < all->count; first = end_of(GROUP, all, first))
        restore_group(all, first, end_of(GROUP, all, first));
    return supervise(all, on_answers);
}
