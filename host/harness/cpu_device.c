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

/* Outputs are often identical, which memcmp finds several times as fast. */
static disagreement compare_chunk(array_pair pair, size_t first, size_t end)
{
    const size_t size = (size_t)pair.size;
    if (memcmp((const char *)pair.actual + first * size, (const char *)pair.expected + first * size,
               (end - first) * size) == 0)
        return (disagreement){0, 0};
    return find_disagreement(pair, first, end, 1);
}

static dc_status compare(dc_where where DC_UNUSED, array_pair pair, disagreement *found)
{
    enum { CHUNK = 1 << 14 };
    double worst = 0, error_power = 0;
#pragma omp parallel for if (pair.count > CHUNK) reduction(max : worst) reduction(+ : error_power)
    for (size_t first = 0; first < pair.count; first += CHUNK) {
        const disagreement own =
            compare_chunk(pair, first, pair.count - first < CHUNK ? pair.count : first + CHUNK);
        worst = fmax(worst, own.worst);
        error_power += own.error_power;
    }
    *found = (disagreement){worst, error_power};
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
    .compare = compare,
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
    .compare = compare,
};
