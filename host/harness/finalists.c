#include "finalists.h"

#include "core/lookup.h"
#include "verdicts.h"

/* A sibling that is slower than the fastest by this factor has lost, even on a noisy machine. */
static const double hopeless = 1.5;

int rank_contenders(const job *jobs, int count, int chosen[FINALISTS])
{
    int found = 0;
    for (int i = 0; i < count; i++) {
        if (jobs[i].timed_launches == 0 || jobs[i].failed_a_case || jobs[i].lacks_evidence)
            continue;
        int place = found < FINALISTS ? found++ : FINALISTS;
        for (; place > 0 && jobs[i].screened_seconds < jobs[chosen[place - 1]].screened_seconds;
             place--)
            if (place < FINALISTS)
                chosen[place] = chosen[place - 1];
        if (place < FINALISTS)
            chosen[place] = i;
    }
    while (found > 1 &&
           jobs[chosen[found - 1]].screened_seconds > hopeless * jobs[chosen[0]].screened_seconds)
        found--;
    return found;
}

void call_finalists(plan *all, int first, int end)
{
    job *jobs = all->jobs + first;
    if (all->options.goal != TUNE)
        return;
    for (int i = 0; i < end - first; i++)
        if (jobs[i].verdict == PENDING || jobs[i].failed_with_group ||
            (!jobs[i].is_done && jobs[i].timed_launches == 0))
            return;

    int chosen[FINALISTS];
    const int count = rank_contenders(jobs, end - first, chosen);
    bool has_newcomer = false;
    for (int i = 0; i < count; i++)
        has_newcomer |= !jobs[chosen[i]].is_finalist;
    for (int i = 0; has_newcomer && i < count; i++)
        jobs[chosen[i]].is_done = false;
    for (int i = 0; has_newcomer && i < end - first; i++)
        jobs[i].is_done &= !jobs[i].is_finalist || jobs[i].failed_a_case;
}

/* A finalist may fail a later case of its answer, and another sibling then takes its place. */
int next_group(plan *all)
{
    for (int answer = all->activity->finished_count; answer < all->count;) {
        const int answer_end = end_of(ANSWER, all, answer);
        if (all->options.goal == TUNE)
            mark_failures(all, answer, answer_end);
        for (int first = answer, end = 0; first < answer_end; first = end) {
            end = end_of(GROUP, all, first);
            call_finalists(all, first, end);
            for (int i = first; i < end; i++)
                if (!all->jobs[i].is_done)
                    return first;
        }
        all->activity->finished_count = answer = answer_end;
    }
    return all->count;
}

void choose_winners(plan *all, int first, int end)
{
    for (int from = first, to = 0; from < end; from = to) {
        to = end_of(FAMILY, all, from);
        mark_failures(all, from, to < end ? to : end);
    }
    for (int from = first, to = 0; from < end; from = to) {
        job *best = NULL;
        to = end_of(GROUP, all, from);
        for (job *one = all->jobs + from; one < all->jobs + to; one++)
            if (one->is_finalist && !one->failed_a_case && !one->lacks_evidence &&
                !dc_is_peer(one->tested->family, one->id) &&
                (!best || one->seconds < best->seconds))
                best = one;
        if (best)
            best->is_best = true;
    }
}
