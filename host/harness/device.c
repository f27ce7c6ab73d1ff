#include "device.h"

#include <string.h>

#include "cuda/driver.h"

#define MORE_FUNCTIONS(F)                                                          \
    F(cuDriverGetVersion, (int *version))                                          \
    F(cuMemcpyDtoDAsync, (void *to, const void *from, size_t bytes, void *stream)) \
    F(cuEventCreate, (void **event, unsigned flags))                               \
    F(cuEventRecord, (void *event, void *stream))                                  \
    F(cuEventElapsedTime, (float *milliseconds, void *start, void *stop))

enum { CU_DEVICE_L2_BYTES = 38, BLOCKS = 4096, THREADS = 256, CHUNK_BYTES = 1 << 20 };

extern const char dc_probes[];

/* Kept until the process ends. */
static struct {
/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define MEMBER(name, parameters) int(*name) parameters;
    MORE_FUNCTIONS(MEMBER)
#undef MEMBER
    void *sweep, *checksum, *start, *stop;
    void *sum; /* the last to be made */
} gpu;

static dc_status open_gpu(void)
{
    const dc_status status = gpu.sum ? DC_OK : dc_driver_enter();
    if (status != DC_OK || gpu.sum)
        return status;

    void *library = NULL;
    int result = dc_driver.cuLibraryLoadData(&library, dc_probes, NULL, NULL, 0, NULL, NULL, 0);
#define FIND(name, parameters) result = result ? result : dc_driver_find(#name, &gpu.name);
    MORE_FUNCTIONS(FIND)
#undef FIND
    result = result ? result : dc_driver.cuLibraryGetKernel(&gpu.sweep, library, "dc_sweep");
    result = result ? result : dc_driver.cuLibraryGetKernel(&gpu.checksum, library, "dc_checksum");
    result = result ? result : gpu.cuEventCreate(&gpu.start, 0);
    result = result ? result : gpu.cuEventCreate(&gpu.stop, 0);
    result = result ? result : dc_driver.cuMemAlloc(&gpu.sum, sizeof(uint64_t));
    return dc_driver_check(result, "loading the harness's own kernels");
}

dc_status describe_gpu(int *driver_version, size_t *cache_bytes)
{
    int device = 0, bytes = 0;
    const dc_status status = open_gpu();
    if (status != DC_OK)
        return status;
    int result = gpu.cuDriverGetVersion(driver_version);
    result = result ? result : dc_driver.cuCtxGetDevice(&device);
    result = result ? result : dc_driver.cuDeviceGetAttribute(&bytes, CU_DEVICE_L2_BYTES, device);
    *cache_bytes = (size_t)bytes;
    return dc_driver_check(result, "describing the device");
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
        const dc_status status = open_gpu();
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

static dc_status launch(dc_where where, void *const *kernel, void **parameters)
{
    const dc_status status = open_gpu();
    if (status != DC_OK)
        return status;
    return dc_driver_check(dc_driver.cuLaunchKernel(*kernel, BLOCKS, 1, 1, THREADS, 1, 1, 0,
                                                    where.stream, parameters, NULL),
                           "launching one of the harness's own kernels");
}

dc_status sum_on_gpu(dc_where where, const void *memory, size_t bytes, uint64_t *checksum)
{
    size_t words = (bytes + 7) / 8;
    dc_status status = open_gpu();
    if (status == DC_OK)
        status = dc_zero(where, gpu.sum, sizeof *checksum);
    if (status == DC_OK)
        status = launch(where, &gpu.checksum, (void *[]){&memory, &words, &gpu.sum});
    return status == DC_OK ? dc_download(where, checksum, gpu.sum, sizeof *checksum) : status;
}

dc_status sweep_and_start(dc_where where, void *zeros, size_t bytes)
{
    size_t count = bytes / 16;
    const dc_status status = launch(where, &gpu.sweep, (void *[]){&zeros, &count});
    return status ? status : dc_driver_check(gpu.cuEventRecord(gpu.start, where.stream), "timing");
}

dc_status stop_on_gpu(dc_where where, double *seconds)
{
    float milliseconds = 0;
    int result = gpu.cuEventRecord(gpu.stop, where.stream);
    result = result ? result : dc_driver.cuStreamSynchronize(where.stream);
    result = result ? result : gpu.cuEventElapsedTime(&milliseconds, gpu.start, gpu.stop);
    *seconds = 1e-3 * milliseconds;
    return dc_driver_check(result, "waiting for the device");
}
