/* Each point writes the sine and cosine of its own angle, and is counted atomically. */

/* Not static, in every variant. */
__device__ float angle_of(int64_t index) { return (float)(index - 700) / 64; }

DC_KERNEL
{
    int x = (int)(blockIdx.x * blockDim.x + threadIdx.x);
    int y = (int)(blockIdx.y * blockDim.y + threadIdx.y);
    int z = (int)(blockIdx.z * blockDim.z + threadIdx.z);
    if (x >= nx || y >= ny || z >= nz)
        return;

    int64_t index = ((int64_t)z * ny + y) * nx + x;
    sincospif(angle_of(index), &waves[2 * index], &waves[2 * index + 1]);
    atomicAdd(&tallies[0], 1);
    atomicMax(&tallies[1], max(x, y));
    atomicMin(&tallies[2], -min(y, z));
    atomicOr(&tallies[3], 1 << z % 31);
    if (atomicCAS(&tallies[4], 0, 1) == 0)
        atomicAdd(&tallies[5], (int)(gridDim.x * gridDim.y * gridDim.z));
    atomicAdd(total, 0.5F);
}
