/* The counts of the device that a manifest's expressions may use. */
#include "core/backend.h"
#include "core/call.h"
#include "core/error.h"
#include "core/geometry.h"

/* The binder goes on with a count that is safe to divide by, until dc_proceed ends the call. */
static int64_t count_or_fail(dc_call *call, dc_status status, int count)
{
    call->measuring = status;
    return status == DC_OK ? count : 1;
}

/* Sets *asking to the call, on the back end that is to be asked. */
static dc_status choose_device(const dc_call *call, dc_call *asking)
{
    *asking = *call;
    if (call->measuring != DC_OK || !call->measures_args_where)
        return call->measuring;
    return dc_choose_backend(asking, *(const dc_where *)call->args);
}

int64_t dc_count_multiprocessors(dc_call *call)
{
    dc_call asking;
    int count = 1;
    dc_status status = choose_device(call, &asking);
    if (status == DC_OK && !call->skips_checks)
        status = dc_blame(call, asking.backend->count_multiprocessors(&count));
    return count_or_fail(call, status, count);
}

int64_t dc_count_resident_blocks(dc_call *call, int pass, dc_extent block, int64_t shared_bytes,
                                 dc_extent cluster)
{
    if (!call->family->built[call->id]->image) /* a host function has no kernel to ask about */
        return dc_count_multiprocessors(call);
    dc_call asking;
    int count = 1;
    dc_geometry geometry = {.block = block, .shared_bytes = shared_bytes};
    const dc_attributes attributes = {.cluster = cluster};
    dc_status status = choose_device(call, &asking);
    if (status != DC_OK || call->skips_checks)
        return count_or_fail(call, status, count);

    status = dc_blame_pass(call, pass, dc_settle_geometry(false, &attributes, &geometry));
    if (status == DC_OK)
        status = asking.backend->count_resident_blocks(&asking, pass, &geometry, cluster, &count);
    return count_or_fail(call, status, count);
}
