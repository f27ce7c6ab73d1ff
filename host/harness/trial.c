#include "trial.h"

#include <stdlib.h>
#include <string.h>

#include "allocation.h"
#include "core/arrays.h"
#include "core/call.h"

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

dc_status call_on_host(const trial *data, dc_status (*action)(const dc_call *), void *context)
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
