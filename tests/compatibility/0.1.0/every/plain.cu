DC_KERNEL
{
    const int i = (int)(blockIdx.x * THREADS + threadIdx.x);
    if (i < n)
        y[i] = i;
}
