/* Specialized on REAL. */
DC_KERNEL
{
    /* Another kernel may round a place otherwise, so one on a border marks both bands. */
    const float doubt = 1e-4F;
    const int64_t first = (int64_t)blockIdx.x * blockDim.x * ITEMS + threadIdx.x;
    uint64_t bands = 0;
    DC_UNROLL
    for (int k = 0; k < ITEMS; k++) {
        const int64_t p = min(first + (int64_t)k * blockDim.x, count - 1);
        const float place = gridded_place(scale, (double)radii[p]);
        bands |= 1ULL << (int)(place - doubt) | 1ULL << (int)(place + doubt);
    }
    for (; bands; bands &= bands - 1) {
        const int band = __ffsll((long long)bands) - 1;
        if (!is_used[band])
            is_used[band] = 1;
    }
}
