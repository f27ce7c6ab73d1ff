/* Each job gets its thread's input, and the place for its results. */

#define ALL_LANES 0xffffffffU

DC_INLINE void reverse(int value, int *out, int padding DC_UNUSED)
{
    __shared__ int values[1024];
    values[threadIdx.x] = value;
    __syncthreads();
    *out = values[blockDim.x - 1 - threadIdx.x];
}

DC_INLINE void reverse_dynamic(int value, int *out, int padding)
{
    DC_DYNAMIC_SHARED(int, values);
    values[padding + threadIdx.x] = value;
    __syncthreads();
    *out = values[padding + blockDim.x - 1 - threadIdx.x];
}

DC_INLINE void block_sum(int value, int *out, int padding DC_UNUSED)
{
    __shared__ int total;
    if (threadIdx.x == 0)
        total = 0;
    __syncthreads();
    for (int distance = warpSize / 2; distance > 0; distance /= 2)
        value += __shfl_down_sync(ALL_LANES, value, distance);
    if (threadIdx.x % warpSize == 0)
        atomicAdd(&total, value);
    __syncthreads();
    *out = total;
}

/* Only the first 40 threads reach the barrier. */
DC_INLINE void leave_early(int value, int *out, int padding DC_UNUSED)
{
    __shared__ int values[40];
    if (threadIdx.x >= 40)
        return;
    values[threadIdx.x] = value;
    __syncthreads();
    *out = values[39 - threadIdx.x];
}

DC_INLINE void shuffles(int value, int *out, int padding DC_UNUSED)
{
    out[0] = __shfl_sync(ALL_LANES, value, 5);
    out[1] = __shfl_sync(ALL_LANES, value, 11, 8);
    out[2] = __shfl_up_sync(ALL_LANES, value, 3, 16);
    out[3] = __shfl_down_sync(ALL_LANES, value, 3);
    out[4] = (int)(2 * __shfl_xor_sync(ALL_LANES, value / 2.0, 6));
    /* The two halves of a warp go their own ways. */
    if (threadIdx.x % warpSize < 16)
        out[5] = __shfl_sync(0x0000ffffU, value, 2);
    else
        out[5] = __shfl_sync(0xffff0000U, value, 30);
    __syncwarp();
}

DC_INLINE void votes(int value, int *out, int padding DC_UNUSED)
{
    out[0] = (int)__ballot_sync(ALL_LANES, value % 2);
    out[1] = __any_sync(ALL_LANES, threadIdx.x == 33) != 0;
    out[2] = __all_sync(ALL_LANES, threadIdx.x != 33) != 0;
    out[3] = __syncthreads_count(value % 2);
    out[4] = __syncthreads_or(threadIdx.x == 33) != 0;
    out[5] = __syncthreads_and(threadIdx.x != 33) != 0;
}

static __device__ __noinline__ int through_casts(const float *four)
{
    int4 bits = *(const int4 *)four;
    const float *again = (const float *)&bits;
    return (int)(again[0] + again[3]);
}

DC_INLINE void intrinsics(int value, int *out, int padding DC_UNUSED)
{
    __align__(16) float four[] = {(float)value, 0, 0, 2};
    out[0] = through_casts(four);
    out[1] = (int)(__brev((unsigned)value) >> 22);
    out[2] = __clzll(value) + 100 * __clz(value);
    out[3] = (int)__umulhi((unsigned)value, 1U << 30);
    out[4] = __float2int_rn((float)value + 0.5F);
    out[5] = __float2int_rn(3e9F + (float)value) == INT_MAX;
    out[6] = __float2int_rn(__log2f(__exp10f(3)) + __tanf(0));
    out[7] = __dp4a((int)0x80ff0203, 0x01010101, value) +
             1000 * (int)__dp4a(0x80ff0203U, 0x01010101U, 0U);
}

/* Lane 0 waits at the barrier for lanes that wait for it in a shuffle. */
DC_INLINE void deadlock(int value, int *out, int padding DC_UNUSED)
{
    if (threadIdx.x % warpSize != 0)
        *out = __shfl_sync(ALL_LANES, value, 0);
    __syncthreads();
}

DC_KERNEL
{
    int64_t i = (int64_t)blockIdx.x * blockDim.x + threadIdx.x;
    JOB(in[i], out + 8 * i, padding);
}
