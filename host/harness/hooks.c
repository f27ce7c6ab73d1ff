#include "hooks.h"

#include <stdlib.h>

#include "allocation.h"
#include "diecast/generated/harness.h"
#include "random.h"

/* The state of the running hook, for dc_random, dc_case_name and dc_sampled. */
static struct {
    const trial *data;
    uint64_t seed, draws;
    outcome *expected;
    size_t capacity;
    dc_status status;
} hook;

double dc_random(void) { return random_fraction(hook.seed, hook.draws++); }

const char *dc_case_name(void) { return hook.data->tested->cases[hook.data->problem.index].name; }

static dc_status call_entry(const dc_call *call)
{
    return (*(dc_cpu_entry **)call->context)(call->passes, call->parameters);
}

dc_status run_hook(const trial *data, dc_cpu_entry *entry, outcome *expected)
{
    hook.data = data;
    hook.seed = random_bits(data->seed, (uint64_t)data->count + (expected != NULL));
    hook.draws = hook.capacity = 0;
    hook.expected = expected;
    hook.status = DC_OK;
    const dc_status status = entry ? call_on_host(data, call_entry, &entry) : DC_OK;
    return status == DC_OK ? hook.status : status;
}

static dc_status add_sample(outcome *expected, sample next)
{
    if (expected->sample_count == hook.capacity) {
        sample *more = realloc(expected->samples, (2 * hook.capacity + 64) * sizeof *more);
        if (!more)
            return refuse_for_memory();
        expected->samples = more;
        hook.capacity = 2 * hook.capacity + 64;
    }
    expected->samples[expected->sample_count++] = next;
    return DC_OK;
}

void dc_sampled(const void *element, double weight)
{
    for (int i = 0; hook.expected && weight > 0 && i < hook.data->count; i++) {
        const array *one = &hook.data->arrays[i];
        const size_t offset = (uintptr_t)element - (uintptr_t)hook.expected->arrays[i];
        if (hook.expected->arrays[i] && offset < one->bytes) {
            if (add_sample(hook.expected, (sample){i, offset - offset % one->element_size, weight}))
                hook.status = DC_OUT_OF_MEMORY;
            return;
        }
    }
    hook.status = dc_fail(DC_BAD_ARGUMENTS, "dc_sampled is misused; call it from DC_SAMPLE, with "
                                            "an address in an output and a weight above 0");
}
