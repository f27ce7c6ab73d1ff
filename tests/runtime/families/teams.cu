DC_KERNEL
{
    const int all[] = {(int)(60000 * by_square.factor >> 32),
                       (int)blockDim.x,
                       (int)gridDim.x,
                       multiprocessors,
                       occupancy,
                       residents};
    for (int i = 0; i < 6 && blockIdx.x == 0 && threadIdx.x == 0; i++)
        facts[i] = all[i];
}

/* A block reads the index of the next in its cluster, and writes its own to that one. */
DC_PASS(clustered)
{
    __shared__ int shown;
    DC_DYNAMIC_SHARED(int, given);
    const int index = (int)blockIdx.y * (int)gridDim.x + (int)blockIdx.x,
              after = (dc_cluster_rank() + 1) % (x * y);
    if (threadIdx.x == 0)
        shown = index;
    dc_cluster_sync();
    if (threadIdx.x == 40) {
        heard[3L * index] = dc_cluster_rank();
        heard[3 * index + 1] = *dc_cluster_map(&shown, after);
        *dc_cluster_map(given, after) = index;
    }
    if (threadIdx.x >= 48)
        return;
    dc_cluster_sync();
    if (threadIdx.x == 0)
        heard[3 * index + 2] = *given;
}

/* Each round turns the ring by 101 places. */
DC_PASS(cooperative)
{
    const int first = (int)blockIdx.x * (int)blockDim.x + (int)threadIdx.x,
              stride = (int)gridDim.x * (int)blockDim.x;
    for (int round = 0; round < rounds; round++) {
        for (int i = first; i < 1000; i += stride)
            next[i] = ring[(i + 101) % 1000];
        dc_grid_sync();
        for (int i = first; i < 1000; i += stride)
            ring[999 - i] = next[999 - i];
        dc_grid_sync();
    }
}

/* This lets the next pass start long before it has written. */
DC_PASS(slow)
{
    const int i = (int)blockIdx.x * (int)blockDim.x + (int)threadIdx.x;
    dc_start_next_kernel();
    for (int pause = 0; pause < 10; pause++)
        __nanosleep(100000);
    if (i < links)
        chain[i] += 1;
}

DC_PASS(dependent)
{
    const int i = (int)blockIdx.x * (int)blockDim.x + (int)threadIdx.x;
    dc_wait_for_previous_kernel();
    if (i < links)
        chain[i] *= 2;
}
