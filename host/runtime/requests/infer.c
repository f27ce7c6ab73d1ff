#include "requests/infer.h"

#include <inttypes.h>
#include <string.h>

#include "requests/shape.h"
#include "requests/values.h"

enum { LEAST_LENGTH_TRIED = 4096 };

typedef struct {
    const dc_request *request;
    void *args;
    int array, part, scalar;
    int64_t length;
} equation;

typedef enum { NO_SOLUTION, ONE_SOLUTION, UNSETTLED } outcome;

/* The one scalar that a part of an array has yet to be given, if it is an integer; or else -1. */
static int unknown_of(const dc_request *request, int array, int part)
{
    const dc_member *members = request->family->innards->members;
    int unknown = -1;
    for (const int *scalar = members[array].parts[part].scalars; *scalar >= 0; scalar++) {
        if (request->operands[*scalar].form != DC_LEFT_OUT)
            continue;
        if (unknown >= 0 ||
            (members[*scalar].kind != DC_SIGNED && members[*scalar].kind != DC_UNSIGNED))
            return -1;
        unknown = *scalar;
    }
    return members[array].has_plain_length ? unknown : -1;
}

int64_t dc_evaluate_part(const dc_request *request, const void *args, int array, int part)
{
    const dc_innards *innards = request->family->innards;
    dc_call call = dc_call_of(request);
    call.args = args;
    int64_t length = 0;
    return innards->lengths[request->id](&call, array, part, &length) == DC_OK ? length : INT64_MAX;
}

int64_t dc_operand_stride(const dc_request *request, const void *args, int array, int dimension,
                          bool *matters)
{
    const dc_operand *operand = &request->operands[array];
    const dc_argument *declared = &request->family->arguments[array];
    const int64_t *strides = dc_strides_of(request, array);
    *matters = operand->form != DC_NULL &&
               (operand->form != DC_LEFT_OUT || declared->access == DC_OUT) &&
               dc_evaluate_part(request, args, array, 0) > 0 &&
               dc_evaluate_part(request, args, array, 1 + dimension) > 1;
    if (strides && *matters)
        return dc_stride_along(request, array, dimension);
    uint64_t stride = 1; /* if this wraps, the binder refuses the length */
    for (int inner = dimension + 1; inner < declared->rank; inner++)
        stride *= (uint64_t)dc_evaluate_part(request, args, array, 1 + inner);
    return (int64_t)stride;
}

/* The low bytes come first, as scalar.c asserts. */
static int64_t length_at(const equation *self, int64_t value)
{
    const dc_member *member = &self->request->family->innards->members[self->scalar];
    memcpy((char *)self->args + member->offset, &value, member->size);
    return dc_evaluate_part(self->request, self->args, self->array, self->part);
}

static int64_t greatest_value(const equation *self)
{
    const dc_member *member = &self->request->family->innards->members[self->scalar];
    const int bits = 8 * (int)member->size - (member->kind == DC_SIGNED);
    return (INT64_C(1) << (bits < 62 ? bits : 62)) - 1;
}

/* Tries growing values of the scalar, from 0 until the length is well past the operand's, and
 * brackets the least value whose length reaches the operand's. Returns false if the length ever
 * decreases, since two values might then give the same length. */
static bool bracket(const equation *self, int64_t most, int64_t *low, int64_t *high)
{
    const int64_t longest = self->length > LEAST_LENGTH_TRIED ? self->length : LEAST_LENGTH_TRIED;
    *low = 0;
    *high = most;
    for (int64_t value = 0, last = INT64_MIN; last <= longest; value += 1 + value / 4) {
        value = value < most ? value : most;
        const int64_t length = length_at(self, value);
        if (length < last)
            return false;
        if (length < self->length)
            *low = value;
        else if (value < *high)
            *high = value;
        if (value == most)
            break;
        last = length;
    }
    return true;
}

static outcome solve(const equation *self, int64_t *value)
{
    const int64_t most = greatest_value(self), length = self->length;
    *value = length;
    if (length < most && length_at(self, length) == length && length_at(self, 0) == 0 &&
        length_at(self, 1) == 1 && length_at(self, length + 1) == length + 1 &&
        (length == 0 || length_at(self, length - 1) == length - 1))
        return ONE_SOLUTION;

    int64_t high = 0;
    if (!bracket(self, most, value, &high))
        return UNSETTLED;
    while (*value < high) {
        const int64_t middle = *value + (high - *value) / 2;
        if (length_at(self, middle) < length)
            *value = middle + 1;
        else
            high = middle;
    }
    if (length_at(self, *value) != length)
        return NO_SOLUTION;
    return *value < most && length_at(self, *value + 1) == length ? UNSETTLED : ONE_SOLUTION;
}

static dc_status explain(const dc_request *request, const int64_t *lengths, void *args, int scalar)
{
    const dc_description *family = request->family;
    bool is_in_a_length = false;
    int flat = -1; /* an array that would give the scalar if it had all its dimensions */
    for (int i = 0; i < family->argument_count; i++) {
        const equation one = {request, args, i, 0, scalar, lengths[i]};
        if (lengths[i] >= 0 && unknown_of(request, i, 0) == scalar &&
            solve(&one, &(int64_t){0}) == NO_SOLUTION)
            return dc_refuse_operand(
                request, i, "has %" PRId64 " elements, and no %s makes %s that; correct its length",
                lengths[i], family->arguments[scalar].name, family->arguments[i].length);
        for (const int *used = family->innards->members[i].parts->scalars; *used >= 0; used++) {
            if (*used == scalar && dc_is_missing(request, i))
                return dc_refuse_missing(request, i);
            is_in_a_length |= *used == scalar;
            if (*used == scalar && flat < 0 && lengths[i] >= 0 &&
                request->operands[i].rank < family->arguments[i].rank &&
                family->arguments[i].rank > 1)
                flat = i;
        }
    }
    if (flat >= 0)
        return dc_refuse_operand(request, scalar,
                                 "is missing, and the arrays' lengths do not settle it; pass a "
                                 "value for it, or give %s its %d dimensions",
                                 family->arguments[flat].name, family->arguments[flat].rank);
    return dc_refuse_operand(request, scalar, "is missing%s; pass a value for it",
                             is_in_a_length ? ", and the arrays' lengths do not settle it" : "");
}

/* Returns the scalar that an array determines, or -1. The dimensions are tried before the length.
 */
static int infer_from(const dc_request *request, void *args, int array, int64_t length,
                      int64_t *value)
{
    const int rank = dc_has_shape(request, array) ? request->family->arguments[array].rank : 0;
    for (int part = rank; part >= 0; part--) {
        const equation one = {request,
                              args,
                              array,
                              part,
                              unknown_of(request, array, part),
                              part ? dc_size_along(request, array, part - 1) : length};
        if (one.scalar >= 0 && solve(&one, value) == ONE_SOLUTION)
            return one.scalar;
    }
    return -1;
}

static dc_status set_scalar(dc_request *request, void *args, int scalar, int64_t value)
{
    request->operands[scalar] = (dc_operand){
        .form = DC_SCALAR, .kind = DC_SIGNED, .size = sizeof value, .scalar.integer = value};
    return dc_store_value(request, scalar, args);
}

static bool knows_dimensions(const dc_request *request, int array)
{
    for (const int *used = request->family->innards->members[array].parts->scalars; *used >= 0;
         used++)
        if (request->operands[*used].form == DC_LEFT_OUT)
            return false;
    return true;
}

/* Goes through the strides that matter, or through the others. */
static dc_status infer_strides(dc_request *request, int *sources, void *args, bool wanted)
{
    const dc_description *family = request->family;
    dc_status status = DC_OK;
    for (int i = 0; i < family->argument_count; i++) {
        const int rank = family->arguments[i].rank;
        if (!dc_has_strides(request, i) || !knows_dimensions(request, i))
            continue;
        for (int dimension = rank - 1; status == DC_OK && dimension >= 0; dimension--) {
            const int part = 1 + rank + dimension, scalar = unknown_of(request, i, part);
            bool matters = false;
            int64_t value = 0;
            if (scalar < 0)
                continue;
            const int64_t stride = dc_operand_stride(request, args, i, dimension, &matters);
            if (matters != wanted ||
                solve(&(equation){request, args, i, part, scalar, stride}, &value) != ONE_SOLUTION)
                continue;
            sources[scalar] = i;
            status = set_scalar(request, args, scalar, value);
        }
    }
    return status;
}

dc_status dc_infer_scalars(dc_request *request, const int64_t *lengths, int *sources, void *args)
{
    const dc_description *family = request->family;
    for (int i = 0; i < family->argument_count; i++) {
        int64_t value = 0;
        const int scalar = lengths[i] < 0 ? -1 : infer_from(request, args, i, lengths[i], &value);
        if (scalar < 0)
            continue;
        if (set_scalar(request, args, scalar, value) != DC_OK)
            return DC_BAD_ARGUMENTS;
        sources[scalar] = i;
        i = -1; /* an earlier array may now determine another scalar */
    }
    if (infer_strides(request, sources, args, true) != DC_OK ||
        infer_strides(request, sources, args, false) != DC_OK)
        return DC_BAD_ARGUMENTS;
    for (int i = 0; i < family->argument_count; i++)
        if (!family->arguments[i].length && request->operands[i].form == DC_LEFT_OUT)
            return explain(request, lengths, args, i);
    return DC_OK;
}
