/* "wrongly" is quick at every size, and wrong at 7 alone. */
DC_KERNEL
{
    const int i = (int)(blockIdx.x * 32 + threadIdx.x);
    const bool is_quick = QUICK_AT == 3 || QUICK_AT == (n < 1000 ? 1 : 2);
    unsigned state = (unsigned)n; /* it never becomes 0, which a compiler cannot know */
    for (int turns = 0; i == 0 && !is_quick && turns < 5000000; turns++)
        state = 3 * (state ^ state >> 7);
    if (i < n)
        y[i] = (float)((NEGATE ? -i : i) + (QUICK_AT == 3 && n == 7) + !state);
}
