#include "requests/shape.h"

#include <inttypes.h>
#include <string.h>

/* A flat operand may give a rank of 0, and no shape. */
static int rank_of(const dc_operand *operand) { return operand->rank > 1 ? operand->rank : 1; }

static int64_t items_along(const dc_operand *operand, int dimension)
{
    return operand->rank > 1 ? operand->shape[dimension] : operand->count;
}

static int items_of(const dc_request *request, int argument)
{
    return dc_items_per_element(&request->operands[argument], dc_type_of(request, argument));
}

static bool has_dimension_for_items(const dc_request *request, int argument)
{
    const dc_operand *operand = &request->operands[argument];
    const int items = items_of(request, argument);
    return items > 1 && operand->rank > request->family->arguments[argument].rank &&
           operand->shape[operand->rank - 1] == items;
}

/* Whether the items of successive elements are all in this dimension of the manifest. */
static bool is_packed(const dc_request *request, int argument, int dimension)
{
    return dimension == request->family->arguments[argument].rank - 1 &&
           items_of(request, argument) > 1 && !has_dimension_for_items(request, argument);
}

int dc_count_folded(const dc_request *request, int argument)
{
    return rank_of(&request->operands[argument]) - has_dimension_for_items(request, argument) -
           request->family->arguments[argument].rank + 1;
}

int64_t dc_size_along(const dc_request *request, int argument, int dimension)
{
    const int last = dc_count_folded(request, argument) - 1 + dimension;
    uint64_t size = 1; /* this can wrap only if another dimension is 0 */
    for (int i = dimension > 0 ? last : 0; i <= last; i++)
        size *= (uint64_t)items_along(&request->operands[argument], i);
    return (int64_t)size /
           (is_packed(request, argument, dimension) ? items_of(request, argument) : 1);
}

int64_t dc_stride_along(const dc_request *request, int argument, int dimension)
{
    const dc_operand *operand = &request->operands[argument];
    int own = dc_count_folded(request, argument) - 1 + dimension;
    while (dimension == 0 && own > 0 && items_along(operand, own) == 1)
        own--;
    return is_packed(request, argument, dimension)
               ? 1
               : operand->scalar.strides[own] / items_of(request, argument);
}

uint64_t dc_bytes_spanned(const dc_request *request, int argument)
{
    const dc_operand *operand = &request->operands[argument];
    const int64_t *strides = dc_strides_of(request, argument);
    if (!strides)
        return (uint64_t)operand->count * (uint64_t)operand->size;
    dc_layout layout = {.rank = rank_of(operand)};
    for (int i = 0; i < layout.rank; i++) {
        layout.dimensions[i] = items_along(operand, i);
        layout.strides[i] = strides[i];
    }
    return (uint64_t)dc_span(&layout) * (uint64_t)operand->size;
}

/* Whether one stride steps through the first `count` dimensions. */
static bool can_fold(const dc_operand *operand, int count)
{
    uint64_t next = 0;
    bool is_first = true;
    for (int i = count - 1; i >= 0; i--) {
        const uint64_t stride = (uint64_t)operand->scalar.strides[i];
        if (items_along(operand, i) == 1)
            continue;
        if (!is_first && stride != next)
            return false;
        next = stride * (uint64_t)items_along(operand, i);
        is_first = false;
    }
    return true;
}

static dc_status check_view(const dc_request *request, int argument, int items)
{
    const dc_operand *operand = &request->operands[argument];
    const int64_t *strides = operand->scalar.strides;
    const int rank = request->family->arguments[argument].rank, last = rank_of(operand) - 1;
    const int folded = dc_count_folded(request, argument);
    if (folded < 1)
        return dc_refuse_operand(request, argument,
                                 "is not contiguous, so it needs %d dimensions; reshape it", rank);
    if (operand->count > 0 && !can_fold(operand, folded))
        return dc_refuse_operand(request, argument,
                                 "has %d leading dimensions that no one stride steps through; pass "
                                 "a contiguous copy, or call once for each index of the first",
                                 folded);
    bool splits = items > 1 && strides[last] != 1;
    for (int i = 0; i < last; i++)
        splits |= items_along(operand, i) > 1 && strides[i] % items != 0;
    return splits ? dc_refuse_operand(request, argument,
                                      "has strides that split a %s; pass a contiguous copy",
                                      dc_type_of(request, argument)->name)
                  : DC_OK;
}

dc_status dc_measure_operand(const dc_request *request, int argument, int64_t *length)
{
    const dc_operand *operand = &request->operands[argument];
    const dc_type *type = dc_type_of(request, argument);
    const int items = dc_items_per_element(operand, type);
    if (items == 0)
        return dc_refuse_type(request, argument);
    const int64_t width = operand->rank > 1 ? operand->shape[operand->rank - 1] : 0;
    if (items > 1 && (operand->count % items != 0 || width % items != 0))
        return dc_refuse_operand(
            request, argument,
            "has %s%" PRId64 " items, and each %s takes %d; pass a multiple of that",
            width ? "rows of " : "", width ? width : operand->count, type->name, items);
    if (operand->form == DC_DEVICE_ARRAY && (uintptr_t)operand->data % (size_t)type->alignment != 0)
        return dc_refuse_operand(request, argument,
                                 "is not aligned for %s; start it at a multiple of %d bytes",
                                 type->name, type->alignment);
    if (dc_strides_of(request, argument) && check_view(request, argument, items) != DC_OK)
        return DC_BAD_ARGUMENTS;
    if (dc_has_shape(request, argument) && dc_count_folded(request, argument) < 1)
        return dc_refuse_operand(request, argument,
                                 "has %d dimensions, and needs %d; reshape it, or pass it flat",
                                 operand->rank, request->family->arguments[argument].rank);
    *length = operand->count / items;
    return DC_OK;
}

static const char *first_dimension_of(const dc_description *family, int argument)
{
    return family->innards->members[argument].parts[family->arguments[argument].rank > 1].text;
}

void dc_unfold_output(dc_request *request, int argument)
{
    const dc_description *family = request->family;
    dc_operand *output = &request->operands[argument];
    for (int i = 0; i < family->argument_count; i++) {
        const int folded = dc_has_shape(request, i) ? dc_count_folded(request, i) : 1;
        /* The caller may need one more dimension, for an element's items. */
        if (folded == 1 || folded + output->rank > DC_MOST_DIMENSIONS ||
            strcmp(first_dimension_of(family, i), first_dimension_of(family, argument)) != 0)
            continue;
        memmove(output->shape + folded, output->shape + 1,
                (size_t)(output->rank - 1) * sizeof *output->shape);
        memcpy(output->shape, request->operands[i].shape, (size_t)folded * sizeof *output->shape);
        output->rank += folded - 1;
        return;
    }
}
