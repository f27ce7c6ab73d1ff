/* The kernels of jobs.h that store a tile with the TMA. */

DC_INLINE void store(int *tile, int value, const dc_tensor_map *map, int top, bool fences)
{
    tile[threadIdx.x] = value;
    if (fences)
        dc_fence_proxy_async();
    __syncthreads();
    if (threadIdx.x == 0) {
        dc_tma_store(map, tile, top, 0);
        dc_tma_store_commit();
    }
}

KERNEL(busy_source)
{
    store(tile, x[i ^ 32] + 1, result, top, true);
    dc_tma_store_wait_read(PLANTED);
    __syncthreads();
    tile[t] = 0;
    dc_tma_store_wait_read(0);
}

KERNEL(unfenced_source)
{
    store(tile, x[i ^ 32] + 1, result, top, !PLANTED);
    dc_tma_store_wait_read(0);
}

KERNEL(late_fence)
{
    tile[t] = x[i ^ 32] + 1;
    if (t > 0)
        dc_fence_proxy_async();
    __syncthreads();
    if (t == (PLANTED ? 0 : THREADS - 1))
        dc_fence_proxy_async();
    if (t == THREADS - 1) {
        dc_tma_store(result, tile, top, 0);
        dc_tma_store_commit();
        dc_tma_store_wait_read(0);
    }
}

KERNEL(unwaited_store)
{
    store(tile, x[i ^ 32] + 1, result, top, true);
    dc_tma_store_wait_read(PLANTED);
}

KERNEL(unwritten_target)
{
    store(tile, x[i ^ 32], result, top, true);
    if (PLANTED)
        dc_tma_store_wait_read(0);
    else
        dc_tma_store_wait(0);
    __syncthreads();
    y[i] += 1;
}
