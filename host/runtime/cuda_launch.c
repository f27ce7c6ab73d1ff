/* Loads a variant's image at its first launch on a GPU, and launches it. */
#include <inttypes.h>
#include <pthread.h>

#include "driver.h"
#include "runtime.h"

/* Like dc_driver_check, but knows which architectures were built. */
static dc_status check_code(const dc_family *family, int result, const char *doing)
{
    dc_gpu gpu;
    if (result != DC_CU_NO_BINARY_FOR_GPU || dc_driver_describe(&gpu) != DC_OK)
        return dc_driver_check(result, doing);
    return dc_fail(DC_NO_CODE,
                   "%s is sm_%d, and the code is for ARCHS=%s; rebuild with ARCHS=%s,%d", gpu.name,
                   gpu.architecture, family->archs, family->archs, gpu.architecture);
}

/* A library serves every context, so it is loaded once. */
static dc_status load(const dc_family *family, dc_variant *variant)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    void *library = NULL, *kernel = NULL;
    int result = 0;
    pthread_mutex_lock(&lock);
    if (!variant->cuda_kernel)
        result =
            dc_driver.cuLibraryLoadData(&library, variant->image, NULL, NULL, 0, NULL, NULL, 0);
    if (library) {
        result = dc_driver.cuLibraryGetKernel(&kernel, library, variant->symbol);
        if (result == 0)
            variant->cuda_kernel = kernel;
        else
            dc_driver.cuLibraryUnload(library);
    }
    pthread_mutex_unlock(&lock);
    return check_code(family, result, "loading the kernel");
}

/* The most dynamic shared memory that the kernel can have on the current device. */
static dc_status find_shared_limit(const dc_family *family, void *kernel, int device, int *limit)
{
    dc_gpu gpu;
    int static_bytes = 0;
    dc_status status = dc_driver_describe(&gpu);
    if (status != DC_OK)
        return status;
    int result =
        dc_driver.cuKernelGetAttribute(&static_bytes, DC_CU_KERNEL_STATIC_SHARED, kernel, device);
    *limit = gpu.max_shared_bytes - static_bytes;
    return check_code(family, result, "loading the kernel");
}

/* Lifts the default cap of 48 KB to the device's own, once for each of the first 64 devices. */
static dc_status allow_large_shared(const dc_family *family, dc_variant *variant)
{
    int device = 0, limit = 0;
    dc_status status = dc_driver_check(dc_driver.cuCtxGetDevice(&device), "finding the device");
    uint64_t bit = device < 64 ? UINT64_C(1) << device : 0;
    if (status != DC_OK || (variant->devices_with_large_shared & bit))
        return status;

    status = find_shared_limit(family, variant->cuda_kernel, device, &limit);
    if (status == DC_OK)
        status =
            dc_driver_check(dc_driver.cuKernelSetAttribute(DC_CU_KERNEL_MAX_DYNAMIC_SHARED, limit,
                                                           variant->cuda_kernel, device),
                            "reserving shared memory");
    if (status == DC_OK)
        variant->devices_with_large_shared |= bit;
    return status;
}

static dc_status explain_launch(const dc_call *call, void *kernel, int result)
{
    int device = 0, limit = 0;
    if (result == DC_CU_INVALID_VALUE && dc_driver.cuCtxGetDevice(&device) == 0 &&
        find_shared_limit(call->family, kernel, device, &limit) == DC_OK &&
        call->geometry.shared_bytes > limit)
        return dc_fail(DC_BAD_ARGUMENTS,
                       "it needs %" PRId64 " bytes of dynamic shared memory, and this GPU has %d "
                       "for it; ask for less",
                       call->geometry.shared_bytes, limit);
    return check_code(call->family, result, "launching the kernel");
}

dc_status dc_cuda_launch(const dc_call *call, void **parameters)
{
    dc_variant *variant = call->family->built[call->id];
    const dc_geometry *geometry = &call->geometry;

    dc_status status = dc_driver_enter();
    if (status == DC_OK && !variant->cuda_kernel)
        status = load(call->family, variant);
    if (status == DC_OK && geometry->shared_bytes > 0)
        status = allow_large_shared(call->family, variant);
    if (status != DC_OK)
        return status;

    dc_extent grid = geometry->grid, block = geometry->block;
    int result = dc_driver.cuLaunchKernel(variant->cuda_kernel, (unsigned)grid.x, (unsigned)grid.y,
                                          (unsigned)grid.z, (unsigned)block.x, (unsigned)block.y,
                                          (unsigned)block.z, (unsigned)geometry->shared_bytes,
                                          call->where.stream, parameters, NULL);
    return result == 0 ? DC_OK : explain_launch(call, variant->cuda_kernel, result);
}

dc_status dc_check_residence(const dc_call *call, const dc_array *array)
{
    bool on_gpu = call->where.backend == DC_CUDA;
    if (!on_gpu && !(call->family->has_cuda && dc_driver_sees_gpu()))
        return DC_OK;

    /* The driver leaves both at 0 for memory that it does not know. */
    unsigned type = 0, is_managed = 0;
    int attributes[] = {DC_CU_POINTER_MEMORY_TYPE, DC_CU_POINTER_IS_MANAGED};
    void *values[] = {&type, &is_managed};
    dc_status status = dc_driver_enter();
    if (status == DC_OK)
        status = dc_driver_check(
            dc_driver.cuPointerGetAttributes(2, attributes, values, dc_array_pointer(array)),
            "checking an array");
    if (status != DC_OK)
        return dc_blame(call, status);

    if (on_gpu && type == 0)
        return dc_refuse(call,
                         "%s is in host memory, and the launch is on the GPU; copy it with "
                         "dc_upload, or call %s_run",
                         array->name, call->family->name);
    if (!on_gpu && type == DC_CU_MEMORY_TYPE_DEVICE && !is_managed)
        return dc_refuse(call,
                         "%s is in GPU memory, and the launch is on the CPU; give the "
                         "launch the dc_where that the array was made with",
                         array->name);
    return DC_OK;
}
