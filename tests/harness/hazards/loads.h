/* The kernels of jobs.h that load a tile. */

KERNEL(unwaited_load)
{
    set_up(full, 1);
    load(tile, whole, full, TILE_BYTES, top);
    if (!PLANTED)
        dc_mbarrier_wait(full, 0);
    __syncthreads();
    y[i] = tile[t ^ 32] + 1;
}

KERNEL(wrong_parity)
{
    set_up(full, 2);
    load(tile, whole, full, TILE_BYTES, top);
    if (!PLANTED && t == 0)
        dc_mbarrier_arrive(full);
    dc_mbarrier_wait(full, PLANTED);
    y[i] = tile[t ^ 32] + 1;
}

KERNEL(stale_phase)
{
    set_up(full, 1);
    load(tile, whole, full, TILE_BYTES, 0);
    dc_mbarrier_wait(full, 0);
    __syncthreads();
    if (t == THREADS - 1) {
        dc_tma_load(tile, whole, full, top, 0);
        if (!PLANTED)
            dc_mbarrier_arrive_expect(full, TILE_BYTES);
    }
    __syncthreads();
    dc_mbarrier_wait(full, !PLANTED);
    y[i] = tile[t ^ 32] + 1;
}

KERNEL(half_expected)
{
    set_up(full, 1);
    load(tile, halves, full, TILE_BYTES >> PLANTED, top);
    if (t == 0)
        dc_tma_load(tile + THREADS / 2, halves, full, top + TILE_ROWS / 2, 0);
    dc_mbarrier_wait(full, 0);
    y[i] = tile[t ^ 32] + 1;
}

KERNEL(twice_expected)
{
    set_up(full, 1);
    load(tile, whole, full, TILE_BYTES << PLANTED, top);
    dc_mbarrier_wait(full, 0);
    y[i] = tile[t ^ 32] + 1;
}

KERNEL(missing_arrival)
{
    set_up(full, 1 + PLANTED);
    load(tile, whole, full, TILE_BYTES, top);
    dc_mbarrier_wait(full, 0);
    y[i] = tile[t ^ 32] + 1;
}

KERNEL(early_barrier)
{
    if (t == 0)
        dc_mbarrier_init(full, 1);
    if (!PLANTED)
        __syncthreads();
    load(tile, whole, full, TILE_BYTES, top);
    dc_mbarrier_wait(full, 0);
    y[i] = tile[t ^ 32] + 1;
}

KERNEL(early_refill)
{
    __shared__ uint64_t empty;
    set_up(full, 1);
    set_up(&empty, THREADS);
    load(tile, whole, full, TILE_BYTES, top);
    dc_mbarrier_wait(full, 0);
    if (PLANTED)
        dc_mbarrier_arrive(&empty);
    y[i] = tile[t ^ 32] + 1;
    if (!PLANTED)
        dc_mbarrier_arrive(&empty);
    dc_mbarrier_wait(&empty, 0);
    load(tile, whole, full, TILE_BYTES, top);
    dc_mbarrier_wait(full, 1);
}

KERNEL(misaligned_tile)
{
    set_up(full, 1);
    load(tile + 4 * PLANTED, whole, full, TILE_BYTES, top);
    dc_mbarrier_wait(full, 0);
    y[i] = tile[t ^ 32] + 1;
}

KERNEL(misaligned_box)
{
    set_up(full, 1);
    if (t == 0) {
        dc_mbarrier_arrive_expect(full, TILE_BYTES);
        dc_tma_load(tile, whole, full, top, PLANTED);
    }
    dc_mbarrier_wait(full, 0);
    y[i] = tile[t ^ 32] + 1;
}

KERNEL(unwaited_copy)
{
    dc_cp_async(4, &tile[t], &x[i], 4);
    if (!PLANTED)
        dc_cp_async_commit();
    dc_cp_async_wait(0);
    __syncthreads();
    y[i] = tile[t ^ 32] + 1;
}

KERNEL(pending_copy)
{
    dc_cp_async(4, &tile[t], &x[i], 4);
    dc_cp_async_commit();
    dc_cp_async_commit();
    dc_cp_async_wait(1 + PLANTED);
    __syncthreads();
    y[i] = tile[t ^ 32] + 1;
}

KERNEL(others_copy)
{
    dc_cp_async(4, &tile[t], &x[i], 4);
    dc_cp_async_commit();
    __syncthreads();
    dc_cp_async_wait(0);
    if (!PLANTED)
        __syncthreads();
    y[i] = tile[t ^ 32] + 1;
}

KERNEL(shared_source)
{
    dc_cp_async(4, &tile[t], PLANTED ? &tile[THREADS] : &x[i ^ 32], 4);
    dc_cp_async_commit();
    dc_cp_async_wait(0);
    y[i] = tile[t] + 1;
}

KERNEL(unfenced_global)
{
    y[i] = x[i];
    if (!PLANTED)
        dc_fence_proxy_async_global();
    set_up(full, 1);
    load(tile, result, full, TILE_BYTES, top);
    dc_mbarrier_wait(full, 0);
    y[i] = tile[t ^ 32] + 1;
}

KERNEL(global_target)
{
    dc_cp_async(4, PLANTED ? &y[i] : &tile[t], &x[i ^ 32], 4);
    dc_cp_async_commit();
    dc_cp_async_wait(0);
    y[i] = tile[t] + 1;
}
