/* For an older GPU the kernel is empty, which is enough for the tests with a stand-in driver. */
#define LOAD(map, ...)                              \
    if (blocks == 1)                                \
        dc_tma_load(tile, map, &full, __VA_ARGS__); \
    else                                            \
        dc_tma_load_multicast(tile, map, &full, (1 << blocks) - 1, __VA_ARGS__)

DC_KERNEL
{
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 900
    DC_DYNAMIC_SHARED(uint8_t, tile);
    __shared__ uint64_t full;
    const int y = corner_outer, x = corner_inner;
    if (threadIdx.x == 0) {
        dc_mbarrier_init(&full, 1);
        dc_mbarrier_init_fence();
        dc_mbarrier_expect(&full, 16);
        dc_mbarrier_arrive_expect(&full, bytes - 16);
    }
    dc_cluster_sync();
    if (dc_cluster_rank() == 0 && dc_elect_one()) {
        switch (rank) {
        case 1:
            dc_tma_prefetch_map(from1);
            LOAD(from1, x);
            break;
        case 2:
            LOAD(from2, y, x);
            break;
        case 3:
            LOAD(from3, y, 1, x);
            break;
        case 4:
            LOAD(from4, y, 1, 0, x);
            break;
        default:
            LOAD(from5, 2, y, 1, 0, x);
        }
    }
    dc_mbarrier_wait(&full, 0);
    for (int i = (int)threadIdx.x; i < bytes; i += 32)
        tiles[(int)blockIdx.x * bytes + i] = tile[i];

    if (dc_cluster_rank() == blocks - 1 && threadIdx.x == 0 && x >= 0 && y >= 0) {
        if (rank == 2)
            dc_tma_store(to2, tile, y, x);
        if (rank == 5)
            dc_tma_store(to5, tile, 2, y, 1, 0, x);
        dc_tma_store_commit();
        dc_tma_store_wait(0);
    }
    dc_cluster_sync();
#endif
}
