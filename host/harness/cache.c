#include "cache.h"

#include "core/memory.h"
#include "device.h"

/* A process times on only one device, and keeps this buffer until it ends. */
static void *zeros;
static size_t zero_bytes;

static dc_status allocate_zeros(dc_where where)
{
    dc_status status = device_of(where.backend)->flush_size(&zero_bytes);
    if (status == DC_OK)
        status = dc_allocate(where, NULL, zero_bytes, &zeros);
    return status == DC_OK ? dc_zero(where, zeros, zero_bytes) : status;
}

dc_status flush_cache(dc_where where)
{
    const dc_status status = zeros ? DC_OK : allocate_zeros(where);
    return status == DC_OK ? device_of(where.backend)->flush_cache(where, zeros, zero_bytes)
                           : status;
}
