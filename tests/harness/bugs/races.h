/* The kernels of jobs.h whose bug is a race. */

KERNEL(no_barrier)
{
    __shared__ float tile[THREADS];
    tile[t] = x[i];
    if (!PLANTED)
        __syncthreads();
    y[i] = tile[THREADS - 1 - t];
}

KERNEL(reused_tile)
{
    __shared__ float tile[THREADS];
    float value = x[i];
    for (int round = 0; round < 3; round++) {
        tile[t] = value;
        __syncthreads();
        value = tile[THREADS - 1 - t];
        if (!PLANTED)
            __syncthreads();
    }
    y[i] = value;
}

KERNEL(tree_step)
{
    __shared__ float tile[THREADS];
    tile[t] = x[i];
    __syncthreads();
    for (int half = THREADS / 2; half > 0; half /= 2) {
        if (t < half)
            tile[t] += tile[t + half];
        if (!PLANTED || half != 64)
            __syncthreads();
    }
    y[i] = tile[0];
}

DC_INLINE float before(const float *x, int i) { return i > 0 ? x[i - 1] : 0; }

KERNEL(no_syncwarp)
{
    __shared__ float tile[THREADS];
    tile[t] = x[i];
    if (!PLANTED)
        __syncwarp();
    y[i] = t % 32 ? tile[t - 1] : before(x, i);
}

KERNEL(half_syncwarp)
{
    __shared__ float tile[THREADS];
    tile[t] = x[i];
    __syncwarp(t % 32 < 16 ? 0xffffU : 0xffff0000U);
    y[i] = t % (PLANTED ? 32 : 16) ? tile[t - 1] : before(x, i);
}

KERNEL(lockstep)
{
    __shared__ volatile float tile[THREADS];
    tile[t] = x[i];
    __syncthreads();
    for (int half = 16; half > 0; half /= 2) {
        if (t % 32 < half)
            tile[t] = tile[t] + tile[t + half];
        if (!PLANTED)
            __syncwarp();
    }
    __syncthreads();
    y[i] = tile[t / 32 * 32];
}

/* A thread reads the same places again and again here, but it does not spin. */
KERNEL(looped_lockstep)
{
    for (int row = 0; row < 40; row++) {
        lockstep(DC_PARAMETER_NAMES, t, i);
        __syncthreads();
    }
}

KERNEL(shared_sum)
{
    __shared__ float sum;
    if (t == 0)
        sum = 0;
    __syncthreads();
    const float part = warp_sum(x[i]);
    if (t % 32 == 0 && PLANTED)
        sum += part;
    else if (t % 32 == 0)
        atomicAdd(&sum, part);
    __syncthreads();
    y[i] = sum;
}

KERNEL(late_zero)
{
    __shared__ float sum;
    if (t == 0)
        sum = 0;
    if (!PLANTED)
        __syncthreads();
    atomicAdd(&sum, x[i]);
    __syncthreads();
    y[i] = sum;
}

/* The reader happens to be the thread that the emulator runs last. */
KERNEL(early_total)
{
    __shared__ float sum;
    if (t == 0)
        sum = 0;
    __syncthreads();
    atomicAdd(&sum, x[i]);
    if (!PLANTED)
        __syncthreads();
    if (t == THREADS - 1)
        atomicAdd(total, sum);
}

/* Sound, the threads store neighbouring bytes. */
KERNEL(wide_store)
{
    __shared__ __align__(2) unsigned char bytes[THREADS];
    if (PLANTED && t == 0)
        *(unsigned short *)bytes = 2;
    else
        bytes[t] = 2;
    __syncthreads();
    y[i] = (float)bytes[t] * x[i];
}

static inline __device__ float4 spread(float value) { return make_float4(value, 0, 0, value); }
static inline __device__ float last_of(float4 vector) { return vector.w; }

KERNEL(vector_tile)
{
    __shared__ float4 tile[THREADS / 32][32];
    tile[t / 32][t % 32] = spread(x[i]);
    if (PLANTED)
        __syncwarp();
    else
        __syncthreads();
    y[i] = last_of(tile[3 - t / 32][31 - t % 32]);
}

KERNEL(dynamic_tile)
{
    DC_DYNAMIC_SHARED(float, staged);
    staged[t] = x[i];
    __syncthreads();
    const float value = staged[THREADS - 1 - t];
    if (!PLANTED)
        __syncthreads();
    staged[t] = value;
    __syncthreads();
    y[i] = staged[t];
}

KERNEL(global_sum)
{
    const float sum = block_sum(x[i]);
    if (t == 0 && PLANTED)
        *total += sum;
    else if (t == 0)
        atomicAdd(total, sum);
}

KERNEL(volatile_count)
{
    y[i] = 2 * x[i];
    const int step = blockIdx.x % 2 ? -1 : 1;
    if (t == 0 && PLANTED)
        *(volatile int *)counters = *(volatile int *)counters + step;
    else if (t == 0)
        atomicAdd(counters, step);
}

KERNEL(global_in_block)
{
    spare[i] = x[i];
    if (!PLANTED)
        __syncthreads();
    y[i] = t > 0 ? spare[i - 1] : before(x, i);
}

KERNEL(global_between_blocks)
{
    spare[i] = x[i];
    __syncthreads();
    y[i] = (PLANTED ? i : t) > 0 ? spare[i - 1] : before(x, i);
}

KERNEL(zeroed_by_a_block)
{
    if (PLANTED && i == 0)
        *total = 0;
    __syncthreads();
    atomicAdd(total, x[i]);
}

typedef enum { FENCED, UNFENCED, FENCED_EARLY, FENCED_FOR_BLOCK } fencing;

/* The last block to finish adds the results of all, and resets the counter. */
DC_INLINE void sum_in_last_block(DC_PARAMETERS, float sum, fencing how, int is_volatile)
{
    __shared__ int is_last;
    if (threadIdx.x == 0) {
        if (how == FENCED_EARLY)
            __threadfence();
        if (is_volatile)
            *(volatile float *)&spare[blockIdx.x] = sum;
        else
            spare[blockIdx.x] = sum;
        if (how == FENCED)
            __threadfence();
        if (how == FENCED_FOR_BLOCK)
            __threadfence_block();
        is_last = atomicAdd(counters, 1) == BLOCKS - 1;
    }
    __syncthreads();
    if (is_last && threadIdx.x == 33) {
        for (int block = 0; block < BLOCKS; block++)
            *total += ((volatile float *)spare)[block];
        *counters = 0;
    }
}

KERNEL(no_fence)
{
    sum_in_last_block(DC_PARAMETER_NAMES, block_sum(x[i]), PLANTED ? UNFENCED : FENCED, 0);
}
KERNEL(early_fence)
{
    sum_in_last_block(DC_PARAMETER_NAMES, block_sum(x[i]), PLANTED ? FENCED_EARLY : FENCED, 0);
}
KERNEL(block_fence)
{
    sum_in_last_block(DC_PARAMETER_NAMES, block_sum(x[i]), PLANTED ? FENCED_FOR_BLOCK : FENCED, 0);
}
KERNEL(volatile_results)
{
    sum_in_last_block(DC_PARAMETER_NAMES, block_sum(x[i]), PLANTED ? UNFENCED : FENCED, 1);
}

KERNEL(lock)
{
    const float sum = block_sum(x[i]);
    if (t > 0)
        return;
    while (atomicCAS(counters, 0, 1) != 0)
        continue;
    if (!PLANTED)
        __threadfence();
    *total += sum;
    if (!PLANTED)
        __threadfence();
    atomicExch(counters, 0);
}

/* If block 0 takes the lock first, the lock orders even the store that it does not guard. */
KERNEL(outside_lock)
{
    const float sum = block_sum(x[i]);
    if (t > 0)
        return;
    if (PLANTED && i == 0)
        *total = 0;
    while (atomicCAS(counters, 0, 1) != 0)
        continue;
    __threadfence();
    *total += sum;
    __threadfence();
    atomicExch(counters, 0);
}
