#include "cuda/launch.h"

#include <inttypes.h>

#include "core/arrays.h"
#include "core/error.h"
#include "core/tensor_maps.h"
#include "cuda/occupancy.h"

static dc_status check_attributes(const dc_kernel *kernel, const dc_geometry *geometry,
                                  const dc_attributes *asked)
{
    int residents = 0;
    dc_status status = asked->is_dependent ? dc_find_ptx_version(kernel) : DC_OK;
    if (status == DC_OK && (asked->is_cooperative || dc_volume(asked->cluster) > 1))
        status = dc_count_residents(kernel, geometry, asked->cluster, &residents);
    if (status == DC_OK && asked->is_cooperative && dc_volume(geometry->grid) > residents)
        return dc_fail(DC_BAD_ARGUMENTS,
                       "a COOPERATIVE grid would have %" PRId64 " blocks, and this GPU can hold %d "
                       "at once; limit the GRID to DC_RESIDENT_BLOCKS",
                       dc_volume(geometry->grid), residents);
    return status;
}

static dc_status check_passes(const dc_call *call, int *device)
{
    dc_status status = dc_enter_variant(call, device);
    for (int pass = 0; status == DC_OK && pass < call->family->pass_count; pass++) {
        if (!dc_has_blocks(&call->passes[pass]))
            continue;
        dc_kernel kernel;
        dc_open_kernel(&kernel, call, pass, *device);
        status = dc_check_block(&kernel, &call->passes[pass]);
        if (status == DC_OK && call->attributes)
            status = check_attributes(&kernel, &call->passes[pass], &call->attributes[pass]);
        status = dc_blame_pass(call, pass, status);
    }
    return status;
}

dc_status dc_cuda_check(const dc_call *call) { return check_passes(call, &(int){0}); }

dc_status dc_cuda_find_function(const dc_call *call, int pass, void **function)
{
    dc_kernel kernel;
    int device = 0;
    const dc_status status = dc_enter_variant(call, &device);
    if (status != DC_OK)
        return status;
    dc_open_kernel(&kernel, call, pass, device);
    return dc_blame_pass(call, pass, dc_find_kernel_function(&kernel, function));
}

dc_status dc_cuda_prepare(const dc_call *call)
{
    dc_status status = DC_OK;
    for (int pass = 0; status == DC_OK && pass < call->family->pass_count; pass++)
        status = dc_cuda_find_function(call, pass, &(void *){NULL});
    return status;
}

/* The driver lists dimensions from the contiguous one outwards. A copy only moves bytes, so an
 * unsigned type of the right size serves every element. Returns a CUresult. */
static int encode_map(const dc_map_request *one)
{
    static const int types[] = {[1] = DC_CU_MAP_UINT8,
                                [2] = DC_CU_MAP_UINT16,
                                [4] = DC_CU_MAP_UINT32,
                                [8] = DC_CU_MAP_UINT64};
    static const uint32_t steps[DC_MAX_MAP_RANK] = {1, 1, 1, 1, 1};
    uint64_t dimensions[DC_MAX_MAP_RANK], strides[DC_MAX_MAP_RANK];
    uint32_t box[DC_MAX_MAP_RANK];
    for (int i = 0; i < one->rank; i++) {
        dimensions[i] = (uint64_t)one->dimensions[one->rank - 1 - i];
        box[i] = (uint32_t)one->box[one->rank - 1 - i];
        strides[i] = (uint64_t)dc_map_stride(one, one->rank - 1 - i);
    }
    const int swizzle = one->swizzle ? __builtin_ctzll((uint64_t)one->swizzle / 16) : 0;
    return dc_driver.cuTensorMapEncodeTiled(one->map, types[one->array->element_size],
                                            (unsigned)one->rank, dc_array_pointer(one->array),
                                            dimensions, strides + 1, box, steps, 0, swizzle,
                                            DC_CU_MAP_PROMOTE_TO_256_BYTES, 0);
}

static dc_status encode_maps(const dc_call *call)
{
    int result = 0;
    for (const dc_map_request *one = call->maps; result == 0 && one->name; one++) {
        if (dc_is_blank(one))
            *one->map = (dc_tensor_map){0};
        else if ((result = encode_map(one)) != 0 && dc_driver_enter() == DC_OK)
            result = encode_map(one); /* the context may have been destroyed */
    }
    return dc_blame(call, dc_driver_check(result, "making a tensor map"));
}

/* Code for an earlier architecture cannot wait for the previous kernel, so it must not start early.
 * Returns a CUresult. */
static int enqueue_with_attributes(const dc_kernel *kernel, const dc_geometry *geometry,
                                   const dc_attributes *asked)
{
    if (asked->is_dependent) /* it is known already, unless the device is not remembered */
        (void)dc_find_ptx_version(kernel);
    dc_cu_attribute list[3];
    unsigned count = 0;
    if (dc_volume(asked->cluster) > 1)
        list[count++] = dc_cluster_attribute(asked->cluster);
    if (asked->is_cooperative)
        list[count++] = (dc_cu_attribute){DC_CU_LAUNCH_COOPERATIVE, {1}};
    if (asked->is_dependent && kernel->known->ptx_version >= 90)
        list[count++] = (dc_cu_attribute){DC_CU_LAUNCH_MAY_START_EARLY, {1}};
    const dc_cu_launch launch =
        dc_describe_launch(geometry, kernel->call->where.stream, list, count);
    return dc_driver.cuLaunchKernelEx(&launch, kernel->handle, kernel->call->parameters, NULL);
}

/* Returns a CUresult. */
static int enqueue(const dc_call *call, int pass, int device)
{
    const dc_geometry *geometry = &call->passes[pass];
    const dc_extent grid = geometry->grid, block = geometry->block;
    dc_kernel kernel;
    dc_open_kernel(&kernel, call, pass, device);
    if (call->attributes)
        return enqueue_with_attributes(&kernel, geometry, &call->attributes[pass]);
    return dc_driver.cuLaunchKernel(kernel.handle, (unsigned)grid.x, (unsigned)grid.y,
                                    (unsigned)grid.z, (unsigned)block.x, (unsigned)block.y,
                                    (unsigned)block.z, (unsigned)geometry->shared_bytes,
                                    call->where.stream, call->parameters, NULL);
}

/* Asking beforehand whether the context is alive would slow every launch. */
static dc_status launch_pass(const dc_call *call, int pass, int device)
{
    int result = enqueue(call, pass, device);
    if (result == DC_CU_CONTEXT_IS_DESTROYED && dc_driver_enter() == DC_OK)
        result = enqueue(call, pass, device);
    return result == 0 ? DC_OK : dc_check_code(call, result, "launching the kernel");
}

dc_status dc_cuda_launch(const dc_call *call)
{
    int device = 0;
    dc_status status = check_passes(call, &device);
    if (status == DC_OK && call->maps)
        status = encode_maps(call);
    for (int pass = 0; status == DC_OK && pass < call->family->pass_count; pass++)
        if (dc_has_blocks(&call->passes[pass]))
            status = dc_blame_pass(call, pass, launch_pass(call, pass, device));
    return status;
}
