#include "bandwidth.h"

#include "cache.h"
#include "core/memory.h"
#include "device.h"
#include "device_table.h"
#include "quantile.h"

enum { COPY_RUNS = 9 };

dc_status measure_copy_bandwidth(dc_where where, double *bandwidth)
{
    const device_table *device = device_of(where.backend);
    double times[COPY_RUNS];
    void *buffers[2] = {NULL, NULL};
    size_t bytes = 0;
    dc_status status = device->flush_size(&bytes);
    bytes *= device->copy_size_factor;
    for (int i = 0; status == DC_OK && i < 2; i++) {
        status = dc_allocate(where, NULL, bytes, &buffers[i]);
        if (status == DC_OK)
            status = dc_zero(where, buffers[i], bytes);
    }
    for (int run = 0; status == DC_OK && run < COPY_RUNS; run++) {
        status = flush_cache(where);
        if (status == DC_OK)
            status = device->start_timer(where);
        if (status == DC_OK)
            status = device->copy(where, buffers[1], buffers[0], bytes);
        if (status == DC_OK)
            status = device->stop_timer(where, &times[run]);
    }
    *bandwidth = status == DC_OK ? 2 * (double)bytes / median(times, COPY_RUNS) : 0;
    dc_free(where, buffers[0]);
    dc_free(where, buffers[1]);
    return status == DC_OUT_OF_MEMORY ? DC_OK : status;
}
