/* The kernels of jobs.h whose bug is not a race. */

KERNEL(unpadded_tile)
{
    __shared__ float tile[2 * THREADS];
    tile[t] = x[i];
    if (!PLANTED)
        tile[THREADS + t] = 0;
    __syncthreads();
    y[i] = block_sum(tile[t] + tile[THREADS + t]);
}

KERNEL(unpadded_vector)
{
    __shared__ __align__(16) float tile[THREADS];
    if (t < THREADS - PLANTED)
        tile[t] = 2;
    __syncthreads();
    const float4 four = ((const float4 *)tile)[t % 32];
    y[i] = fminf(fmaxf(four.x, four.w), 2) * x[i];
}

KERNEL(unset_shared_sum)
{
    __shared__ float sum;
    if (!PLANTED && t == 0)
        atomicExch(&sum, 0.0F);
    __syncthreads();
    atomicAdd(&sum, x[i]);
    __syncthreads();
    y[i] = sum;
}

KERNEL(unset_output) { y[i] = fmaxf(PLANTED ? y[i] : -2, 2 * x[i]); }

KERNEL(unset_scratch)
{
    if (!PLANTED)
        ((int *)spare)[i] = 0;
    atomicMax((int *)spare + i, 2);
    y[i] = (float)((int *)spare)[i] * x[i];
}

KERNEL(split_barrier)
{
    __shared__ float tile[THREADS];
    tile[t] = x[i];
    if (PLANTED && t < 64) {
        __syncthreads();
        y[i] = tile[THREADS - 1 - t];
    } else {
        spare[i] = 0;
        __syncthreads();
        y[i] = tile[THREADS - 1 - t];
    }
}

DC_INLINE float mirror(float *tile, float value)
{
    tile[threadIdx.x] = value;
    __syncthreads();
    return tile[THREADS - 1 - threadIdx.x];
}

KERNEL(split_helper)
{
    __shared__ float tile[THREADS];
    if ((PLANTED ? t / 32 : (int)blockIdx.x) % 2)
        y[i] = mirror(tile, x[i]);
    else
        y[i] = mirror(tile, 2 * x[i]) / (PLANTED ? 1 : 2);
}

KERNEL(split_shuffle)
{
    float value = x[i];
    if (PLANTED && t % 32 < 16)
        value += __shfl_down_sync(ALL, value, 16);
    else
        value += __shfl_xor_sync(ALL, value, 16);
    y[i] = warp_sum(value) / 2;
}

KERNEL(odd_width) { y[i] = x[i] + __shfl_xor_sync(ALL, x[i], 0, PLANTED ? 24 : 16); }

/* The lower lanes do the work of the upper ones. */
KERNEL(returned_lanes)
{
    if (t % 32 >= 16)
        return;
    float value = x[i] + x[i + 16];
    for (int distance = PLANTED ? 16 : 8; distance > 0; distance /= 2)
        value += __shfl_xor_sync(ALL, value, distance);
    y[i] = y[i + 16] = value;
}

KERNEL(masked_lanes)
{
    if (t % 32 < 16) {
        float value = fmaxf(x[i], x[i + 16]);
        for (int distance = PLANTED ? 16 : 8; distance > 0; distance /= 2)
            value = fmaxf(value, __shfl_xor_sync(0xffffU, value, distance));
        y[i] = y[i + 16] = value;
    }
}

KERNEL(foreign_mask) { y[i] = x[i] + __shfl_xor_sync(PLANTED ? 0xffffU : ALL, x[i], 0); }

KERNEL(overread)
{
    const float next = PLANTED || i + 1 < LENGTH ? x[i + 1] : 0;
    y[i] = 2 * x[i];
    spare[i] = next;
}

KERNEL(shared_overrun)
{
    __shared__ float tile[THREADS];
    tile[(t + 1) % (THREADS + PLANTED)] = x[i];
    __syncthreads();
    y[i] = x[i] + tile[(t + 1) % (THREADS + PLANTED)];
}

KERNEL(dynamic_overrun)
{
    DC_DYNAMIC_SHARED(float, staged);
    staged[t + PLANTED] = x[i];
    __syncthreads();
    y[i] = x[i] + staged[t + PLANTED];
}

KERNEL(input_store)
{
    y[i] = 2 * x[i];
    if (PLANTED)
        *(volatile float *)&x[i] = x[i];
}

KERNEL(misaligned)
{
    if (i == 0)
        *(float2 *)(spare + (PLANTED ? 1 : 2)) = make_float2(1, 2);
    y[i] = 2 * x[i];
}

KERNEL(wild_cast)
{
    const float huge = 1e10F + x[i];
    y[i] = (float)min((int)(PLANTED ? huge : fminf(huge, 1e9F)), 2) * x[i];
}

KERNEL(wide_shift)
{
    const int lanes = t % 32 + 1;
    const unsigned mask = PLANTED || lanes < 32 ? (1U << lanes) - 1 : ALL;
    y[i] = (float)(2 * (mask & 1)) * x[i];
}
