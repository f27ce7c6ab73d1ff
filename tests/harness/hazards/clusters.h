/* The kernels of jobs.h in which the two blocks of the cluster work together. */

/* Block 0 sends its own rows to both, and then those of block 1. */
KERNEL(early_multicast)
{
    __shared__ uint64_t second, empty;
    set_up(full, 1);
    set_up(&second, 1);
    set_up(&empty, (BLOCKS - PLANTED) * THREADS);
    for (int round = 0; round < BLOCKS; round++) {
        uint64_t *barrier = round ? &second : full;
        if (t == 0)
            dc_mbarrier_arrive_expect(barrier, TILE_BYTES);
        if (i == 0)
            dc_tma_load_multicast(tile, whole, barrier, 3, round * TILE_ROWS, 0);
        dc_mbarrier_wait(barrier, 0);
        const int value = tile[t ^ 32];
        if (round == (int)blockIdx.x)
            y[i] = value + 1;
        if (!PLANTED || blockIdx.x == 0)
            dc_mbarrier_arrive_at(&empty, 0);
        if (i == 0)
            dc_mbarrier_wait(&empty, round);
    }
    dc_cluster_sync();
}

KERNEL(unfenced_barrier)
{
    if (t == 0) {
        dc_mbarrier_init(full, THREADS);
        if (!PLANTED)
            dc_mbarrier_init_fence();
    }
    dc_cluster_arrive_relaxed();
    dc_cluster_wait();
    tile[t] = x[i];
    if (t >= 32 || !PLANTED)
        dc_mbarrier_arrive(full);
    if (!PLANTED)
        dc_mbarrier_wait(full, 0);
    y[i] = tile[PLANTED ? t : t ^ 32] + 1;
}

/* An arrival at another block's barrier does not publish what the thread has written. */
KERNEL(unpublished_write)
{
    const int other = dc_cluster_rank() ^ 1;
    set_up(full, THREADS);
    dc_cluster_map(tile, other)[t] = x[i ^ THREADS];
    dc_mbarrier_arrive_at(full, other);
    dc_mbarrier_wait(full, 0);
    if (!PLANTED)
        dc_cluster_sync();
    y[i] = tile[t ^ 32] + 1;
}

KERNEL(unstarted_block)
{
    if (!PLANTED)
        dc_cluster_sync();
    dc_cluster_map(tile, dc_cluster_rank() ^ 1)[t] = x[i ^ THREADS];
    dc_cluster_sync();
    y[i] = tile[t ^ 32] + 1;
}

KERNEL(ended_block)
{
    tile[t] = x[i ^ THREADS];
    dc_cluster_sync();
    y[i] = dc_cluster_map(tile, dc_cluster_rank() ^ 1)[t ^ 32] + 1;
    if (!PLANTED)
        dc_cluster_sync();
}
