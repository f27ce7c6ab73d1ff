/* The table of the CUDA back end, with its operations on devices and memory. */
#include <stdio.h>

#include "core/backend.h"
#include "cuda/driver.h"
#include "cuda/launch.h"
#include "cuda/occupancy.h"

static dc_status name_device(char name[DC_DEVICE_SIZE])
{
    int device = 0;
    const dc_status status = dc_driver_enter_device(&device);
    if (status != DC_OK)
        return status;
    return dc_driver_check(dc_driver.cuDeviceGetName(name, DC_DEVICE_SIZE, device),
                           "describing the device");
}

/* Not the context's address, which a later context may reuse. */
static dc_status identify_context(unsigned long long *context)
{
    return dc_driver_check(dc_driver.cuCtxGetId(NULL, context), "finding the context");
}

static dc_status allocate(void *stream, const void *host, size_t bytes, void **memory)
{
    char doing[64];
    (void)snprintf(doing, sizeof doing, "allocating %zu bytes", bytes);
    dc_status status = dc_driver_check(dc_driver.cuMemAlloc(memory, bytes ? bytes : 1), doing);
    if (status != DC_OK || !host || bytes == 0)
        return status;

    int result = dc_driver.cuMemcpyHtoDAsync(*memory, host, bytes, stream);
    if (result == 0)
        result = dc_driver.cuStreamSynchronize(stream);
    if (result != 0)
        dc_driver.cuMemFree(*memory);
    return dc_driver_check(result, "copying to the device");
}

static dc_status download(void *stream, void *host, const void *memory, size_t bytes)
{
    int result = dc_driver.cuMemcpyDtoHAsync(host, memory, bytes, stream);
    if (result == 0)
        result = dc_driver.cuStreamSynchronize(stream);
    return dc_driver_check(result, "copying from the device");
}

static dc_status zero(void *stream, void *memory, size_t bytes)
{
    return dc_driver_check(dc_driver.cuMemsetD8Async(memory, 0, bytes, stream), "zeroing memory");
}

static dc_status synchronize(void *stream)
{
    return dc_driver_check(dc_driver.cuStreamSynchronize(stream), "waiting for the device");
}

/* Programs free memory on their way out of a failure, so a second failure keeps the first message.
 */
static dc_status release(void *memory)
{
    const int result = dc_driver.cuMemFree(memory);
    if (result == 0 || result == DC_CU_INVALID_VALUE || !*dc_error())
        return dc_driver_check(result, "freeing memory");
    return DC_DEVICE_FAULT;
}

static dc_status memory_left(size_t *bytes)
{
    size_t total = 0;
    return dc_driver_check(dc_driver.cuMemGetInfo(bytes, &total), "asking for free memory");
}

static dc_status locate(const void *pointer, dc_residence *residence)
{
    /* The driver leaves both at 0 for memory that it does not know. */
    unsigned type = 0, is_managed = 0;
    int attributes[] = {DC_CU_POINTER_MEMORY_TYPE, DC_CU_POINTER_IS_MANAGED};
    void *values[] = {&type, &is_managed};
    dc_status status = dc_driver_enter();
    if (status == DC_OK)
        status = dc_driver_check(dc_driver.cuPointerGetAttributes(2, attributes, values, pointer),
                                 "checking an array");
    *residence = type == 0                                         ? DC_UNKNOWN_MEMORY
                 : type == DC_CU_MEMORY_TYPE_DEVICE && !is_managed ? DC_DEVICE_MEMORY
                                                                   : DC_MEMORY_OF_BOTH;
    return status;
}

static void swap_capture_mode(int *mode) { dc_driver.cuThreadExchangeStreamCaptureMode(mode); }

static const char *digest_of(const dc_variant *variant)
{
    return *variant->image->fatbin ? variant->image->digest : NULL;
}

static const char *compiler_of(const dc_family *family) { return family->nvcc; }

const dc_backend_table dc_cuda_backend = {
    .target = DC_TARGET_CUDA,
    .device_kind = "GPU",
    .is_asynchronous = true,
    .has_own_memory = true,
    .is_present = dc_driver_sees_gpu,
    .enter = dc_driver_enter,
    .name_device = name_device,
    .identify_device = name_device,
    .number_device = dc_driver_enter_device,
    .identify_context = identify_context,
    .allocate = allocate,
    .download = download,
    .zero = zero,
    .sync = synchronize,
    .free = release,
    .memory_left = memory_left,
    .prepare = dc_cuda_prepare,
    .check = dc_cuda_check,
    .launch = dc_cuda_launch,
    .count_multiprocessors = dc_cuda_count_multiprocessors,
    .count_resident_blocks = dc_cuda_count_resident_blocks,
    .find_function = dc_cuda_find_function,
    .digest_of = digest_of,
    .compiler_of = compiler_of,
    .locate = locate,
    .select_device = dc_driver_select_device,
    .restore_device = dc_driver_restore_device,
    .swap_capture_mode = swap_capture_mode,
};
