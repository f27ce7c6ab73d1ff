DC_KERNEL
{
    const int row = (int)(blockIdx.x * blockDim.x + threadIdx.x);
    if (row >= height)
        return;
    REAL sum = bias ? bias[row] : 0;
    for (int column = 0; column < width; column++)
        sum += matrix[row * width + column] * weights[column];
    sums[row] = (NEGATE ? -lambda : lambda) * sum + shift;
    if (blocks)
        blocks[row] = (int32_t)blockDim.x;
}
