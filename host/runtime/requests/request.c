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
#include "requests/overlap.h"
#include "requests/shape.h"
#include "requests/values.h"

/* The back end whose memory a DC_DEVICE_ARRAY is in. */
static const dc_backend device_backend = DC_CUDA;

/* Enough for the args struct, and for any member's alignment. */
typedef struct {
    _Alignas(256) char bytes[256];
} block;

/* All but the last choose the variant and infer the integers. */
typedef enum { MEASURE, PLAN, PLAN_OR_LAUNCH, LAUNCH } purpose;

typedef struct {
    dc_request *request;
    int64_t *lengths; /* by argument: those of the operands, or -1 */
    int *sources;     /* by argument: the array that it was inferred from, or -1 */
    void **lists;     /* by argument: a list as converted for the manifest's expressions, or NULL */
    block *stand_ins; /* by argument: an address for an array that has no memory */
    void *args;
    purpose purpose;
    bool lacks_memory; /* for a list, or for an OUT array that was left out */
    bool has_launched;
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

static dc_status store_array(job *self, int argument)
{
    const dc_request *request = self->request;
    const dc_operand *operand = &request->operands[argument];
    const dc_member *member = &request->family->innards->members[argument];
    const bool is_list = operand->form == DC_LIST;
    const bool is_to_come = is_list || (operand->form == DC_LEFT_OUT &&
                                        request->family->arguments[argument].access == DC_OUT);
    if (is_to_come && self->purpose == LAUNCH)
        return dc_refuse_operand(request, argument,
                                 "has no memory; supply or convert it after plan");
    self->lacks_memory |= is_to_come;
    if (member->is_read_on_host && dc_is_missing(request, argument))
        return dc_refuse_missing(request, argument);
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
    if (self->lengths[argument] > 0 && self->purpose != MEASURE)
        pointer = is_list ? self->lists[argument] : operand->data;
    memcpy((char *)self->args + member->offset, &pointer, sizeof pointer);
    return status;
}

static dc_status store_operand(job *self, int argument)
{
    const dc_argument *declared = &self->request->family->arguments[argument];
    if (declared->length)
        return store_array(self, argument);
    if (self->request->operands[argument].form != DC_LEFT_OUT)
        return dc_store_value(self->request, argument, self->args);
    return self->purpose != LAUNCH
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
static dc_status settle_shape(const job *self, int argument, int64_t length)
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

/* Checks an array against the length that the manifest gives it. */
static dc_status settle_length(const job *self, int argument, int64_t length)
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

/* Before the binder, whose other expressions may subscript an array, or test that it is given. */
static dc_status check_plain_lengths(const job *self)
{
    const dc_description *family = self->request->family;
    dc_status status = DC_OK;
    for (int i = 0; status == DC_OK && i < family->argument_count; i++) {
        const dc_member *member = &family->innards->members[i];
        if (member->has_plain_length &&
            (dc_is_missing(self->request, i) || (self->lengths[i] >= 0 && member->is_read_on_host)))
            status = settle_length(self, i, dc_evaluate_part(self->request, self->args, i, 0));
    }
    return status;
}

/* The binder's action. Its arrays are those of the description, in order, with SCRATCH between. */
static dc_status proceed(const dc_call *call)
{
    job *self = call->context;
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
        if (settle_length(self, i, count) != DC_OK)
            return DC_BAD_ARGUMENTS;
        copied[a++] = is_copied(call, i) && count > 0;
    }
    if (self->purpose == MEASURE)
        return DC_OK;
    if (call->layouts && check_strides(self, false) != DC_OK)
        return DC_BAD_ARGUMENTS;
    if (self->purpose != LAUNCH)
        request->scratch = (dc_buffer){NULL, dc_scratch_bytes(call)};
    self->has_launched =
        self->purpose == LAUNCH ||
        (self->purpose == PLAN_OR_LAUNCH && !self->lacks_memory && request->scratch.bytes == 0);
    return self->has_launched ? dc_run_copying(call, copied, request->scratch)
                              : dc_check_device(call);
}

/* Plain lengths can be evaluated by themselves. Any other needs the binder to check the
 * preconditions first, and any sibling's will do. */
static dc_status measure(job *self)
{
    const dc_description *family = self->request->family;
    const dc_member *members = family->innards->members;
    int read_on_host = -1;
    bool needs_binder = false;
    dc_status status = DC_OK;
    for (int i = 0; status == DC_OK && i < family->argument_count; i++) {
        read_on_host = members[i].is_read_on_host ? i : read_on_host;
        if (family->arguments[i].length && members[i].has_plain_length)
            status = settle_length(self, i, dc_evaluate_part(self->request, self->args, i, 0));
        else
            needs_binder |= family->arguments[i].access == DC_OUT;
    }
    if (status != DC_OK || !needs_binder)
        return status;
    if (read_on_host >= 0)
        return dc_refuse_operand(self->request, read_on_host,
                                 "has no contents yet, and the length of an output may depend on "
                                 "them; give the manifest that length as an ARG");
    const dc_family *own = family->innards->family;
    status = DC_NOT_BUILT;
    for (int id = 1; status != DC_OK && id < own->count; id++)
        if (own->built[id] && dc_answer_of(own, id) == dc_answer_of(own, self->request->id))
            status = dc_bind_on_host(&(dc_call){.family = own,
                                                .id = id,
                                                .args = self->args,
                                                .action = proceed,
                                                .context = self,
                                                .skips_checks = true});
    return status;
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
    dc_call call = dc_call_of(request);
    call.args = self->args;
    call.action = proceed;
    call.context = self;
    if (status == DC_OK)
        status = dc_bind(&call);
    backend->restore_device(&previous);
    return status;
}

static dc_status check_and_bind(job *self, bool is_tunable)
{
    dc_status status = check_plain_lengths(self);
    if (status == DC_OK)
        status = check_strides(self, true);
    return status == DC_OK ? bind(self, is_tunable) : status;
}

static dc_status carry_out(dc_request *request, purpose purpose, bool *has_launched)
{
    if (!request || !request->family || !request->operands)
        return dc_fail(DC_BAD_ARGUMENTS, "the request is incomplete; set its family and operands");
    const dc_description *family = request->family;
    bool is_tunable = false;
    dc_status status = DC_OK;
    for (int i = 0; status == DC_OK && i < family->argument_count; i++)
        status = dc_check_form(request, i);
    if (status == DC_OK)
        status = purpose != LAUNCH ? dc_choose_variant(request, &is_tunable)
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
    job self = {request,           lengths,
                sources,           lists,
                stand_ins,         memset(args, 0, family->innards->args_size),
                .purpose = purpose};
    status = purpose == MEASURE ? DC_OK : settle_where(&self);
    for (int i = 0; status == DC_OK && i < family->argument_count; i++)
        status = store_operand(&self, i);
    if (status == DC_OK && purpose != MEASURE)
        status = dc_check_overlaps(request);
    if (status == DC_OK && purpose != LAUNCH)
        status = dc_infer_scalars(request, lengths, sources, args);
    if (status == DC_OK)
        status = purpose == MEASURE ? measure(&self) : check_and_bind(&self, is_tunable);
    for (int i = 0; i < family->argument_count; i++)
        if (lists[i])
            dc_free((dc_where){.backend = DC_CPU}, lists[i]);
    *has_launched = self.has_launched;
    return status;
}

dc_status dc_request_measure(dc_request *request)
{
    return carry_out(request, MEASURE, &(bool){false});
}

dc_status dc_request_plan(dc_request *request) { return carry_out(request, PLAN, &(bool){false}); }

dc_status dc_request_plan_or_launch(dc_request *request, bool *has_launched)
{
    *has_launched = false;
    return carry_out(request, PLAN_OR_LAUNCH, has_launched);
}

/* Only a plan writes to the request. */
dc_status dc_request_launch(const dc_request *request)
{
    return carry_out((dc_request *)request, LAUNCH, &(bool){false});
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
