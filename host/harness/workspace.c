#include "workspace.h"

#include <stdlib.h>
#include <string.h>

#include "allocation.h"
#include "compare.h"
#include "core/arrays.h"
#include "core/call.h"
#include "core/memory.h"
#include "core/resolve.h"
#include "device.h"
#include "diecast/generated/harness.h"
#include "gaps.h"
#include "numbers.h"

static void free_buffer(const workspace *space, buffer *one)
{
    if (one->memory)
        dc_free(space->where, one->memory - one->shift - GUARD_BYTES);
    one->memory = NULL;
}

static dc_status allocate(const workspace *space, buffer *one, size_t bytes)
{
    free_buffer(space, one);
    void *memory = NULL;
    const dc_status status =
        dc_allocate(space->where, NULL, one->shift + bytes + 2 * (size_t)GUARD_BYTES, &memory);
    one->memory = memory ? (unsigned char *)memory + GUARD_BYTES + one->shift : NULL;
    one->bytes = bytes;
    return status;
}

dc_status open_workspace(workspace *space, const trial *data, dc_backend backend)
{
    *space = (workspace){.data = data, .where = {.backend = backend}, .device = device_of(backend)};
    space->buffers = calloc((size_t)data->count + 1, sizeof *space->buffers);
    *(dc_where *)data->problem.args = space->where;

    dc_status status = space->buffers ? DC_OK : refuse_for_memory();
    for (int i = 0; status == DC_OK && i < data->count; i++) {
        if (data->arrays[i].initial)
            status = allocate(space, &space->buffers[i], data->arrays[i].bytes);
        point_argument(data, i, space->buffers[i].memory);
    }
    return status;
}

/* A copy only saves time, so most of the memory is left for what a launch cannot do without. */
unsigned char *keep_copy(const workspace *space, unsigned char *host, size_t bytes)
{
    const dc_backend_table *backend = dc_table_of(space->where.backend);
    void *copy = NULL;
    size_t left = 0;
    if (!backend->has_own_memory)
        return host;
    return backend->memory_left(&left) == DC_OK && bytes < left / 4 &&
                   dc_allocate(space->where, host, bytes, &copy) == DC_OK
               ? copy
               : NULL;
}

static void drop_copy(const workspace *space, unsigned char **copy)
{
    if (*copy && dc_table_of(space->where.backend)->has_own_memory)
        dc_free(space->where, *copy);
    *copy = NULL;
}

void forget_expected(workspace *space)
{
    for (int i = 0; space->buffers && i < space->data->count; i++)
        drop_copy(space, &space->buffers[i].expected);
    space->expected = (outcome){0};
}

void close_workspace(workspace *space)
{
    forget_expected(space);
    for (int i = 0; space->buffers && i < space->data->count; i++) {
        free_buffer(space, &space->buffers[i]);
        drop_copy(space, &space->buffers[i].original);
    }
    free(space->buffers);
    *space = (workspace){0};
}

dc_status shift_array(workspace *space, int index, size_t shift)
{
    buffer *one = &space->buffers[index];
    free_buffer(space, one);
    one->shift = shift;
    space->has_inputs = false;
    const dc_status status = allocate(space, one, one->bytes);
    point_argument(space->data, index, one->memory);
    return status;
}

static dc_status call_in_workspace(const workspace *space, int id,
                                   dc_status (*action)(const dc_call *), void *context)
{
    return dc_bind(&(dc_call){.family = space->data->tested->family,
                              .id = id,
                              .args = space->data->problem.args,
                              .action = action,
                              .context = context});
}

/* Returns the initial contents of a SCRATCH array, between guards of random bytes. It uses the
 * poison of bfloat16, which is also a NaN when read as most other types. Without has_poison, only
 * the guards are filled. */
static unsigned char *make_scratch(size_t bytes, bool has_poison)
{
    unsigned char *initial = allocate_guarded(bytes);
    if (initial) {
        const dc_array_spec noise = {.number = {DC_NOT_A_NUMBER, 1}};
        fill_with_poison((dc_number){DC_BFLOAT16, 2}, POISON, initial,
                         has_poison ? bytes - bytes % 2 : 0);
        fill_randomly(&noise, 1, initial - GUARD_BYTES, GUARD_BYTES);
        fill_randomly(&noise, 2, initial + bytes, GUARD_BYTES);
    }
    return initial;
}

static dc_status upload_array(const workspace *space, const buffer *to,
                              const unsigned char *initial)
{
    return space->device->upload(space->where, to->memory - GUARD_BYTES, initial - GUARD_BYTES,
                                 to->bytes + 2 * (size_t)GUARD_BYTES);
}

/* Each SCRATCH array is allocated separately, so that each has its own guards. */
static dc_status reset_scratch(const dc_call *call)
{
    const workspace *space = call->context;
    dc_status status = dc_check_device(call);
    for (int i = 0; status == DC_OK && i < space->data->count; i++) {
        buffer *one = &space->buffers[i];
        if (call->arrays[i].access != DC_SCRATCH)
            continue;
        const size_t bytes = dc_array_bytes(&call->arrays[i]);
        unsigned char *initial = make_scratch(bytes, true);
        status = initial ? allocate(space, one, bytes) : refuse_for_memory();
        if (status == DC_OK)
            status = upload_array(space, one, initial);
        one->max_bytes = bytes > one->max_bytes ? bytes : one->max_bytes;
        free_guarded(initial, bytes);
    }
    return status;
}

static dc_status restore_output(const workspace *space, int index)
{
    const buffer *one = &space->buffers[index];
    if (!one->original)
        return upload_array(space, one, space->data->arrays[index].initial);
    return space->device->copy(space->where, one->memory - GUARD_BYTES, one->original,
                               one->bytes + 2 * (size_t)GUARD_BYTES);
}

static dc_status upload_input(const workspace *space, buffer *to, const unsigned char *initial)
{
    const dc_status status = upload_array(space, to, initial);
    if (status != DC_OK || !space->device->checksum)
        return status;
    return space->device->checksum(space->where, to->memory, to->bytes, &to->checksum);
}

static dc_status upload_arrays(workspace *space)
{
    dc_status status = DC_OK;
    for (int i = 0; status == DC_OK && i < space->data->count; i++) {
        const array *one = &space->data->arrays[i];
        buffer *there = &space->buffers[i];
        if (one->initial && one->access != DC_IN && !space->has_inputs) {
            drop_copy(space, &there->original);
            there->original =
                keep_copy(space, one->initial - GUARD_BYTES, one->bytes + 2 * (size_t)GUARD_BYTES);
        }
        if (one->initial && one->access != DC_IN)
            status = restore_output(space, i);
        else if (one->initial && !space->has_inputs)
            status = upload_input(space, there, one->initial);
    }
    space->has_inputs = status == DC_OK;
    return status;
}

dc_status reset_workspace(workspace *space, int id)
{
    dc_status status = call_in_workspace(space, id, reset_scratch, space);
    if (status == DC_OK)
        status = upload_arrays(space);
    if (status == DC_OK && space->sharing.contents)
        status =
            upload_array(space, &space->buffers[space->sharing.output], space->sharing.contents);
    return status;
}

typedef struct {
    const workspace *space;
    dc_status (*start)(const dc_call *);
    void *context;
} starter;

static dc_status start_with_scratch(const dc_call *call)
{
    const starter *how = call->context;
    const workspace *space = how->space;
    for (int i = 0; i < space->data->count; i++)
        if (call->arrays[i].access == DC_SCRATCH)
            dc_point_array(&call->arrays[i], space->buffers[i].memory);
    if (space->sharing.is_one_array)
        dc_point_array(&call->arrays[space->sharing.input],
                       space->buffers[space->sharing.output].memory);
    dc_call placed = *call;
    placed.context = how->context;
    return how->start(&placed);
}

dc_status start_in_workspace(const workspace *space, int id, dc_status (*start)(const dc_call *),
                             void *context)
{
    return call_in_workspace(space, id, start_with_scratch, &(starter){space, start, context});
}

dc_status launch_in_workspace(const workspace *space, int id)
{
    return start_in_workspace(space, id, dc_start, NULL);
}

static void describe_stray_write(dc_message *stray_write, const array *one, ptrdiff_t offset,
                                 const unsigned char *now_there, const unsigned char *before)
{
    const bool is_inside = offset >= 0 && (size_t)offset < one->bytes;
    dc_append(stray_write, is_inside ? "it wrote to an input: " : "it wrote outside an array: ");
    append_element(stray_write, one, offset, now_there);
    dc_append(stray_write, " and was ");
    append_number(stray_write, one->spec.number, before);
    if (is_inside)
        dc_append(stray_write, "; check its indices, or declare %s with INOUT", one->name);
    else
        dc_append(stray_write,
                  ", but the length of %s is %zu; make dc-check SANITIZE=1 can find the "
                  "line",
                  one->name, one->bytes / one->element_size);
}

/* Compares a range of bytes with their initial contents. from is relative to the start of the
 * array. */
static dc_status check_unchanged(const workspace *space, int index, const array *one,
                                 ptrdiff_t from, size_t bytes, dc_message *stray_write)
{
    if (bytes == 0 || stray_write->length > 0)
        return DC_OK;
    unsigned char *there = malloc(bytes);
    const unsigned char *before = one->initial + from;
    const dc_status status =
        there ? dc_download(space->where, there, space->buffers[index].memory + from, bytes)
              : refuse_for_memory();
    if (there && status == DC_OK && memcmp(there, before, bytes) != 0) {
        ptrdiff_t changed = 0;
        while (there[changed] == before[changed])
            changed++;

        /* The number that contains the changed byte may be cut off by the end of a guard. */
        array shown = *one;
        const ptrdiff_t size = one->spec.number.size;
        const ptrdiff_t first = changed - ((from + changed) % size + size) % size;
        if (first >= 0 && (size_t)(first + size) <= bytes)
            changed = first;
        else
            shown.spec.number = (dc_number){DC_NOT_A_NUMBER, 1};
        describe_stray_write(stray_write, &shown, from + changed, there + changed,
                             before + changed);
    }
    free(there);
    return status;
}

/* An input may be far larger than the outputs, so it is downloaded only if it has changed. */
static dc_status check_input(const workspace *space, int index, dc_message *stray_write)
{
    const array *one = &space->data->arrays[index];
    const buffer *there = &space->buffers[index];
    uint64_t checksum = 0;
    if (space->device->checksum) {
        const dc_status status =
            space->device->checksum(space->where, there->memory, one->bytes, &checksum);
        if (status != DC_OK || checksum == there->checksum)
            return status;
    } else if (memcmp(there->memory, one->initial, one->bytes) == 0) {
        return DC_OK;
    }
    return check_unchanged(space, index, one, 0, one->bytes, stray_write);
}

static dc_status check_gaps(const workspace *space, int index, dc_message *stray_write)
{
    const array *one = &space->data->arrays[index];
    unsigned char *there = malloc(one->bytes);
    const dc_status status =
        there ? dc_download(space->where, there, space->buffers[index].memory, one->bytes)
              : refuse_for_memory();
    const ptrdiff_t changed = status == DC_OK ? find_changed_gap(one, there) : -1;
    if (changed >= 0) {
        dc_append(stray_write, "it wrote into a gap: ");
        append_element(stray_write, one, changed, there + changed);
        dc_append(stray_write, ", and lies between the elements of %s; index it with its STRIDES",
                  one->name);
    }
    free(there);
    return status;
}

static dc_status check_array(const workspace *space, int index, dc_message *stray_write)
{
    array one = space->data->arrays[index];
    if (one.access == DC_SCRATCH) {
        one.bytes = space->buffers[index].bytes;
        one.initial = make_scratch(one.bytes, false);
        one.spec.number = (dc_number){DC_NOT_A_NUMBER, (int)one.element_size};
        if (!one.initial)
            return refuse_for_memory();
    }
    dc_status status =
        check_unchanged(space, index, &one, (ptrdiff_t)one.bytes, GUARD_BYTES, stray_write);
    if (status == DC_OK)
        status = check_unchanged(space, index, &one, -GUARD_BYTES, GUARD_BYTES, stray_write);
    if (status == DC_OK && one.access == DC_IN)
        status = check_input(space, index, stray_write);
    else if (status == DC_OK && one.is_gap && stray_write->length == 0)
        status = check_gaps(space, index, stray_write);
    if (one.access == DC_SCRATCH)
        free_guarded(one.initial, one.bytes);
    return status;
}

dc_status find_stray_write(const workspace *space, dc_message *stray_write)
{
    dc_status status = DC_OK;
    for (int i = 0; status == DC_OK && i < space->data->count; i++)
        if (space->buffers[i].memory)
            status = check_array(space, i, stray_write);
    return status;
}

dc_status download_outputs(const workspace *space, outcome *actual)
{
    dc_status status = DC_OK;
    for (int i = 0; status == DC_OK && i < space->data->count; i++)
        if (actual->arrays[i])
            status = dc_download(space->where, actual->arrays[i], space->buffers[i].memory,
                                 space->buffers[i].bytes);
    return status;
}

dc_status collect_outputs(const workspace *space, outcome *actual, dc_message *stray_write)
{
    const dc_status status = download_outputs(space, actual);
    return status == DC_OK ? find_stray_write(space, stray_write) : status;
}

dc_status prepare_timing(workspace *space)
{
    dc_status status = upload_arrays(space);
    for (int i = 0; status == DC_OK && i < space->data->count; i++)
        if (space->data->arrays[i].access == DC_SCRATCH)
            status = allocate(space, &space->buffers[i], space->buffers[i].max_bytes);
    return status;
}

dc_status restore_workspace(const workspace *space)
{
    dc_status status = DC_OK;
    for (int i = 0; status == DC_OK && i < space->data->count; i++)
        if (space->data->arrays[i].access == DC_INOUT && space->data->arrays[i].initial)
            status = restore_output(space, i);
    return status;
}
