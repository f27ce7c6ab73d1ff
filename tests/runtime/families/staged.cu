/* out[n - 1 - i] = weights.x * i + weights.y * (i % 2), and out[n] = MARK + BONUS. */
#ifndef BONUS
#define BONUS 0
#endif
#ifndef MARK
#define MARK 1
#endif

DC_KERNEL
{
    const int i = (int)(blockIdx.x * WIDTH + threadIdx.x);
    if (i < n) {
        odd[i] = (char)(i % 2);
        wide[i] = make_int4(i, 0, 0, weights.x);
    }
}

DC_PASS(mirror)
{
    const int i = (int)(2 * (blockIdx.x * blockDim.x + threadIdx.x) + threadIdx.y);
    if (i < n)
        out[n - 1 - i] = wide[i].w * wide[i].x + weights.y * odd[i];
}

DC_PASS(mark) { out[n] = MARK + BONUS; }

#undef MARK
