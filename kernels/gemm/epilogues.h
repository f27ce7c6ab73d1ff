/* The epilogues. To add one, write its function here, and add its name to the axis epilogue in
 * gemm.m4. */
#ifndef GEMM_EPILOGUES_H
#define GEMM_EPILOGUES_H

DC_INLINE float identity(float x) { return x; }

/* A NaN stays a NaN. */
DC_INLINE float relu(float x) { return x < 0 ? 0 : x; }

/* The form with tanh, which cuBLASLt has too. */
DC_INLINE float gelu(float x)
{
    const float half_x = 0.5F * x;
    return half_x + half_x * __tanhf(x * (0.7978845608F + 0.0356774081F * x * x));
}

DC_INLINE float silu(float x) { return __fdividef(x, 1 + __expf(-x)); }

#endif
