/* A thread for each block. */
DC_KERNEL
{
    const int x = 2 * (int)(blockIdx.x * blockDim.x + threadIdx.x), y = 2 * (int)blockIdx.y;
    if (x >= width)
        return;
    double *first = picture + (int64_t)y * width + x, values[4], sum = 0;
    DC_UNROLL
    for (int k = 0; k < 4; k++) {
        const double value =
            x + k % 2 < width && y + k / 2 < height ? first[k / 2 * width + k % 2] : 0;
        sum += values[k] = value > 0 ? value : 0;
    }
    const double total = totals[(int64_t)y / 2 * ((width + 1) / 2) + x / 2];
    const double factor = total > 0 && sum > 0 ? total / sum : 0;
    DC_UNROLL
    for (int k = 0; k < 4; k++)
        if (x + k % 2 < width && y + k / 2 < height)
            first[k / 2 * width + k % 2] = factor * values[k];
}
