#include "inputs.h"

#include <string.h>

#include "allocation.h"
#include "diecast/generated/harness.h"
#include "gaps.h"
#include "hooks.h"
#include "numbers.h"
#include "random.h"

/* An input's guards are poison, which corrupts any result that is computed from them. An output's
 * guards are ordinary values, which almost any write changes. */
static void fill_guard(const trial *data, const array *one, int side, unsigned char *guard)
{
    const uint64_t seed = random_bits(~data->seed, (uint64_t)(2 * (one - data->arrays) + side));
    if (one->access == DC_IN)
        fill_with_poison(one->spec.number, POISON, guard, GUARD_BYTES);
    else
        fill_randomly(&(dc_array_spec){.number = one->spec.number}, seed, guard, GUARD_BYTES);
}

dc_status check_guards(const trial *data, const array *one, const unsigned char *memory,
                       const char *writer)
{
    static _Alignas(ALIGNMENT) unsigned char guard[GUARD_BYTES + 1];
    for (int side = 0; memory && side < 2; side++) {
        fill_guard(data, one, side, guard);
        if (memcmp(guard, side ? memory + one->bytes : memory - GUARD_BYTES, GUARD_BYTES) != 0)
            return dc_fail(DC_BAD_ARGUMENTS,
                           "%s wrote outside %s, whose length is %zu; make dc-check SANITIZE=1 "
                           "can find the line",
                           writer, one->name, one->bytes / one->element_size);
    }
    return DC_OK;
}

static dc_status fill_array(const trial *data, array *one, uint64_t seed)
{
    if (one->spec.number.kind == DC_NOT_A_NUMBER && one->access & DC_IN && one->bytes > 0 &&
        !data->problem.hooks.inputs && !one->spec.has_range)
        return dc_fail(DC_BAD_ARGUMENTS,
                       "%s holds structs, whose values cannot be made up; add MADE_OF(%s, type) to "
                       "%s, or HOOKS with a DC_INPUTS",
                       one->name, one->name, data->tested->manifest);
    if (one->bytes > 0 && check_range(&one->spec, one->name) != DC_OK)
        return DC_BAD_ARGUMENTS;
    one->initial = allocate_guarded(one->bytes);
    if (!one->initial || find_gaps(one) != DC_OK)
        return refuse_for_memory();

    if (one->access == DC_OUT)
        fill_with_poison(one->spec.number, POISON, one->initial, one->bytes);
    else if (one->bytes > 0)
        fill_randomly(&one->spec, seed, one->initial, one->bytes);
    fill_guard(data, one, 0, one->initial - GUARD_BYTES);
    fill_guard(data, one, 1, one->initial + one->bytes);
    return DC_OK;
}

dc_status make_inputs(trial *data)
{
    for (int i = 0; i < data->count; i++) {
        array *one = &data->arrays[i];
        if (one->access == DC_SCRATCH || one->spec.is_absent)
            continue;
        const dc_status status = fill_array(data, one, random_bits(data->seed, (uint64_t)i));
        if (status != DC_OK)
            return status;
        point_argument(data, i, one->initial);
    }
    dc_status status = run_hook(data, data->problem.hooks.inputs, NULL);
    for (const array *one = data->arrays; status == DC_OK && one < data->arrays + data->count;
         one++) {
        status = check_guards(data, one, one->initial, "DC_INPUTS");
        if (one->initial && one->access == DC_OUT && data->problem.hooks.inputs)
            fill_with_poison(one->spec.number, POISON, one->initial, one->bytes);
        fill_gaps(one, one->initial);
        make_read_only(one->initial, one->bytes);
    }
    return status;
}
