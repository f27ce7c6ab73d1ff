#include "timer.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "driver.h"
#include "harness.h"

#define TIMING_FUNCTIONS(F)                                                        \
    F(cuDriverGetVersion, (int *version))                                          \
    F(cuMemcpyDtoDAsync, (void *to, const void *from, size_t bytes, void *stream)) \
    F(cuEventCreate, (void **event, unsigned flags))                               \
    F(cuEventRecord, (void *event, void *stream))                                  \
    F(cuEventElapsedTime, (float *milliseconds, void *start, void *stop))

enum { CU_DEVICE_L2_BYTES = 38, LINE_BYTES = 64, CHUNK_BYTES = 1 << 20, COPY_RUNS = 9 };

/* A sweep of a GPU lasts long enough for the host to enqueue the timed work behind it, so the time
 * has no wait for the host in it. */
enum { LEAST_GPU_SWEEP = 256 << 20, LEAST_CPU_SWEEP = 64 << 20, MOST_CPU_SWEEP = 512 << 20 };

#if DC_WITH_CUDA
extern const char dc_sweep_code[];
#else
static const char dc_sweep_code[] = "";
#endif

static struct {
/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define MEMBER(name, parameters) int(*name) parameters;
    TIMING_FUNCTIONS(MEMBER)
#undef MEMBER
    void *kernel, *events[2];
} gpu;

/* A process times on one device, and keeps these until it ends. */
static unsigned char *sweep;
static size_t sweep_bytes;
static double started;

static dc_status find_functions(void)
{
    dc_status status = dc_driver_enter();
    int result = 0;
    if (status != DC_OK || gpu.cuEventElapsedTime)
        return status;
#define FIND(name, parameters) result = result ? result : dc_driver_find(#name, &gpu.name);
    TIMING_FUNCTIONS(FIND)
#undef FIND
    return dc_driver_check(result, "looking for its timers");
}

dc_status find_driver_version(int *version)
{
    const dc_status status = find_functions();
    return status ? status : dc_driver_check(gpu.cuDriverGetVersion(version), "giving its version");
}

dc_status copy_to_device(dc_where where, void *to, const void *host, size_t bytes)
{
    if (where.backend != DC_CUDA)
        return copy_on_device(where, to, host, bytes);
    const int result = dc_driver.cuMemcpyHtoDAsync(to, host, bytes, where.stream);
    return result ? dc_driver_check(result, "copying to the device") : dc_sync(where);
}

dc_status copy_on_device(dc_where where, void *to, const void *from, size_t bytes)
{
    if (where.backend == DC_CUDA) {
        const dc_status status = find_functions();
        if (status != DC_OK || bytes == 0)
            return status;
        return dc_driver_check(gpu.cuMemcpyDtoDAsync(to, from, bytes, where.stream), "copying");
    }
#pragma omp parallel for if (bytes > CHUNK_BYTES)
    for (size_t done = 0; done < bytes; done += CHUNK_BYTES)
        memcpy((char *)to + done, (const char *)from + done,
               bytes - done < CHUNK_BYTES ? bytes - done : CHUNK_BYTES);
    return DC_OK;
}

static dc_status open_gpu(void)
{
    int device = 0, cache_bytes = 0;
    void *library = NULL;
    dc_status status = find_functions();
    if (status == DC_OK)
        status = dc_driver_enter_device(&device);
    if (status != DC_OK)
        return status;

    int result = dc_driver.cuDeviceGetAttribute(&cache_bytes, CU_DEVICE_L2_BYTES, device);
    if (result == 0)
        result = dc_driver.cuLibraryLoadData(&library, dc_sweep_code, NULL, NULL, 0, NULL, NULL, 0);
    if (result == 0)
        result = dc_driver.cuLibraryGetKernel(&gpu.kernel, library, "dc_sweep");
    for (int i = 0; result == 0 && i < 2; i++)
        result = gpu.cuEventCreate(&gpu.events[i], 0);
    sweep_bytes = cache_bytes > LEAST_GPU_SWEEP / 4 ? 4 * (size_t)cache_bytes : LEAST_GPU_SWEEP;
    return dc_driver_check(result, "preparing to time");
}

static dc_status open_timer(dc_where where)
{
    if (sweep)
        return DC_OK;
    const long twice_cache = 2 * sysconf(_SC_LEVEL3_CACHE_SIZE);
    sweep_bytes = twice_cache < LEAST_CPU_SWEEP  ? LEAST_CPU_SWEEP
                  : twice_cache > MOST_CPU_SWEEP ? MOST_CPU_SWEEP
                                                 : (size_t)twice_cache;
    void *memory = NULL;
    dc_status status = where.backend == DC_CUDA ? open_gpu() : DC_OK;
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
    if (where.backend != DC_CUDA) {
#pragma omp parallel for
        for (size_t i = 0; i < sweep_bytes; i += LINE_BYTES)
            (void)*(volatile unsigned char *)&sweep[i];
        started = now();
        return DC_OK;
    }
    size_t count = sweep_bytes / 16;
    int result = dc_driver.cuLaunchKernel(gpu.kernel, 4096, 1, 1, 256, 1, 1, 0, where.stream,
                                          (void *[]){&sweep, &count}, NULL);
    if (result == 0)
        result = gpu.cuEventRecord(gpu.events[0], where.stream);
    return dc_driver_check(result, "starting to time");
}

dc_status stop_timer(dc_where where, double *seconds)
{
    *seconds = now() - started;
    if (where.backend != DC_CUDA)
        return DC_OK;
    float milliseconds = 0;
    int result = gpu.cuEventRecord(gpu.events[1], where.stream);
    if (result == 0)
        result = dc_driver.cuStreamSynchronize(where.stream);
    if (result == 0)
        result = gpu.cuEventElapsedTime(&milliseconds, gpu.events[0], gpu.events[1]);
    *seconds = 1e-3 * milliseconds;
    return dc_driver_check(result, "waiting for the device");
}

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double quantile(double *times, int count, double share)
{
    qsort(times, (size_t)count, sizeof *times, compare_times);
    const double position = share * (count - 1);
    const int below = (int)position, above = below + (below + 1 < count);
    return times[below] + (position - below) * (times[above] - times[below]);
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
    *bandwidth = status == DC_OK ? 2 * (double)bytes / quantile(times, COPY_RUNS, 0.5) : 0;
    dc_free(where, ends[0]);
    dc_free(where, ends[1]);
    return status == DC_OUT_OF_MEMORY ? DC_OK : status;
}
