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

dc_status dc_settle_geometry(const dc_pass *pass, dc_geometry *geometry)
{
    dc_extent block = geometry->block, *grid = &geometry->grid;
    dc_status status = check_extent("block", block, 1, max_block);
    if (status != DC_OK)
        return status;
    if (block.x * block.y * block.z > DC_MAX_BLOCK_THREADS)
        return dc_fail(DC_BAD_ARGUMENTS, "a block would have %" PRId64 " threads; keep it to %d",
                       block.x * block.y * block.z, DC_MAX_BLOCK_THREADS);
    if (geometry->shared_bytes < 0 || geometry->shared_bytes > INT32_MAX)
        return dc_fail(DC_BAD_ARGUMENTS,
                       "no device has %" PRId64 " bytes of shared memory; check the arguments of "
                       "DYNAMIC_SHARED",
                       geometry->shared_bytes);

    if (pass->covers)
        *grid = (dc_extent){blocks_to_cover(grid->x, block.x), blocks_to_cover(grid->y, block.y),
                            blocks_to_cover(grid->z, block.z)};
    return check_extent("grid", *grid, 0, max_grid);
}
