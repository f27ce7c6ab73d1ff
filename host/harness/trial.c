/* Makes the inputs of a case, and the right answer to them, on the host. */
#include "trial.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { ALIGNMENT = 256 };

/* What a running hook's calls refer to. */
static struct {
    const trial *data;
    uint64_t seed, draws;
    outcome *wanted;
    size_t capacity;
    dc_status status;
} hook;

/* The sanitizer watches only what malloc gives. */
unsigned char *allocate_guarded(size_t bytes)
{
    void *memory = NULL;
    if (DC_SANITIZED)
        return posix_memalign(&memory, ALIGNMENT, bytes) == 0 ? memory : NULL;
    memory = mmap(NULL, bytes + 2 * (size_t)GUARD, PROT_READ | PROT_WRITE,
                  MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return memory == MAP_FAILED ? NULL : (unsigned char *)memory + GUARD;
}

void free_guarded(unsigned char *memory, size_t bytes)
{
    if (DC_SANITIZED)
        free(memory);
    else if (memory)
        munmap(memory - GUARD, bytes + 2 * (size_t)GUARD);
}

/* A wild write on the CPU then crashes its own variant, and cannot fail the others. */
static void seal(unsigned char *memory, size_t bytes)
{
    if (memory && !DC_SANITIZED)
        mprotect(memory - GUARD, bytes + 2 * (size_t)GUARD, PROT_READ);
}

void seal_outcome(const trial *data, const outcome *result)
{
    for (int i = 0; i < data->count; i++)
        seal(result->arrays[i], data->arrays[i].bytes);
}

void free_problem(dc_problem *problem)
{
    free(problem->args);
    free(problem->forms);
}

dc_status set_up_problem(dc_problem *problem, const job *one, dc_backend on)
{
    const dc_subject *subject = one->subject;
    *problem = (dc_problem){.index = one->case_index, .applies = true};
    problem->forms = calloc((size_t)subject->array_count + 1, sizeof *problem->forms);
    if (!problem->forms || posix_memalign(&problem->args, ALIGNMENT, subject->args_size) != 0)
        return refuse_for_memory();
    memset(problem->args, 0, subject->args_size);
    subject->set_ups[one->leader](problem, on);
    return DC_OK;
}

void point_argument(const trial *data, int index, void *memory)
{
    const dc_form *form = &data->problem.forms[index];
    if (form->offset > 0 && !form->is_absent) /* scratch has no member */
        memcpy((char *)data->problem.args + form->offset, &memory, sizeof memory);
}

static dc_status call_on_host(const trial *data, dc_status (*action)(const dc_call *),
                              void *context)
{
    return dc_bind_on_host(&(dc_call){.family = data->subject->family,
                                      .id = data->id,
                                      .args = data->problem.args,
                                      .action = action,
                                      .context = context});
}

static dc_status record_arrays(const dc_call *call)
{
    trial *data = call->context;
    data->size = call->size;
    for (int i = 0; i < data->count; i++) {
        const dc_array *given = &call->arrays[i];
        data->arrays[i] = (array){.name = given->name,
                                  .access = given->access,
                                  .form = data->problem.forms[i],
                                  .element_size = given->element_size,
                                  .bytes = dc_array_bytes(given)};
    }
    return DC_OK;
}

dc_status open_trial(trial *data, const job *one, uint64_t seed)
{
    close_trial(data);
    *data = (trial){.subject = one->subject, .id = one->id, .seed = seed};
    data->arrays = calloc((size_t)one->subject->array_count + 1, sizeof *data->arrays);
    if (!data->arrays || set_up_problem(&data->problem, one, one->place.backend) != DC_OK)
        return refuse_for_memory();
    data->count = one->subject->array_count;

    /* Until there are arrays, preconditions see addresses that are aligned and far apart. */
    for (int i = 0; i < data->count; i++) /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
        point_argument(data, i, (void *)((uintptr_t)(i + 1) << 40));
    return call_on_host(data, record_arrays, data);
}

void close_trial(trial *data)
{
    for (int i = 0; i < data->count; i++)
        free_guarded(data->arrays[i].start, data->arrays[i].bytes);
    free(data->arrays);
    free_problem(&data->problem);
    *data = (trial){0};
}

/* The guards of an input are poison, which spoils any result that reads them. Those of an output
 * are ordinary values, which almost any write changes. */
static void fill_guard(const trial *data, const array *one, int side, unsigned char *guard)
{
    const uint64_t seed = random_bits(~data->seed, (uint64_t)(2 * (one - data->arrays) + side));
    if (one->access == DC_IN)
        fill_with_poison(one->form.number, POISON, guard, GUARD);
    else
        fill_randomly(&(dc_form){.number = one->form.number}, seed, guard, GUARD);
}

/* Of an array, or of a copy of it. */
static dc_status check_guards(const trial *data, const array *one, const unsigned char *memory,
                              const char *writer)
{
    static _Alignas(ALIGNMENT) unsigned char guard[GUARD + 1];
    for (int side = 0; memory && side < 2; side++) {
        fill_guard(data, one, side, guard);
        if (memcmp(guard, side ? memory + one->bytes : memory - GUARD, GUARD) != 0)
            return dc_fail(DC_BAD_ARGUMENTS,
                           "%s wrote outside %s, whose length is %zu; make dc-check SANITIZE=1 "
                           "can find the line",
                           writer, one->name, one->bytes / one->element_size);
    }
    return DC_OK;
}

static dc_status fill_array(const trial *data, array *one, uint64_t seed)
{
    if (one->form.number.kind == DC_NOT_A_NUMBER && one->access & DC_IN && one->bytes > 0 &&
        !data->problem.hooks.inputs && !one->form.has_range)
        return dc_fail(DC_BAD_ARGUMENTS,
                       "%s holds structs, whose values cannot be made up; add MADE_OF(%s, type) to "
                       "%s, or HOOKS with a DC_INPUTS",
                       one->name, one->name, data->subject->manifest);
    if (one->bytes > 0 && check_range(&one->form, one->name) != DC_OK)
        return DC_BAD_ARGUMENTS;
    one->start = allocate_guarded(one->bytes);
    if (!one->start)
        return refuse_for_memory();

    if (one->access == DC_OUT)
        fill_with_poison(one->form.number, POISON, one->start, one->bytes);
    else if (one->bytes > 0)
        fill_randomly(&one->form, seed, one->start, one->bytes);
    fill_guard(data, one, 0, one->start - GUARD);
    fill_guard(data, one, 1, one->start + one->bytes);
    return DC_OK;
}

double dc_random(void) { return random_fraction(hook.seed, hook.draws++); }

const char *dc_case_name(void) { return hook.data->subject->cases[hook.data->problem.index].name; }

static dc_status call_entry(const dc_call *call)
{
    return (*(dc_cpu_entry **)call->context)(call->passes, call->parameters);
}

static dc_status run_hook(const trial *data, dc_cpu_entry *entry, outcome *wanted)
{
    hook.data = data;
    hook.seed = random_bits(data->seed, (uint64_t)data->count + (wanted != NULL));
    hook.draws = hook.capacity = 0;
    hook.wanted = wanted;
    hook.status = DC_OK;
    const dc_status status = entry ? call_on_host(data, call_entry, &entry) : DC_OK;
    return status == DC_OK ? hook.status : status;
}

dc_status make_inputs(trial *data)
{
    for (int i = 0; i < data->count; i++) {
        array *one = &data->arrays[i];
        if (one->access == DC_SCRATCH || one->form.is_absent)
            continue;
        const dc_status status = fill_array(data, one, random_bits(data->seed, (uint64_t)i));
        if (status != DC_OK)
            return status;
        point_argument(data, i, one->start);
    }
    dc_status status = run_hook(data, data->problem.hooks.inputs, NULL);
    for (const array *one = data->arrays; status == DC_OK && one < data->arrays + data->count;
         one++) {
        status = check_guards(data, one, one->start, "DC_INPUTS");
        if (one->start && one->access == DC_OUT && data->problem.hooks.inputs)
            fill_with_poison(one->form.number, POISON, one->start, one->bytes);
        seal(one->start, one->bytes);
    }
    return status;
}

dc_status open_outcome(const trial *data, outcome *result)
{
    *result = (outcome){.poison = POISON,
                        .arrays = calloc((size_t)data->count + 1, sizeof *result->arrays)};
    if (!result->arrays)
        return refuse_for_memory();
    for (int i = 0; i < data->count; i++) {
        const array *one = &data->arrays[i];
        if (!one->start || !(one->access & DC_OUT))
            continue;
        result->arrays[i] = allocate_guarded(one->bytes);
        if (!result->arrays[i])
            return refuse_for_memory();
        memcpy(result->arrays[i] - GUARD, one->start - GUARD, one->bytes + 2 * (size_t)GUARD);
    }
    return DC_OK;
}

void close_outcome(const trial *data, outcome *result)
{
    for (int i = 0; result->arrays && i < data->count; i++)
        free_guarded(result->arrays[i], data->arrays[i].bytes);
    free(result->arrays);
    free(result->samples);
    *result = (outcome){0};
}

static dc_status add_sample(outcome *wanted, sample next)
{
    if (wanted->sample_count == hook.capacity) {
        sample *more = realloc(wanted->samples, (2 * hook.capacity + 64) * sizeof *more);
        if (!more)
            return refuse_for_memory();
        wanted->samples = more;
        hook.capacity = 2 * hook.capacity + 64;
    }
    wanted->samples[wanted->sample_count++] = next;
    return DC_OK;
}

void dc_sampled(const void *element, double weight)
{
    for (int i = 0; hook.wanted && weight > 0 && i < hook.data->count; i++) {
        const array *one = &hook.data->arrays[i];
        const size_t offset = (uintptr_t)element - (uintptr_t)hook.wanted->arrays[i];
        if (hook.wanted->arrays[i] && offset < one->bytes) {
            if (add_sample(hook.wanted, (sample){i, offset - offset % one->element_size, weight}))
                hook.status = DC_OUT_OF_MEMORY;
            return;
        }
    }
    hook.status = dc_fail(DC_BAD_ARGUMENTS, "dc_sampled is misused; call it from DC_SAMPLE, with "
                                            "an address in an output and a weight above 0");
}

static dc_status check_samples(const trial *data, const outcome *wanted)
{
    for (int i = 0; i < data->count; i++) {
        bool is_sampled = !wanted->arrays[i] || data->arrays[i].bytes == 0;
        for (size_t s = 0; s < wanted->sample_count; s++)
            is_sampled |= wanted->samples[s].array == i;
        if (!is_sampled)
            return dc_fail(DC_BAD_ARGUMENTS,
                           "DC_SAMPLE names no element of %s; sample every output, or none",
                           data->arrays[i].name);
    }
    return DC_OK;
}

static dc_status run_reference(const trial *data, outcome *wanted)
{
    const dc_subject *subject = data->subject;
    dc_status status = run_hook(data, data->problem.hooks.sample, wanted);
    if (status == DC_OK && wanted->sample_count > 0)
        status = check_samples(data, wanted);
    else if (status == DC_OK && subject->references)
        status =
            dc_family_reference(subject->family, data->id, data->problem.args, subject->references);
    for (int i = 0; status == DC_OK && i < data->count; i++)
        status = check_guards(data, &data->arrays[i], wanted->arrays[i], "the reference");
    return status;
}

dc_status solve(const trial *data, outcome *wanted)
{
    dc_status status = open_outcome(data, wanted);
    wanted->poison = OTHER_POISON;
    for (int i = 0; status == DC_OK && i < data->count; i++) {
        const array *one = &data->arrays[i];
        if (wanted->arrays[i] && one->access == DC_OUT)
            fill_with_poison(one->form.number, wanted->poison, wanted->arrays[i], one->bytes);
        point_argument(data, i, wanted->arrays[i] ? wanted->arrays[i] : one->start);
    }
    if (status == DC_OK)
        status = run_reference(data, wanted);
    if (status != DC_OK || (wanted->sample_count == 0 && !data->subject->references)) {
        close_outcome(data, wanted);
        return status;
    }
    if (wanted->sample_count == 0)
        sort_unordered(data, wanted);
    seal_outcome(data, wanted);
    return refuse_nan(data, wanted);
}
