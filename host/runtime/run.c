/* NAME_run and NAME_reference: launches on host arrays, which bring their own scratch memory. */
#include <stdlib.h>

#include "runtime.h"

typedef struct {
    void *host, *device;
} copy;

/* OUT arrays are uploaded too: what a kernel does not write then stays as it was, as on the CPU. */
static dc_status upload(const dc_call *call, copy *copies)
{
    for (const dc_array *array = call->arrays; array->name; array++, copies++) {
        copies->host = array->access == DC_SCRATCH ? NULL : dc_array_pointer(array);
        if (!copies->host)
            continue;
        dc_status status =
            dc_allocate(call->where, copies->host, dc_array_bytes(array), &copies->device);
        if (status != DC_OK)
            return status;
        dc_point_array(array, copies->device);
    }
    return DC_OK;
}

static dc_status download(const dc_call *call, const copy *copies)
{
    dc_status status = dc_sync(call->where);
    for (const dc_array *array = call->arrays; status == DC_OK && array->name; array++, copies++)
        if (array->access & DC_OUT && copies->host)
            status = dc_download(call->where, copies->host, copies->device, dc_array_bytes(array));
    return status;
}

static dc_status run_on_copies(const dc_call *call)
{
    size_t count = 0;
    while (call->arrays[count].name)
        count++;
    copy *copies = calloc(count + 1, sizeof *copies);
    if (!copies)
        return dc_blame(call, dc_fail(DC_OUT_OF_MEMORY, "out of host memory; free some"));

    dc_status status = dc_blame(call, upload(call, copies));
    if (status == DC_OK)
        status = dc_start(call);
    if (status == DC_OK)
        status = dc_blame(call, download(call, copies));

    for (size_t i = 0; i < count; i++)
        dc_free(call->where, copies[i].device);
    free(copies);
    return status;
}

static dc_status with_scratch(const dc_call *call, dc_status (*job)(const dc_call *))
{
    dc_buffer scratch = {.bytes = dc_scratch_bytes(call)};
    dc_status status = dc_check_pointers(call);
    if (status == DC_OK && scratch.bytes > 0)
        status = dc_blame(call, dc_allocate(call->where, NULL, scratch.bytes, &scratch.memory));
    if (status == DC_OK)
        status = dc_place_scratch(call, scratch);
    if (status == DC_OK)
        status = job(call);
    dc_free(call->where, scratch.memory);
    return status;
}

static dc_status run(const dc_call *call)
{
    return with_scratch(call, call->where.backend == DC_CUDA ? run_on_copies : dc_start);
}

dc_status dc_family_run(const dc_family *family, int id, const void *args)
{
    return dc_bind(&(dc_call){.family = family, .id = id, .args = args, .action = run});
}

static dc_status call_reference(const dc_call *call)
{
    dc_cpu_entry *const *references = call->context;
    return references[call->id](call->passes, call->parameters);
}

static dc_status run_reference(const dc_call *call) { return with_scratch(call, call_reference); }

dc_status dc_family_reference(const dc_family *family, int id, const void *args,
                              dc_cpu_entry *const *references)
{
    return dc_bind_on_host(&(dc_call){.family = family,
                                      .id = id,
                                      .args = args,
                                      .action = run_reference,
                                      .context = (void *)references});
}
