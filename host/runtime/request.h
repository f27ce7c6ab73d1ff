/* What the parts behind a dc_description share. */
#ifndef DIECAST_REQUEST_H
#define DIECAST_REQUEST_H

#include "diecast/innards.h"
#include "runtime.h"

static inline bool dc_is_array(const dc_operand *operand)
{
    return operand->form == DC_HOST_ARRAY || operand->form == DC_DEVICE_ARRAY;
}

/* Whether both the manifest and the operand give several dimensions, which must then agree. */
static inline bool dc_has_shape(const dc_request *request, int argument)
{
    const dc_operand *operand = &request->operands[argument];
    return request->family->arguments[argument].rank > 1 && operand->rank > 1 &&
           (dc_is_array(operand) || operand->form == DC_LIST);
}

/* operand.c */

/* Fails with DC_BAD_ARGUMENTS and a message that starts with the family's name and the argument's.
 */
dc_status dc_refuse_operand(const dc_request *request, int argument, const char *format, ...)
    DC_PRINTF(3, 4);

/* Checks what can be known of an operand before there is a variant. */
dc_status dc_check_form(const dc_request *request, int argument);

/* How many of an array's or a list's items make one of this type; 0 if none do. */
int dc_items_per_element(const dc_operand *operand, const dc_type *type);

/* Such as "float32". */
void dc_append_items(dc_message *message, dc_number_kind kind, int size);

/* What an operand must hold to be of this type. */
void dc_append_type(dc_message *message, const dc_type *type);

/* The rest need request->id to be built. */

static inline const dc_type *dc_type_of(const dc_request *request, int argument)
{
    return &request->family->types[request->id][argument];
}

/* Checks the type and the shape of an array or a list, and gives its length in elements. */
dc_status dc_measure_operand(const dc_request *request, int argument, int64_t *length);

/* Puts the operand of an argument that is no array into the args struct. */
dc_status dc_store_value(const dc_request *request, int argument, void *args);

/* Writes a list's numbers in the argument's type. to need not be aligned. */
dc_status dc_convert_list(const dc_request *request, int argument, void *to);

/* choose.c */

/* Sets request->id to a built variant. *is_tunable is whether the term left every TUNE out. */
dc_status dc_choose_variant(dc_request *request, bool *is_tunable);

/* infer.c */

/* As dc_length_of; INT64_MAX if a scalar in args does not fit the variant's type. */
int64_t dc_evaluate_part(const dc_request *request, const void *args, int array, int part);

/* Gives each scalar that was left out its value, as an operand and in args, or else fails.
 * lengths has those of the operands, and -1 where there is none. For each that it infers, sources
 * gets the array that gave it away. */
dc_status dc_infer_scalars(dc_request *request, const int64_t *lengths, int *sources, void *args);

#endif
