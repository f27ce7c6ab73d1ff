#include "requests/operand.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "core/lookup.h"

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
