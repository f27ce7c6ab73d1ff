#include "requests/operand.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "core/lookup.h"
#include "requests/shape.h"

dc_status dc_refuse_operand(const dc_request *request, int argument, const char *format, ...)
{
    char text[DC_MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(text, sizeof text, format, values);
    va_end(values);
    return dc_fail(DC_BAD_ARGUMENTS, "%s: %s %s", request->family->name,
                   request->family->arguments[argument].name, text);
}

dc_status dc_refuse_missing(const dc_request *request, int argument)
{
    return dc_refuse_operand(request, argument,
                             request->operands[argument].form == DC_NULL
                                 ? "is not OPTIONAL; give it a value"
                                 : "is missing; pass an array for it");
}

static bool is_integer(dc_number_kind kind)
{
    return kind == DC_BOOL || kind == DC_SIGNED || kind == DC_UNSIGNED;
}

static bool has_convertible_numbers(const dc_operand *operand)
{
    if (operand->kind == DC_COMPLEX128)
        return operand->size == sizeof(dc_complex128);
    return (operand->kind == DC_SIGNED || operand->kind == DC_UNSIGNED ||
            operand->kind == DC_DOUBLE) &&
           operand->size == sizeof(double);
}

static bool is_well_formed(const dc_operand *operand)
{
    if ((unsigned)operand->rank > DC_MOST_DIMENSIONS)
        return false;
    const bool has_items = operand->size > 0 && operand->count >= 0 &&
                           operand->count <= INT64_MAX / operand->size &&
                           (operand->data || operand->count == 0);
    switch (operand->form) {
    case DC_LEFT_OUT:
    case DC_NULL:
        return true;
    case DC_SCALAR:
        return has_convertible_numbers(operand);
    case DC_LIST:
        return has_items && has_convertible_numbers(operand);
    default:
        return has_items && dc_is_array(operand) && (unsigned)operand->kind <= DC_FP8_E5M2;
    }
}

static const char *fault_of(const dc_operand *operand, const dc_argument *declared)
{
    if (!is_well_formed(operand))
        return "has a dc_operand that makes no sense; check its form, kind, size, count, data and "
               "rank";
    if (operand->form == DC_NULL && !declared->length)
        return "is not OPTIONAL; give it a value";
    if (!declared->length)
        return operand->form == DC_DEVICE_ARRAY ? "is passed by value; copy it to the host" : NULL;
    if (operand->form == DC_SCALAR)
        return "is an array, and got a number; pass an array";
    if (dc_is_array(operand) && operand->is_read_only && declared->access & DC_OUT)
        return "is read-only, and the kernel writes to it; pass a writable array";
    return NULL;
}

dc_status dc_check_form(const dc_request *request, int argument)
{
    const char *fault =
        fault_of(&request->operands[argument], &request->family->arguments[argument]);
    return fault ? dc_refuse_operand(request, argument, "%s", fault) : DC_OK;
}

/* A struct's members are not known, so another of its size will do, or its bytes. */
int dc_items_per_element(const dc_operand *operand, const dc_type *type)
{
    const bool has_same_numbers = operand->kind == type->kind && operand->size == type->number_size;
    if (type->kind != DC_NOT_A_NUMBER && (operand->form == DC_LIST || has_same_numbers))
        return type->size / type->number_size;
    if (!type->is_struct || !dc_is_array(operand))
        return 0;
    if (operand->kind == DC_NOT_A_NUMBER)
        return operand->size == type->size;
    return operand->kind == DC_UNSIGNED && operand->size == 1 ? type->size : 0;
}

void dc_append_items(dc_message *message, dc_number_kind kind, int size)
{
    static const char *const names[] = {
        [DC_SIGNED] = "int",        [DC_UNSIGNED] = "uint",     [DC_HALF] = "float",
        [DC_BFLOAT16] = "bfloat",   [DC_FLOAT] = "float",       [DC_DOUBLE] = "float",
        [DC_COMPLEX64] = "complex", [DC_COMPLEX128] = "complex"};
    if (kind == DC_NOT_A_NUMBER)
        dc_append(message, "structs of %d bytes", size);
    else if (kind == DC_BOOL)
        dc_append(message, "bool");
    else if (kind == DC_FP8_E4M3 || kind == DC_FP8_E5M2)
        dc_append(message, "float8_%s", kind == DC_FP8_E4M3 ? "e4m3fn" : "e5m2");
    else
        dc_append(message, "%s%" PRId64, names[kind], 8 * (int64_t)size);
}

void dc_append_type(dc_message *message, const dc_type *type)
{
    dc_append_items(message, type->kind, type->number_size);
    if (type->kind == DC_NOT_A_NUMBER)
        dc_append(message, " (%s)", type->name);
    else if (type->size > type->number_size)
        dc_append(message, " (%d for each %s)", type->size / type->number_size, type->name);
}

dc_status dc_refuse_type(const dc_request *request, int argument)
{
    const dc_operand *operand = &request->operands[argument];
    const dc_type *type = dc_type_of(request, argument);
    if (!dc_is_array(operand) && type->kind == DC_NOT_A_NUMBER)
        return dc_refuse_operand(request, argument,
                                 "is of the type %s, whose members are not known; pass structs of "
                                 "%d bytes, or add MADE_OF(%s, type) to the manifest",
                                 type->name, type->size, request->family->arguments[argument].name);
    dc_message text = {0};
    dc_append_items(&text, operand->kind, operand->size);
    dc_append(&text, ", and must hold ");
    dc_append_type(&text, type);
    return dc_refuse_operand(request, argument, "holds %s; convert it", text.text);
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
    const dc_call call = {.family = request->family->innards->family, .id = request->id};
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
    const dc_call call = {.family = request->family->innards->family, .id = request->id};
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
