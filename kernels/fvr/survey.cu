/* Specialized on REAL. A block gathers its marks first, since all blocks store to the same flags.
 */
DC_KERNEL
{
    __shared__ int is_seen[GRIDDED_BANDS];
    const int thread = (int)threadIdx.x;
    if (thread < GRIDDED_BANDS)
        is_seen[thread] = 0;
    __syncthreads();

    /* Another kernel may round a place otherwise, so one on a border marks both bands. */
    const float doubt = 1e-4F;
    const int64_t first = (int64_t)blockIdx.x * blockDim.x * ITEMS + thread;
    uint64_t bands = 0;
    DC_UNROLL
    for (int k = 0; k < ITEMS; k++) {
        const int64_t p = min(first + (int64_t)k * blockDim.x, count - 1);
        const float place = gridded_place(scale, (double)radii[p]);
        bands |= 1ULL << (int)(place - doubt) | 1ULL << (int)(place + doubt);
    }
    for (; bands; bands &= bands - 1)
        is_seen[__ffsll((long long)bands) - 1] = 1;

    __syncthreads();
    if (thread < GRIDDED_BANDS && is_seen[thread])
        is_used[thread] = 1;
}
