#include "stage.h"

#include <stdlib.h>
#include <string.h>

#include "allocation.h"
#include "compare.h"
#include "core/arrays.h"
#include "core/call.h"
#include "core/memory.h"
#include "device.h"
#include "diecast/generated/harness.h"
#include "numbers.h"

static dc_status allocate(const stage *set, buffer *one, size_t bytes)
{
    if (one->memory)
        dc_free(set->where, one->memory - GUARD);
    void *memory = NULL;
    const dc_status status = dc_allocate(set->where, NULL, bytes + 2 * (size_t)GUARD, &memory);
    one->memory = memory ? (unsigned char *)memory + GUARD : NULL;
    one->bytes = bytes;
    return status;
}

dc_status open_stage(stage *set, const trial *data, dc_backend backend)
{
    *set = (stage){.data = data, .where = {.backend = backend}, .device = device_of(backend)};
    set->buffers = calloc((size_t)data->count + 1, sizeof *set->buffers);
    *(dc_where *)data->problem.args = set->where;

    dc_status status = set->buffers ? DC_OK : refuse_for_memory();
    for (int i = 0; status == DC_OK && i < data->count; i++) {
        if (data->arrays[i].start)
            status = allocate(set, &set->buffers[i], data->arrays[i].bytes);
        point_argument(data, i, set->buffers[i].memory);
    }
    return status;
}

void close_stage(stage *set)
{
    for (int i = 0; set->buffers && i < set->data->count; i++) {
        if (set->buffers[i].memory)
            dc_free(set->where, set->buffers[i].memory - GUARD);
        dc_free(set->where, set->buffers[i].original);
    }
    free(set->buffers);
    *set = (stage){0};
}

static dc_status call_on_stage(const stage *set, int id, dc_status (*action)(const dc_call *))
{
    return dc_bind(&(dc_call){.family = set->data->subject->family,
                              .id = id,
                              .args = set->data->problem.args,
                              .action = action,
                              .context = (void *)set});
}

/* The poison of bfloat16 reads as a NaN of most other types too. The guards are noise. */
static unsigned char *make_scratch(size_t bytes)
{
    unsigned char *start = allocate_guarded(bytes);
    if (start) {
        const dc_form noise = {.number = {DC_NOT_A_NUMBER, 1}};
        fill_with_poison((dc_number){DC_BFLOAT16, 2}, POISON, start, bytes - bytes % 2);
        fill_randomly(&noise, 1, start - GUARD, GUARD);
        fill_randomly(&noise, 2, start + bytes, GUARD);
    }
    return start;
}

static dc_status send(const stage *set, const buffer *to, const unsigned char *start)
{
    return set->device->upload(set->where, to->memory - GUARD, start - GUARD,
                               to->bytes + 2 * (size_t)GUARD);
}

/* Each array of scratch gets memory of its own, so that each has guards. */
static dc_status reset_scratch(const dc_call *call)
{
    const stage *set = call->context;
    dc_status status = dc_check_device(call);
    for (int i = 0; status == DC_OK && i < set->data->count; i++) {
        buffer *one = &set->buffers[i];
        if (call->arrays[i].access != DC_SCRATCH)
            continue;
        const size_t bytes = dc_array_bytes(&call->arrays[i]);
        unsigned char *start = make_scratch(bytes);
        status = start ? allocate(set, one, bytes) : refuse_for_memory();
        if (status == DC_OK)
            status = send(set, one, start);
        one->most_bytes = bytes > one->most_bytes ? bytes : one->most_bytes;
        free_guarded(start, bytes);
    }
    return status;
}

static dc_status send_arrays(stage *set)
{
    dc_status status = DC_OK;
    for (int i = 0; status == DC_OK && i < set->data->count; i++) {
        const array *one = &set->data->arrays[i];
        buffer *there = &set->buffers[i];
        if (!one->start || (one->access == DC_IN && set->has_inputs))
            continue;
        status = send(set, there, one->start);
        if (status == DC_OK && one->access == DC_IN && set->device->checksum)
            status = set->device->checksum(set->where, there->memory, one->bytes, &there->checksum);
    }
    set->has_inputs = status == DC_OK;
    return status;
}

dc_status reset_stage(stage *set, int id)
{
    const dc_status status = call_on_stage(set, id, reset_scratch);
    return status == DC_OK ? send_arrays(set) : status;
}

static dc_status start_with_scratch(const dc_call *call)
{
    const stage *set = call->context;
    for (int i = 0; i < set->data->count; i++)
        if (call->arrays[i].access == DC_SCRATCH)
            dc_point_array(&call->arrays[i], set->buffers[i].memory);
    return dc_start(call);
}

dc_status launch_on_stage(const stage *set, int id)
{
    return call_on_stage(set, id, start_with_scratch);
}

static void describe_trespass(dc_message *trespass, const array *one, ptrdiff_t offset,
                              const unsigned char *now_there, const unsigned char *before)
{
    const bool is_inside = offset >= 0 && (size_t)offset < one->bytes;
    dc_append(trespass, is_inside ? "it wrote to an input: " : "it wrote outside an array: ");
    append_element(trespass, one, offset, now_there);
    dc_append(trespass, " and was ");
    append_number(trespass, one->form.number, before);
    if (is_inside)
        dc_append(trespass, "; check its indices, or declare %s with INOUT", one->name);
    else
        dc_append(trespass,
                  ", but the length of %s is %zu; make dc-check SANITIZE=1 can find the "
                  "line",
                  one->name, one->bytes / one->element_size);
}

/* Compares so many bytes, from an offset in an array, with what they were. */
static dc_status inspect(const stage *set, int index, const array *one, ptrdiff_t from,
                         size_t bytes, dc_message *trespass)
{
    if (bytes == 0 || trespass->length > 0)
        return DC_OK;
    unsigned char *there = malloc(bytes);
    const unsigned char *before = one->start + from;
    const dc_status status =
        there ? dc_download(set->where, there, set->buffers[index].memory + from, bytes)
              : refuse_for_memory();
    if (there && status == DC_OK && memcmp(there, before, bytes) != 0) {
        ptrdiff_t changed = 0;
        while (there[changed] == before[changed])
            changed++;

        /* The number that has this byte may be cut off by the end of a guard. */
        array shown = *one;
        const ptrdiff_t size = one->form.number.size;
        const ptrdiff_t first = changed - ((from + changed) % size + size) % size;
        if (first >= 0 && (size_t)(first + size) <= bytes)
            changed = first;
        else
            shown.form.number = (dc_number){DC_NOT_A_NUMBER, 1};
        describe_trespass(trespass, &shown, from + changed, there + changed, before + changed);
    }
    free(there);
    return status;
}

/* An input may be far larger than the outputs, so it is fetched only if it has changed. */
static dc_status inspect_input(const stage *set, int index, dc_message *trespass)
{
    const array *one = &set->data->arrays[index];
    const buffer *there = &set->buffers[index];
    uint64_t checksum = 0;
    if (set->device->checksum) {
        const dc_status status =
            set->device->checksum(set->where, there->memory, one->bytes, &checksum);
        if (status != DC_OK || checksum == there->checksum)
            return status;
    } else if (memcmp(there->memory, one->start, one->bytes) == 0) {
        return DC_OK;
    }
    return inspect(set, index, one, 0, one->bytes, trespass);
}

static dc_status inspect_array(const stage *set, int index, dc_message *trespass)
{
    array one = set->data->arrays[index];
    if (one.access == DC_SCRATCH) {
        one.bytes = set->buffers[index].bytes;
        one.start = make_scratch(one.bytes);
        one.form.number = (dc_number){DC_NOT_A_NUMBER, (int)one.element_size};
        if (!one.start)
            return refuse_for_memory();
    }
    dc_status status = inspect(set, index, &one, (ptrdiff_t)one.bytes, GUARD, trespass);
    if (status == DC_OK)
        status = inspect(set, index, &one, -GUARD, GUARD, trespass);
    if (status == DC_OK && one.access == DC_IN)
        status = inspect_input(set, index, trespass);
    if (one.access == DC_SCRATCH)
        free_guarded(one.start, one.bytes);
    return status;
}

dc_status collect(stage *set, outcome *got, dc_message *trespass)
{
    dc_status status = DC_OK;
    for (int i = 0; status == DC_OK && i < set->data->count; i++) {
        const buffer *one = &set->buffers[i];
        if (got->arrays[i])
            status = dc_download(set->where, got->arrays[i], one->memory, one->bytes);
        if (status == DC_OK && one->memory)
            status = inspect_array(set, i, trespass);
    }
    return status;
}

dc_status prepare_timing(stage *set)
{
    dc_status status = send_arrays(set);
    for (int i = 0; status == DC_OK && i < set->data->count; i++) {
        const array *one = &set->data->arrays[i];
        buffer *there = &set->buffers[i];
        if (one->access == DC_SCRATCH)
            status = allocate(set, there, there->most_bytes);
        else if (one->access == DC_INOUT && one->start)
            status = dc_allocate(set->where, one->start, one->bytes, &there->original);
    }
    return status;
}

dc_status restore_stage(const stage *set)
{
    dc_status status = DC_OK;
    for (int i = 0; status == DC_OK && i < set->data->count; i++) {
        const buffer *one = &set->buffers[i];
        if (one->original)
            status = set->device->copy(set->where, one->memory, one->original, one->bytes);
    }
    return status;
}
