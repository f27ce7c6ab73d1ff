/* The kernels of jobs.h that use a matrix instruction, or a named barrier. */

/* Fills 128 rows of 32 bytes with ones. */
DC_INLINE uint32_t *fill_operands(bool fences)
{
    DC_DYNAMIC_SHARED(uint32_t, operands);
    for (int k = threadIdx.x; k < 1024; k += THREADS)
        operands[k] = 0x3c003c00;
    if (fences)
        dc_fence_proxy_async();
    __syncthreads();
    return operands;
}

/* Each sum will be 16. */
DC_INLINE void start_product(float sums[4], const uint32_t *a)
{
    dc_wgmma_fence();
    dc_wgmma_ss(dc_half, 8, sums, dc_wgmma_tile(a, 32), dc_wgmma_tile(a, 32), false);
    dc_wgmma_commit();
}

DC_INLINE int finish_product(float sums[4])
{
    dc_wgmma_wait(0);
    dc_wgmma_fence_sums(sums, 4);
    return (int)sums[0] / 16;
}

KERNEL(busy_operand)
{
    uint32_t *operands = fill_operands(true);
    float sums[4];
    start_product(sums, operands);
    dc_wgmma_wait(PLANTED);
    __syncthreads();
    operands[t] = 0;
    y[i] = x[i ^ 32] + finish_product(sums);
}

KERNEL(other_warpgroup)
{
    uint32_t *operands = fill_operands(true);
    float sums[4];
    start_product(sums, operands);
    if (!PLANTED || t < 128)
        dc_wgmma_wait(0);
    __syncthreads();
    operands[t] = 0;
    y[i] = x[i ^ 32] + finish_product(sums);
}

KERNEL(early_sums)
{
    float sums[4];
    start_product(sums, fill_operands(true));
    y[i] = x[i ^ 32] + (PLANTED ? (int)sums[3] / 16 : finish_product(sums));
}

KERNEL(unfenced_operand)
{
    float sums[4];
    start_product(sums, fill_operands(!PLANTED));
    y[i] = x[i ^ 32] + finish_product(sums);
}

KERNEL(short_warpgroup)
{
    const uint32_t *operands = fill_operands(true);
    float sums[4] = {16};
    if (t < 128 - 32 * PLANTED)
        start_product(sums, operands);
    y[i] = x[i ^ 32] + finish_product(sums);
}

KERNEL(long_operand)
{
    const uint32_t *operands = fill_operands(true);
    float sums[68];
    dc_wgmma_fence();
    dc_wgmma_ss(dc_half, 128 + 8 * PLANTED, sums, dc_wgmma_tile(operands, 32),
                dc_wgmma_tile(operands, 32), false);
    dc_wgmma_commit();
    y[i] = x[i ^ 32] + finish_product(sums);
}

KERNEL(unsynced_rows)
{
    uint32_t own;
    tile[t] = x[i ^ 32];
    if (!PLANTED)
        __syncwarp();
    dc_ldmatrix(1, &own, &tile[t / 32 * 32 + t % 8 * 4]);
    y[i] = (int)own + 1;
}

KERNEL(divergent_ldmatrix)
{
    uint32_t own;
    tile[t] = x[i ^ 32];
    __syncwarp();
    if (PLANTED && t % 32 >= 16)
        return;
    dc_ldmatrix(1, &own, &tile[t / 32 * 32 + t % 8 * 4]);
    y[i] = (int)own + 1;
}

KERNEL(arrive_for_sync)
{
    tile[t] = x[i];
    if (PLANTED && t & 32)
        dc_bar_arrive(1 + t / 64, 64);
    else
        dc_bar_sync(1 + t / 64, 64);
    y[i] = tile[PLANTED && !(t & 32) ? t : t ^ 32] + 1;
}

/* The second warpgroup's two arrivals could complete a phase by themselves. */
KERNEL(reused_barrier)
{
    for (int round = 0; round < 2; round++) {
        if (t < 128)
            dc_bar_sync(1, THREADS);
        else
            dc_bar_arrive(1, THREADS);
        if (!PLANTED)
            __syncthreads();
    }
    y[i] = x[i ^ 32] + 1;
}

KERNEL(miscounted_barrier)
{
    tile[t] = x[i];
    dc_bar_sync(1 + t / 64, 64 + 32 * PLANTED);
    y[i] = tile[t ^ 32] + 1;
}
