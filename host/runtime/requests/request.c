/* Plans and launches a request: turns its operands into an args struct, and sends that through the
 * variant's binder, whose lengths they must then have. */
#include <string.h>

#include "core/arrays.h"
#include "core/call.h"
#include "core/lookup.h"
#include "core/memory.h"
#include "core/resolve.h"
#include "core/run.h"
#include "requests/attempt.h"
#include "requests/choose.h"
#include "requests/extents.h"
#include "requests/infer.h"
#include "requests/overlap.h"
#include "requests/repeats.h"
#include "requests/shape.h"
#include "requests/values.h"

/* The back end whose memory a DC_DEVICE_ARRAY is in. */
static const dc_backend device_backend = DC_CUDA;

static int find_device_array(const dc_request *request)
{
    for (int i = 0; i < request->family->argument_count; i++)
        if (request->operands[i].form == DC_DEVICE_ARRAY)
            return i;
    return -1;
}

static dc_status settle_where(const dc_attempt *self)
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
    const dc_attempt *self = call->context;
    const dc_operand *operand = &self->request->operands[argument];
    return operand->form == DC_HOST_ARRAY &&
           (call->backend->has_own_memory ||
            (uintptr_t)operand->data % (size_t)dc_type_of(self->request, argument)->alignment != 0);
}

static dc_status store_array(dc_attempt *self, int argument)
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

static dc_status store_operand(dc_attempt *self, int argument)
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

/* The binder's action. Its arrays are those of the description, in order, with SCRATCH between. */
static dc_status proceed(const dc_call *call)
{
    dc_attempt *self = call->context;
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
        if (dc_settle_length(self, i, count) != DC_OK)
            return DC_BAD_ARGUMENTS;
        copied[a++] = is_copied(call, i) && count > 0;
    }
    if (self->purpose == MEASURE)
        return DC_OK;
    if (call->layouts && dc_check_strides(self, false) != DC_OK)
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
static dc_status measure(dc_attempt *self)
{
    const dc_description *family = self->request->family;
    const dc_member *members = family->innards->members;
    int read_on_host = -1;
    bool needs_binder = false;
    dc_status status = DC_OK;
    for (int i = 0; status == DC_OK && i < family->argument_count; i++) {
        read_on_host = members[i].is_read_on_host ? i : read_on_host;
        if (family->arguments[i].length && members[i].has_plain_length)
            status = dc_settle_length(self, i, dc_evaluate_part(self->request, self->args, i, 0));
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

static dc_status bind(dc_attempt *self, bool is_tunable)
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

static dc_status check_and_bind(dc_attempt *self, bool is_tunable)
{
    dc_status status = dc_check_plain_lengths(self);
    if (status == DC_OK)
        status = dc_check_strides(self, true);
    return status == DC_OK ? bind(self, is_tunable) : status;
}

/* Launches a request with the variant and the args of an earlier one, after the checks whose result
 * may depend on an address. If it returns false, the request must be planned and checked in full.
 */
static bool repeat(dc_request request, dc_purpose purpose, const dc_request_key *key, void *args,
                   dc_status *status)
{
    const int count = request.family->argument_count;
    int64_t lengths[count + 1];
    int sources[count + 1];
    dc_attempt self = {&request, lengths, sources, .args = args, .purpose = purpose};
    request.id = dc_recall_launch(key, &request, args);
    bool is_sound = request.id != 0;
    for (int i = 0; is_sound && i < count; i++) {
        lengths[i] = sources[i] = -1;
        is_sound = !dc_is_array(&request.operands[i]) ||
                   dc_measure_operand(&request, i, &lengths[i]) == DC_OK;
    }
    if (is_sound && dc_check_overlaps(&request) == DC_OK)
        *status = bind(&self, false);
    return self.has_launched;
}

static dc_status carry_out(dc_request *request, dc_purpose purpose, bool *has_launched)
{
    if (!request || !request->family || !request->operands)
        return dc_fail(DC_BAD_ARGUMENTS, "the request is incomplete; set its family and operands");
    const dc_description *family = request->family;
    dc_aligned_bytes args[family->innards->args_size / sizeof(dc_aligned_bytes) + 1];
    dc_status status = DC_OK;
    dc_request_key key;
    const bool has_key = purpose >= PLAN_OR_LAUNCH && dc_make_key(request, purpose, &key);
    if (has_key && (*has_launched = repeat(*request, purpose, &key, args, &status)))
        return status;

    bool is_tunable = false;
    status = DC_OK;
    for (int i = 0; status == DC_OK && i < family->argument_count; i++)
        status = dc_check_form(request, i);
    if (status == DC_OK)
        status = purpose != LAUNCH ? dc_choose_variant(request, &is_tunable)
                                   : dc_require_built(family->innards->family, request->id);
    if (status != DC_OK)
        return status;

    int64_t lengths[family->argument_count + 1];
    int sources[family->argument_count + 1];
    void *lists[family->argument_count + 1];
    dc_aligned_bytes stand_ins[family->argument_count + 1];
    memset(lengths, -1, sizeof lengths);
    memset(sources, -1, sizeof sources);
    memset((void *)lists, 0, sizeof lists);
    dc_attempt self = {request,           lengths,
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
    if (has_key && self.has_launched && status == DC_OK)
        dc_remember_launch(&key, request, args);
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
