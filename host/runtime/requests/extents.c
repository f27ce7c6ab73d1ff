#include "requests/extents.h"

#include <inttypes.h>

#include "core/error.h"
#include "requests/infer.h"
#include "requests/shape.h"

static dc_status refuse_part(const dc_attempt *self, int argument, int part, int64_t needed)
{
    const dc_description *family = self->request->family;
    const dc_part *own = &family->innards->members[argument].parts[part];
    dc_message values = {0};
    for (const int *used = own->scalars; *used >= 0; used++) {
        const dc_operand *operand = &self->request->operands[*used];
        if (operand->form == DC_SCALAR && operand->kind == DC_SIGNED)
            dc_append(&values, ", %s%s = %" PRId64, values.length ? "" : "with ",
                      family->arguments[*used].name, operand->scalar.integer);
        if (self->sources[*used] >= 0)
            dc_append(&values, " from %s", family->arguments[self->sources[*used]].name);
    }
    if (own->varies)
        dc_append(&values, ", in %s", family->variants[self->request->id]);
    const char *alternative = own->varies ? ", or choose another variant" : "";
    const int dimension = part - 1 - family->arguments[argument].rank;
    if (dimension >= 0)
        return dc_refuse_operand(
            self->request, argument,
            "%s a stride of %" PRId64 " along dimension %d, and needs %" PRId64
            " (%s in STRIDES%s); pass an array of that layout%s",
            self->lengths[argument] < 0 ? "would be made with" : "has",
            dc_operand_stride(self->request, self->args, argument, dimension, &(bool){false}),
            dimension, needed, own->text, values.text, alternative);
    if (part == 0)
        return dc_refuse_operand(self->request, argument,
                                 "has %" PRId64 " elements, and needs %" PRId64
                                 " (%s%s); pass an array of that length%s",
                                 self->lengths[argument], needed, own->text, values.text,
                                 alternative);
    const int folded = dc_count_folded(self->request, argument);
    const int64_t size = dc_size_along(self->request, argument, part - 1);
    dc_message subject = {0};
    if (part == 1 && folded > 1)
        dc_append(&subject, "%d leading dimensions with a product of %" PRId64, folded, size);
    else if (size == self->request->operands[argument].shape[folded + part - 2])
        dc_append(&subject, "a shape[%d] of %" PRId64, folded + part - 2, size);
    else
        dc_append(&subject, "rows of %" PRId64 " elements", size);
    return dc_refuse_operand(self->request, argument,
                             "has %s, and needs %" PRId64 " (%s%s); pass an array of that shape%s",
                             subject.text, needed, own->text, values.text, alternative);
}

/* Checks an operand's dimensions, or gives them to one that was left out. */
static dc_status settle_shape(const dc_attempt *self, int argument, int64_t length)
{
    dc_operand *operand = &self->request->operands[argument];
    const int rank = self->request->family->arguments[argument].rank;
    const bool is_to_come = self->purpose != LAUNCH && operand->form == DC_LEFT_OUT;
    const bool has_shape = dc_has_shape(self->request, argument);
    for (int part = 1; (is_to_come || has_shape) && part <= rank; part++) {
        const int64_t needed =
            rank > 1 ? dc_evaluate_part(self->request, self->args, argument, part) : length;
        if (has_shape && needed != dc_size_along(self->request, argument, part - 1))
            return refuse_part(self, argument, part, needed);
        if (is_to_come) {
            operand->rank = part;
            operand->shape[part - 1] = needed;
        }
    }
    if (is_to_come)
        dc_unfold_output(self->request, argument);
    return DC_OK;
}

dc_status dc_settle_length(const dc_attempt *self, int argument, int64_t length)
{
    if (length != 0 && dc_is_missing(self->request, argument))
        return dc_refuse_missing(self->request, argument);
    if (settle_shape(self, argument, length) != DC_OK)
        return DC_BAD_ARGUMENTS;
    if (self->lengths[argument] >= 0 && self->lengths[argument] != length)
        return refuse_part(self, argument, 0, length);
    if (self->purpose != LAUNCH)
        self->request->operands[argument].length = length;
    return DC_OK;
}

dc_status dc_check_strides(const dc_attempt *self, bool are_plain)
{
    const dc_request *request = self->request;
    for (int i = 0; i < request->family->argument_count; i++) {
        const int rank = request->family->arguments[i].rank;
        if (!dc_has_strides(request, i) ||
            request->family->innards->members[i].has_plain_length != are_plain)
            continue;
        for (int dimension = 0; dimension < rank; dimension++) {
            bool matters = false;
            const int64_t given = dc_operand_stride(request, self->args, i, dimension, &matters);
            const int64_t needed = dc_evaluate_part(request, self->args, i, 1 + rank + dimension);
            if (matters && given != needed)
                return refuse_part(self, i, 1 + rank + dimension, needed);
        }
    }
    return DC_OK;
}

dc_status dc_check_plain_lengths(const dc_attempt *self)
{
    const dc_description *family = self->request->family;
    dc_status status = DC_OK;
    for (int i = 0; status == DC_OK && i < family->argument_count; i++) {
        const dc_member *member = &family->innards->members[i];
        if (member->has_plain_length &&
            (dc_is_missing(self->request, i) || (self->lengths[i] >= 0 && member->is_read_on_host)))
            status = dc_settle_length(self, i, dc_evaluate_part(self->request, self->args, i, 0));
    }
    return status;
}
