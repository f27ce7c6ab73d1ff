#include "requests/values.h"

#include <math.h>
#include <string.h>

#include "core/lookup.h"
#include "requests/shape.h"

static bool is_integer(dc_number_kind kind)
{
    return kind == DC_BOOL || kind == DC_SIGNED || kind == DC_UNSIGNED;
}

/* Whether a finite number would be rounded to infinity, or saturate in an 8-bit type. */
static bool overflows(const dc_operand *operand, const void *number, dc_number_kind kind)
{
    static const double limits[] = {[DC_FP8_E4M3] = 0x1.d000000000001p8,
                                    [DC_FP8_E5M2] = 0x1.ep15,
                                    [DC_HALF] = 0x1.ffep15,
                                    [DC_BFLOAT16] = 0x1.ffp127,
                                    [DC_FLOAT] = 0x1.ffffffp127,
                                    [DC_COMPLEX64] = 0x1.ffffffp127};
    const double limit = limits[kind] > 0 ? limits[kind] : INFINITY;
    double parts[2] = {0, 0};
    if (operand->kind == DC_SIGNED)
        parts[0] = (double)*(const int64_t *)number;
    else if (operand->kind == DC_UNSIGNED)
        parts[0] = (double)*(const uint64_t *)number;
    else
        memcpy(parts, number, (size_t)operand->size);
    return (isfinite(parts[0]) && fabs(parts[0]) >= limit) ||
           (isfinite(parts[1]) && fabs(parts[1]) >= limit);
}

/* Converts one of an operand's numbers to those of its argument's type. */
static dc_status convert_number(const dc_request *request, int argument, const void *from, void *to)
{
    const dc_operand *operand = &request->operands[argument];
    const dc_type *type = dc_type_of(request, argument);
    if (is_integer(type->kind) && !is_integer(operand->kind))
        return dc_refuse_operand(
            request, argument, "is of the type %s, and got a floating-point number; pass integers",
            type->name);
    if (overflows(operand, from, type->kind))
        return dc_refuse_operand(
            request, argument,
            "has a number that is too large for %s; scale it, or choose a wider type", type->name);
    const dc_call call = dc_call_of(request);
    const dc_scalar scalar = {request->family->arguments[argument].name, type->name, operand->kind,
                              type->kind, (size_t)type->number_size};
    return dc_convert(&call, &scalar, from, to) ? DC_OK : DC_BAD_ARGUMENTS;
}

dc_status dc_convert_list(const dc_request *request, int argument, void *to)
{
    const dc_operand *operand = &request->operands[argument];
    const size_t size = (size_t)dc_type_of(request, argument)->number_size;
    for (int64_t i = 0; i < operand->count; i++) {
        dc_complex128 from, number;
        memcpy(&from, (const char *)operand->data + i * operand->size, (size_t)operand->size);
        if (convert_number(request, argument, &from, &number) != DC_OK)
            return DC_BAD_ARGUMENTS;
        memcpy((char *)to + (size_t)i * size, &number, size);
    }
    return DC_OK;
}

/* The member has another type than the variant's where that depends on an axis. */
static dc_status store_scalar(const dc_request *request, int argument, void *to)
{
    const dc_operand *operand = &request->operands[argument];
    const dc_member *member = &request->family->innards->members[argument];
    const dc_call call = dc_call_of(request);
    const dc_scalar scalar = {request->family->arguments[argument].name,
                              "its member of the args struct", operand->kind, member->kind,
                              member->size};
    dc_complex128 unused;
    return convert_number(request, argument, &operand->scalar, &unused) == DC_OK &&
                   dc_convert(&call, &scalar, &operand->scalar, to)
               ? DC_OK
               : DC_BAD_ARGUMENTS;
}

dc_status dc_store_value(const dc_request *request, int argument, void *args)
{
    const dc_operand *operand = &request->operands[argument];
    const dc_type *type = dc_type_of(request, argument);
    char *to = (char *)args + request->family->innards->members[argument].offset;
    if (!type->is_struct && type->size == type->number_size)
        return operand->form == DC_SCALAR
                   ? store_scalar(request, argument, to)
                   : dc_refuse_operand(request, argument,
                                       "is one %s, and got an array; pass a number", type->name);
    if (type->kind == DC_NOT_A_NUMBER && !dc_is_array(operand))
        return dc_refuse_type(request, argument);

    const bool is_scalar = operand->form == DC_SCALAR;
    const int items =
        is_scalar ? type->size / type->number_size : dc_items_per_element(operand, type);
    if (items == 0)
        return dc_refuse_type(request, argument);
    if (is_scalar || operand->count != items)
        return dc_refuse_operand(request, argument, "is one %s; pass a list of %d for it",
                                 type->name, items);
    if (operand->form == DC_LIST)
        return dc_convert_list(request, argument, to);
    memcpy(to, operand->data, (size_t)type->size);
    return DC_OK;
}

dc_status dc_request_convert(dc_request *request, int argument, void *memory)
{
    int64_t length = 0;
    dc_status status = dc_require_built(request->family->innards->family, request->id);
    if (status != DC_OK)
        return status;
    if (argument < 0 || argument >= request->family->argument_count ||
        request->operands[argument].form != DC_LIST ||
        (!memory && request->operands[argument].count))
        return dc_fail(DC_BAD_ARGUMENTS,
                       "%s: convert takes the number of an argument that has a "
                       "list, and memory for it",
                       request->family->name);
    status = dc_check_form(request, argument);
    if (status == DC_OK)
        status = dc_measure_operand(request, argument, &length);
    if (status == DC_OK)
        status = dc_convert_list(request, argument, memory);
    if (status != DC_OK)
        return status;

    const dc_type *type = dc_type_of(request, argument);
    dc_operand *operand = &request->operands[argument];
    *operand = (dc_operand){.form = DC_HOST_ARRAY,
                            .kind = type->kind,
                            .size = type->number_size,
                            .data = memory,
                            .count = operand->count,
                            .length = length};
    return DC_OK;
}
