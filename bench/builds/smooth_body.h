/* The body of a bilateral filter in one dimension. smooth.cu and bench/peers/templates.cu both
 * include it, so that the two builds compile the same text. */

__shared__ REAL window[THREADS + 2 * RADIUS];
const int64_t first = (int64_t)blockIdx.x * THREADS;
for (int i = (int)threadIdx.x; i < THREADS + 2 * RADIUS; i += THREADS) {
    const int64_t source = first + i - RADIUS;
    window[i] = in[source < 0 ? 0 : source < n ? source : n - 1];
}
__syncthreads();

const REAL centre = window[threadIdx.x + RADIUS];
REAL sum = 0, total_weight = 0;
DC_UNROLL
for (int offset = -RADIUS; offset <= RADIUS; offset++) {
    const REAL value = window[(int)threadIdx.x + RADIUS + offset];
    const REAL closeness = 1 / (1 + sharpness * (value - centre) * (value - centre));
    REAL weight = 1 - (REAL)(offset * offset) / ((RADIUS + 1) * (RADIUS + 1));
    DC_UNROLL
    for (int i = 0; i < POWER; i++)
        weight *= closeness;
    sum += weight * value;
    total_weight += weight;
}
if (first + threadIdx.x < n)
    out[first + threadIdx.x] = sum / total_weight;
