/* "wrongly" is quick at every size, and wrong at 7 alone. */
DC_KERNEL
{
    const int i = (int)(blockIdx.x * 32 + threadIdx.x);
    if (i < n)
        y[i] = (float)((NEGATE ? -i : i) + (QUICK_AT == 3 && n == 7));
}
