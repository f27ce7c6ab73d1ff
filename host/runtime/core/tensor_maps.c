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

/* The stride of a dimension of size 1 has no effect, so any legal one will do. */
int64_t dc_map_stride(const dc_map_request *request, int dimension)
{
    int64_t bytes = (int64_t)request->array->element_size;
    if (request->layout && dimension < request->rank - 1)
        return request->dimensions[dimension] > 1 ? request->layout->strides[dimension] * bytes
                                                  : ALIGNMENT;
    for (int i = dimension + 1; i < request->rank; i++)
        bytes *= request->dimensions[i];
    return bytes;
}

static dc_status check_strides(const dc_call *call, const dc_map_request *one)
{
    const int last = one->rank - 1;
    if (one->dimensions[last] > 1 && one->layout->strides[last] != 1)
        return dc_refuse(call,
                         "the last stride of %s is %" PRId64 ", and the tensor map %s needs 1; "
                         "pass a contiguous copy, or choose another variant",
                         one->array->name, one->layout->strides[last], one->name);
    for (int i = 0; i < last; i++)
        if (dc_map_stride(one, i) % ALIGNMENT != 0)
            return dc_refuse(call,
                             "%s has a stride of %" PRId64 " bytes, and the tensor map %s needs "
                             "multiples of %d; pad the rows, or choose another variant",
                             one->array->name, dc_map_stride(one, i), one->name, ALIGNMENT);
    return DC_OK;
}

static dc_status check_array(const dc_call *call, const dc_map_request *one)
{
    const dc_array *array = one->array;
    const int64_t row = one->rank > 1 && !one->layout ? dc_map_stride(one, one->rank - 2) : 0;
    const int excess = (int)((uintptr_t)dc_array_pointer(array) % ALIGNMENT);
    if (excess > 0)
        return dc_refuse(call,
                         "%s must be aligned to %d bytes for the tensor map %s, and starts %d past "
                         "such an address; pass an aligned copy, or choose another variant",
                         array->name, ALIGNMENT, one->name, excess);
    if (row % ALIGNMENT != 0)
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
    return one->layout ? check_strides(call, one) : DC_OK;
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
