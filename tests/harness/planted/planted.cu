/* y = 2 x, total += x, and the signs of x. FLAW numbers the mistake that is made. */

DC_INLINE void work(int i, int n, const float *x, float *total, float *y, int *signs, float *spare)
{
    DC_DYNAMIC_SHARED(float, staged);
    staged[threadIdx.x] = x[FLAW == 1 && i == 700 ? i + 1 : i];
    if (FLAW != 10)
        spare[i] = staged[threadIdx.x];
    if (FLAW != 2 || i != n - 1)
        y[i] = FLAW == 3 && i == 5 ? NAN : (FLAW == 13 ? 2.001F : 2) * spare[i];
    total[i] += x[i];
    signs[i] = (x[i] < 0 ? -1 : 1) * (FLAW == 12 && i == 9 ? 7 : 1);
    if (i != n - 1)
        return;

    if (FLAW == 4)
        total[n] += x[i];
    if (FLAW == 5)
        *(volatile int *)(intptr_t)(n - 992) = 1;
    if (FLAW == 6)
        y[i - n - 1] = 1;
    for (int64_t turns = 0; FLAW == 7 && turns < INT64_C(1) << 34; turns++)
        y[i] = y[i] * x[i] + 1;
    if (FLAW == 8)
        *(volatile float *)&x[i] = 5;
    if (FLAW == 9)
        spare[n] = 1;
    if (FLAW == 11)
        y[i] += 0 * x[n];
    if (FLAW == 14)
        staged[n - 936] = 1;
    if (FLAW == 15)
        signs[i] = n * n * n * n;
}

DC_KERNEL
{
    const int i = (int)(blockIdx.x * 64 + threadIdx.x);
    if (i < n)
        work(i, n, x, total, y, signs, spare);
}
