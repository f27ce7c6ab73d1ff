DC_KERNEL
{
    __shared__ int own[WORDS];
    own[WORDS - 1 - threadIdx.x] = mark + (int)blockIdx.x;
    __syncthreads();
    if (threadIdx.x > 0)
        return;
    atomicAdd(count, 1);
    while ((WORDS == 6000 ? __ldcv(count) : atomicAdd(count, 0)) < goal)
        continue;
    marks[blockIdx.x] = own[WORDS - 64];
}
