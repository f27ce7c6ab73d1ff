/* Runs the kernel of jobs.h that job selects. t is the thread, and i its element. */

#define ALL 0xffffffffU
#define KERNEL(name) \
    DC_INLINE void name(DC_PARAMETERS, const int t DC_UNUSED, const int i DC_UNUSED)

DC_INLINE float warp_sum(float value)
{
    for (int distance = 16; distance > 0; distance /= 2)
        value += __shfl_xor_sync(ALL, value, distance);
    return value;
}

DC_INLINE float block_sum(float value)
{
    __shared__ float of_warp[THREADS / 32];
    of_warp[threadIdx.x / 32] = warp_sum(value); /* the lanes store the same value */
    __syncthreads();
    return of_warp[0] + of_warp[1] + of_warp[2] + of_warp[3];
}

#include "races.h"

#include "faults.h"
#include "sound.h"

DC_KERNEL
{
    switch (job) {
#define RUN(name, answer, report)                                                              \
    case job_##name:                                                                           \
        name(DC_PARAMETER_NAMES, (int)threadIdx.x, (int)(blockIdx.x * THREADS + threadIdx.x)); \
        break;
        JOBS(RUN)
    }
}
