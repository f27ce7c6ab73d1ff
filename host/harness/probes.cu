/* The harness's own kernels. */

/* Reads a buffer of zeros that is larger than the cache. Writing the buffer would leave the cache
 * full of dirty lines, which the next kernel would pay to write back. */
extern "C" __global__ void dc_flush_cache(uint4 *buffer, size_t count)
{
    unsigned seen = 0;
    for (size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x; i < count;
         i += (size_t)gridDim.x * blockDim.x) {
        const uint4 bits = buffer[i];
        seen |= bits.x | bits.y | bits.z | bits.w;
    }
    if (seen)
        buffer->x = 0;
}

/* Adds to *sum a number that depends on the value and the index of every word. */
extern "C" __global__ void dc_checksum(const unsigned long long *words, size_t count,
                                       unsigned long long *sum)
{
    unsigned long long own = 0;
    for (size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x; i < count;
         i += (size_t)gridDim.x * blockDim.x)
        own += (words[i] ^ words[i] >> 32) * (2 * i * 0x9e3779b97f4a7c15 + 1);
    for (int distance = 16; distance > 0; distance /= 2)
        own += __shfl_down_sync(~0U, own, distance);
    if (threadIdx.x % 32 == 0)
        atomicAdd(sum, own);
}
