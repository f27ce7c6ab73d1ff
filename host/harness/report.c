#include "report.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/configuration.h"
#include "core/error.h"
#include "diecast/generated/harness.h"
#include "job.h"
#include "planning.h"
#include "stale_wisdom.h"
#include "verdicts.h"
#include "warnings.h"

typedef struct {
    int counts[FAILED + 1];
    int examples[FAILED + 1]; /* the first job with each verdict */
    int passed_over;          /* candidates that failed, which count for no verdict */
    double worst_error;
} verdict_counts;

/* Counts the jobs of one executor, or of every executor if executor_name is NULL. */
static verdict_counts count_verdicts(const plan *all, int first, int end, const char *executor_name)
{
    verdict_counts counted = {0};
    for (int i = first; i < end; i++) {
        const job *one = &all->jobs[i];
        if (executor_name && one->executor.name != executor_name)
            continue;
        if (one->verdict == FAILED && is_candidate(one) && !one->failed_with_group)
            counted.passed_over++;
        else if (counted.counts[one->verdict]++ == 0)
            counted.examples[one->verdict] = i;
        if (one->verdict == PASSED && one->error > counted.worst_error)
            counted.worst_error = one->error;
    }
    return counted;
}

static void print_counts(const plan *all, const job *one, verdict_counts counted)
{
    printf("%s, case %s, on %s: %d passed", one->tested->family->name, case_of(one),
           one->executor.name, counted.counts[PASSED]);
    if (counted.worst_error > 0)
        printf(" with errors up to %.1e", counted.worst_error);
    if (counted.counts[FAILED] > 0)
        printf(", %d FAILED", counted.counts[FAILED]);
    if (counted.passed_over > 0)
        printf(", %d passed over", counted.passed_over);
    printf("\n");
    for (verdict kind = UNCHECKED; kind <= SKIPPED; kind++)
        if (counted.counts[kind] > 0)
            printf("  %d %s, such as %s: %s\n", counted.counts[kind],
                   kind == SKIPPED ? "skipped" : "unchecked",
                   name_of(&all->jobs[counted.examples[kind]]),
                   all->messages[counted.examples[kind]]);
}

static void report_case(const plan *all, int first, int end)
{
    const char *reported[MAX_EXECUTORS] = {NULL};
    for (int i = first; i < end; i++) {
        const char *name = all->jobs[i].executor.name, **slot = reported;
        while (*slot && *slot != name)
            slot++;
        if (!*slot)
            print_counts(all, &all->jobs[i], count_verdicts(all, first, end, *slot = name));
    }
}

static const char *why_unchecked(const plan *all, const dc_tested_family *tested, int id)
{
    const char *reason = "no case runs it here; add a CASE, or loosen ONLY_IF or DC_CASES";
    for (int i = 0; i < all->count; i++) {
        if (all->jobs[i].tested == tested && all->jobs[i].id == id) {
            reason = all->messages[i];
            if (all->jobs[i].verdict == UNCHECKED)
                break;
        }
    }
    return reason;
}

/* Returns how many built variants were not compared with anything in any job. One that was
 * unavailable in all its jobs need not have been. */
static int report_coverage(const plan *all, const dc_tested_family *tested)
{
    const dc_family *family = tested->family;
    unsigned *seen = verdicts_by_id(all, tested, 0, all->count);
    int missed = 0, example = 0;
    for (int id = family->count - 1; id > 0; id--) {
        const unsigned verdicts = seen ? seen[id] : 0;
        if (family->built[id] &&
            !(verdicts & (1U << PASSED | 1U << PASSED_VACUOUSLY | 1U << FAILED | 1U << TRUSTED)) &&
            verdicts != 1U << UNAVAILABLE) {
            missed++;
            example = id;
        }
    }
    free(seen);
    if (missed > 0)
        (void)fprintf(stderr, "FAILED %s: nothing was checked of %d variant%s, such as %s: %s\n",
                      family->name, missed, missed == 1 ? "" : "s", family->names[example],
                      why_unchecked(all, tested, example));
    return missed;
}

/* Returns how many groups were timed, but have no winner because their cases are vacuous. */
static int report_missing_winners(const plan *all, const dc_tested_family *tested)
{
    int missing = 0;
    for (int first = 0, end = 0; first < all->count; first = end) {
        bool has_winner = false, lacks_evidence = false;
        end = end_of(GROUP, all, first);
        for (const job *one = all->jobs + first; one < all->jobs + end && one->tested == tested;
             one++) {
            has_winner |= one->is_best;
            lacks_evidence |= one->timed_launches > 0 && one->lacks_evidence;
        }
        if (lacks_evidence && !has_winner && missing++ == 0)
            (void)fprintf(
                stderr,
                "FAILED %s: %s and its siblings get no winner, because no case shows that they "
                "do their work; mend the case that is named above, or add a CHECK_CASE\n",
                tested->family->name, name_of(&all->jobs[first]));
    }
    return missing;
}

static void report_excluded_cases(const plan *all, const dc_tested_family *tested)
{
    dc_message names = {0};
    for (int c = 0; !all->options.cases && tested->cases[c].name; c++) {
        bool has_jobs = false;
        for (int i = 0; i < all->count; i++)
            has_jobs |= all->jobs[i].tested == tested && all->jobs[i].case_index == c;
        if (!has_jobs)
            dc_append(&names, " %s", tested->cases[c].name);
    }
    if (names.length > 0)
        printf("%s, left out here by ONLY_IF:%s\n", tested->family->name, names.text);
}

/* Returns the number of failures that belong to no job. */
static int report_family(const plan *all, const dc_tested_family *tested)
{
    if (!tested->cases->name) {
        (void)fprintf(
            stderr, "%s%s has no case to run; add CASE(name, argument = value, ...) to %s\n",
            all->options.goal == CHECK ? "FAILED " : "", tested->family->name, tested->manifest);
        return all->options.goal == CHECK;
    }
    if (all->options.goal != TUNE)
        note_stale_wisdom(table_of(tested));
    bool needs_vote = false;
    for (const dc_case *one = tested->cases; one->name; one++)
        needs_vote |= !tested->references && !one->trusted;
    if (needs_vote)
        printf("%s has no REFERENCE, so its TUNE siblings are only compared with each other.\n",
               tested->family->name);
    for (int first = 0, end = 0; first < all->count; first = end) {
        end = end_of(CASE, all, first);
        if (all->jobs[first].tested == tested)
            report_case(all, first, end);
    }
    report_excluded_cases(all, tested);
    report_warnings(all, tested);
    return all->options.goal == CHECK  ? report_coverage(all, tested)
           : all->options.goal == TUNE ? report_missing_winners(all, tested)
                                       : 0;
}

static bool did_anything(const plan *all)
{
    for (int i = 0; i < all->count; i++)
        if (all->options.goal == CHECK ? all->jobs[i].verdict == PASSED
                                       : all->jobs[i].timed_launches > 0)
            return true;
    return false;
}

bool report_checks(const plan *all)
{
    static const char *const nothing_done[] = {
        [CHECK] = "nothing was checked; select variants with VARIANTS, and give them a CASE",
        [BENCH] = "nothing was timed; select variants with VARIANTS, and give them a CASE that "
                  "runs on this back end (a CHECK_CASE is never timed)",
        [TUNE] = "nothing was tuned; that takes a built family with a TUNE or a SEARCH, and a CASE "
                 "that runs on this back end"};
    const verdict_counts counted = count_verdicts(all, 0, all->count, NULL);
    int failures = counted.counts[FAILED];
    for (dc_tested_family *const *tested = dc_tested_families; *tested; tested++)
        if (is_family_selected(all, *tested))
            failures += report_family(all, *tested);

    if (failures == 0 && !did_anything(all)) {
        (void)fprintf(stderr, "FAILED: %s\n",
                      all->options.goal == CHECK && counted.counts[UNCHECKED] > 0
                          ? "nothing was checked; the lines above say what each variant lacks"
                          : nothing_done[all->options.goal]);
        failures = 1;
    }
    printf("%d passed, %d failed, %d unchecked, %d skipped; seed %" PRIu64 "%s\n",
           counted.counts[PASSED], failures, counted.counts[UNCHECKED], counted.counts[SKIPPED],
           all->options.seed,
           !(dc_built_targets & DC_TARGET_CUDA) ? "; nothing was compiled for a GPU"
           : all->machine.has_gpu               ? ""
                                                : "; nothing ran on a GPU");
    return failures == 0;
}
