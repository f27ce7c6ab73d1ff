#include "warnings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/host_function.h"
#include "verdicts.h"

static bool omits(const dc_case *one, const char *scalar)
{
    const char *const *name = one->omitted;
    while (*name && strcmp(*name, scalar) != 0)
        name++;
    return *name;
}

static void report_unset_scalars(const dc_tested_family *tested)
{
    for (const char *const *name = tested->cases->omitted; *name; name++) {
        const dc_case *one = tested->cases;
        while (one->name && omits(one, *name))
            one++;
        if (!one->name)
            printf("Warning: %s: no case sets %s, so it is always 0, and a kernel that ignores it "
                   "passes; set it in a case of %s, if only to 0\n",
                   tested->family->name, *name, tested->manifest);
    }
}

/* An edge case gets no warning if another case shows the work. */
static void warn_of_vacuity(const plan *all, int index)
{
    const job *one = &all->jobs[index];
    const dc_case *given = &one->tested->cases[one->case_index];
    if (one->vacuity == NOT_VACUOUS || one->verdict != PASSED ||
        (may_be_edge_case(one) && !one->lacks_evidence))
        return;
    dc_message text = {0};
    if (one->vacuity == LEFT_UNCHANGED)
        dc_append(&text, "leaves %s unchanged", one->vacuous_output);
    else if (one->vacuity == ALL_ALIKE)
        dc_append(&text, "has the same value throughout %s, whatever the inputs",
                  one->vacuous_output);
    else
        dc_append(&text, "for %s is equal to the input %s", one->vacuous_output, one->equal_input);
    dc_append(&text, "; ");
    for (const char *const *name = given->omitted; *name; name++)
        dc_append(&text, "%s%s", name == given->omitted ? "set " : ", ", *name);
    dc_append(&text, "%s",
              *given->omitted ? ", which it leaves at 0"
                              : "change its arguments or the ranges of RANDOM, or lower TOLERANCE");
    warn_of_job(
        all, index,
        "the case %s cannot tell a right kernel from an idle one, because the right answer %s",
        given->name, text.text);
}

/* The first job of a group that was timed, or NULL. */
static const job *timed_job_in(const plan *all, int first)
{
    for (int i = first, end = end_of(GROUP, all, first); i < end; i++)
        if (all->jobs[i].timed_launches > 0)
            return &all->jobs[i];
    return NULL;
}

void warn_of_equal_sizes(const plan *all)
{
    for (int first = 0; first < all->count; first = end_of(GROUP, all, first)) {
        const job *one = all->jobs[first].tested->facts ? timed_job_in(all, first) : NULL;
        const int end = one ? end_of(ANSWER, all, first) : 0;
        for (int later = end_of(GROUP, all, first); later < end;
             later = end_of(GROUP, all, later)) {
            const job *other = timed_job_in(all, later);
            if (one && other && dc_size_ratio(&one->counts, &other->counts) == 1)
                warn_of_job(all, first,
                            "the cases %s and %s both have the size %s, so _best cannot tell them "
                            "apart; list the counts in which they differ in SIZE, as in SIZE(m, n)",
                            case_of(one), case_of(other), dc_spell_size(&one->counts).text);
        }
    }
}

typedef struct {
    const char *text;
    int length, id;
} warning;

static int compare_texts(const warning *a, const warning *b)
{
    return a->length != b->length ? a->length - b->length
                                  : memcmp(a->text, b->text, (size_t)a->length);
}

static int compare_warnings(const void *first, const void *second)
{
    const warning *a = first, *b = second;
    const int order = compare_texts(a, b);
    return order ? order : a->id - b->id;
}

/* Returns how many there are. list may be NULL. */
static size_t list_warnings(const plan *all, const dc_tested_family *tested, warning *list)
{
    size_t count = 0;
    for (int i = 0; i < all->count; i++) {
        for (const char *text = all->warnings[i]; all->jobs[i].tested == tested && *text; count++) {
            const int length = (int)strcspn(text, "\n");
            if (list)
                list[count] = (warning){text, length, all->jobs[i].id};
            text += length + 1;
        }
    }
    return count;
}

static void report_lack_of_tracking(const plan *all, const dc_tested_family *tested)
{
    bool has_kernel = false;
    for (const job *one = all->jobs; one < all->jobs + all->count; one++) {
        if (one->tested == tested && one->was_tracked)
            return;
        has_kernel |= one->tested == tested && one->verdict == PASSED &&
                      !dc_is_host_function(tested->family->built[one->id]);
    }
    if (has_kernel && all->options.goal == CHECK)
        printf("%s was not checked for races: %s.\n", tested->family->name,
               all->options.track < 1 ? "DC_TRACK is 0"
                                      : "that takes a case that runs on the back end emulate");
}

void report_warnings(const plan *all, const dc_tested_family *tested)
{
    report_lack_of_tracking(all, tested);
    report_unset_scalars(tested);
    for (int i = 0; i < all->count; i++)
        if (all->jobs[i].tested == tested)
            warn_of_vacuity(all, i);

    warning *list = calloc(list_warnings(all, tested, NULL) + 1, sizeof *list);
    const size_t count = list ? list_warnings(all, tested, list) : 0;
    if (list)
        qsort(list, count, sizeof *list, compare_warnings);
    for (size_t first = 0, end = 0; first < count; first = end) {
        int others = 0;
        for (end = first + 1; end < count && compare_texts(&list[first], &list[end]) == 0; end++)
            others += list[end].id != list[end - 1].id;
        printf("Warning: %s: %s", tested->family->name, tested->family->names[list[first].id]);
        if (others > 0)
            printf(" and %d more variant%s", others, others == 1 ? "" : "s");
        printf(": %.*s\n", list[first].length, list[first].text);
    }
    free(list);
}
