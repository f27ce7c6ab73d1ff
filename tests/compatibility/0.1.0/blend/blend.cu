DC_INLINE REAL op_plus(REAL a, REAL b) { return a + b; }
DC_INLINE REAL op_times(REAL a, REAL b) { return a * b; }

DC_KERNEL
{
    int64_t i = (int64_t)blockIdx.x * THREADS + threadIdx.x;
    if (i < n) {
        REAL v = OP(alpha * x[i], y[i]);
        y[i] = CLAMP && v < 0 ? 0 : v;
    }
}
