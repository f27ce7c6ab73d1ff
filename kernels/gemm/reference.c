#include "epilogues.h"

/* The shipped epilogues by their definitions. Any other is taken as it is written. */
static double exact_epilogue(double x)
{
    return DC_IS(none)   ? x
           : DC_IS(relu) ? (x + fabs(x)) / 2
           : DC_IS(gelu) ? x / 2 * (1 + tanh(sqrt(2 / M_PI) * (x + 0.044715 * x * x * x)))
           : DC_IS(silu) ? x / (1 + exp(-x))
                         : (double)EPILOGUE((float)x);
}

static double value_of(TYPE x) { return (double)DC_WIDEN(TYPE, x); }

DC_REFERENCE
{
#pragma omp parallel for
    for (int64_t i = 0; i < (int64_t)m * n; i++) {
        double sum = BIAS ? value_of(biases[i % n]) : 0;
        for (int64_t j = 0; j < k; j++)
            sum += value_of(a[i / n * k + j]) * value_of(b[i % n * k + j]);
        c[i] = DC_NARROW(TYPE, (float)exact_epilogue(sum));
    }
}
