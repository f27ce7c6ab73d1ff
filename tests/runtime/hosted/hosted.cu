DC_KERNEL
{
    const int i = (int)(blockIdx.x * blockDim.x + threadIdx.x);
    for (volatile int delay = 0; delay < 20000;)
        delay = delay + 1;
    if (i < n)
        y[i] = twice(x[i]);
}
