#include "cuda/occupancy.h"

#include <inttypes.h>

#include "core/error.h"

enum { MAX_PORTABLE_CLUSTER = 8, COUNT_BITS = 24 };

dc_status dc_cuda_count_multiprocessors(int *count)
{
    static _Atomic int known[DC_REMEMBERED_DEVICES];
    int device = 0;
    dc_status status = dc_driver_enter_device(&device);
    if (status != DC_OK || (device < DC_REMEMBERED_DEVICES && (*count = known[device]) > 0))
        return status;
    status =
        dc_driver_check(dc_driver.cuDeviceGetAttribute(count, DC_CU_DEVICE_MULTIPROCESSORS, device),
                        "describing the device");
    if (status == DC_OK && device < DC_REMEMBERED_DEVICES)
        known[device] = *count;
    return status;
}

static dc_status ask_for_blocks(void *function, const dc_geometry *geometry, int *count)
{
    int multiprocessors = 0;
    dc_status status = dc_cuda_count_multiprocessors(&multiprocessors);
    if (status == DC_OK)
        status = dc_driver_check(
            dc_driver.cuOccupancyMaxActiveBlocksPerMultiprocessor(
                count, function, (int)dc_volume(geometry->block), (size_t)geometry->shared_bytes),
            "finding the occupancy");
    *count *= multiprocessors;
    return status;
}

static dc_status ask_for_clusters(const dc_kernel *kernel, void *function,
                                  const dc_geometry *geometry, dc_extent cluster, int *count)
{
    const dc_status status = dc_find_ptx_version(kernel);
    if (status != DC_OK)
        return status;
    if (kernel->known->ptx_version < 90)
        return dc_fail(DC_NO_CODE,
                       "a CLUSTER of several blocks needs sm_90 or later, and this GPU would run "
                       "code for sm_%d; choose another variant, or add the GPU to ARCHS",
                       kernel->known->ptx_version);

    dc_cu_attribute attribute = dc_cluster_attribute(cluster);
    const dc_cu_launch launch = dc_describe_launch(
        &(dc_geometry){geometry->block, cluster, geometry->shared_bytes}, NULL, &attribute, 1);
    int result = 0;
    if (dc_volume(cluster) > MAX_PORTABLE_CLUSTER)
        result = dc_driver.cuKernelSetAttribute(DC_CU_KERNEL_ALLOWS_LARGE_CLUSTERS, 1,
                                                kernel->handle, kernel->device);
    if (result == 0)
        result = dc_driver.cuOccupancyMaxActiveClusters(count, function, &launch);
    *count *= (int)dc_volume(cluster);
    return result == DC_CU_INVALID_CLUSTER_SIZE ? DC_OK
                                                : dc_driver_check(result, "finding the occupancy");
}

dc_status dc_count_residents(const dc_kernel *kernel, const dc_geometry *geometry,
                             dc_extent cluster, int *count)
{
    const int64_t blocks = dc_volume(cluster), threads = dc_volume(geometry->block);
    const uint64_t question = (uint64_t)(geometry->shared_bytes << 16 | threads << 5 | blocks);
    _Atomic uint64_t *slot = &kernel->known->residents[blocks > 1];
    const uint64_t known = *slot;
    *count = known >> COUNT_BITS == question ? (int)(known % (1 << COUNT_BITS)) : 0;
    if (*count > 0)
        return DC_OK;

    void *function = NULL;
    dc_status status = dc_check_block(kernel, geometry);
    if (status == DC_OK)
        status = dc_find_kernel_function(kernel, &function);
    if (status == DC_OK)
        status = blocks > 1 ? ask_for_clusters(kernel, function, geometry, cluster, count)
                            : ask_for_blocks(function, geometry, count);
    if (status == DC_OK && *count == 0)
        return dc_fail(DC_BAD_ARGUMENTS,
                       "this GPU cannot hold a cluster of %" PRId64 " such blocks; use a smaller "
                       "cluster, fewer threads or less shared memory",
                       blocks);
    if (status == DC_OK)
        *slot = question << COUNT_BITS | (uint64_t)*count;
    return status;
}

dc_status dc_cuda_count_resident_blocks(const dc_call *call, int pass, const dc_geometry *geometry,
                                        dc_extent cluster, int *count)
{
    dc_kernel kernel;
    int device = 0;
    const dc_status status = dc_enter_variant(call, &device);
    if (status != DC_OK)
        return status;
    dc_open_kernel(&kernel, call, pass, device);
    return dc_blame_pass(call, pass, dc_count_residents(&kernel, geometry, cluster, count));
}
