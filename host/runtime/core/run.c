#include "core/run.h"

#include <string.h>

#include "core/arrays.h"
#include "core/backend.h"
#include "core/call.h"
#include "core/error.h"
#include "core/memory.h"

typedef struct {
    void *host, *device;
} copy;

/* OUT arrays are uploaded too: what a kernel does not write then stays as it was, as on the CPU. */
static dc_status upload(const dc_call *call, copy *copies)
{
    for (const dc_array *array = call->arrays; array->name; array++, copies++) {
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

/* Sets *own to the memory that it has allocated, if any. */
static dc_status find_scratch(const dc_call *call, dc_buffer lent, void **own)
{
    const size_t bytes = dc_scratch_bytes(call);
    if (lent.memory || bytes == 0)
        return dc_place_scratch(call, lent);
    const dc_status status = dc_blame(call, dc_allocate(call->where, NULL, bytes, own));
    return status == DC_OK ? dc_place_scratch(call, (dc_buffer){*own, bytes}) : status;
}

dc_status dc_run_copying(const dc_call *call, const bool *is_copied, dc_buffer scratch)
{
    const size_t count = dc_array_count(call);
    copy copies[count + 1];
    void *own_scratch = NULL;
    bool has_copies = false;
    memset(copies, 0, sizeof copies);
    for (size_t i = 0; i < count; i++) {
        copies[i].host = is_copied[i] ? dc_array_pointer(&call->arrays[i]) : NULL;
        has_copies |= copies[i].host != NULL;
    }

    dc_status status = find_scratch(call, scratch, &own_scratch);
    if (status == DC_OK)
        status = dc_blame(call, upload(call, copies));
    if (status == DC_OK)
        status = dc_start(call);
    if (status == DC_OK && (has_copies || own_scratch))
        status = dc_blame(call, download(call, copies));

    for (size_t i = 0; i < count; i++)
        dc_free(call->where, copies[i].device);
    dc_free(call->where, own_scratch);
    return status;
}

static dc_status run(const dc_call *call)
{
    const size_t count = dc_array_count(call);
    bool is_copied[count + 1];
    memset(is_copied, call->backend->has_own_memory, sizeof is_copied);
    dc_status status = dc_check_pointers(call);
    if (status == DC_OK)
        status = dc_run_copying(call, is_copied, (dc_buffer){0});
    return status == DC_OK ? dc_blame(call, dc_sync(call->where)) : status;
}

dc_status dc_family_run(const dc_family *family, int id, const void *args)
{
    return dc_bind(&(dc_call){.family = family, .id = id, .args = args, .action = run});
}

static dc_status run_reference(const dc_call *call)
{
    dc_cpu_entry *const *references = call->context;
    void *scratch = NULL;
    dc_status status = dc_check_pointers(call);
    if (status == DC_OK)
        status = find_scratch(call, (dc_buffer){0}, &scratch);
    if (status == DC_OK)
        status = references[call->id](call->passes, call->parameters);
    dc_free(call->where, scratch);
    return status;
}

dc_status dc_family_reference(const dc_family *family, int id, const void *args,
                              dc_cpu_entry *const *references)
{
    return dc_bind_on_host(&(dc_call){.family = family,
                                      .id = id,
                                      .args = args,
                                      .action = run_reference,
                                      .context = (void *)references});
}
