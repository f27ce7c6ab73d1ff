#include "verdicts.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/lookup.h"
#include "journal.h"
#include "status.h"

void finish_job(plan *all, int index)
{
    write_to_journal(all, index);
    atomic_thread_fence(memory_order_release); /* the supervisor may be watching */
    all->jobs[index].is_done = true;
}

static void record_failure(plan *all, int index, const char *message)
{
    (void)snprintf(all->messages[index], MESSAGE_SIZE, "%s", message);
    all->jobs[index].verdict = FAILED;
    all->jobs[index].timed_launches = 0;
    all->jobs[index].is_finalist = false;
    finish_job(all, index);
}

/* The failure of a candidate is routine, and does not fail the run. */
static void report_failure(const plan *all, int index, const char *where)
{
    const job *one = &all->jobs[index];
    clear_status();
    (void)fprintf(stderr, "%s %s: %s %s, case %s, seed %" PRIu64 ": %s\n",
                  is_candidate(one) && !one->failed_with_group ? "Passed over" : "FAILED",
                  one->tested->family->name, name_of(one), where, case_of(one), all->options.seed,
                  all->messages[index]);
}

void report_failed_job(const plan *all, int index)
{
    dc_message where = {0};
    dc_append(&where, "on %s", all->jobs[index].executor.name);
    report_failure(all, index, where.text);
}

void fail_job(plan *all, int index, const char *message)
{
    record_failure(all, index, message);
    if (!all->is_queue)
        report_failed_job(all, index);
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
    if (!all->is_queue)
        report_failure(all, index, end - index > 1 ? "and any siblings" : "alone");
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
    /* A family that is meant to copy has no better case, unless it has left a scalar out. */
    const bool may_be_copy = one->vacuity == EQUAL_TO_INPUT && !one->has_doubtful_scalar;
    if (one->verdict == PASSED && one->vacuity != NOT_VACUOUS && !may_be_copy)
        return PASSED_VACUOUSLY;
    return one->was_unavailable                           ? UNAVAILABLE
           : one->is_trusted && one->verdict == UNCHECKED ? TRUSTED
                                                          : (int)one->verdict;
}

unsigned *verdicts_by_id(const plan *all, const dc_tested_family *tested, int first, int end)
{
    unsigned *seen = calloc((size_t)tested->family->count, sizeof *seen);
    for (int i = first; seen && i < end; i++)
        if (all->jobs[i].tested == tested)
            seen[all->jobs[i].id] |= 1U << detailed_verdict(&all->jobs[i]);
    return seen;
}

void mark_failures(plan *all, int first, int end)
{
    unsigned *seen = verdicts_by_id(all, all->jobs[first].tested, first, end);
    for (job *one = all->jobs + first; one < all->jobs + end; one++) {
        const unsigned verdicts = seen ? seen[one->id] : 1U << FAILED;
        one->failed_a_case = verdicts >> FAILED & 1;
        one->lacks_evidence =
            (verdicts & 1U << PASSED_VACUOUSLY || one->has_no_output) && !(verdicts & 1U << PASSED);
    }
    free(seen);
}
