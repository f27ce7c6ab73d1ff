#include "cuda/kernels.h"

#include <inttypes.h>
#include <stdlib.h>

#include "core/error.h"
#include "core/lock.h"

static dc_variant *variant_of(const dc_call *call) { return call->family->built[call->id]; }

static const char *only_arch_of(const dc_call *call)
{
    return call->family->abi_version >= 2 ? variant_of(call)->only_arch : NULL;
}

/* Refuses a GPU that MIN_ARCH or ONLY_ARCH excludes. Without the suffix a, machine code also runs
 * on the later GPUs of its major version. */
static dc_status check_architecture(const dc_call *call, const dc_gpu *gpu)
{
    const char *only = only_arch_of(call);
    const int least = variant_of(call)->image->min_arch;
    const int most = !only ? INT32_MAX : strchr(only, 'a') ? least : least / 10 * 10 + 9;
    if (gpu->architecture >= least && gpu->architecture <= most)
        return DC_OK;
    if (only)
        return dc_fail(DC_NO_CODE,
                       "%s is sm_%d, and this variant is only for sm_%s; choose another variant",
                       gpu->name, gpu->architecture, only);
    return dc_fail(DC_NO_CODE,
                   "%s is sm_%d, and this variant needs sm_%d or later; choose another variant",
                   gpu->name, gpu->architecture, least);
}

dc_status dc_check_code(const dc_call *call, int result, const char *doing)
{
    const char *archs = call->family->archs;
    const int least = variant_of(call)->image->min_arch;
    dc_gpu gpu;
    if (result != DC_CU_NO_BINARY_FOR_GPU || dc_driver_describe(&gpu) != DC_OK)
        return dc_driver_check(result, doing);
    if (check_architecture(call, &gpu) != DC_OK)
        return DC_NO_CODE;

    dc_message need = {0};
    if (least > 0)
        dc_append(&need, ", of which this variant takes only sm_%d%s", least,
                  only_arch_of(call) ? "" : " and later");
    return dc_fail(DC_NO_CODE,
                   "%s is sm_%d, and the code is for ARCHS=%s%s; rebuild with ARCHS=%s,%d",
                   gpu.name, gpu.architecture, archs, need.text, archs,
                   only_arch_of(call) ? least : gpu.architecture);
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

/* Without an ENTRY, diecast/on_gpu.h has named the kernel. Returns a CUresult. */
static int find_kernel(const dc_call *call, int pass, void **kernel)
{
    const dc_variant *variant = variant_of(call);
    const bool has_entries = call->family->abi_version >= 2 && variant->has_entries;
    const char *line = variant->image->digest + DC_DIGEST_SIZE;
    for (int earlier = 0; has_entries && earlier < pass; earlier++)
        line = strchr(line, '\n') + 1;
    dc_message own = {0};
    dc_append(&own, "%s", variant->symbol);
    if (pass > 0)
        dc_append(&own, "__%s", call->family->passes[pass].name);

    /* A mangled name may be longer than any message. */
    const char *start = has_entries ? line : own.text;
    const size_t length = strcspn(start, "\n");
    char name[length + 1];
    memcpy(name, start, length);
    name[length] = '\0';
    return dc_driver.cuLibraryGetKernel(kernel, variant->image->library, name);
}

static dc_status find_kernels(const dc_call *call)
{
    dc_variant *variant = variant_of(call);
    dc_gpu gpu;
    dc_status status = dc_driver_enter();
    if (status == DC_OK && variant->image->min_arch > 0)
        status =
            (status = dc_driver_describe(&gpu)) == DC_OK ? check_architecture(call, &gpu) : status;
    if (status != DC_OK)
        return status;
    dc_loaded_kernel *kernels = calloc((size_t)call->family->pass_count, sizeof *kernels);
    if (!kernels)
        return dc_fail(DC_OUT_OF_MEMORY, "out of host memory; free some");

    int result = load_image(variant->image);
    for (int pass = 0; result == 0 && pass < call->family->pass_count; pass++)
        result = find_kernel(call, pass, &kernels[pass].handle);
    if (result == 0)
        variant->loaded = kernels;
    else
        free(kernels);
    return dc_check_code(call, result, "loading the kernel");
}

DC_DEFINE_LOCK(lock);

dc_status dc_enter_variant(const dc_call *call, int *device)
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

static dc_status learn_attribute(const dc_kernel *self, int attribute, _Atomic int *known)
{
    int value = 0;
    const dc_status status = dc_driver_enter();
    if (status != DC_OK)
        return status;
    const int result =
        dc_driver.cuKernelGetAttribute(&value, attribute, self->handle, self->device);
    if (result == 0)
        *known = value;
    return dc_check_code(self->call, result, "loading the kernel");
}

dc_status dc_find_ptx_version(const dc_kernel *self)
{
    return self->known->ptx_version
               ? DC_OK
               : learn_attribute(self, DC_CU_KERNEL_PTX_VERSION, &self->known->ptx_version);
}

/* Lifts the default cap of 48 KB of dynamic shared memory to all that the device has. */
static dc_status raise_shared_limit(const dc_kernel *self)
{
    int most = 0;
    _Atomic int used = 0;
    const dc_status status = learn_attribute(self, DC_CU_KERNEL_STATIC_SHARED, &used);
    if (status != DC_OK)
        return status;
    int result =
        dc_driver.cuDeviceGetAttribute(&most, DC_CU_DEVICE_MAX_SHARED_OPT_IN, self->device);
    if (result == 0)
        result = dc_driver.cuKernelSetAttribute(DC_CU_KERNEL_MAX_DYNAMIC_SHARED, most - used,
                                                self->handle, self->device);
    if (result == 0)
        self->known->shared_bytes = most - used;
    return dc_check_code(self->call, result, "reserving shared memory");
}

dc_status dc_check_block(const dc_kernel *self, const dc_geometry *geometry)
{
    const int64_t threads = dc_volume(geometry->block);
    dc_kernel_limits *known = self->known;
    dc_status status =
        known->threads ? DC_OK : learn_attribute(self, DC_CU_KERNEL_MAX_THREADS, &known->threads);
    if (status == DC_OK && geometry->shared_bytes > 0 && !known->shared_bytes)
        status = raise_shared_limit(self);
    if (status != DC_OK)
        return status;

    if (threads > known->threads)
        return dc_fail(DC_BAD_ARGUMENTS,
                       "a block would have %" PRId64 " threads, and this GPU has registers for %d "
                       "of them, or that is the kernel's launch bound; use a smaller block",
                       threads, known->threads);
    if (geometry->shared_bytes > known->shared_bytes)
        return dc_fail(DC_BAD_ARGUMENTS,
                       "it needs %" PRId64 " bytes of dynamic shared memory, and this GPU has %d "
                       "for it; ask for less",
                       geometry->shared_bytes, known->shared_bytes);
    return DC_OK;
}

/* The driver loads lazily: asking for the function is what brings it into this context. */
dc_status dc_find_kernel_function(const dc_kernel *self, void **function)
{
    const dc_status status = dc_driver_enter();
    if (status != DC_OK)
        return status;
    return dc_check_code(self->call, dc_driver.cuKernelGetFunction(function, self->handle),
                         "loading the kernel");
}
