/* Checks one operand of a request against its argument, and converts its numbers. */
#ifndef DIECAST_REQUESTS_OPERAND_H
#define DIECAST_REQUESTS_OPERAND_H

#include "core/blank_call.h"
#include "core/error.h"
#include "diecast/generated/innards.h"

static inline bool dc_is_array(const dc_operand *operand)
{
    return operand->form == DC_HOST_ARRAY || operand->form == DC_DEVICE_ARRAY;
}

static inline bool dc_has_strides(const dc_request *request, int argument)
{
    return request->family->version >= 2 && request->family->has_strides[argument];
}

/* An operand's strides, in items; NULL if it is contiguous, or is not an array. */
static inline const int64_t *dc_strides_of(const dc_request *request, int argument)
{
    const dc_operand *operand = &request->operands[argument];
    return dc_is_array(operand) && dc_has_strides(request, argument) ? operand->scalar.strides
                                                                     : NULL;
}

/* Whether an array that the kernel needs was not given. That is allowed if its length is 0. */
static inline bool dc_is_missing(const dc_request *request, int argument)
{
    const dc_argument *declared = &request->family->arguments[argument];
    const dc_operand_form form = request->operands[argument].form;
    return declared->length && !declared->is_optional &&
           (form == DC_NULL || (form == DC_LEFT_OUT && declared->access & DC_IN));
}

/* Whether the manifest and the operand both give several dimensions, which must then agree. */
static inline bool dc_has_shape(const dc_request *request, int argument)
{
    const dc_operand *operand = &request->operands[argument];
    return request->family->arguments[argument].rank > 1 && operand->rank > 1 &&
           (dc_is_array(operand) || operand->form == DC_LIST);
}

/* Returns DC_BAD_ARGUMENTS, with a message that starts with the names of the family and the
 * argument. */
dc_status dc_refuse_operand(const dc_request *request, int argument, const char *format, ...)
    DC_PRINTF(3, 4);

dc_status dc_refuse_missing(const dc_request *request, int argument);

/* Makes the checks of an operand that do not depend on the variant. */
dc_status dc_check_form(const dc_request *request, int argument);

/* How many items of an array or a list make one element of this type; 0 if the types differ. */
int dc_items_per_element(const dc_operand *operand, const dc_type *type);

/* Appends the name of a dtype, such as "float32". */
void dc_append_items(dc_message *message, dc_number_kind kind, int size);

/* Appends the dtype that an operand needs for this type, such as "float32 (4 for each float4)". */
void dc_append_type(dc_message *message, const dc_type *type);

/* For the functions below, request->id must be a built variant. */

static inline const dc_type *dc_type_of(const dc_request *request, int argument)
{
    return &request->family->types[request->id][argument];
}

/* Refuses an operand whose items are not those of the argument's type. */
dc_status dc_refuse_type(const dc_request *request, int argument);

/* A call of the request's variant, with nothing else set. */
static inline dc_call dc_call_of(const dc_request *request)
{
    dc_call call = dc_blank_call;
    call.family = request->family->innards->family;
    call.id = request->id;
    return call;
}

#endif
