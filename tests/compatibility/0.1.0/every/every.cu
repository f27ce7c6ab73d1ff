DC_KERNEL
{
    const int i = (int)(blockIdx.x * METHOD + threadIdx.x);
    if (i < n)
        copy[i] = y[i] = scaled(scale, x[i]) + (REAL)(bias ? bias->second : 0);
}

/* The chain with the nonce 1 subtracts one and then adds one. */
DC_PASS(total)
{
    DC_DYNAMIC_SHARED(REAL, parts);
    REAL part = 0;
    for (int i = (int)threadIdx.x; i < n; i += 32) {
        part += copy[i];
        indices[n - 1 - i] = steps(1, i);
    }
    parts[threadIdx.x] = part + __shfl_xor_sync(~0U, part, 1);
    __syncthreads();
    if (__ballot_sync(~0U, 1) == ~0U && threadIdx.x == 0)
        for (int lane = 0; lane < 32; lane += 2)
            *sum += parts[lane];
}
