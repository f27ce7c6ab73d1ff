/* Reads a buffer of zeros that is larger than the cache. Writing it would leave the cache full of
 * dirty lines, which the next kernel would pay to write back. */
extern "C" __global__ void dc_sweep(uint4 *buffer, size_t count)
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
