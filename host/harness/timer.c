#include "timer.h"

#include <unistd.h>

#include "clock.h"
#include "core/memory.h"
#include "device.h"
#include "quantile.h"

enum { LINE_BYTES = 64, COPY_RUNS = 9 };

/* A sweep of a GPU lasts long enough for the host to enqueue the timed work behind it, so the time
 * has no wait for the host in it. */
enum { LEAST_GPU_SWEEP = 256 << 20, LEAST_CPU_SWEEP = 64 << 20, MOST_CPU_SWEEP = 512 << 20 };

/* A process times on one device, and keeps these until it ends. */
static unsigned char *sweep;
static size_t sweep_bytes;
static double started;

static dc_status size_sweep(dc_where where)
{
    if (where.backend == DC_CUDA) {
        size_t cache = 0;
        const dc_status status = describe_gpu(&(int){0}, &cache);
        sweep_bytes = 4 * cache > LEAST_GPU_SWEEP ? 4 * cache : LEAST_GPU_SWEEP;
        return status;
    }
    const long twice_cache = 2 * sysconf(_SC_LEVEL3_CACHE_SIZE);
    sweep_bytes = twice_cache < LEAST_CPU_SWEEP  ? LEAST_CPU_SWEEP
                  : twice_cache > MOST_CPU_SWEEP ? MOST_CPU_SWEEP
                                                 : (size_t)twice_cache;
    return DC_OK;
}

static dc_status open_timer(dc_where where)
{
    if (sweep)
        return DC_OK;
    void *memory = NULL;
    dc_status status = size_sweep(where);
    if (status == DC_OK)
        status = dc_allocate(where, NULL, sweep_bytes, &memory);
    sweep = memory;
    return status == DC_OK ? dc_zero(where, sweep, sweep_bytes) : status;
}

dc_status start_timer(dc_where where)
{
    const dc_status status = open_timer(where);
    if (status != DC_OK)
        return status;
    if (where.backend == DC_CUDA)
        return sweep_and_start(where, sweep, sweep_bytes);
#pragma omp parallel for
    for (size_t i = 0; i < sweep_bytes; i += LINE_BYTES)
        (void)*(volatile unsigned char *)&sweep[i];
    started = now();
    return DC_OK;
}

dc_status stop_timer(dc_where where, double *seconds)
{
    *seconds = now() - started;
    return where.backend == DC_CUDA ? stop_on_gpu(where, seconds) : DC_OK;
}

/* A GPU takes twice the sweep, so that the start and the end of the copy count for little. */
dc_status measure_copies(dc_where where, double *bandwidth)
{
    double times[COPY_RUNS];
    void *ends[2] = {NULL, NULL};
    dc_status status = open_timer(where);
    const size_t bytes = where.backend == DC_CUDA ? 2 * sweep_bytes : sweep_bytes;
    for (int i = 0; status == DC_OK && i < 2; i++) {
        status = dc_allocate(where, NULL, bytes, &ends[i]);
        if (status == DC_OK)
            status = dc_zero(where, ends[i], bytes);
    }
    for (int run = 0; status == DC_OK && run < COPY_RUNS; run++) {
        status = start_timer(where);
        if (status == DC_OK)
            status = copy_on_device(where, ends[1], ends[0], bytes);
        if (status == DC_OK)
            status = stop_timer(where, &times[run]);
    }
    *bandwidth = status == DC_OK ? 2 * (double)bytes / median(times, COPY_RUNS) : 0;
    dc_free(where, ends[0]);
    dc_free(where, ends[1]);
    return status == DC_OUT_OF_MEMORY ? DC_OK : status;
}
