#include "requests/overlap.h"

#include <string.h>

#include "requests/shape.h"

static bool overlap(const dc_request *request, int one, int other)
{
    const dc_operand *a = &request->operands[one], *b = &request->operands[other];
    const uintptr_t first = (uintptr_t)a->data, second = (uintptr_t)b->data;
    return dc_is_array(a) && a->form == b->form && a->count > 0 && b->count > 0 &&
           first < second + dc_bytes_spanned(request, other) &&
           second < first + dc_bytes_spanned(request, one);
}

static bool may_overlap(const dc_description *family, int input, int output)
{
    const dc_family *own = family->innards->family;
    for (const dc_overlap *pair = own->abi_version >= 2 ? own->overlaps : NULL; pair && pair->input;
         pair++)
        if (strcmp(pair->input, family->arguments[input].name) == 0 &&
            strcmp(pair->output, family->arguments[output].name) == 0)
            return true;
    return false;
}

/* Whether each element of one is at the address of the same element of the other. */
static bool are_same(const dc_request *request, int one, int other)
{
    const dc_operand *a = &request->operands[one], *b = &request->operands[other];
    const int64_t *of_a = dc_strides_of(request, one), *of_b = dc_strides_of(request, other);
    if (a->data != b->data || a->count != b->count || a->size != b->size || !of_a != !of_b ||
        dc_type_of(request, one)->size != dc_type_of(request, other)->size)
        return false;
    const size_t bytes = (size_t)(a->rank > 1 ? a->rank : 1) * sizeof *of_a;
    return !of_a || (a->rank == b->rank && memcmp(of_a, of_b, bytes) == 0 &&
                     (a->rank < 2 || memcmp(a->shape, b->shape, bytes) == 0));
}

static dc_status refuse(const dc_request *request, int other, int written)
{
    const dc_argument *arguments = request->family->arguments;
    if (may_overlap(request->family, other, written))
        return dc_refuse_operand(request, written,
                                 "overlaps %s, and is not the same array; pass one array for both, "
                                 "or a copy for one",
                                 arguments[other].name);
    return dc_refuse_operand(
        request, written, "is written, and %s %s; pass a copy for one%s",
        dc_strides_of(request, written) || dc_strides_of(request, other)
            ? "its span, with the gaps, overlaps that of"
            : "shares memory with",
        arguments[other].name,
        arguments[other].access == DC_IN && are_same(request, other, written)
            ? ", or add MAY_OVERLAP to the manifest if the kernel works in place"
            : "");
}

dc_status dc_check_overlaps(const dc_request *request)
{
    const dc_description *family = request->family;
    for (int written = 0; written < family->argument_count; written++) {
        if (!(family->arguments[written].access & DC_OUT))
            continue;
        for (int i = 0; i < family->argument_count; i++)
            if (i != written && family->arguments[i].length && overlap(request, written, i) &&
                !(may_overlap(family, i, written) && are_same(request, i, written)))
                return refuse(request, i, written);
    }
    return DC_OK;
}
