#include "report.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/configuration.h"
#include "core/error.h"
#include "diecast/generated/harness.h"
#include "job.h"
#include "store.h"
#include "verdicts.h"

typedef struct {
    int counts[FAILED + 1];
    int examples[FAILED + 1]; /* the first job with each verdict */
    double worst_error;
} census;

/* Of the jobs in one place, or in all if place is NULL. */
static census take_census(const plan *all, int first, int end, const char *place_name)
{
    census taken = {0};
    for (int i = first; i < end; i++) {
        const job *one = &all->jobs[i];
        if (place_name && one->place.name != place_name)
            continue;
        if (taken.counts[one->verdict]++ == 0)
            taken.examples[one->verdict] = i;
        if (one->verdict == PASSED && one->error > taken.worst_error)
            taken.worst_error = one->error;
    }
    return taken;
}

static void print_census(const plan *all, const job *one, census taken)
{
    printf("%s, case %s, on %s: %d passed", one->subject->family->name, case_of(one),
           one->place.name, taken.counts[PASSED]);
    if (taken.worst_error > 0)
        printf(" with errors up to %.1e", taken.worst_error);
    if (taken.counts[FAILED] > 0)
        printf(", %d FAILED", taken.counts[FAILED]);
    printf("\n");
    for (verdict kind = UNCHECKED; kind <= SKIPPED; kind++)
        if (taken.counts[kind] > 0)
            printf("  %d %s, such as %s: %s\n", taken.counts[kind],
                   kind == SKIPPED ? "skipped" : "unchecked",
                   name_of(&all->jobs[taken.examples[kind]]), all->messages[taken.examples[kind]]);
}

static void report_case(const plan *all, int first, int end)
{
    const char *reported[MOST_PLACES] = {NULL};
    const job *head = &all->jobs[first];
    if (head->empty_input && head->subject->cases[head->case_index].is_timed)
        printf("Note: %s is empty in the case %s of %s; does the case set every size?\n",
               head->empty_input, case_of(head), head->subject->family->name);
    for (int i = first; i < end; i++) {
        const char *name = all->jobs[i].place.name, **slot = reported;
        while (*slot && *slot != name)
            slot++;
        if (!*slot)
            print_census(all, &all->jobs[i], take_census(all, first, end, *slot = name));
    }
}

static const char *why_unchecked(const plan *all, const dc_subject *subject, int id)
{
    const char *reason = "no case runs it here; add a CASE, or loosen ONLY_IF or DC_CASES";
    for (int i = 0; i < all->count; i++) {
        if (all->jobs[i].subject == subject && all->jobs[i].id == id) {
            reason = all->messages[i];
            if (all->jobs[i].verdict == UNCHECKED)
                break;
        }
    }
    return reason;
}

/* Whether every built variant was compared with something, somewhere, or was always excused. */
static bool report_coverage(const plan *all, const dc_subject *subject)
{
    const dc_family *family = subject->family;
    unsigned *seen = verdicts_by_id(all, subject);
    int missed = 0, example = 0;
    for (int id = family->count - 1; id > 0; id--) {
        const unsigned got = seen ? seen[id] : 0;
        if (family->built[id] && !(got & (1U << PASSED | 1U << FAILED)) && got != 1U << EXCUSED) {
            missed++;
            example = id;
        }
    }
    free(seen);
    if (missed > 0)
        (void)fprintf(stderr, "FAILED %s: nothing was checked of %d variant%s, such as %s: %s\n",
                      family->name, missed, missed == 1 ? "" : "s", family->names[example],
                      why_unchecked(all, subject, example));
    return missed == 0;
}

static void report_idle_cases(const plan *all, const dc_subject *subject)
{
    dc_message names = {0};
    for (int c = 0; !all->options.cases && subject->cases[c].name; c++) {
        bool has_jobs = false;
        for (int i = 0; i < all->count; i++)
            has_jobs |= all->jobs[i].subject == subject && all->jobs[i].case_index == c;
        if (!has_jobs)
            dc_append(&names, " %s", subject->cases[c].name);
    }
    if (names.length > 0)
        printf("%s, left out here by ONLY_IF:%s\n", subject->family->name, names.text);
}

static bool report_family(const plan *all, const dc_subject *subject)
{
    if (!subject->cases->name) {
        (void)fprintf(
            stderr, "%s%s has no case to run; add CASE(name, argument = value, ...) to %s\n",
            all->options.goal == CHECK ? "FAILED " : "", subject->family->name, subject->manifest);
        return all->options.goal != CHECK;
    }
    report_stale_wisdom(all, subject->family);
    if (!subject->references)
        printf("%s has no REFERENCE, so its TUNE siblings are only compared with each other.\n",
               subject->family->name);
    for (int first = 0, end = 0; first < all->count; first = end) {
        end = end_of(CASE, all, first);
        if (all->jobs[first].subject == subject)
            report_case(all, first, end);
    }
    report_idle_cases(all, subject);
    return all->options.goal != CHECK || report_coverage(all, subject);
}

static bool did_anything(const plan *all)
{
    for (int i = 0; i < all->count; i++)
        if (all->options.goal == CHECK ? all->jobs[i].verdict == PASSED : all->jobs[i].samples > 0)
            return true;
    return false;
}

bool report_checks(const plan *all)
{
    static const char *const idle[] = {
        [CHECK] = "nothing was checked; select variants with VARIANTS, and give them a CASE",
        [BENCH] = "nothing was timed; select variants with VARIANTS, and give them a CASE that "
                  "runs on this back end (a CHECK_CASE is never timed)",
        [TUNE] = "nothing was tuned; that takes a built family with a TUNE, and a CASE that runs "
                 "on this back end"};
    bool is_covered = true;
    for (const dc_subject *const *subject = dc_subjects; *subject; subject++)
        if (is_wanted(all, *subject))
            is_covered &= report_family(all, *subject);

    const census taken = take_census(all, 0, all->count, NULL);
    const bool is_idle = !did_anything(all);
    if (is_idle && is_covered && taken.counts[FAILED] == 0)
        (void)fprintf(stderr, "FAILED: %s\n", idle[all->options.goal]);
    printf("%d passed, %d failed, %d unchecked, %d skipped; seed %" PRIu64 "%s\n",
           taken.counts[PASSED], taken.counts[FAILED], taken.counts[UNCHECKED],
           taken.counts[SKIPPED], all->options.seed,
           !(dc_built_targets & DC_TARGET_CUDA) ? "; nothing was compiled for a GPU"
           : all->machine.has_gpu               ? ""
                                                : "; nothing ran on a GPU");
    return is_covered && !is_idle && taken.counts[FAILED] == 0;
}
