#include "cuda/launch.h"

#include <inttypes.h>
#include <stdlib.h>

#include "core/error.h"
#include "core/lock.h"
#include "cuda/driver.h"

/* The limits of any further devices are asked for at each launch. */
enum { REMEMBERED_DEVICES = 64 };

/* Each is 0 until it is known. */
typedef struct {
    _Atomic int threads, shared_bytes;
} limits;

typedef struct dc_loaded_kernel {
    void *handle;
    limits on[REMEMBERED_DEVICES];
} loaded_kernel;

static dc_variant *variant_of(const dc_call *call) { return call->family->built[call->id]; }

/* Like dc_driver_check, but knows which architectures were built. */
static dc_status check_code(const dc_call *call, int result, const char *doing)
{
    const char *archs = call->family->archs;
    const int least = variant_of(call)->image->min_arch;
    dc_gpu gpu;
    if (result != DC_CU_NO_BINARY_FOR_GPU || dc_driver_describe(&gpu) != DC_OK)
        return dc_driver_check(result, doing);
    if (gpu.architecture < least)
        return dc_fail(DC_NO_CODE,
                       "%s is sm_%d, and this variant needs sm_%d or later; choose another variant",
                       gpu.name, gpu.architecture, least);

    dc_message need = {0};
    if (least > 0)
        dc_append(&need, ", of which this variant takes only sm_%d and later", least);
    return dc_fail(DC_NO_CODE,
                   "%s is sm_%d, and the code is for ARCHS=%s%s; rebuild with ARCHS=%s,%d",
                   gpu.name, gpu.architecture, archs, need.text, archs, gpu.architecture);
}

/* A library serves every context, and stays loaded. Returns a CUresult. */
static int load_image(dc_image *image)
{
    if (image->library)
        return 0;
    if (!*image->fatbin)
        return DC_CU_NO_BINARY_FOR_GPU;
    void *library = NULL;
    int result = dc_driver.cuLibraryLoadData(&library, image->fatbin, NULL, NULL, 0, NULL, NULL, 0);
    if (result == 0)
        image->library = library;
    return result;
}

/* Names each pass's kernel as diecast/on_gpu.h does. */
static dc_status find_kernels(const dc_call *call)
{
    dc_variant *variant = variant_of(call);
    const dc_status status = dc_driver_enter();
    if (status != DC_OK)
        return status;
    loaded_kernel *kernels = calloc((size_t)call->family->pass_count, sizeof *kernels);
    if (!kernels)
        return dc_fail(DC_OUT_OF_MEMORY, "out of host memory; free some");

    int result = load_image(variant->image);
    for (int pass = 0; result == 0 && pass < call->family->pass_count; pass++) {
        dc_message symbol = {0};
        dc_append(&symbol, "%s", variant->symbol);
        if (pass > 0)
            dc_append(&symbol, "__%s", call->family->passes[pass].name);
        result = dc_driver.cuLibraryGetKernel(&kernels[pass].handle, variant->image->library,
                                              symbol.text);
    }
    if (result == 0)
        variant->loaded = kernels;
    else
        free(kernels);
    return check_code(call, result, "loading the kernel");
}

DC_DEFINE_LOCK(lock);

/* Readies the driver and the variant, and finds the current device. */
static dc_status enter(const dc_call *call, int *device)
{
    *device = call->device;
    dc_status status = call->knows_device ? DC_OK : dc_driver_enter_device(device);
    if (status == DC_OK && !variant_of(call)->loaded) {
        dc_acquire(&lock);
        if (!variant_of(call)->loaded)
            status = find_kernels(call);
        dc_release(&lock);
    }
    return dc_blame(call, status);
}

static dc_status find_thread_limit(const dc_call *call, void *kernel, int device, limits *known)
{
    int threads = 0;
    int result = dc_driver.cuKernelGetAttribute(&threads, DC_CU_KERNEL_MAX_THREADS, kernel, device);
    if (result == 0)
        known->threads = threads;
    return check_code(call, result, "loading the kernel");
}

/* Lifts the default cap of 48 KB of dynamic shared memory to all that the device has. */
static dc_status raise_shared_limit(const dc_call *call, void *kernel, int device, limits *known)
{
    int most = 0, used = 0;
    int result = dc_driver.cuDeviceGetAttribute(&most, DC_CU_DEVICE_MAX_SHARED_OPT_IN, device);
    if (result == 0)
        result = dc_driver.cuKernelGetAttribute(&used, DC_CU_KERNEL_STATIC_SHARED, kernel, device);
    if (result == 0)
        result = dc_driver.cuKernelSetAttribute(DC_CU_KERNEL_MAX_DYNAMIC_SHARED, most - used,
                                                kernel, device);
    if (result == 0)
        known->shared_bytes = most - used;
    return check_code(call, result, "reserving shared memory");
}

static dc_status check_pass(const dc_call *call, int pass, int device)
{
    const dc_geometry *geometry = &call->passes[pass];
    const int64_t threads = geometry->block.x * geometry->block.y * geometry->block.z;
    loaded_kernel *kernel = &variant_of(call)->loaded[pass];
    limits unknown = {0}, *known = device < REMEMBERED_DEVICES ? &kernel->on[device] : &unknown;

    const bool needs_shared_limit = geometry->shared_bytes > 0 && !known->shared_bytes;
    dc_status status = !known->threads || needs_shared_limit ? dc_driver_enter() : DC_OK;
    if (status == DC_OK && !known->threads)
        status = find_thread_limit(call, kernel->handle, device, known);
    if (status == DC_OK && needs_shared_limit)
        status = raise_shared_limit(call, kernel->handle, device, known);
    if (status != DC_OK)
        return status;

    if (threads > known->threads)
        return dc_fail(DC_BAD_ARGUMENTS,
                       "a block would have %" PRId64 " threads, and this GPU has registers for %d "
                       "of them; use a smaller block",
                       threads, known->threads);
    if (geometry->shared_bytes > known->shared_bytes)
        return dc_fail(DC_BAD_ARGUMENTS,
                       "it needs %" PRId64 " bytes of dynamic shared memory, and this GPU has %d "
                       "for it; ask for less",
                       geometry->shared_bytes, known->shared_bytes);
    return DC_OK;
}

dc_status dc_cuda_check(const dc_call *call)
{
    int device = 0;
    dc_status status = enter(call, &device);
    for (int pass = 0; status == DC_OK && pass < call->family->pass_count; pass++)
        if (dc_has_blocks(&call->passes[pass]))
            status = dc_blame_pass(call, pass, check_pass(call, pass, device));
    return status;
}

/* The driver loads lazily: asking for the function is what brings it into this context. */
dc_status dc_cuda_prepare(const dc_call *call)
{
    int device = 0;
    dc_status status = dc_blame(call, dc_driver_enter());
    if (status == DC_OK)
        status = enter(call, &device);
    for (int pass = 0; status == DC_OK && pass < call->family->pass_count; pass++) {
        void *function = NULL;
        int result =
            dc_driver.cuKernelGetFunction(&function, variant_of(call)->loaded[pass].handle);
        status = dc_blame_pass(call, pass, check_code(call, result, "loading the kernel"));
    }
    return status;
}

/* Returns a CUresult. */
static int enqueue(const dc_call *call, int pass)
{
    const dc_geometry *geometry = &call->passes[pass];
    const dc_extent grid = geometry->grid, block = geometry->block;
    return dc_driver.cuLaunchKernel(
        variant_of(call)->loaded[pass].handle, (unsigned)grid.x, (unsigned)grid.y, (unsigned)grid.z,
        (unsigned)block.x, (unsigned)block.y, (unsigned)block.z, (unsigned)geometry->shared_bytes,
        call->where.stream, call->parameters, NULL);
}

/* Asking beforehand whether the context is alive would slow every launch. */
static dc_status launch_pass(const dc_call *call, int pass)
{
    int result = enqueue(call, pass);
    if (result == DC_CU_CONTEXT_IS_DESTROYED && dc_driver_enter() == DC_OK)
        result = enqueue(call, pass);
    return check_code(call, result, "launching the kernel");
}

dc_status dc_cuda_launch(const dc_call *call)
{
    dc_status status = dc_cuda_check(call);
    for (int pass = 0; status == DC_OK && pass < call->family->pass_count; pass++)
        if (dc_has_blocks(&call->passes[pass]))
            status = dc_blame_pass(call, pass, launch_pass(call, pass));
    return status;
}
