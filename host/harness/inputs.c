#include "inputs.h"

#include <string.h>

#include "allocation.h"
#include "diecast/generated/harness.h"
#include "hooks.h"
#include "numbers.h"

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

dc_status check_guards(const trial *data, const array *one, const unsigned char *memory,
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
