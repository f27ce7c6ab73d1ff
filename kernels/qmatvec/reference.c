/* The right answer, one weight at a time in double precision. */

static inline int dequantize_q4(const qmatvec_q4 *block, int i)
{
    return (i < 16 ? block->quants[i] % 16 : block->quants[i - 16] / 16) - 8;
}

static inline int dequantize_q8(const qmatvec_q8 *block, int i) { return block->quants[i]; }

DC_REFERENCE
{
#pragma omp parallel for collapse(2)
    for (int64_t column = 0; column < count; column++) {
        for (int64_t row = 0; row < m; row++) {
            double sum = 0;
            for (int i = 0; i < k; i++) {
                const FORMAT *block = &weights[(row * k + i) / FORMAT_SIZE];
                sum += (double)dc_half_to_float(block->scale) * DEQUANTIZE(block, i % FORMAT_SIZE) *
                       (double)x[column * k + i];
            }
            y[column * m + row] = dc_float_to_half((float)sum);
        }
    }
}
