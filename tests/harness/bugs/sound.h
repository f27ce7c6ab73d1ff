/* The kernels of jobs.h that have no bug. */

KERNEL(early_exits)
{
    __shared__ float tile[THREADS];
    tile[t] = x[i];
    if (t >= 40)
        return;
    __syncthreads();
    for (int k = t; k < THREADS; k += 40)
        y[i - t + k] = tile[THREADS - 1 - k];
}

/* Every warp stores the factor for itself, and every thread the same flag. */
KERNEL(same_values)
{
    __shared__ float factor;
    if (t % 32 == 0)
        factor = 2;
    __syncwarp();
    y[i] = factor * x[i];
    spare[0] = 1;
}

KERNEL(discarded_lanes)
{
    if (t % 32 >= 16)
        return;
    float value = x[i] + x[i + 16];
    for (int distance = 16; distance > 0; distance /= 2) {
        const float other = __shfl_down_sync(ALL, value, distance);
        value += t % 32 + distance < 16 ? other : 0;
    }
    y[i] = y[i + 16] = __shfl_sync(ALL, value, 0);
}

KERNEL(syncwarp_in_branches)
{
    __shared__ float tile[THREADS];
    if (t % 2) {
        tile[t] = x[i];
        __syncwarp();
        y[i] = tile[t - 1];
    } else {
        tile[t] = x[i];
        __syncwarp();
        y[i] = t % 32 ? tile[t - 1] : before(x, i);
    }
}

KERNEL(padded_structs)
{
    typedef struct {
        char sign;
        double size;
        short unused[5];
    } number;
    __shared__ number tile[THREADS];
    tile[t].sign = x[i] < 0;
    tile[t].size = (double)fabsf(x[i]);
    __syncthreads();
    const number other = tile[THREADS - 1 - t];
    y[i] = (float)(other.sign ? -other.size : other.size);
}

KERNEL(library_outputs)
{
    __shared__ float fractions[THREADS], wholes[THREADS];
    __shared__ int powers[THREADS];
    const float fraction = modff(frexpf(x[i], &powers[t]), &wholes[t]);
    memcpy(&fractions[t], &fraction, sizeof fraction);
    __syncthreads();
    y[i] = ldexpf(wholes[THREADS - 1 - t] + fractions[THREADS - 1 - t], powers[THREADS - 1 - t]);
}

KERNEL(cas_loop)
{
    int old = *(int *)total, assumed;
    do {
        assumed = old;
        old = atomicCAS((int *)total, assumed, __float_as_int(__int_as_float(assumed) + x[i]));
    } while (old != assumed);
}

/* No fence is needed, since the last block reads nothing of the others. */
KERNEL(counter_reset)
{
    y[i] = 2 * x[i];
    if (t == 0 && atomicAdd(counters, 1) == BLOCKS - 1)
        *counters = 0;
}

/* A spin whose atomics keep changing the value. */
KERNEL(semaphore)
{
    __shared__ int permits;
    if (t == 0)
        permits = 0;
    __syncthreads();
    if (t == THREADS - 1)
        atomicAdd(&permits, 2);
    while (t == 0 && atomicSub(&permits, 1) <= 0)
        atomicAdd(&permits, 1);
    y[i] = 2 * x[i];
}

DC_INLINE unsigned active_now(void) { return __activemask(); }

/* The branches differ enough to stay apart on a GPU. */
KERNEL(active_lanes)
{
    if (t % 2) {
        y[i] = active_now() & 0x55555555 ? 0 : 2 * x[i];
    } else {
        atomicAdd(&counters[1], (int)(active_now() & 0xaaaaaaaa));
        y[i] = x[i] + x[i];
    }
}

/* The first and the last warp wait for one between them. */
KERNEL(spin_on_volatile)
{
    __shared__ volatile float factor;
    if (t == 0)
        factor = 0;
    __syncthreads();
    if (t == 64)
        factor = 2;
    __syncwarp();
    while (factor == 0)
        continue;
    y[i] = factor * x[i];
}

KERNEL(spin_on_atomic)
{
    __shared__ float tile[THREADS];
    __shared__ int arrived;
    if (t == 0)
        arrived = 0;
    __syncthreads();
    tile[t] = x[i];
    __threadfence_block();
    atomicAdd(&arrived, 1);
    while (atomicAdd(&arrived, 0) < THREADS)
        continue;
    __threadfence_block();
    y[i] = tile[THREADS - 1 - t];
}

/* Each block waits for the next, and the first has the total. */
KERNEL(chained_blocks)
{
    const int block = (int)blockIdx.x;
    float sum = block_sum(x[i]);
    if (t > 0)
        return;
    volatile int *flags = counters;
    if (block + 1 < BLOCKS) {
        while (!flags[block + 1])
            continue;
        __threadfence();
        sum += spare[block + 1];
        counters[block + 1] = 0;
    }
    *(block ? &spare[block] : total) = sum;
    __threadfence();
    flags[block] = block > 0;
}

KERNEL(grid_barrier)
{
    __shared__ float own;
    const float sum = block_sum(x[i]);
    if (t == 5)
        own = spare[blockIdx.x] = sum;
    __threadfence();
    __syncthreads();
    if (t == 0) {
        atomicAdd(&counters[0], 1);
        while (atomicOr(&counters[0], 0) < BLOCKS)
            __nanosleep(20);
        __threadfence();
    }
    __syncthreads();
    y[i] = own;
    for (int block = 1; block < BLOCKS; block++)
        y[i] += ((volatile float *)spare)[(blockIdx.x + block) % BLOCKS];
    __syncthreads();
    if (t == 0 && atomicAdd(&counters[1], 1) == BLOCKS - 1)
        counters[0] = counters[1] = 0;
}

static __device__ unsigned finished_blocks;

KERNEL(static_counter)
{
    spare[i] = x[i];
    __threadfence();
    __syncthreads();
    if (t == 0 && atomicInc(&finished_blocks, BLOCKS - 1) == BLOCKS - 1)
        for (int k = 0; k < LENGTH; k++)
            *total += ((volatile float *)spare)[k];
}
