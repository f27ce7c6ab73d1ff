#include "cuda_device.h"

#include "clock.h"
#include "cuda/driver.h"

enum { CU_DEVICE_L2_BYTES = 38, BLOCKS = 4096, THREADS = 256 };

/* A cache flush of this size lasts long enough for the host to enqueue the timed work behind it, so
 * the measured time includes no wait for the host. */
enum { MIN_FLUSH_BYTES = 256 << 20 };

/* The PTX of probes.cu. */
extern const char dc_probes[];

/* These are kept until the process ends. */
static struct {
    int (*cuDriverGetVersion)(int *version);
    int (*cuMemcpyDtoDAsync)(void *to, const void *from, size_t bytes, void *stream);
    void *flush_kernel, *checksum_kernel, *compare_kernel;
    void *sum; /* for a kernel's result; allocated last, so it is not NULL only if open_gpu has
                  succeeded */
} gpu;

static dc_status open_gpu(void)
{
    const dc_status status = gpu.sum ? DC_OK : dc_driver_enter();
    if (status != DC_OK || gpu.sum)
        return status;

    void *library = NULL;
    int result = dc_driver.cuLibraryLoadData(&library, dc_probes, NULL, NULL, 0, NULL, NULL, 0);
    if (result == 0)
        result = dc_driver_find("cuDriverGetVersion", &gpu.cuDriverGetVersion);
    if (result == 0)
        result = dc_driver_find("cuMemcpyDtoDAsync", &gpu.cuMemcpyDtoDAsync);
    if (result == 0)
        result = dc_driver.cuLibraryGetKernel(&gpu.flush_kernel, library, "dc_flush_cache");
    if (result == 0)
        result = dc_driver.cuLibraryGetKernel(&gpu.checksum_kernel, library, "dc_checksum");
    if (result == 0)
        result = dc_driver.cuLibraryGetKernel(&gpu.compare_kernel, library, "dc_compare");
    if (result == 0)
        result = dc_driver.cuMemAlloc(&gpu.sum, sizeof(disagreement));
    return dc_driver_check(result, "loading the harness's own kernels");
}

static dc_status driver_version(int *version)
{
    const dc_status status = open_gpu();
    if (status != DC_OK)
        return status;
    return dc_driver_check(gpu.cuDriverGetVersion(version), "describing the device");
}

static dc_status upload(dc_where where, void *to, const void *host, size_t bytes)
{
    const int result = dc_driver.cuMemcpyHtoDAsync(to, host, bytes, where.stream);
    return result ? dc_driver_check(result, "copying to the device") : dc_sync(where);
}

static dc_status copy(dc_where where, void *to, const void *from, size_t bytes)
{
    const dc_status status = open_gpu();
    if (status != DC_OK || bytes == 0)
        return status;
    return dc_driver_check(gpu.cuMemcpyDtoDAsync(to, from, bytes, where.stream), "copying");
}

static dc_status launch(dc_where where, void *kernel, void **parameters)
{
    return dc_driver_check(dc_driver.cuLaunchKernel(kernel, BLOCKS, 1, 1, THREADS, 1, 1, 0,
                                                    where.stream, parameters, NULL),
                           "launching one of the harness's own kernels");
}

static dc_status checksum(dc_where where, const void *memory, size_t bytes, uint64_t *sum)
{
    size_t words = (bytes + 7) / 8;
    dc_status status = open_gpu();
    if (status == DC_OK)
        status = dc_zero(where, gpu.sum, sizeof *sum);
    if (status == DC_OK)
        status = launch(where, gpu.checksum_kernel, (void *[]){&memory, &words, &gpu.sum});
    return status == DC_OK ? dc_download(where, sum, gpu.sum, sizeof *sum) : status;
}

static dc_status compare(dc_where where, array_pair pair, disagreement *found)
{
    dc_status status = open_gpu();
    if (status == DC_OK)
        status = dc_zero(where, gpu.sum, sizeof *found);
    if (status == DC_OK)
        status = launch(where, gpu.compare_kernel, (void *[]){&pair, &gpu.sum});
    return status == DC_OK ? dc_download(where, found, gpu.sum, sizeof *found) : status;
}

static dc_status flush_size(size_t *bytes)
{
    int device = 0, cache_bytes = 0;
    const dc_status status = dc_driver_enter_device(&device);
    if (status != DC_OK)
        return status;
    const int result = dc_driver.cuDeviceGetAttribute(&cache_bytes, CU_DEVICE_L2_BYTES, device);
    *bytes = cache_bytes > MIN_FLUSH_BYTES / 4 ? 4 * (size_t)cache_bytes : MIN_FLUSH_BYTES;
    return dc_driver_check(result, "describing the device");
}

static dc_status read_zeros(dc_where where, void *zeros, size_t bytes)
{
    size_t count = bytes / 16;
    const dc_status status = open_gpu();
    return status == DC_OK ? launch(where, gpu.flush_kernel, (void *[]){&zeros, &count}) : status;
}

const device_table cuda_device = {
    .driver_version = driver_version,
    .upload = upload,
    .copy = copy,
    .checksum = checksum,
    .compare = compare,
    .flush_size = flush_size,
    .flush_cache = read_zeros,
    .start_timer = start_gpu_timer,
    .stop_timer = stop_gpu_timer,
    .copy_size_factor = 2, /* so that the start and the end of the copy count for little */
};
