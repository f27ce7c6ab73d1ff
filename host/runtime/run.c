/* NAME_run: a launch on host arrays. */
#include <stdlib.h>
#include <string.h>

#include "runtime.h"

typedef struct {
    void *host, *device;
    size_t bytes;
} copy;

/* OUT arrays are uploaded too: what a kernel does not write then stays as it was, as on the CPU. */
static dc_status upload(const dc_call *call, const dc_array *arrays, copy *copies)
{
    for (size_t i = 0; arrays[i].name; i++) {
        copy *own = &copies[i];
        own->host = dc_array_pointer(&arrays[i]);
        own->bytes = (size_t)arrays[i].length * arrays[i].element_size;
        dc_status status = dc_allocate(call->where, own->host, own->bytes, &own->device);
        if (status != DC_OK)
            return status;
        memcpy(arrays[i].parameter, &own->device, sizeof own->device);
    }
    return DC_OK;
}

static dc_status download(const dc_call *call, const dc_array *arrays, const copy *copies)
{
    dc_status status = dc_sync(call->where);
    for (size_t i = 0; status == DC_OK && arrays[i].name; i++)
        if (arrays[i].access & DC_OUT)
            status = dc_download(call->where, copies[i].host, copies[i].device, copies[i].bytes);
    return status;
}

static dc_status run_on_copies(const dc_call *call, void **parameters, const dc_array *arrays)
{
    size_t count = 0;
    while (arrays[count].name)
        count++;
    copy *copies = calloc(count + 1, sizeof *copies);
    if (!copies)
        return dc_blame(call, dc_fail(DC_OUT_OF_MEMORY, "out of host memory; free some"));

    dc_status status = dc_blame(call, upload(call, arrays, copies));
    if (status == DC_OK)
        status = dc_start(call, parameters);
    if (status == DC_OK)
        status = dc_blame(call, download(call, arrays, copies));

    for (size_t i = 0; i < count; i++)
        dc_free(call->where, copies[i].device);
    free(copies);
    return status;
}

static dc_status run(const dc_call *call, void **parameters, const dc_array *arrays)
{
    return call->where.backend == DC_CUDA ? run_on_copies(call, parameters, arrays)
                                          : dc_start(call, parameters);
}

dc_status dc_family_run(const dc_family *family, int id, const void *args)
{
    return dc_bind(family, id, args, run);
}
