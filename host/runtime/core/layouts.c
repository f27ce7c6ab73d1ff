#include "core/layouts.h"

#include <inttypes.h>

int64_t dc_span(const dc_layout *layout)
{
    int64_t span = 1, least = 1, reach = 0;
    for (int i = 0; i < layout->rank; i++)
        least = layout->dimensions[i] < least ? layout->dimensions[i] : least;
    if (least < 1)
        return least;
    for (int i = 0; i < layout->rank; i++)
        if (layout->strides[i] > 0 &&
            (__builtin_mul_overflow(layout->dimensions[i] - 1, layout->strides[i], &reach) ||
             __builtin_add_overflow(span, reach, &span)))
            return INT64_MAX;
    return span;
}

/* Whether a step along one dimension passes all that the smaller strides can reach. */
static bool clears_smaller_strides(const dc_layout *layout, int own)
{
    int64_t reach = 0;
    for (int i = 0; i < layout->rank; i++)
        if (i != own && layout->strides[i] > 0 && layout->strides[i] <= layout->strides[own])
            reach += (layout->dimensions[i] - 1) * layout->strides[i];
    return layout->strides[own] > reach;
}

static dc_status check_layout(const dc_call *call, const dc_array *array, const dc_layout *layout)
{
    for (int i = 0; i < layout->rank; i++) {
        if (layout->dimensions[i] > 1 && layout->strides[i] < 0)
            return dc_refuse(call, "%s has the stride %" PRId64 "; pass none that is negative",
                             array->name, layout->strides[i]);
        if (layout->dimensions[i] > 1 && array->access & DC_OUT &&
            !clears_smaller_strides(layout, i))
            return dc_refuse(call,
                             "%s is written, and its stride of %" PRId64 " for dimension %d could "
                             "make elements coincide; make each stride larger than the distance "
                             "that the smaller ones cover",
                             array->name, layout->strides[i], i);
    }
    return DC_OK;
}

dc_status dc_check_layouts(const dc_call *call)
{
    dc_status status = DC_OK;
    for (int i = 0; status == DC_OK && call->arrays[i].name; i++)
        if (call->arrays[i].length > 0)
            status = check_layout(call, &call->arrays[i], &call->layouts[i]);
    return status;
}
