/* Lane i gives row 31 - i of the tile, and its registers are the words from 4 i on. */
DC_KERNEL
{
    __shared__ __align__(16) uint32_t tile[32][4];
    const int lane = (int)threadIdx.x;
    uint32_t own[4];
    for (int i = 0; i < 4; i++) {
        tile[lane][i] = DC_IS(load) ? in[4 * lane + i] : out[4 * lane + i];
        own[i] = DC_IS(load) ? out[4 * lane + i] : in[4 * lane + i];
    }
    __syncwarp();
#if DC_IS(load)
    if (transposes)
        dc_ldmatrix_transposed(count, own, tile[31 - lane]);
    else
        dc_ldmatrix(count, own, tile[31 - lane]);
#elif DC_IS(store)
    if (transposes)
        dc_stmatrix_transposed(count, tile[31 - lane], own);
    else
        dc_stmatrix(count, tile[31 - lane], own);
#elif DC_IS(copy)
    dc_cp_async(count, tile[31 - lane], &in[4 * lane], lane % (count + 1));
    dc_cp_async_commit();
    dc_cp_async_commit();
    dc_cp_async_wait(1);
#else
    tile[lane][0] = dc_pack(dc_half, __uint_as_float(own[0]), __uint_as_float(own[1]));
    tile[lane][1] = dc_pack(dc_bfloat16, __uint_as_float(own[2]), __uint_as_float(own[3]));
#endif
    __syncwarp();
    for (int i = 0; i < 4; i++)
        out[4 * lane + i] = DC_IS(load) ? own[i] : tile[lane][i];
}
