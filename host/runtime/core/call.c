#include "core/call.h"

#include <string.h>

#include "core/arrays.h"
#include "core/blank_call.h"
#include "core/error.h"
#include "core/geometry.h"
#include "core/host_function.h"
#include "core/layouts.h"
#include "core/lookup.h"
#include "core/residence.h"
#include "core/resolve.h"
#include "core/settings.h"
#include "core/tensor_maps.h"

dc_status dc_proceed(dc_call *call, void **parameters, const dc_array *arrays, dc_geometry *passes)
{
    call->parameters = parameters;
    call->arrays = arrays;
    call->passes = passes;
    for (int i = 0; i < call->size_count; i++)
        call->size = (i ? call->size : 1) * call->sizes[i];
    if (call->size == DC_SIZE_OF_ARRAYS) {
        call->size = 0;
        for (const dc_array *array = arrays; array->name; array++)
            call->size += array->access == DC_SCRATCH ? 0 : (double)array->length;
    }
    if (call->skips_checks)
        return call->action(call);
    dc_status status = dc_check_lengths(call);
    if (status == DC_OK && call->layouts)
        status = dc_check_layouts(call);
    if (status == DC_OK && call->maps)
        status = dc_check_tensor_maps(call);
    for (int pass = 0; passes && status == DC_OK && pass < call->family->pass_count; pass++) {
        status =
            dc_settle_geometry(call->family->passes[pass].covers,
                               call->attributes ? &call->attributes[pass] : NULL, &passes[pass]);
        if (status != DC_OK)
            dc_blame_pass(call, pass, status);
    }
    return status == DC_OK ? call->action(call) : status;
}

static dc_status check_request(const dc_call *call)
{
    dc_status status = dc_require_built(call->family, call->id);
    if (status == DC_OK && !call->args)
        return dc_refuse(call, "args is NULL; pass the address of a %s_args", call->family->name);
    return status;
}

dc_status dc_choose_backend(dc_call *call, dc_where wish)
{
    const dc_family *family = call->family;
    call->where = wish;
    const dc_status status = dc_resolve(&call->where, dc_targets_of(family));
    if (status != DC_OK)
        return dc_blame(call, status);

    call->backend = dc_table_of(call->where.backend);
    if (!(dc_targets_of(family) & call->backend->target))
        return dc_fail(DC_NOT_BUILT,
                       "%s: %s is not built for the %s; rebuild with BACKENDS=cuda,cpu",
                       family->name, family->names[call->id], call->backend->device_kind);
    return DC_OK;
}

dc_status dc_bind(dc_call *call)
{
    dc_status status = check_request(call);
    if (status == DC_OK) /* every args struct starts with a dc_where */
        status = dc_choose_backend(call, *(const dc_where *)call->args);
    return status == DC_OK ? call->family->built[call->id]->bind(call) : status;
}

dc_status dc_bind_on_host(dc_call *call)
{
    dc_status status = check_request(call);
    call->where = (dc_where){.backend = DC_CPU};
    call->backend = &dc_cpu_backend;
    return status == DC_OK ? call->family->built[call->id]->bind(call) : status;
}

static bool is_host_function(const dc_call *call)
{
    return dc_is_host_function(call->family->built[call->id]);
}

static bool has_work(const dc_call *call)
{
    for (int pass = 0; pass < call->family->pass_count; pass++)
        if (dc_has_blocks(&call->passes[pass]))
            return true;
    return false;
}

dc_status dc_start(const dc_call *call)
{
    if (is_host_function(call))
        return dc_host_launch(call);
    return has_work(call) ? call->backend->launch(call) : DC_OK;
}

static dc_status launch(const dc_call *call)
{
    dc_status status = dc_check_pointers(call);
    if (status == DC_OK)
        status = dc_place_scratch(call, call->scratch);
    if (dc_get_settings()->check_pointers)
        for (const dc_array *array = call->arrays; status == DC_OK && array->name; array++)
            if (array->length > 0 && dc_array_pointer(array))
                status = dc_check_residence(call, array);
    return status == DC_OK ? dc_start(call) : status;
}

dc_status dc_family_launch(const dc_family *family, int id, const void *args)
{
    dc_call call = dc_blank_call;
    call.family = family;
    call.id = id;
    call.args = args;
    call.action = launch;
    return dc_bind(&call);
}

dc_status dc_family_prepare(const dc_family *family, int id, dc_where where)
{
    dc_call call = {.family = family, .id = id};
    dc_status status = dc_require_built(family, id);
    if (status == DC_OK)
        status = dc_choose_backend(&call, where);
    if (status != DC_OK)
        return status;
    return is_host_function(&call) ? dc_host_prepare(&call) : call.backend->prepare(&call);
}

dc_status dc_family_function(const dc_family *family, int id, const char *pass, void **function)
{
    dc_call call = {.family = family, .id = id};
    dc_status status = dc_require_built(family, id);
    if (status != DC_OK)
        return status;
    if (!function)
        return dc_refuse(&call, "function is NULL; pass the address of a CUfunction");
    *function = NULL;
    int number = pass ? 1 : 0;
    while (pass && number < family->pass_count && strcmp(family->passes[number].name, pass) != 0)
        number++;
    if (number == family->pass_count)
        return dc_refuse(&call, "there is no PASS(%s); name one, or pass NULL for the first kernel",
                         pass);
    if (is_host_function(&call))
        return dc_refuse(&call,
                         "it is a host function, which has no kernel; choose another variant");
    status = dc_choose_backend(&call, (dc_where){.backend = DC_CUDA});
    return status == DC_OK ? call.backend->find_function(&call, number, function) : status;
}

dc_status dc_check_device(const dc_call *call)
{
    if (is_host_function(call))
        return dc_host_prepare(call);
    return has_work(call) ? call->backend->check(call) : DC_OK;
}

bool dc_family_can_run(const dc_family *family, int id, const void *args)
{
    dc_call call = {.family = family, .id = id, .args = args, .action = dc_check_device};
    return dc_bind(&call) == DC_OK;
}

static dc_status measure_scratch(const dc_call *call)
{
    if (!call->context)
        return dc_refuse(call, "bytes is NULL; pass the address of a size_t");
    *(size_t *)call->context = dc_scratch_bytes(call);
    return DC_OK;
}

dc_status dc_family_scratch_bytes(const dc_family *family, int id, const void *args, size_t *bytes)
{
    if (bytes)
        *bytes = 0;
    return dc_bind_on_host(&(dc_call){.family = family,
                                      .id = id,
                                      .args = args,
                                      .action = measure_scratch,
                                      .context = bytes,
                                      .measures_args_where = true});
}
