/* A thread for each pixel. Specialized on REAL. */
DC_KERNEL
{
    const int x = (int)(blockIdx.x * blockDim.x + threadIdx.x), y = (int)blockIdx.y;
    if (x >= width)
        return;
    double sum = 0;
    for (int row = y * block_height; row < min((y + 1) * block_height, source_height); row++)
        for (int k = x * block_width; k < min((x + 1) * block_width, source_width); k++)
            sum += (double)source[(int64_t)row * source_width + k];
    picture[(int64_t)y * width + x] += scale * sum;
}
