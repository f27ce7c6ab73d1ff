/* The harness's own kernels. */
#include "agreement.h"

/* *found starts as zeros. Reals that are not negative are in the same order as their bits. */
extern "C" __global__ void dc_compare(array_pair pair, disagreement *found)
{
    disagreement own = find_disagreement(pair, (size_t)blockIdx.x * blockDim.x + threadIdx.x,
                                         pair.count, (size_t)gridDim.x * blockDim.x);
    for (int distance = 16; distance > 0; distance /= 2) {
        own.worst = fmax(own.worst, __shfl_down_sync(~0U, own.worst, distance));
        own.error_power += __shfl_down_sync(~0U, own.error_power, distance);
    }
    if (threadIdx.x % 32 > 0 || own.worst == 0)
        return;
    atomicMax((long long *)&found->worst, __double_as_longlong(own.worst));
#if __CUDA_ARCH__ >= 600
    atomicAdd(&found->error_power, own.error_power);
#else
    found->error_power = INFINITY; /* so an L2 error is left to the host */
#endif
}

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
