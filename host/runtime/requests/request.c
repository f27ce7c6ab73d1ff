/* Plans and launches a request: turns its operands into an args struct, and sends that through the
 * variant's binder, whose lengths they must then have. */
#include <inttypes.h>
#include <string.h>

#include "core/arrays.h"
#include "core/call.h"
#include "core/lookup.h"
#include "core/memory.h"
#include "core/resolve.h"
#include "core/run.h"
#include "requests/choose.h"
#include "requests/infer.h"
#include "requests/operand.h"

/* The back end whose memory a DC_DEVICE_ARRAY is in. */
static const dc_backend device_backend = DC_CUDA;

/* Enough for the args struct, and for any member's alignment. */
typedef struct {
    _Alignas(256) char bytes[256];
} block;

typedef struct {
    dc_request *request;
    int64_t *lengths; /* by argument: those of the operands, or -1 */
    int *sources;     /* by argument: the array that it was inferred from, or -1 */
    void **lists;     /* by argument: a list as converted for the manifest's expressions, or NULL */
    block *stand_ins; /* by argument: an address for an array that has no memory */
    void *args;
    bool is_planning;
} job;

static int find_device_array(const dc_request *request)
{
    for (int i = 0; i < request->family->argument_count; i++)
        if (request->operands[i].form == DC_DEVICE_ARRAY)
            return i;
    return -1;
}

static dc_status settle_where(const job *self)
{
    const dc_family *family = self->request->family->innards->family;
    const int device_array = find_device_array(self->request);
    dc_where where = self->request->where;
    const dc_backend_table *asked = dc_table_of(where.backend);
    if (device_array >= 0 && asked && !asked->has_own_memory)
        return dc_refuse_operand(self->request, device_array,
                                 "is on the GPU, and the CPU was asked for; copy it to the host");
    if (device_array >= 0)
        where.backend = device_backend;
    const dc_status status = dc_resolve(&where, dc_targets_of(family));
    *(dc_where *)self->args = where;
    return status;
}

static bool is_copied(const dc_call *call, int argument)
{
    const job *self = call->context;
    const dc_operand *operand = &self->request->operands[argument];
    return operand->form == DC_HOST_ARRAY &&
           (call->backend->has_own_memory ||
            (uintptr_t)operand->data % (size_t)dc_type_of(self->request, argument)->alignment != 0);
}

static dc_status store_array(const job *self, int argument)
{
    const dc_request *request = self->request;
    const dc_operand *operand = &request->operands[argument];
    const dc_member *member = &request->family->innards->members[argument];
    const bool is_list = operand->form == DC_LIST;
    const bool is_to_come = is_list || (operand->form == DC_LEFT_OUT &&
                                        request->family->arguments[argument].access == DC_OUT);
    if (is_to_come && !self->is_planning)
        return dc_refuse_operand(request, argument,
                                 "has no memory; supply or convert it after plan");
    if (operand->form == DC_DEVICE_ARRAY && member->is_read_on_host)
        return dc_refuse_operand(request, argument,
                                 "is on the GPU, and the manifest reads it; copy it to the host");

    dc_status status = is_list || dc_is_array(operand)
                           ? dc_measure_operand(request, argument, &self->lengths[argument])
                           : DC_OK;
    if (status == DC_OK && is_list) {
        const size_t size = (size_t)dc_type_of(request, argument)->number_size;
        status = dc_allocate((dc_where){.backend = DC_CPU}, NULL, (size_t)operand->count * size,
                             &self->lists[argument]);
    }
    if (status == DC_OK && is_list)
        status = dc_convert_list(request, argument, self->lists[argument]);

    const void *pointer = is_to_come || dc_is_array(operand) ? &self->stand_ins[argument] : NULL;
    if (self->lengths[argument] > 0)
        pointer = is_list ? self->lists[argument] : operand->data;
    memcpy((char *)self->args + member->offset, &pointer, sizeof pointer);
    return status;
}

static bool overlap(const dc_request *request, int one, int other)
{
    const dc_operand *a = &request->operands[one], *b = &request->operands[other];
    const uintptr_t first = (uintptr_t)a->data, second = (uintptr_t)b->data;
    return dc_is_array(a) && a->form == b->form && a->count > 0 && b->count > 0 &&
           first < second + dc_bytes_spanned(request, other) &&
           second < first + dc_bytes_spanned(request, one);
}

static dc_status check_overlaps(const dc_request *request, int written)
{
    const dc_argument *arguments = request->family->arguments;
    for (int i = 0; i < request->family->argument_count; i++)
        if (i != written && arguments[i].length && overlap(request, written, i))
            return dc_refuse_operand(request, written, "is written, and %s %s; pass a copy for one",
                                     dc_strides_of(request, written) || dc_strides_of(request, i)
                                         ? "its span, with the gaps, overlaps that of"
                                         : "shares memory with",
                                     arguments[i].name);
    return DC_OK;
}

static dc_status store_operand(const job *self, int argument)
{
    const dc_argument *declared = &self->request->family->arguments[argument];
    if (declared->length)
        return store_array(self, argument);
    if (self->request->operands[argument].form != DC_LEFT_OUT)
        return dc_store_value(self->request, argument, self->args);
    return self->is_planning
               ? DC_OK
               : dc_refuse_operand(self->request, argument, "is missing; call plan first");
}

static dc_status refuse_part(const job *self, int argument, int part, int64_t needed)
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
    return dc_refuse_operand(self->request, argument,
                             "has a shape[%d] of %" PRId64 ", and needs %" PRId64
                             " (%s%s); pass an array of that shape%s",
                             part - 1, self->request->operands[argument].shape[part - 1], needed,
                             own->text, values.text, alternative);
}

/* Checks an operand's dimensions, or gives them to one that was left out. */
static dc_status settle_shape(const job *self, int argument, int64_t length)
{
    dc_operand *operand = &self->request->operands[argument];
    const int rank = self->request->family->arguments[argument].rank;
    const bool is_to_come = self->is_planning && operand->form == DC_LEFT_OUT;
    const bool has_shape = dc_has_shape(self->request, argument);
    for (int part = 1; (is_to_come || has_shape) && part <= rank; part++) {
        const int64_t needed =
            rank > 1 ? dc_evaluate_part(self->request, self->args, argument, part) : length;
        if (has_shape && needed != operand->shape[part - 1])
            return refuse_part(self, argument, part, needed);
        if (is_to_come) {
            operand->rank = part;
            operand->shape[part - 1] = needed;
        }
    }
    return DC_OK;
}

/* Those that are plain are checked before the binder, which would blame the wrong stride. */
static dc_status check_strides(const job *self, bool are_plain)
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

/* Before the binder, whose other expressions may subscript these arrays. */
static dc_status check_plain_lengths(const job *self)
{
    const dc_description *family = self->request->family;
    for (int i = 0; i < family->argument_count; i++) {
        if (self->lengths[i] < 0 || !family->innards->members[i].is_read_on_host ||
            !family->innards->members[i].has_plain_length)
            continue;
        const int64_t needed = dc_evaluate_part(self->request, self->args, i, 0);
        if (needed != self->lengths[i])
            return refuse_part(self, i, 0, needed);
    }
    return DC_OK;
}

/* The binder's action. Its arrays are those of the description, in order, with SCRATCH between. */
static dc_status proceed(const dc_call *call)
{
    const job *self = call->context;
    dc_request *request = self->request;
    bool copied[dc_array_count(call) + 1];
    memset(copied, 0, sizeof copied);

    for (int i = 0, a = 0; i < request->family->argument_count; i++) {
        if (!request->family->arguments[i].length)
            continue;
        while (call->arrays[a].access == DC_SCRATCH)
            a++;
        const dc_array *array = &call->arrays[a];
        const int64_t count = dc_has_strides(request, i)
                                  ? dc_evaluate_part(request, self->args, i, 0)
                                  : array->length;
        if (settle_shape(self, i, count) != DC_OK)
            return DC_BAD_ARGUMENTS;
        if (self->lengths[i] >= 0 && self->lengths[i] != count)
            return refuse_part(self, i, 0, count);
        copied[a++] = is_copied(call, i) && count > 0;
        if (self->is_planning)
            request->operands[i].length = count;
    }
    if (call->layouts && check_strides(self, false) != DC_OK)
        return DC_BAD_ARGUMENTS;
    if (!self->is_planning)
        return dc_run_copying(call, copied, request->scratch);
    request->scratch = (dc_buffer){NULL, dc_scratch_bytes(call)};
    return dc_check_device(call);
}

static dc_status bind(job *self, bool is_tunable)
{
    dc_request *request = self->request;
    const dc_family *family = request->family->innards->family;
    const dc_backend_table *backend = dc_table_of(device_backend);
    dc_previous_device previous;
    dc_status status =
        backend->select_device(find_device_array(request) < 0 ? -1 : request->device, &previous);
    if (status == DC_OK && is_tunable)
        request->id = dc_family_best(family, request->id, self->args);
    if (status == DC_OK)
        status = dc_bind(&(dc_call){.family = family,
                                    .id = request->id,
                                    .args = self->args,
                                    .action = proceed,
                                    .context = self});
    backend->restore_device(&previous);
    return status;
}

static dc_status carry_out(dc_request *request, bool is_planning)
{
    if (!request || !request->family || !request->operands)
        return dc_fail(DC_BAD_ARGUMENTS, "the request is incomplete; set its family and operands");
    const dc_description *family = request->family;
    bool is_tunable = false;
    dc_status status = DC_OK;
    for (int i = 0; status == DC_OK && i < family->argument_count; i++)
        status = dc_check_form(request, i);
    if (status == DC_OK)
        status = is_planning ? dc_choose_variant(request, &is_tunable)
                             : dc_require_built(family->innards->family, request->id);
    if (status != DC_OK)
        return status;

    block args[family->innards->args_size / sizeof(block) + 1];
    int64_t lengths[family->argument_count + 1];
    int sources[family->argument_count + 1];
    void *lists[family->argument_count + 1];
    block stand_ins[family->argument_count + 1];
    memset(lengths, -1, sizeof lengths);
    memset(sources, -1, sizeof sources);
    memset((void *)lists, 0, sizeof lists);
    job self = {request,    lengths, sources, lists, stand_ins, memset(args, 0, sizeof args),
                is_planning};
    status = settle_where(&self);
    for (int i = 0; status == DC_OK && i < family->argument_count; i++)
        status = store_operand(&self, i);
    for (int i = 0; status == DC_OK && i < family->argument_count; i++)
        if (family->arguments[i].access & DC_OUT)
            status = check_overlaps(request, i);
    if (status == DC_OK && is_planning)
        status = dc_infer_scalars(request, lengths, sources, args);
    if (status == DC_OK)
        status = check_plain_lengths(&self);
    if (status == DC_OK)
        status = check_strides(&self, true);
    if (status == DC_OK)
        status = bind(&self, is_tunable);
    for (int i = 0; i < family->argument_count; i++)
        dc_free((dc_where){.backend = DC_CPU}, lists[i]);
    return status;
}

dc_status dc_request_plan(dc_request *request) { return carry_out(request, true); }

/* Only a plan writes to the request. */
dc_status dc_request_launch(const dc_request *request)
{
    return carry_out((dc_request *)request, false);
}

dc_status dc_request_sync(const dc_request *request, void *stream)
{
    const dc_backend_table *backend = dc_table_of(device_backend);
    dc_previous_device previous;
    dc_status status = backend->select_device(request->device, &previous);
    if (status == DC_OK)
        status = dc_sync((dc_where){device_backend, stream});
    backend->restore_device(&previous);
    return status;
}
