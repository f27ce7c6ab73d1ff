DC_KERNEL
{
    const int i = (int)(blockIdx.x * 32 + threadIdx.x);
    before[i ^ 1] = atomicAdd(&sums[(i ^ 1) % count], __shfl_xor_sync(~0U, terms[i], 1));
}
