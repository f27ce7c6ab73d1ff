#include "plan.h"

#include <math.h>
#include <string.h>

#include "allocation.h"

bool are_together(scope within, const job *a, const job *b)
{
    return a->tested == b->tested && (!(within & CASE) || a->case_index == b->case_index) &&
           (!(within & ANSWER) || a->first_sibling == b->first_sibling);
}

int end_of(scope within, const plan *all, int first)
{
    int end = first;
    while (end < all->count && are_together(within, &all->jobs[first], &all->jobs[end]))
        end++;
    return end;
}

bool is_timed(const plan *all, const job *one)
{
    return all->options.goal != CHECK && one->tested->cases[one->case_index].is_timed;
}

dc_status open_plan(plan *all, const plan *like, int capacity)
{
    const plan empty = {like->options, like->machine, .capacity = capacity};
    *all = empty;
    all->jobs = share_memory((size_t)capacity * sizeof *all->jobs);
    all->messages = share_memory((size_t)capacity * sizeof *all->messages);
    all->warnings = share_memory((size_t)capacity * sizeof *all->warnings);
    all->activity = share_memory(sizeof *all->activity);
    if (!all->jobs || !all->messages || !all->warnings || !all->activity)
        return DC_OUT_OF_MEMORY;
    all->activity->fastest = INFINITY;
    return DC_OK;
}

void close_plan(plan *all)
{
    free_shared(all->jobs, (size_t)all->capacity * sizeof *all->jobs);
    free_shared(all->messages, (size_t)all->capacity * sizeof *all->messages);
    free_shared(all->warnings, (size_t)all->capacity * sizeof *all->warnings);
    free_shared(all->activity, sizeof *all->activity);
    *all = (plan){0};
}

/* The caller has made room for the jobs. */
static void copy_jobs(plan *all, const plan *from, int first, int end)
{
    for (int i = first; i < end; i++, all->count++) {
        all->jobs[all->count] = from->jobs[i];
        memcpy(all->messages[all->count], from->messages[i], strlen(from->messages[i]) + 1);
        memcpy(all->warnings[all->count], from->warnings[i], strlen(from->warnings[i]) + 1);
    }
}

dc_status append_jobs(plan *all, const plan *from, int first, int end)
{
    if (all->count + end - first > all->capacity) {
        plan larger;
        if (open_plan(&larger, all, 2 * all->count + end - first) != DC_OK)
            return DC_OUT_OF_MEMORY;
        copy_jobs(&larger, all, 0, all->count);
        close_plan(all);
        *all = larger;
    }
    copy_jobs(all, from, first, end);
    return DC_OK;
}

dc_status sort_by_case(plan *all)
{
    plan sorted;
    if (open_plan(&sorted, all, all->count) != DC_OK)
        return DC_OUT_OF_MEMORY;
    for (int first = 0, end = 0; first < all->count; first = end) {
        end = end_of(FAMILY, all, first);
        for (int c = 0; all->jobs[first].tested->cases[c].name; c++)
            for (int i = first; i < end; i++)
                if (all->jobs[i].case_index == c)
                    copy_jobs(&sorted, all, i, i + 1);
    }
    close_plan(all);
    *all = sorted;
    return DC_OK;
}
