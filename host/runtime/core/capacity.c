/* The counts of the device that a manifest's expressions may use. */
#include "core/backend.h"
#include "core/call.h"
#include "core/error.h"
#include "core/geometry.h"

/* Sets *asking to the call, on the back end that is to be asked. */
static dc_status choose_device(const dc_call *call, dc_call *asking)
{
    *asking = *call;
    return call->measures_args_where ? dc_choose_backend(asking, *(const dc_where *)call->args)
                                     : DC_OK;
}

dc_status dc_count_multiprocessors(const dc_call *call, int *count)
{
    dc_call asking;
    const dc_status status = choose_device(call, &asking);
    return status == DC_OK ? dc_blame(call, asking.backend->count_multiprocessors(count)) : status;
}

dc_status dc_count_resident_blocks(const dc_call *call, int *count, int pass, dc_extent block,
                                   int64_t shared_bytes, dc_extent cluster)
{
    dc_call asking;
    dc_geometry geometry = {.block = block, .shared_bytes = shared_bytes};
    dc_status status = choose_device(call, &asking);
    if (status == DC_OK)
        status = dc_blame_pass(
            call, pass, dc_settle_geometry(false, &(dc_attributes){.cluster = cluster}, &geometry));
    if (status != DC_OK)
        return status;
    if (call->family->built[call->id]->image)
        return asking.backend->count_resident_blocks(&asking, pass, &geometry, cluster, count);

    /* A host function has no kernel to ask about, and counts as one cluster a multiprocessor. */
    status = dc_count_multiprocessors(call, count);
    *count *= (int)dc_volume(cluster);
    return status;
}
