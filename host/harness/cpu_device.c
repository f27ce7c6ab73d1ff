#include "cpu_device.h"

#include <string.h>
#include <unistd.h>

#include "clock.h"

enum { CHUNK_BYTES = 1 << 20, CACHE_LINE_BYTES = 64 };
enum { MIN_FLUSH_BYTES = 64 << 20, MAX_FLUSH_BYTES = 512 << 20 };

static double start_time;

static dc_status driver_version(int *version)
{
    *version = 0;
    return DC_OK;
}

static dc_status copy(dc_where where DC_UNUSED, void *to, const void *from, size_t bytes)
{
#pragma omp parallel for if (bytes > CHUNK_BYTES)
    for (size_t done = 0; done < bytes; done += CHUNK_BYTES)
        memcpy((char *)to + done, (const char *)from + done,
               bytes - done < CHUNK_BYTES ? bytes - done : CHUNK_BYTES);
    return DC_OK;
}

static dc_status flush_size(size_t *bytes)
{
    const long twice_cache = 2 * sysconf(_SC_LEVEL3_CACHE_SIZE);
    *bytes = twice_cache < MIN_FLUSH_BYTES   ? MIN_FLUSH_BYTES
             : twice_cache > MAX_FLUSH_BYTES ? MAX_FLUSH_BYTES
                                             : (size_t)twice_cache;
    return DC_OK;
}

static dc_status read_zeros(dc_where where DC_UNUSED, void *zeros, size_t bytes)
{
#pragma omp parallel for
    for (size_t i = 0; i < bytes; i += CACHE_LINE_BYTES)
        (void)((volatile unsigned char *)zeros)[i];
    return DC_OK;
}

static dc_status start_timer(dc_where where DC_UNUSED)
{
    start_time = now();
    return DC_OK;
}

static dc_status stop_timer(dc_where where DC_UNUSED, double *seconds)
{
    *seconds = now() - start_time;
    return DC_OK;
}

const device_table cpu_device = {
    .driver_version = driver_version,
    .upload = copy,
    .copy = copy,
    .flush_size = flush_size,
    .flush_cache = read_zeros,
    .start_timer = start_timer,
    .stop_timer = stop_timer,
    .copy_size_factor = 1,
};

const device_table emulate_device = {
    .driver_version = driver_version,
    .upload = copy,
    .copy = copy,
};
