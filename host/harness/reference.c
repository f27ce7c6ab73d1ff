#include "reference.h"

#include "compare.h"
#include "diecast/generated/harness.h"
#include "gaps.h"
#include "hooks.h"
#include "inputs.h"
#include "numbers.h"

static dc_status check_samples(const trial *data, const outcome *expected)
{
    for (int i = 0; i < data->count; i++) {
        bool is_sampled = !expected->arrays[i] || data->arrays[i].bytes == 0;
        for (size_t s = 0; s < expected->sample_count; s++)
            is_sampled |= expected->samples[s].array == i;
        if (!is_sampled)
            return dc_fail(DC_BAD_ARGUMENTS,
                           "DC_SAMPLE names no element of %s; sample every output, or none",
                           data->arrays[i].name);
    }
    return DC_OK;
}

static dc_status run_reference(const trial *data, outcome *expected)
{
    const dc_tested_family *tested = data->tested;
    dc_status status = run_hook(data, data->problem.hooks.sample, expected);
    if (status == DC_OK && expected->sample_count > 0)
        status = check_samples(data, expected);
    else if (status == DC_OK && tested->references)
        status =
            dc_family_reference(tested->family, data->id, data->problem.args, tested->references);
    for (int i = 0; status == DC_OK && i < data->count; i++) {
        const array *one = &data->arrays[i];
        status = check_guards(data, one, expected->arrays[i], "the reference");
        if (status == DC_OK && expected->arrays[i] &&
            find_changed_gap(one, expected->arrays[i]) >= 0)
            status = dc_fail(DC_BAD_ARGUMENTS,
                             "the reference wrote into a gap of %s; index it with its STRIDES",
                             one->name);
    }
    return status;
}

dc_status compute_expected(const trial *data, outcome *expected)
{
    dc_status status = open_outcome(data, expected);
    expected->poison = REFERENCE_POISON;
    for (int i = 0; status == DC_OK && i < data->count; i++) {
        const array *one = &data->arrays[i];
        if (expected->arrays[i] && one->access == DC_OUT) {
            fill_with_poison(one->spec.number, expected->poison, expected->arrays[i], one->bytes);
            fill_gaps(one, expected->arrays[i]);
        }
        point_argument(data, i, expected->arrays[i] ? expected->arrays[i] : one->initial);
    }
    if (status == DC_OK)
        status = run_reference(data, expected);
    if (status != DC_OK || (expected->sample_count == 0 && !data->tested->references)) {
        close_outcome(data, expected);
        return status;
    }
    if (expected->sample_count == 0)
        sort_unordered(data, expected);
    make_outcome_read_only(data, expected);
    return refuse_nan(data, expected);
}
