#include "core/tensor_maps.h"

#include <inttypes.h>

#include "core/arrays.h"

enum { ALIGNMENT = 16, MAX_BOX_SIZE = 256, MAX_BOX_BYTES = 227 << 10, STRIDE_BITS = 40 };

static dc_status check_box(const dc_call *call, const dc_map_request *one)
{
    const int64_t element = (int64_t)one->array->element_size, swizzle = one->swizzle;
    int64_t bytes = element;
    if (element > 8 || (element & (element - 1)) != 0)
        return dc_refuse(call,
                         "the tensor map %s is for elements of %" PRId64 " bytes; give %s a type "
                         "of 1, 2, 4 or 8 bytes",
                         one->name, element, one->array->name);
    if (swizzle != 0 && swizzle != 32 && swizzle != 64 && swizzle != 128)
        return dc_refuse(call, "the swizzle of %s is %" PRId64 "; write 0, 32, 64 or 128",
                         one->name, swizzle);
    for (int i = 0; i < one->rank; bytes *= one->box[i++])
        if (one->box[i] < 1 || one->box[i] > MAX_BOX_SIZE)
            return dc_refuse(call,
                             "the box of %s has the size %" PRId64 "; keep each size from 1 to %d",
                             one->name, one->box[i], MAX_BOX_SIZE);
    if (bytes > MAX_BOX_BYTES)
        return dc_refuse(call,
                         "the box of %s has %" PRId64 " bytes, which no GPU's shared memory "
                         "holds; make it smaller",
                         one->name, bytes);

    const int64_t row = one->box[one->rank - 1] * element;
    if (swizzle ? row == swizzle : row % ALIGNMENT == 0)
        return DC_OK;
    return dc_refuse(call,
                     "a row of the box of %s has %" PRId64 " bytes; change the box's last size to "
                     "make that %s%" PRId64 "%s",
                     one->name, row, swizzle ? "" : "a multiple of ", swizzle ? swizzle : ALIGNMENT,
                     swizzle ? ", the same as the swizzle" : "");
}

static dc_status check_array(const dc_call *call, const dc_map_request *one)
{
    const dc_array *array = one->array;
    const int64_t row = one->dimensions[one->rank - 1] * (int64_t)array->element_size;
    const int excess = (int)((uintptr_t)dc_array_pointer(array) % ALIGNMENT);
    if (excess > 0)
        return dc_refuse(call,
                         "%s must be aligned to %d bytes for the tensor map %s, and starts %d past "
                         "such an address; pass an aligned copy, or choose another variant",
                         array->name, ALIGNMENT, one->name, excess);
    if (one->rank > 1 && row % ALIGNMENT != 0)
        return dc_refuse(call,
                         "a row of %s has %" PRId64 " bytes, and the tensor map %s needs a "
                         "multiple of %d; pad the rows, or choose another variant",
                         array->name, row, one->name, ALIGNMENT);
    for (int i = 0; i < one->rank; i++)
        if (one->dimensions[i] > INT32_MAX || dc_array_bytes(array) >> STRIDE_BITS)
            return dc_refuse(call,
                             "%s is too large for the tensor map %s; keep each dimension below "
                             "2^31, and the whole below 2^%d bytes",
                             array->name, one->name, STRIDE_BITS);
    return DC_OK;
}

dc_status dc_check_tensor_maps(const dc_call *call)
{
    dc_status status = DC_OK;
    for (const dc_map_request *one = call->maps; status == DC_OK && one->name; one++) {
        if (one->is_wanted)
            status = check_box(call, one);
        if (status == DC_OK && one->is_wanted && one->array->length > 0)
            status = check_array(call, one);
    }
    return status;
}

bool dc_is_blank(const dc_map_request *request)
{
    return !request->is_wanted || request->array->length == 0 || !dc_array_pointer(request->array);
}
