#include "core/arrays.h"

#include <inttypes.h>
#include <string.h>

#include "core/error.h"

/* Arrays start this far apart in the buffer, which must itself suit the widest vector type. */
enum { SCRATCH_SPACING = 256, SCRATCH_ALIGNMENT = 16 };

size_t dc_array_count(const dc_call *call)
{
    size_t count = 0;
    while (call->arrays[count].name)
        count++;
    return count;
}

void *dc_array_pointer(const dc_array *array)
{
    void *pointer;
    memcpy(&pointer, array->parameter, sizeof pointer);
    return pointer;
}

void dc_point_array(const dc_array *array, void *pointer)
{
    memcpy(array->parameter, &pointer, sizeof pointer);
}

size_t dc_array_bytes(const dc_array *array) { return (size_t)array->length * array->element_size; }

/* Where the next array starts, after so many bytes. */
static size_t spaced(size_t bytes)
{
    return (bytes + SCRATCH_SPACING - 1) / SCRATCH_SPACING * SCRATCH_SPACING;
}

dc_status dc_check_lengths(const dc_call *call)
{
    size_t scratch = 0;
    for (const dc_array *array = call->arrays; array->name; array++) {
        const size_t start = array->access == DC_SCRATCH ? spaced(scratch) : 0;
        ptrdiff_t bytes = 0;
        if (array->length < 0)
            return dc_refuse(
                call,
                "%s would have a negative length or dimension; check the arguments that give it",
                array->name);
        if (__builtin_mul_overflow(array->length, array->element_size, &bytes) ||
            __builtin_add_overflow(bytes, start, &bytes))
            return dc_refuse(call,
                             "%s would have %" PRId64 " elements; check the arguments that give "
                             "its length",
                             array->name, array->length);
        if (array->access == DC_SCRATCH)
            scratch = (size_t)bytes;
    }
    return DC_OK;
}

dc_status dc_check_pointers(const dc_call *call)
{
    for (const dc_array *array = call->arrays; array->name; array++)
        if (array->access != DC_SCRATCH && !array->is_optional && array->length > 0 &&
            !dc_array_pointer(array))
            return dc_refuse(call, "%s is NULL; set it to an array of length %" PRId64, array->name,
                             array->length);
    return DC_OK;
}

size_t dc_scratch_bytes(const dc_call *call)
{
    size_t bytes = 0;
    for (const dc_array *array = call->arrays; array->name; array++)
        if (array->access == DC_SCRATCH && array->length > 0)
            bytes = spaced(bytes) + dc_array_bytes(array);
    return bytes;
}

dc_status dc_place_scratch(const dc_call *call, dc_buffer buffer)
{
    const size_t needed = dc_scratch_bytes(call), given = buffer.memory ? buffer.bytes : 0;
    if (needed == 0)
        return DC_OK;
    if (given < needed)
        return dc_refuse(call,
                         "it needs %zu bytes of scratch memory, and dc_scratch has %zu; get the "
                         "size from %s_scratch_bytes, and the memory from dc_alloc",
                         needed, given, call->family->name);
    if ((uintptr_t)buffer.memory % SCRATCH_ALIGNMENT != 0)
        return dc_refuse(call, "dc_scratch is not aligned; start it at a multiple of %d bytes",
                         SCRATCH_ALIGNMENT);

    size_t offset = 0;
    for (const dc_array *array = call->arrays; array->name; array++) {
        if (array->access == DC_SCRATCH && array->length > 0) {
            dc_point_array(array, (char *)buffer.memory + offset);
            offset = spaced(offset + dc_array_bytes(array));
        }
    }
    return DC_OK;
}
