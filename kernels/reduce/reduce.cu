/* Each block folds its share of the values into one partial result; one block then folds those.
 * The order is fixed, so a variant's result is the same from run to run. */

#define PER_PACKET ((int)(16 / sizeof(TYPE)))
#define LOADS (ITEMS / PER_PACKET)

/* What one instruction loads. */
typedef struct {
    __align__(16) TYPE at[PER_PACKET];
} packet;

/* total is never a NaN in lesser and greater, so they pass over any. */
DC_INLINE TYPE plus(TYPE total, TYPE value) { return (TYPE)((WRAPPING)total + (WRAPPING)value); }
DC_INLINE TYPE lesser(TYPE total, TYPE value) { return value < total ? value : total; }
DC_INLINE TYPE greater(TYPE total, TYPE value) { return value > total ? value : total; }

DC_INLINE TYPE fold_packet(TYPE total, packet values)
{
    DC_UNROLL
    for (int i = 0; i < PER_PACKET; i++)
        total = OP(total, values.at[i]);
    return total;
}

/* Folds the totals of a block's threads; thread 0 gets the result. */
DC_INLINE TYPE fold_block(TYPE total)
{
    __shared__ TYPE of_warp[THREADS / 32];
    for (int distance = 16; distance > 0; distance /= 2)
        total = OP(total, __shfl_down_sync(~0U, total, distance));
    if (threadIdx.x % 32 == 0)
        of_warp[threadIdx.x / 32] = total;
    __syncthreads();
    if (threadIdx.x == 0)
        for (int warp = 1; warp < THREADS / 32; warp++)
            total = OP(total, of_warp[warp]);
    return total;
}

DC_KERNEL
{
    /* A few values come before the first aligned packet, and a few after the last. */
    const int64_t head = min(n, (int64_t)(-(uintptr_t)values % sizeof(packet) / sizeof(TYPE)));
    const int64_t packet_count = (n - head) / PER_PACKET, tail = head + packet_count * PER_PACKET;
    const packet *packets = (const packet *)(values + head);

    TYPE total = IDENTITY;
    if (blockIdx.x == 0 && threadIdx.x < head)
        total = OP(total, values[threadIdx.x]);
    if (blockIdx.x == 0 && tail + threadIdx.x < n)
        total = OP(total, values[tail + threadIdx.x]);

    const int64_t tile = (int64_t)THREADS * LOADS;
    int64_t next = blockIdx.x * tile + threadIdx.x;
    for (; next + tile - THREADS < packet_count; next += gridDim.x * tile) {
        packet loaded[LOADS];
        DC_UNROLL
        for (int64_t i = 0; i < LOADS; i++)
            loaded[i] = packets[next + i * THREADS];
        DC_UNROLL
        for (int i = 0; i < LOADS; i++)
            total = fold_packet(total, loaded[i]);
    }
    for (; next < packet_count; next += THREADS)
        total = fold_packet(total, packets[next]);

    total = fold_block(total);
    if (threadIdx.x == 0)
        partials[blockIdx.x] = total;
}

DC_PASS(finish)
{
    const int count = (int)reduce_blocks(n, THREADS * ITEMS);
    TYPE total = IDENTITY;
    DC_UNROLL
    for (int first = 0; first < REDUCE_MOST_BLOCKS; first += THREADS)
        if (first + (int)threadIdx.x < count)
            total = OP(total, partials[first + threadIdx.x]);
    total = fold_block(total);
    if (threadIdx.x == 0)
        *result = total;
}
