#include "plan.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "allocation.h"
#include "core/backend.h"
#include "core/error.h"
#include "core/host_function.h"
#include "core/lookup.h"
#include "core/settings.h"
#include "trial.h"

static const char separators[] = ", \t";

#define NAME(constant, name) [constant] = #name,
static const char *const backend_names[] = {DC_BACKENDS(NAME)};
#undef NAME

/* For a family with no tuned CPU body, the two back ends are the same code. */
static const char both_ways[] = "cpu and emulate";

static bool are_together(scope within, const job *a, const job *b)
{
    return a->subject == b->subject && (within < CASE || a->case_index == b->case_index) &&
           (within < GROUP || a->leader == b->leader);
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
    return all->options.goal != CHECK && one->subject->cases[one->case_index].is_timed;
}

/* Steps to the next name of a list, and gives its length; 0 at the end. */
static size_t next_name(const char **list, size_t last_length)
{
    *list += last_length;
    *list += strspn(*list, separators);
    return strcspn(*list, separators);
}

static bool is_called(const dc_case *one, const char *name, size_t length)
{
    return strncasecmp(one->name, name, length) == 0 && !one->name[length];
}

/* A benchmark or a tuner always runs the cases that only check. */
static bool is_chosen(const options *chosen, const dc_case *one)
{
    const char *name = chosen->cases;
    for (size_t length = 0; name && (length = next_name(&name, length));)
        if (is_called(one, name, length))
            return true;
    return !name || (chosen->goal != CHECK && !one->is_timed);
}

static dc_status check_case_name(const char *name, size_t length)
{
    dc_message known = {0};
    for (const dc_subject *const *subject = dc_subjects; *subject; subject++) {
        dc_append(&known, "; %s has%s", (*subject)->family->name,
                  (*subject)->cases->name ? "" : " none");
        for (const dc_case *one = (*subject)->cases; one->name; one++) {
            if (is_called(one, name, length))
                return DC_OK;
            dc_append(&known, " %s", one->name);
        }
    }
    return dc_fail(DC_BAD_ARGUMENTS, "DC_CASES: there is no case %.*s%s", (int)length, name,
                   known.text);
}

static const dc_variant *first_built(const dc_family *family)
{
    for (int id = 1; id < family->count; id++)
        if (family->built[id])
            return family->built[id];
    return NULL;
}

static bool has_tune(const dc_family *family)
{
    for (const dc_family_axis *axis = family->axes; axis->name; axis++)
        if (axis->kind == DC_TUNE)
            return true;
    return false;
}

bool is_wanted(const plan *all, const dc_subject *subject)
{
    bool has_case = !all->options.cases;
    for (const dc_case *one = subject->cases; one->name; one++)
        has_case |= is_chosen(&all->options, one) && (one->is_timed || all->options.goal == CHECK);
    for (const dc_subject *const *rival = dc_subjects; all->options.goal == BENCH && *rival;
         rival++)
        if (strcmp((*rival)->family->name, subject->baseline_for) == 0 &&
            !first_built((*rival)->family))
            return false;
    return has_case && first_built(subject->family) &&
           (all->options.goal != TUNE || has_tune(subject->family));
}

/* If only host functions are built, one of those. */
static const dc_variant *first_kernel(const dc_family *family)
{
    for (int id = 1; id < family->count; id++)
        if (family->built[id] && !dc_is_host_function(family->built[id]))
            return family->built[id];
    return first_built(family);
}

static int list_places(const plan *all, const dc_family *family, place *places)
{
    static const char *const body_names[] = {"cpu (portable)", "cpu (avx2)", "cpu (avx512)"};
    const dc_settings *settings = dc_get_settings();
    const dc_cpu_code *bodies = first_kernel(family)->cpu_bodies;
    const bool checks = all->options.goal == CHECK, has_body = bodies[DC_ISA_portable].entry;
    const dc_backend preferred = all->machine.backend;

    /* Only a check, and only without DIECAST_BACKEND, goes beyond the default back end. */
    const dc_backend only = checks ? settings->backend : preferred;

    int count = 0;
    if (all->machine.has_gpu)
        places[count++] = (place){preferred, settings->isa, backend_names[preferred]};
    if (!family->has_cpu || (only && all->machine.has_gpu))
        return count;
    if (!checks || (!has_body && only)) {
        places[count++] = (place){only, settings->isa, backend_names[only]};
        return count;
    }
    for (dc_isa isa = DC_ISA_portable; only != DC_EMULATE && isa <= settings->isa; isa++)
        if (bodies[isa].entry)
            places[count++] = (place){DC_CPU, isa, body_names[isa]};
    if (only != DC_CPU)
        places[count++] =
            (place){DC_EMULATE, settings->isa, has_body ? backend_names[DC_EMULATE] : both_ways};
    return count;
}

typedef struct {
    int answer, id;
} member;

static int compare_members(const void *first, const void *second)
{
    const member *a = first, *b = second;
    return a->answer != b->answer ? a->answer - b->answer : a->id - b->id;
}

static dc_status ask_case(const job *one, dc_backend on, bool *applies)
{
    dc_problem problem;
    const dc_status status = set_up_problem(&problem, one, on);
    *applies = problem.applies;
    free_problem(&problem);
    return status;
}

/* Only counts them if all->jobs is NULL. */
static dc_status add_group(plan *all, job next, const member *siblings, int count)
{
    bool applies = false;
    dc_status status = DC_OK;
    place places[MOST_PLACES];
    const int place_count = list_places(all, next.subject->family, places);
    for (int p = 0; status == DC_OK && p < place_count; p++) {
        next.place = places[p];
        status = ask_case(&next, next.place.backend, &applies);
        if (status == DC_OK && !applies && next.place.name == both_ways)
            status = ask_case(&next, DC_CPU, &applies);
        if (status == DC_OK && all->count > INT_MAX - count)
            status = dc_fail(DC_BAD_ARGUMENTS, "there is too much to run; narrow VARIANTS");
        for (int i = 0; status == DC_OK && applies && i < count; i++, all->count++) {
            next.id = siblings[i].id;
            if (all->jobs)
                all->jobs[all->count] = next;
        }
    }
    return status;
}

static dc_status add_family(plan *all, const dc_subject *subject)
{
    const dc_family *family = subject->family;
    member *members = calloc((size_t)family->count, sizeof *members);
    if (!members)
        return refuse_for_memory();
    int count = 0;
    for (int id = 1; id < family->count; id++)
        if (family->built[id])
            members[count++] = (member){dc_answer_of(family, id), id};
    qsort(members, (size_t)count, sizeof *members, compare_members);

    dc_status status = DC_OK;
    for (int c = 0; subject->cases[c].name; c++) {
        for (int first = 0, end = 0;
             is_chosen(&all->options, &subject->cases[c]) && status == DC_OK && first < count;
             first = end) {
            while (end < count && members[end].answer == members[first].answer)
                end++;
            const job next = {.subject = subject, .case_index = c, .leader = members[first].id};
            status = add_group(all, next, members + first, end - first);
        }
    }
    free(members);
    return status;
}

static dc_status add_jobs(plan *all)
{
    dc_status status = DC_OK;
    all->count = 0;
    for (const dc_subject *const *subject = dc_subjects; status == DC_OK && *subject; subject++)
        if (is_wanted(all, *subject))
            status = add_family(all, *subject);
    return status;
}

dc_status make_plan(plan *all)
{
    const char *name = all->options.cases;
    for (size_t length = 0; name && (length = next_name(&name, length));)
        if (check_case_name(name, length) != DC_OK)
            return DC_BAD_ARGUMENTS;

    dc_status status = add_jobs(all);
    if (status != DC_OK)
        return status;
    all->jobs = share_memory((size_t)all->count * sizeof *all->jobs);
    all->messages = share_memory((size_t)all->count * sizeof *all->messages);
    all->activity = share_memory(sizeof *all->activity);
    return all->jobs && all->messages && all->activity ? add_jobs(all) : DC_OUT_OF_MEMORY;
}
