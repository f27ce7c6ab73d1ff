/* Turns LibraryLink's arguments into a dc_request. The Wolfram Language has values where C has
 * memory, so each array that is written is a new one. */
#include "dc_link.h"

#include <stdlib.h>
#include <string.h>

enum { TERM, BACKEND, FORMS, STRINGS };

typedef struct {
    int code;
    dc_number_kind kind;
    int size;
} number_type;

static const number_type number_types[] = {{MNumericArray_Type_Bit8, DC_SIGNED, 1},
                                           {MNumericArray_Type_UBit8, DC_UNSIGNED, 1},
                                           {MNumericArray_Type_UBit8, DC_BOOL, 1},
                                           {MNumericArray_Type_Bit16, DC_SIGNED, 2},
                                           {MNumericArray_Type_UBit16, DC_UNSIGNED, 2},
                                           {MNumericArray_Type_Bit32, DC_SIGNED, 4},
                                           {MNumericArray_Type_UBit32, DC_UNSIGNED, 4},
                                           {MNumericArray_Type_Bit64, DC_SIGNED, 8},
                                           {MNumericArray_Type_UBit64, DC_UNSIGNED, 8},
                                           {MNumericArray_Type_Real32, DC_FLOAT, 4},
                                           {MNumericArray_Type_Real64, DC_DOUBLE, 8},
                                           {MNumericArray_Type_Complex_Real32, DC_COMPLEX64, 8},
                                           {MNumericArray_Type_Complex_Real64, DC_COMPLEX128, 16},
                                           {0}};

typedef struct {
    dc_link *link;
    WolframLibraryData host;
    const char *forms;
    MArgument *arrays;
    dc_request request;
    void **inputs; /* by argument: the memory of a converted list that is only read */
} job;

#define ARRAYS(function) self->host->numericarrayLibraryFunctions->MNumericArray_##function

static dc_status refuse(const job *self, int argument, dc_status status, const char *reason)
{
    const dc_description *family = self->link->family;
    return dc_fail(status, "%s: %s %s", family->name, family->arguments[argument].name, reason);
}

static dc_status refuse_stale(const dc_link *self)
{
    return dc_fail(DC_BAD_ARGUMENTS,
                   "%s: the package does not match the library; make dc-wolfram, and load it in "
                   "a new kernel",
                   self->family->name);
}

static dc_status refuse_memory(const job *self, int argument)
{
    return refuse(self, argument, DC_OUT_OF_MEMORY, "does not fit in memory; free some");
}

static bool is_written(const job *self, int argument)
{
    return self->link->family->arguments[argument].access & DC_OUT;
}

/* Sets *data to the memory of the argument's result. */
static dc_status make_result(job *self, int argument, int code, mint rank, const mint *dimensions,
                             void **data)
{
    MNumericArray array = NULL;
    if (ARRAYS(new)(code, rank, dimensions, &array) != LIBRARY_NO_ERROR)
        return refuse_memory(self, argument);
    self->link->results[argument] = array;
    self->link->outcomes[argument] = 'a';
    *data = ARRAYS(getData)(array);
    return DC_OK;
}

static dc_status read_array(job *self, int argument, dc_operand_form form)
{
    MNumericArray array = MArgument_getMNumericArray(self->arrays[argument]);
    const mint rank = ARRAYS(getRank)(array), *dimensions = ARRAYS(getDimensions)(array);
    const number_type *type = number_types;
    while (type->size && type->code != (int)ARRAYS(getType)(array))
        type++;
    if (!type->size)
        return refuse(self, argument, DC_BAD_ARGUMENTS,
                      "has a type of NumericArray that is not known; pass a list");

    dc_operand *operand = &self->request.operands[argument];
    *operand = (dc_operand){.form = form,
                            .kind = type->kind,
                            .size = type->size,
                            .data = ARRAYS(getData)(array),
                            .count = ARRAYS(getFlattenedLength)(array),
                            .rank = (int)(rank < DC_MOST_DIMENSIONS ? rank : DC_MOST_DIMENSIONS)};
    for (int d = 0; d < operand->rank; d++)
        operand->shape[d] = dimensions[rank - operand->rank + d];
    if (form == DC_SCALAR && operand->count != 1)
        return refuse_stale(self->link);
    if (form == DC_SCALAR)
        memcpy(&operand->scalar, operand->data, (size_t)operand->size);
    if (form != DC_HOST_ARRAY || !is_written(self, argument) || operand->count == 0)
        return DC_OK;
    const dc_status status =
        make_result(self, argument, type->code, rank, dimensions, &operand->data);
    if (status == DC_OK)
        memcpy(operand->data, ARRAYS(getData)(array), (size_t)(operand->count * operand->size));
    return status;
}

static dc_status read_operand(job *self, int argument)
{
    dc_operand *operand = &self->request.operands[argument];
    self->link->outcomes[argument] = is_written(self, argument) ? 'e' : '-';
    switch (self->forms[argument]) {
    case 'a':
        return read_array(self, argument, DC_HOST_ARRAY);
    case 'l':
        return read_array(self, argument, DC_LIST);
    case 's':
        return read_array(self, argument, DC_SCALAR);
    case 'e':
        *operand = (dc_operand){.form = DC_LIST, .kind = DC_SIGNED, .size = sizeof(int64_t)};
        return DC_OK;
    case '0':
    case '-':
        operand->form = self->forms[argument] == '0' ? DC_NULL : DC_LEFT_OUT;
        return DC_OK;
    default:
        return refuse_stale(self->link);
    }
}

/* Makes the result of a list, in its shape, or of an OUT array that was left out. A struct whose
 * numbers are not known is a row of bytes. */
static dc_status supply_result(job *self, int argument, const dc_type *type, void **data)
{
    dc_operand *operand = &self->request.operands[argument];
    const bool is_opaque = type->kind == DC_NOT_A_NUMBER;
    const dc_number_kind kind = is_opaque ? DC_UNSIGNED : type->kind;
    const int size = is_opaque ? 1 : type->number_size;
    const number_type *number = number_types;
    while (number->size && (number->kind != kind || number->size != size))
        number++;
    if (!number->size)
        return refuse(self, argument, DC_BAD_ARGUMENTS,
                      "is written in 16-bit reals or smaller ones, which a NumericArray cannot "
                      "hold; choose another type");

    const int items = type->size / size;
    mint shape[DC_MOST_DIMENSIONS], rank = 0;
    const mint *dimensions = shape;
    if (self->forms[argument] == 'l') {
        rank = ARRAYS(getRank)(MArgument_getMNumericArray(self->arrays[argument]));
        dimensions = ARRAYS(getDimensions)(MArgument_getMNumericArray(self->arrays[argument]));
    } else {
        for (; rank < operand->rank; rank++)
            shape[rank] = operand->shape[rank];
        shape[rank] = items;
        rank += items > 1;
    }
    const dc_status status =
        operand->length ? make_result(self, argument, number->code, rank, dimensions, data) : DC_OK;
    if (operand->form == DC_LEFT_OUT)
        *operand = (dc_operand){.form = DC_HOST_ARRAY,
                                .kind = kind,
                                .size = size,
                                .data = *data,
                                .count = operand->length * items};
    return status;
}

static dc_status supply(job *self, int argument)
{
    const dc_description *family = self->link->family;
    const dc_operand *operand = &self->request.operands[argument];
    const dc_type *type = &family->types[self->request.id][argument];
    if (!family->arguments[argument].length || operand->form == DC_HOST_ARRAY)
        return DC_OK;
    if (operand->form == DC_NULL ||
        (operand->form == DC_LEFT_OUT && family->arguments[argument].access != DC_OUT)) {
        self->link->outcomes[argument] = is_written(self, argument) ? '0' : '-';
        return DC_OK;
    }

    void *memory = NULL;
    dc_status status = DC_OK;
    if (is_written(self, argument)) {
        status = supply_result(self, argument, type, &memory);
    } else {
        memory = self->inputs[argument] = calloc((size_t)operand->length + 1, (size_t)type->size);
        status = memory ? DC_OK : refuse_memory(self, argument);
    }
    return status == DC_OK && operand->form == DC_LIST
               ? family->convert(&self->request, argument, memory)
               : status;
}

static dc_status read_backend(const char *name, dc_backend *backend)
{
    static const char *const names[] = {
        [DC_DEFAULT] = "default", [DC_CUDA] = "cuda", [DC_CPU] = "cpu", [DC_EMULATE] = "emulate"};
    for (*backend = DC_DEFAULT; *backend <= DC_EMULATE; ++*backend)
        if (strcmp(name, names[*backend]) == 0)
            return DC_OK;
    return dc_fail(DC_BAD_ARGUMENTS,
                   "\"%.100s\" is not a back end; write one of default, cuda, cpu, emulate", name);
}

static dc_status run(dc_link *link, WolframLibraryData host, MArgument *given)
{
    const dc_description *family = link->family;
    const int count = family->argument_count;
    dc_operand operands[count + 1];
    void *inputs[count + 1];
    memset(operands, 0, sizeof operands);
    memset((void *)inputs, 0, sizeof inputs);
    job self = {link,
                host,
                MArgument_getUTF8String(given[FORMS]),
                given + STRINGS,
                {family, MArgument_getUTF8String(given[TERM]), operands, .device = -1},
                inputs};
    if (strlen(self.forms) != (size_t)count)
        return refuse_stale(link);

    link->results = (MNumericArray *)calloc((size_t)count + 1, sizeof(MNumericArray));
    link->outcomes = calloc((size_t)count + 1, 1);
    if (!link->results || !link->outcomes)
        return dc_fail(DC_OUT_OF_MEMORY, "out of host memory; free some");

    dc_status status =
        read_backend(MArgument_getUTF8String(given[BACKEND]), &self.request.where.backend);
    for (int i = 0; status == DC_OK && i < count; i++)
        status = read_operand(&self, i);
    if (status == DC_OK)
        status = family->plan(&self.request);
    for (int i = 0; status == DC_OK && i < count; i++)
        status = supply(&self, i);
    if (status == DC_OK)
        status = family->launch(&self.request);
    for (int i = 0; i < count; i++)
        free(inputs[i]);
    return status;
}

static int as_error_code(dc_status status)
{
    if (status == DC_OK)
        return LIBRARY_NO_ERROR;
    return status == DC_OUT_OF_MEMORY ? LIBRARY_MEMORY_ERROR : LIBRARY_FUNCTION_ERROR;
}

int dc_link_call(dc_link *self, WolframLibraryData host, mint count, MArgument *given,
                 MArgument result)
{
    dc_link_clear(self, host);
    const dc_status status = count == STRINGS + self->family->argument_count
                                 ? run(self, host, given)
                                 : refuse_stale(self);
    for (int i = 0; i < STRINGS && i < count; i++)
        host->UTF8String_disown(MArgument_getUTF8String(given[i]));
    if (status == DC_OK)
        MArgument_setUTF8String(result, self->outcomes);
    else
        dc_link_clear(self, host);
    return as_error_code(status);
}

int dc_link_take(dc_link *self, WolframLibraryData host DC_UNUSED, mint count, MArgument *given,
                 MArgument result)
{
    const mint argument = count == 1 ? MArgument_getInteger(given[0]) : -1;
    if (argument < 0 || argument >= self->family->argument_count || !self->results ||
        !self->results[argument])
        return as_error_code(dc_fail(DC_BAD_ARGUMENTS, "%s: there is no such result; call first",
                                     self->family->name));
    MArgument_setMNumericArray(result, self->results[argument]);
    self->results[argument] = NULL;
    return LIBRARY_NO_ERROR;
}

int dc_link_error(dc_link *self, WolframLibraryData host DC_UNUSED, mint count DC_UNUSED,
                  MArgument *given DC_UNUSED, MArgument result)
{
    MArgument_setUTF8String(result, (char *)self->family->error());
    return LIBRARY_NO_ERROR;
}

void dc_link_clear(dc_link *self, WolframLibraryData host)
{
    for (int i = 0; self->results && i < self->family->argument_count; i++)
        if (self->results[i])
            host->numericarrayLibraryFunctions->MNumericArray_free(self->results[i]);
    free((void *)self->results);
    free(self->outcomes);
    self->results = NULL;
    self->outcomes = NULL;
}
