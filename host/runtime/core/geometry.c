#include "core/geometry.h"

#include <inttypes.h>

/* CUDA's limits hold on the CPU too, so that a launch that works on one works on the other. */
static const dc_extent max_block = {1024, 1024, 64}, max_grid = {INT32_MAX, 65535, 65535};

static dc_status explain_extent(const char *name, dc_extent extent, int64_t least, dc_extent most)
{
    const int64_t sizes[] = {extent.x, extent.y, extent.z}, limits[] = {most.x, most.y, most.z};
    for (int i = 0; i < 3; i++)
        if (sizes[i] < least || sizes[i] > limits[i])
            return dc_fail(DC_BAD_ARGUMENTS,
                           "%s.%c would be %" PRId64 "; choose arguments that keep it from "
                           "%" PRId64 " to %" PRId64,
                           name, "xyz"[i], sizes[i], least, limits[i]);
    return DC_OK;
}

static inline dc_status check_extent(const char *name, dc_extent extent, int64_t least,
                                     dc_extent most)
{
    return extent.x >= least && extent.y >= least && extent.z >= least && extent.x <= most.x &&
                   extent.y <= most.y && extent.z <= most.z
               ? DC_OK
               : explain_extent(name, extent, least, most);
}

/* A negative count stays as it is, to be refused. Many processors divide far faster in 32 bits. */
static int64_t blocks_to_cover(int64_t count, int64_t block)
{
    return count <= 0 || block == 1 ? count
           : count <= UINT32_MAX    ? (uint32_t)(count - 1) / (uint32_t)block + 1
                                    : (count - 1) / block + 1;
}

static int64_t round_up(int64_t count, int64_t unit) { return (count + unit - 1) / unit * unit; }

static dc_status settle_cluster(bool covers, dc_extent cluster, dc_extent *grid)
{
    const dc_extent max_cluster = {DC_MAX_CLUSTER_BLOCKS, DC_MAX_CLUSTER_BLOCKS,
                                   DC_MAX_CLUSTER_BLOCKS};
    const dc_status status = check_extent("cluster", cluster, 1, max_cluster);
    if (status != DC_OK)
        return status;
    if (dc_volume(cluster) > DC_MAX_CLUSTER_BLOCKS)
        return dc_fail(DC_BAD_ARGUMENTS, "a cluster would have %" PRId64 " blocks; keep it to %d",
                       dc_volume(cluster), DC_MAX_CLUSTER_BLOCKS);

    const dc_extent whole = {round_up(grid->x, cluster.x), round_up(grid->y, cluster.y),
                             round_up(grid->z, cluster.z)};
    if (!covers && dc_volume(whole) != dc_volume(*grid))
        return dc_fail(DC_BAD_ARGUMENTS,
                       "the grid (%" PRId64 ", %" PRId64 ", %" PRId64 ") does not divide into "
                       "clusters of (%" PRId64 ", %" PRId64 ", %" PRId64 "); round GRID up",
                       grid->x, grid->y, grid->z, cluster.x, cluster.y, cluster.z);
    *grid = whole;
    return check_extent("grid", *grid, 0, max_grid);
}

dc_status dc_settle_geometry(bool covers, const dc_attributes *asked, dc_geometry *geometry)
{
    dc_extent block = geometry->block, *grid = &geometry->grid;
    dc_status status = check_extent("block", block, 1, max_block);
    if (status != DC_OK)
        return status;
    if (dc_volume(block) > DC_MAX_BLOCK_THREADS)
        return dc_fail(DC_BAD_ARGUMENTS, "a block would have %" PRId64 " threads; keep it to %d",
                       dc_volume(block), DC_MAX_BLOCK_THREADS);
    if (geometry->shared_bytes < 0 || geometry->shared_bytes > INT32_MAX)
        return dc_fail(DC_BAD_ARGUMENTS,
                       "no device has %" PRId64 " bytes of shared memory; check the arguments of "
                       "DYNAMIC_SHARED",
                       geometry->shared_bytes);

    if (covers)
        *grid = (dc_extent){blocks_to_cover(grid->x, block.x), blocks_to_cover(grid->y, block.y),
                            blocks_to_cover(grid->z, block.z)};
    status = check_extent("grid", *grid, 0, max_grid);
    return status == DC_OK && asked ? settle_cluster(covers, asked->cluster, grid) : status;
}
