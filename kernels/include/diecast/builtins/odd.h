/* Results as floats that are rounded to odd: an inexact one is the neighbour whose last bit is 1.
 * Rounding such a float to a 16-bit type, in any mode, gives what rounding the exact value would.
 */
#ifndef DIECAST_BUILTINS_ODD_H
#define DIECAST_BUILTINS_ODD_H

DC_INLINE float dc_odd_from_double(double exact)
{
    const float nearest = (float)exact;
    const double size = fabs((double)nearest);
    const uint32_t towards_zero = dc_float_to_bits(nearest) - (size > fabs(exact));
    return dc_bits_to_float(towards_zero | (size != fabs(exact)));
}

DC_INLINE float dc_odd_from_unsigned(unsigned long long exact)
{
    const int excess = 64 - __clzll((long long)exact) - FLT_MANT_DIG;
    const unsigned long long last = 1ULL << (excess > 0 ? excess : 0), lost = exact & (last - 1);
    return (float)((exact - lost) | (lost ? last : 0));
}

DC_INLINE float dc_odd_from_signed(long long exact)
{
    const unsigned long long bits = (unsigned long long)exact;
    const float size = dc_odd_from_unsigned(exact < 0 ? 0 - bits : bits);
    return exact < 0 ? -size : size;
}

DC_INLINE float dc_odd_fma(float a, float b, float c)
{
#ifdef __CUDA_ARCH__
    const float below = __fmaf_rd(a, b, c);
    return dc_float_to_bits(below) & 1 ? below : __fmaf_ru(a, b, c);
#else
    /* The product is exact, and Knuth's two-sum gives the error of the sum. The sum is rounded to
     * odd as a double first. If it is not finite, the error is NaN. */
    const double product = (double)a * (double)b, sum = product + (double)c, part = sum - product;
    const double error = (product - (sum - part)) + ((double)c - part);
    const long long bits = __double_as_longlong(sum);
    const bool is_inexact = fabs(error) > 0, is_too_far = is_inexact && (error < 0) != (sum < 0);
    return dc_odd_from_double(__longlong_as_double((bits - is_too_far) | is_inexact));
#endif
}

#endif
