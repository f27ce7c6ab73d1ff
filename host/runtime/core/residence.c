#include "core/residence.h"

#include "core/arrays.h"
#include "core/error.h"
#include "core/resolve.h"

/* Asks one device where the array is. The call may be for that device or for another. */
static dc_status check_with_device(const dc_call *call, const dc_array *array,
                                   const dc_backend_table *device)
{
    dc_residence residence = DC_UNKNOWN_MEMORY;
    const dc_status status = device->locate(dc_array_pointer(array), &residence);
    if (status != DC_OK)
        return dc_blame(call, status);
    if (device == call->backend && residence == DC_UNKNOWN_MEMORY)
        return dc_refuse(call,
                         "%s is in host memory, and the launch is on the %s; copy it with "
                         "dc_upload, or call %s_run",
                         array->name, device->device_kind, call->family->name);
    if (device != call->backend && residence == DC_DEVICE_MEMORY)
        return dc_refuse(call,
                         "%s is in %s memory, and the launch is on the %s; give the "
                         "launch the dc_where that the array was made with",
                         array->name, device->device_kind, call->backend->device_kind);
    return DC_OK;
}

dc_status dc_check_residence(const dc_call *call, const dc_array *array)
{
    dc_status status = DC_OK;
    const dc_backend_table *device;
    for (dc_backend id = DC_DEFAULT + 1; status == DC_OK && (device = dc_table_of(id)); id++)
        if (device->has_own_memory && dc_targets_of(call->family) & device->target &&
            (device == call->backend || device->is_present()))
            status = check_with_device(call, array, device);
    return status;
}
