enum { FULL = 1, EMPTY = 15 };

DC_KERNEL_AT_OCCUPANCY(1)
{
    __shared__ int row[128];
    __shared__ uint64_t full DC_UNUSED, empty DC_UNUSED;
    const int self = (int)threadIdx.x, other DC_UNUSED = dc_cluster_rank() ^ 1;
#if DC_IS(ring) || DC_IS(remote)
    if (self == 0) {
        dc_mbarrier_init(&full, 128);
        dc_mbarrier_init(&empty, 256 * BLOCKS);
    }
    dc_cluster_arrive();
    dc_cluster_wait();
#endif

    if (self < 128) {
#if DC_IS(registers)
        dc_setmaxnreg_dec(24);
#endif
        for (int round = 0; round < rounds; round++) {
#if DC_IS(ring) || DC_IS(remote)
            while (!dc_mbarrier_test(&empty, (round + 1) % 2))
                continue;
            row[self] = in[round * 128 + self];
            dc_mbarrier_arrive(&full);
#else
            dc_bar_sync(EMPTY, 384);
            row[self] = in[round * 128 + self];
            dc_bar_arrive(FULL, 384);
#endif
        }
    } else {
#if DC_IS(registers)
        dc_setmaxnreg_inc(240);
#endif
        int total = 0;
        for (int round = 0; round < rounds; round++) {
#if DC_IS(ring) || DC_IS(remote)
            dc_mbarrier_wait(&full, round % 2);
            total = total % 1000 * 3 + row[(self + round) % 128];
            dc_mbarrier_arrive(&empty);
#else
            dc_bar_arrive(EMPTY, 384);
            dc_bar_sync(FULL, 384);
            total = total % 1000 * 3 + row[(self + round) % 128];
#endif
#if DC_IS(remote)
            dc_mbarrier_arrive_at(&empty, other);
#endif
        }
        out[(int)blockIdx.x * 256 + self - 128] = total;
    }
#if DC_IS(remote)
    dc_cluster_sync();
#endif
}
