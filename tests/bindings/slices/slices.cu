DC_KERNEL
{
    const int64_t i = (int64_t)blockIdx.x * blockDim.x + threadIdx.x;
    const int64_t row = i / cols, column = i % cols;
    if (row >= rows)
        return;
    const float sum = x[row * x_down + column * x_across] + w[row * step];
    y[row * y_down + column] = sum;
    if (pairs)
        pairs[row * pairs_down + column] = make_float2(sum, -sum);
    if (columns)
        columns[row + column * rows] = sum;
}
