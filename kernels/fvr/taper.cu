/* A thread for each entry. Specialized on REAL. */

/* From 1 at 0.45 cycles per pixel to 0 at 0.5, with no slope at either end. */
DC_INLINE REAL fade(double cycles)
{
    const REAL left = (REAL)min(max(20 * (0.5 - cycles), 0.0), 1.0);
    return left * left * (3 - 2 * left);
}

DC_KERNEL
{
    const int j = (int)(blockIdx.x * blockDim.x + threadIdx.x), columns = samples.y / 2 + 1;
    const int row = (int)(blockIdx.y * blockDim.y + threadIdx.y);
    if (row >= samples.x || j >= columns)
        return;
    const REAL factor = fade(min(row, samples.x - row) * step.x) * fade(j * step.y);
    if (factor < 1) {
        REAL *entry = spectrum + 2 * ((int64_t)row * columns + j);
        entry[0] *= factor;
        entry[1] *= factor;
    }
}
