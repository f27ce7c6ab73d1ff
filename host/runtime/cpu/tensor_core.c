/* The products are exact. They and the sum are aligned to the largest of their exponents, cut to a
 * fixed number of bits, and added as integers; the result is then rounded towards zero. The
 * exponent of a product is the sum of its factors' exponents, so its significand may reach 4. */
#include "cpu/tensor_core.h"

#include <math.h>
#include <string.h>

/* The exponent of a zero is so low that it never counts. */
enum { NO_EXPONENT = -1000, LEAST_FLOAT_EXPONENT = -126, FLOAT_FRACTION_BITS = 23 };

/* The bits that are kept below the largest exponent. */
enum { KEPT_BITS = 25, KEPT_FP8_BITS = 13 };

static const struct {
    int size, least_exponent;
} formats[] = {[DC_MATRIX_OF_dc_half] = {2, -14},     [DC_MATRIX_OF_dc_bfloat16] = {2, -126},
               [DC_MATRIX_OF_dc_tf32] = {4, -126},    [DC_MATRIX_OF_dc_fp8_e4m3] = {1, -6},
               [DC_MATRIX_OF_dc_fp8_e5m2] = {1, -14}, [DC_MATRIX_OF_int8_t] = {1, 0},
               [DC_MATRIX_OF_uint8_t] = {1, 0}};

#define ALWAYS_INLINE static inline __attribute__((always_inline))

ALWAYS_INLINE float value_of(dc_matrix_type type, uint32_t bits)
{
    switch (type) {
    case DC_MATRIX_OF_dc_half:
        return dc_half_to_float((dc_half){(uint16_t)bits});
    case DC_MATRIX_OF_dc_bfloat16:
        return dc_bfloat16_to_float((dc_bfloat16){(uint16_t)bits});
    case DC_MATRIX_OF_dc_tf32:
        return dc_bits_to_float(bits >> 13 << 13);
    case DC_MATRIX_OF_dc_fp8_e4m3:
        return dc_fp8_e4m3_to_float((dc_fp8_e4m3){(uint8_t)bits});
    case DC_MATRIX_OF_dc_fp8_e5m2:
        return dc_fp8_e5m2_to_float((dc_fp8_e5m2){(uint8_t)bits});
    case DC_MATRIX_OF_int8_t:
        return (float)(int8_t)bits;
    default:
        return (float)bits;
    }
}

static int exponent_of(float value, int least)
{
    const int exponent = (int)(dc_float_to_bits(value) >> FLOAT_FRACTION_BITS & 0xff) - 127;
    return value == 0 ? NO_EXPONENT : exponent < least ? least : exponent;
}

/* An H100 has no mma.sync for fp8. It converts to halves, and runs one mma.sync for the first two
 * elements of each register and another for the last two. */
ALWAYS_INLINE void read_factors(dc_matrix_type type, bool is_wgmma, const dc_matrix_row *row,
                                dc_factors *factors)
{
    const int size = formats[type].size;
    const bool as_halves = size == 1 && !is_wgmma;
    const int least = formats[as_halves ? DC_MATRIX_OF_dc_half : type].least_exponent;
    factors->is_finite = true;
    for (int k = 0; k < DC_ROW_BYTES / size; k++) {
        uint32_t bits = 0;
        memcpy(&bits, &row->bytes[(size_t)k * size], (size_t)size);
        const float value = value_of(type, bits);
        const int place = as_halves ? k / 2 % 2 * 16 + k / 4 * 2 + k % 2 : k;
        factors->values[place] = value;
        factors->exponents[place] = (int16_t)exponent_of(value, least);
        factors->is_finite &= isfinite(value) != 0;
    }
}

/* With a constant type, that function is several times as fast. */
void dc_read_factors(dc_matrix_type type, bool is_wgmma, const dc_matrix_row *row,
                     dc_factors *factors)
{
#define READ_IF(name)                \
    if (type == DC_MATRIX_OF_##name) \
        read_factors(DC_MATRIX_OF_##name, is_wgmma, row, factors);
    DC_MATRIX_TYPES(READ_IF)
}

static double power_of_two(int exponent)
{
    const uint64_t bits = (uint64_t)(exponent + 1023) << 52;
    double power;
    memcpy(&power, &bits, sizeof power);
    return power;
}

/* Rounds towards zero, to a float with so many bits of fraction. */
static uint32_t cut_to_float(double value, int fraction_bits)
{
    const float nearest = (float)value;
    const bool is_beyond = fabs((double)nearest) > fabs(value) && fabs(value) < 0x1p128;
    const int dropped =
        fraction_bits < FLOAT_FRACTION_BITS ? FLOAT_FRACTION_BITS - fraction_bits : 0;
    return (dc_float_to_bits(nearest) - is_beyond) >> dropped << dropped;
}

/* Adds the products from first on. count is a constant in each call, so the loops vectorize. */
ALWAYS_INLINE uint32_t add_aligned(float sum, const dc_factors *a, const dc_factors *b, int first,
                                   int count, int kept_bits)
{
    int16_t top = (int16_t)exponent_of(sum, LEAST_FLOAT_EXPONENT);
    for (int k = first; k < first + count; k++) {
        const int16_t exponent = (int16_t)(a->exponents[k] + b->exponents[k]);
        top = (int16_t)(exponent > top ? exponent : top);
    }
    if (top < NO_EXPONENT / 2)
        return 0;
    const double scale = power_of_two(kept_bits - top);
    int32_t total = 0; /* each term is below 2^(kept_bits + 2), so they cannot reach 2^31 */
    for (int k = first; k < first + count; k++)
        total += (int32_t)(a->values[k] * b->values[k] * scale);
    return cut_to_float(((double)total + (int32_t)(sum * scale)) * power_of_two(top - kept_bits),
                        kept_bits);
}

uint32_t dc_add_products(dc_matrix_type type, bool is_wgmma, uint32_t sum, const dc_factors *a,
                         const dc_factors *b)
{
    const int count = DC_ROW_BYTES / formats[type].size;
    const bool is_integer = type == DC_MATRIX_OF_int8_t || type == DC_MATRIX_OF_uint8_t;
    const float before = dc_bits_to_float(sum);
    if (is_integer || !a->is_finite || !b->is_finite || !isfinite(before)) {
        double total = 0;
        for (int k = 0; k < count; k++)
            total += a->values[k] * b->values[k];
        return is_integer              ? sum + (uint32_t)(int32_t)total
               : isnan(total + before) ? 0x7fffffff
                                       : dc_float_to_bits((float)(total + before));
    }
    if (count == 8)
        return add_aligned(before, a, b, 0, 8, KEPT_BITS);
    if (count == 16)
        return add_aligned(before, a, b, 0, 16, KEPT_BITS);
    if (is_wgmma)
        return add_aligned(before, a, b, 0, 32, KEPT_FP8_BITS);

    const float half_way = dc_bits_to_float(add_aligned(0, a, b, 0, 16, KEPT_BITS));
    return dc_float_to_bits(before +
                            dc_bits_to_float(add_aligned(half_way, a, b, 16, 16, KEPT_BITS)));
}
