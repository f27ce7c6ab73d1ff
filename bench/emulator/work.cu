DC_KERNEL
{
    const int t = (int)threadIdx.x, i DC_UNUSED = (int)blockIdx.x * 256 + t;
#if DC_IS(tree)
    __shared__ float sums[256];
    sums[t] = x[i];
    __syncthreads();
    for (int step = 128; step > 0; step /= 2) {
        if (t < step)
            sums[t] += sums[t + step];
        __syncthreads();
    }
    if (t == 0)
        y[blockIdx.x] = sums[0];
#elif DC_IS(shuffles)
    float sum = x[i];
    for (int step = 16; step > 0; step /= 2)
        sum += __shfl_down_sync(~0U, sum, step);
    if (t % 32 == 0)
        y[i / 32] = sum;
#elif DC_IS(matrix) || DC_IS(transpose)
    __shared__ float a[16][16], b[16][16] DC_UNUSED;
    const int row = t / 16, column = t % 16;
    const int top = (int)blockIdx.x / (side / 16) * 16, left = (int)blockIdx.x % (side / 16) * 16;
#if DC_IS(matrix)
    float sum = 0;
    for (int first = 0; first < side; first += 16) {
        a[row][column] = x[(top + row) * side + first + column];
        b[row][column] = x[(first + row) * side + left + column];
        __syncthreads();
        for (int k = 0; k < 16; k++)
            sum += a[row][k] * b[k][column];
        __syncthreads();
    }
    y[(top + row) * side + left + column] = sum;
#else
    a[row][column] = x[(top + row) * side + left + column];
    __syncthreads();
    y[(left + row) * side + top + column] = a[column][row];
#endif
#elif DC_IS(histogram)
    atomicAdd(&y[(int)(128 * x[i]) + 128], 1.0F);
#else
    y[i] += 2 * x[i];
#endif
}
