/* Compares random formulas with the same expressions in C. ../formulas.c writes the manifest,
 * and the headers that are included here. A thread gives the code of its last mismatch, or 0. */
#define N(literal) ((T)(literal))

#define T float
#define F(name) name##f
#include "real.h"
#undef T
#undef F

#define T double
#define F(name) name
#include "real.h"
#undef T
#undef F

#define T uint64_t
#define F(name) name##_of_whole
#define fabs_of_whole(a) (a)
#define fmin_of_whole min
#define fmax_of_whole max
#include "whole.h"

DC_INLINE bool differ(double a, double b) { return a != b && !(isnan(a) && isnan(b)); }

/* Double stands for the exact value, where min or max has not hidden a NaN. */
DC_INLINE bool escapes(double value, dc_interval32 bounds)
{
    return isfinite(value) && !((double)bounds.lo <= value && value <= (double)bounds.hi);
}

#define REAL(i)                                                                          \
    if (differ((double)r##i##_float(x, y), (double)c_r##i##f(x, y)))                     \
        code = 100 + i;                                                                  \
    if (differ(r##i##_double((double)x, (double)y), c_r##i((double)x, (double)y)))       \
        code = 200 + i;                                                                  \
    if (escapes(c_r##i((double)x, (double)y), r##i##_dc_interval32(around_x, around_y))) \
        code = 300 + i;
#define WHOLE(i)                                          \
    if (w##i##_uint64_t(m, n) != c_w##i##_of_whole(m, n)) \
        code = 400 + i;

DC_KERNEL
{
    const float x = in[2 * threadIdx.x], y = in[2 * threadIdx.x + 1];
    const float width = (float)(threadIdx.x % 4) / 100;
    const dc_interval32 around_x = {x - width, x + width}, around_y = {y, y + width};
    const uint64_t m = (uint64_t)(int64_t)(1000 * x), n = (uint64_t)(int64_t)(10 * y);
    int code = 0;
#include "calls.h"
    wrong[threadIdx.x] = code;
}
