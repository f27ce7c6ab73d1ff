#include "resume.h"

#include <stdlib.h>

#include "core/lookup.h"
#include "facts.h"
#include "journal.h"
#include "supervisor.h"
#include "verdicts.h"

/* A variant that was alone when it ran must be compared with the siblings that it has now. */
static bool still_holds(const journal_row *row, int sibling_count)
{
    return row && (row->result.verdict != UNCHECKED || row->result.has_no_output ||
                   row->result.is_trusted || sibling_count == 1);
}

dc_status resume_plan(plan *all, dc_status (*on_answers)(plan *all, int first, int end))
{
    for (int first = 0, end = 0; first < all->count; first = end) {
        journal earlier;
        end = end_of(GROUP, all, first);
        read_journal(&earlier, all, &all->jobs[first]);
        for (int i = first; i < end; i++) {
            job *one = &all->jobs[i];
            const journal_row *row = find_row(&earlier, dc_cell_of(one->tested->family, one->id));
            char *problem = why_uncompiled(one);
            one->may_not_recur = problem; /* make tries it again every time */
            if (problem)
                fail_job(all, i, problem);
            else if (still_holds(row, end - first) && restore_job(all, i, row) &&
                     one->verdict == FAILED)
                report_failed_job(all, i);
            free(problem);
        }
        close_journal(&earlier);
    }
    return supervise(all, on_answers);
}
