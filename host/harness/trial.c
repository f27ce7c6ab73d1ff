#include "trial.h"

#include <stdlib.h>
#include <string.h>

#include "allocation.h"
#include "core/arrays.h"
#include "core/call.h"

void make_outcome_read_only(const trial *data, const outcome *result)
{
    for (int i = 0; i < data->count; i++)
        make_read_only(result->arrays[i], data->arrays[i].bytes);
}

void free_problem(dc_problem *problem)
{
    free(problem->args);
    free(problem->specs);
}

dc_status set_up_problem(dc_problem *problem, const job *one, dc_backend on)
{
    const dc_tested_family *tested = one->tested;
    *problem = (dc_problem){.index = one->case_index, .applies = true};
    problem->specs = calloc((size_t)tested->array_count + 1, sizeof *problem->specs);
    if (!problem->specs || posix_memalign(&problem->args, ALIGNMENT, tested->args_size) != 0)
        return refuse_for_memory();
    memset(problem->args, 0, tested->args_size);
    tested->set_ups[one->first_sibling](problem, on);
    return DC_OK;
}

void point_argument(const trial *data, int index, void *memory)
{
    const dc_array_spec *spec = &data->problem.specs[index];
    if (spec->offset > 0 && !spec->is_absent) /* a SCRATCH array has no member */
        memcpy((char *)data->problem.args + spec->offset, &memory, sizeof memory);
}

dc_status call_on_host(const trial *data, dc_status (*action)(const dc_call *), void *context)
{
    return dc_bind_on_host(&(dc_call){.family = data->tested->family,
                                      .id = data->id,
                                      .args = data->problem.args,
                                      .action = action,
                                      .context = context});
}

static dc_status record_arrays(const dc_call *call)
{
    trial *data = call->context;
    data->size = call->size;
    dc_get_size(call, &data->counts);
    for (int i = 0; i < data->count; i++) {
        const dc_array *given = &call->arrays[i];
        data->arrays[i] = (array){.name = given->name,
                                  .access = given->access,
                                  .spec = data->problem.specs[i],
                                  .element_size = given->element_size,
                                  .bytes = dc_array_bytes(given)};
        if (call->layouts)
            data->arrays[i].layout = call->layouts[i];
    }
    return DC_OK;
}

dc_status open_trial(trial *data, const job *one, uint64_t seed)
{
    close_trial(data);
    *data = (trial){.tested = one->tested, .id = one->id, .seed = seed};
    data->arrays = calloc((size_t)one->tested->array_count + 1, sizeof *data->arrays);
    if (!data->arrays || set_up_problem(&data->problem, one, one->executor.backend) != DC_OK)
        return refuse_for_memory();
    data->count = one->tested->array_count;

    /* The arrays do not exist yet, so preconditions get addresses that are aligned and far apart.
     */
    for (int i = 0; i < data->count; i++) /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
        point_argument(data, i, (void *)((uintptr_t)(i + 1) << 40));
    return call_on_host(data, record_arrays, data);
}

void close_trial(trial *data)
{
    for (int i = 0; i < data->count; i++) {
        free_guarded(data->arrays[i].initial, data->arrays[i].bytes);
        free(data->arrays[i].is_gap);
    }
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
        if (!one->initial || !(one->access & DC_OUT))
            continue;
        result->arrays[i] = allocate_guarded(one->bytes);
        if (!result->arrays[i])
            return refuse_for_memory();
        memcpy(result->arrays[i] - GUARD_BYTES, one->initial - GUARD_BYTES,
               one->bytes + 2 * (size_t)GUARD_BYTES);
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
