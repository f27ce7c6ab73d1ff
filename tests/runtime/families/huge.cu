/* Only the last bytes are written, so that the rest need not be real memory on the CPU. */
DC_KERNEL
{
    const int64_t n = (int64_t)rows * columns;
    if (blockIdx.x + 1 == gridDim.x) {
        const int64_t i = (int64_t)blockIdx.x * blockDim.x + threadIdx.x;
        if (i < n)
            bytes[i] = (uint8_t)(n - i);
    }
}
