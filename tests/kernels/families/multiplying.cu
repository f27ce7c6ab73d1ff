/* Lays out a matrix as docs/primitives.md says, and returns its descriptor. The gaps between the
 * groups of 8 are wider than they need be, and the 32 bytes are the last of each swizzled row. */
#if FORM
DC_INLINE uint64_t place(char *tile, const uint32_t *matrix, int rows, int swizzle,
                         bool is_transposed)
{
    const int span = swizzle ? swizzle : 16, skipped = is_transposed || !swizzle ? 0 : swizzle - 32;
    const int leading = is_transposed && swizzle ? 16 * span : 128;
    const int stride = swizzle ? 8 * span : 384;
    for (int i = (int)threadIdx.x; i < rows * 16; i += (int)blockDim.x) {
        const int row = i / 16, k = i % 16;
        const int at =
            !is_transposed
                ? row / 8 * stride + row % 8 * span + 2 * k / span * leading + 2 * k % span
            : swizzle ? 2 * row / span * leading + 2 * row % span + k / 8 * stride + k % 8 * span
                      : row / 8 * stride + row % 8 * 2 + k / 8 * leading + k % 8 * 16;
        *(uint16_t *)&tile[dc_swizzle(at + skipped, swizzle)] = ((const uint16_t *)matrix)[i];
    }
    return dc_wgmma_descriptor(tile, leading, stride, swizzle) + skipped / 16;
}
#endif

#define WITH_N(width)                                                   \
    if (n == (width)) {                                                 \
        SUM sums[(width) / 2];                                          \
        DC_UNROLL                                                       \
        for (int i = 0; i < (width) / 2; i++)                           \
            sums[i] = own[i / 2 % 2 * 8 * (width) + i / 4 * 8 + i % 2]; \
        MULTIPLY(width);                                                \
        DC_UNROLL                                                       \
        for (int i = 0; i < (width) / 2; i++)                           \
            own[i / 2 % 2 * 8 * (width) + i / 4 * 8 + i % 2] = sums[i]; \
    }
#define WITH_FOUR(first) WITH_N(first) WITH_N((first) + 8) WITH_N((first) + 16) WITH_N((first) + 24)
#define WGMMA(instruction, width, from)                            \
    dc_wgmma_fence_sums(sums, (width) / 2);                        \
    dc_wgmma_fence();                                              \
    instruction(TYPE, width, sums, from, of_b, accumulates, WORD); \
    dc_wgmma_commit();                                             \
    dc_wgmma_wait(0);                                              \
    dc_wgmma_fence_sums(sums, (width) / 2)

#if FORM == 0
#define MULTIPLY(width) dc_mma(TYPE, sums, of_a, of_b)
#elif FORM == 1
#define MULTIPLY(width) WGMMA(dc_wgmma_ss, width, of_a)
#else
#define MULTIPLY(width) WGMMA(dc_wgmma_rs, width, of_a)
#endif

DC_KERNEL
{
    const int rows = FORM ? 64 : 16, quad = (int)threadIdx.x % 4;
    const int row = (int)threadIdx.x / 32 * 16 + (int)threadIdx.x % 32 / 4;
    const uint32_t *const own_a = a + 8L * blockIdx.x * rows, *const own_b =
                                                                  b + 8L * blockIdx.x * n;
    SUM *const own = d + ((long)blockIdx.x * rows + row) * n + 2L * quad;
#if FORM
    DC_DYNAMIC_SHARED(char, tiles);
    const uint64_t of_b = place(tiles + 8192, own_b, n, swizzle, TRANSPOSES & 2);
#else
    const uint32_t of_b[] = {own_b[row * 8 + quad], own_b[row * 8 + quad + 4]};
#endif
#if FORM == 1
    const uint64_t of_a = place(tiles, own_a, rows, swizzle, TRANSPOSES & 1);
#else
    const uint32_t *from = &own_a[row * 8 + quad];
    const uint32_t of_a[] = {from[0], from[64], from[4], from[68]};
#endif
#if FORM
    dc_fence_proxy_async();
    __syncthreads();
#endif

#if DC_IS(every)
    WITH_FOUR(8)
    WITH_FOUR(40)
    WITH_FOUR(72) WITH_FOUR(104) WITH_FOUR(136) WITH_FOUR(168) WITH_FOUR(200) WITH_FOUR(232)
#else
    WITH_N(FORM ? 80 : 8)
#endif
}
#undef MULTIPLY
