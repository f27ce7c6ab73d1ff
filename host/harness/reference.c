#include "reference.h"

#include "compare.h"
#include "diecast/generated/harness.h"
#include "hooks.h"
#include "inputs.h"
#include "numbers.h"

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
