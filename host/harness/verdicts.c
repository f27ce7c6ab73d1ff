#include "verdicts.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/error.h"

void clear_progress(void)
{
    if (isatty(STDERR_FILENO))
        (void)fputs("\r\033[K", stderr);
}

static void record_failure(plan *all, int index, const char *message)
{
    (void)snprintf(all->messages[index], MESSAGE_SIZE, "%s", message);
    all->jobs[index].verdict = FAILED;
    all->jobs[index].timed_launches = 0;
    all->jobs[index].is_done = true;
}

static void report_failure(const plan *all, const job *one, const char *where, const char *message)
{
    clear_progress();
    (void)fprintf(stderr, "FAILED %s: %s %s, case %s, seed %" PRIu64 ": %s\n",
                  one->tested->family->name, name_of(one), where, case_of(one), all->options.seed,
                  message);
}

void fail_job(plan *all, int index, const char *message)
{
    dc_message where = {0};
    dc_append(&where, "on %s", all->jobs[index].executor.name);
    record_failure(all, index, message);
    report_failure(all, &all->jobs[index], where.text, message);
}

void fail_group(plan *all, int index, const char *message)
{
    const int end = end_of(GROUP, all, index);
    for (int i = index; i < end; i++) {
        if (i == index || !all->jobs[i].is_done) {
            all->jobs[i].failed_with_group |= all->jobs[i].verdict != FAILED;
            record_failure(all, i, message);
        }
    }
    report_failure(all, &all->jobs[index], end - index > 1 ? "and any siblings" : "alone", message);
}

void warn_of_job(const plan *all, int index, const char *format, ...)
{
    char line[MESSAGE_SIZE], *known = all->warnings[index];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(line, sizeof line, format, values);
    va_end(values);
    const size_t length = strlen(known);
    if (!strstr(known, line) && length + strlen(line) + 1 < MESSAGE_SIZE)
        (void)snprintf(known + length, MESSAGE_SIZE - length, "%s\n", line);
}

static int detailed_verdict(const job *one)
{
    /* A family that is meant to copy has no better case to offer, unless it has left a scalar out.
     */
    const bool may_be_copy = one->vacuity == EQUAL_TO_INPUT && !one->has_doubtful_scalar;
    if (one->verdict == PASSED && one->vacuity != NOT_VACUOUS && !may_be_copy)
        return PASSED_VACUOUSLY;
    return one->was_unavailable ? UNAVAILABLE : (int)one->verdict;
}

unsigned *verdicts_by_id(const plan *all, const dc_tested_family *tested)
{
    unsigned *seen = calloc((size_t)tested->family->count, sizeof *seen);
    for (int i = 0; seen && i < all->count; i++)
        if (all->jobs[i].tested == tested)
            seen[all->jobs[i].id] |= 1U << detailed_verdict(&all->jobs[i]);
    return seen;
}

void choose_winners(plan *all)
{
    for (int first = 0, end = 0; first < all->count; first = end) {
        unsigned *seen = verdicts_by_id(all, all->jobs[first].tested);
        end = end_of(FAMILY, all, first);
        for (job *one = all->jobs + first; one < all->jobs + end; one++) {
            const unsigned verdicts = seen ? seen[one->id] : 1U << FAILED;
            one->failed_a_case = verdicts >> FAILED & 1;
            one->lacks_evidence = (verdicts & 1U << PASSED_VACUOUSLY || one->has_no_output) &&
                                  !(verdicts & 1U << PASSED);
        }
        free(seen);
    }
    for (int first = 0, end = 0; first < all->count; first = end) {
        job *best = NULL;
        end = end_of(GROUP, all, first);
        for (job *one = all->jobs + first; one < all->jobs + end; one++)
            if (one->timed_launches > 0 && !one->failed_a_case && !one->lacks_evidence &&
                (!best || one->seconds < best->seconds))
                best = one;
        if (best)
            best->is_best = true;
    }
}
