DC_KERNEL
{
    const int i = (int)(blockIdx.x * blockDim.x + threadIdx.x);
    if (i >= n)
        return;
    REAL product = DC_OP(REAL, mul)(alpha, x[i]);
    product.bits += ULPS_OFF;
    if (!UNWRITTEN || i != 7)
        y[i] = product;
    sums[i] = make_float1(__high2float(pairs[i]) + (float)longs[i].y);
}
