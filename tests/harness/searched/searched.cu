/* With a == 4, the combinations fail in turn: to compile, always, and on 7 rows alone. a3+b4
 * crashes. */
#if A == 4 && B == 1
#error "planted"
#endif

DC_KERNEL
{
    const int i = (int)(blockIdx.x * 32 + threadIdx.x);
    if (i < rows * columns)
        y[i + (A == 3 && B == 4 ? (int64_t)1 << 40 : 0)] =
            (float)(i + (A == 4 && (B == 2 || rows == 7)));
}
