#include "planning.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "allocation.h"
#include "core/backend.h"
#include "core/error.h"
#include "core/lookup.h"
#include "core/settings.h"
#include "trial.h"

static const char separators[] = ", \t";

#define NAME(constant, name) [constant] = #name,
static const char *const backend_names[] = {DC_BACKENDS(NAME)};
#undef NAME

/* In a family that has no tuned CPU body, these two back ends run the same code. */
static const char cpu_and_emulate[] = "cpu and emulate";

/* Advances to the next name in a list, and returns its length, or 0 at the end of the list. */
static size_t next_name(const char **list, size_t last_length)
{
    *list += last_length;
    *list += strspn(*list, separators);
    return strcspn(*list, separators);
}

static bool has_name(const dc_case *one, const char *name, size_t length)
{
    return strncasecmp(one->name, name, length) == 0 && !one->name[length];
}

/* Whatever DC_CASES says, dc-bench and dc-tune run every CHECK_CASE. */
static bool is_case_selected(const options *chosen, const dc_case *one)
{
    const char *name = chosen->cases;
    for (size_t length = 0; name && (length = next_name(&name, length));)
        if (has_name(one, name, length))
            return true;
    return !name || (chosen->goal != CHECK && !one->is_timed);
}

static dc_status check_case_name(const char *name, size_t length)
{
    dc_message known = {0};
    for (dc_tested_family *const *tested = dc_tested_families; *tested; tested++) {
        dc_append(&known, "; %s has%s", (*tested)->family->name,
                  (*tested)->cases->name ? "" : " none");
        for (const dc_case *one = (*tested)->cases; one->name; one++) {
            if (has_name(one, name, length))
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

bool is_family_selected(const plan *all, const dc_tested_family *tested)
{
    bool has_case = !all->options.cases;
    for (const dc_case *one = tested->cases; one->name; one++)
        has_case |=
            is_case_selected(&all->options, one) && (one->is_timed || all->options.goal == CHECK);
    for (dc_tested_family *const *other = dc_tested_families; all->options.goal == BENCH && *other;
         other++)
        if (strcmp((*other)->family->name, tested->baseline_for) == 0 &&
            !first_built((*other)->family))
            return false;
    return has_case && first_built(tested->family) && (all->options.goal != TUNE || tested->facts);
}

/* Returns the first built variant that has a kernel for the CPU, or else the first. */
static const dc_variant *first_cpu_kernel(const dc_family *family)
{
    for (int id = 1; id < family->count; id++)
        if (family->built[id] && family->built[id]->cpu_kernel.entry)
            return family->built[id];
    return first_built(family);
}

static int list_executors(const plan *all, const dc_family *family, executor *executors)
{
    static const char *const body_names[] = {"cpu (portable)", "cpu (avx2)", "cpu (avx512)"};
    const dc_settings *settings = dc_get_settings();
    const dc_cpu_code *bodies = first_cpu_kernel(family)->cpu_bodies;
    const bool checks = all->options.goal == CHECK, has_body = bodies[DC_ISA_portable].entry;
    const dc_backend preferred = all->machine.backend;

    /* Only a check, and only without DIECAST_BACKEND, goes beyond the default back end. */
    const dc_backend only = checks ? settings->backend : preferred;

    int count = 0;
    if (all->machine.has_gpu)
        executors[count++] = (executor){preferred, settings->isa, backend_names[preferred]};
    if (!family->has_cpu || (only && all->machine.has_gpu))
        return count;
    if (!checks || (!has_body && only)) {
        executors[count++] = (executor){only, settings->isa, backend_names[only]};
        return count;
    }
    for (dc_isa isa = DC_ISA_portable; only != DC_EMULATE && isa <= settings->isa; isa++)
        if (bodies[isa].entry)
            executors[count++] = (executor){DC_CPU, isa, body_names[isa]};
    if (only != DC_CPU)
        executors[count++] = (executor){DC_EMULATE, settings->isa,
                                        has_body ? backend_names[DC_EMULATE] : cpu_and_emulate};
    return count;
}

typedef struct {
    int64_t answer;
    int id;
} sibling;

static int compare_by_answer(const void *first, const void *second)
{
    const sibling *a = first, *b = second;
    return a->answer != b->answer ? (a->answer > b->answer) - (a->answer < b->answer)
                                  : a->id - b->id;
}

static dc_status case_applies(const job *one, dc_backend on, bool *applies)
{
    dc_problem problem;
    const dc_status status = set_up_problem(&problem, one, on);
    *applies = problem.applies;
    free_problem(&problem);
    return status;
}

/* If all->jobs is NULL, this only counts the jobs. */
static dc_status add_group(plan *all, job next, const sibling *siblings, int count)
{
    bool applies = false;
    dc_status status = DC_OK;
    executor executors[MAX_EXECUTORS];
    const int executor_count = list_executors(all, next.tested->family, executors);
    for (int e = 0; status == DC_OK && e < executor_count; e++) {
        next.executor = executors[e];
        status = case_applies(&next, next.executor.backend, &applies);
        if (status == DC_OK && !applies && next.executor.name == cpu_and_emulate)
            status = case_applies(&next, DC_CPU, &applies);
        if (status == DC_OK && all->count > INT_MAX - count)
            status = dc_fail(DC_BAD_ARGUMENTS, "there is too much to run; narrow VARIANTS");
        for (int i = 0; status == DC_OK && applies && i < count; i++) {
            next.id = siblings[i].id;
            if (all->options.goal == TUNE && dc_is_peer(next.tested->family, next.id))
                continue;
            if (all->jobs)
                all->jobs[all->count] = next;
            all->count++;
        }
    }
    return status;
}

static dc_status add_family(plan *all, const dc_tested_family *tested)
{
    const dc_family *family = tested->family;
    sibling *variants = calloc((size_t)family->count, sizeof *variants);
    if (!variants)
        return refuse_for_memory();
    int count = 0;
    for (int id = 1; id < family->count; id++)
        if (family->built[id])
            variants[count++] = (sibling){dc_answer_of(family, id), id};
    qsort(variants, (size_t)count, sizeof *variants, compare_by_answer);

    dc_status status = DC_OK;
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && variants[end].answer == variants[first].answer)
            end++;
        for (int c = 0; status == DC_OK && tested->cases[c].name; c++) {
            const job next = {
                .tested = tested, .case_index = c, .first_sibling = variants[first].id};
            if (is_case_selected(&all->options, &tested->cases[c]))
                status = add_group(all, next, variants + first, end - first);
        }
    }
    free(variants);
    return status;
}

static dc_status add_jobs(plan *all)
{
    dc_status status = DC_OK;
    all->count = 0;
    for (dc_tested_family *const *tested = dc_tested_families; status == DC_OK && *tested; tested++)
        if (is_family_selected(all, *tested))
            status = add_family(all, *tested);
    return status;
}

dc_status make_plan(plan *all)
{
    const char *name = all->options.cases;
    for (size_t length = 0; name && (length = next_name(&name, length));)
        if (check_case_name(name, length) != DC_OK)
            return DC_BAD_ARGUMENTS;

    dc_status status = add_jobs(all);
    if (status == DC_OK)
        status = open_plan(all, all, all->count);
    return status == DC_OK ? add_jobs(all) : status;
}
