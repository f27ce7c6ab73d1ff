#include "numbers.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "random.h"

enum { MAX_BYTES_SHOWN = 24 };

double read_real(dc_number number, const void *at)
{
    union {
        dc_half half;
        dc_bfloat16 bfloat16;
        float single;
        double wide;
    } value;
    switch (number.kind) {
    case DC_FP8_E4M3:
        return dc_fp8_e4m3_to_float(*(const dc_fp8_e4m3 *)at);
    case DC_FP8_E5M2:
        return dc_fp8_e5m2_to_float(*(const dc_fp8_e5m2 *)at);
    case DC_HALF:
        memcpy(&value, at, sizeof value.half);
        return dc_half_to_float(value.half);
    case DC_BFLOAT16:
        memcpy(&value, at, sizeof value.bfloat16);
        return dc_bfloat16_to_float(value.bfloat16);
    case DC_FLOAT:
        memcpy(&value, at, sizeof value.single);
        return value.single;
    default:
        memcpy(&value, at, sizeof value.wide);
        return value.wide;
    }
}

/* Rounds the value to the type. */
static void write_real(dc_number number, void *at, double value)
{
    switch (number.kind) {
    case DC_FP8_E4M3:
        *(dc_fp8_e4m3 *)at = dc_float_to_fp8_e4m3((float)value);
        break;
    case DC_FP8_E5M2:
        *(dc_fp8_e5m2 *)at = dc_float_to_fp8_e5m2((float)value);
        break;
    case DC_HALF:
        *(dc_half *)at = dc_float_to_half((float)value);
        break;
    case DC_BFLOAT16:
        *(dc_bfloat16 *)at = dc_float_to_bfloat16((float)value);
        break;
    case DC_FLOAT:
        *(float *)at = (float)value;
        break;
    default:
        *(double *)at = value;
    }
}

static long double span_of(dc_number number)
{
    return number.kind == DC_BOOL ? 2 : ldexpl(1, 8 * number.size);
}

long double read_number(dc_number number, const void *at)
{
    uint64_t bits = 0;
    if (is_real(number))
        return read_real(number, at);
    memcpy(&bits, at, (size_t)number.size);
    const bool is_negative = number.kind == DC_SIGNED && bits >> (8 * number.size - 1);
    return (long double)bits - (is_negative ? span_of(number) : 0);
}

void append_number(dc_message *message, dc_number number, const void *at)
{
    if (number.kind != DC_NOT_A_NUMBER) {
        const int digits = !is_real(number) ? 20 : number.size == 8 ? 17 : number.size == 4 ? 9 : 5;
        dc_append(message, "%.*Lg", digits, read_number(number, at));
        return;
    }
    dc_append(message, "the bytes ");
    for (int i = 0; i < number.size && i < MAX_BYTES_SHOWN; i++)
        dc_append(message, "%02x", ((const unsigned char *)at)[i]);
    dc_append(message, "%s", number.size > MAX_BYTES_SHOWN ? "..." : "");
}

/* A narrow type is rounded once, so it is allowed a few ulps; an 8-bit type only one, since a few
 * would pass almost anything. Sums are accumulated in the wider types, so those are allowed
 * thousands. */
double default_tolerance(dc_number number)
{
    static const double tolerances[] = {
        [DC_FP8_E4M3] = 0.125, [DC_FP8_E5M2] = 0.25, [DC_HALF] = 4e-3,
        [DC_BFLOAT16] = 3e-2,  [DC_FLOAT] = 1e-4,    [DC_DOUBLE] = 1e-12};
    return tolerances[number.kind];
}

double smallest_normal(dc_number number)
{
    static const double smallest[] = {
        [DC_FP8_E4M3] = 0x1p-6,  [DC_FP8_E5M2] = 0x1p-14, [DC_HALF] = 0x1p-14,
        [DC_BFLOAT16] = FLT_MIN, [DC_FLOAT] = FLT_MIN,    [DC_DOUBLE] = DBL_MIN};
    return smallest[number.kind];
}

dc_status check_range(const dc_array_spec *spec, const char *name)
{
    const dc_number number = spec->number;
    if (!spec->has_range)
        return DC_OK;
    if (number.kind == DC_NOT_A_NUMBER)
        return dc_fail(DC_BAD_ARGUMENTS,
                       "RANDOM needs numbers, and %s holds structs; add "
                       "MADE_OF(%s, type)",
                       name, name);

    bool fits = spec->low <= spec->high;
    if (is_real(number) && number.size == 1) { /* these saturate, and so never become infinite */
        unsigned char largest = 0;
        write_real(number, &largest, INFINITY);
        fits = fits && fmaxl(-spec->low, spec->high) <= read_real(number, &largest);
    } else if (is_real(number)) {
        double ends[2];
        write_real(number, &ends[0], (double)spec->low);
        write_real(number, &ends[1], (double)spec->high);
        fits = fits && isfinite(read_real(number, &ends[1]) - read_real(number, &ends[0]));
    } else {
        const long double least = number.kind == DC_SIGNED ? -span_of(number) / 2 : 0;
        fits = ceill(spec->low) <= floorl(spec->high) && spec->low >= least &&
               spec->high < least + span_of(number);
    }
    if (fits)
        return DC_OK;
    return dc_fail(DC_BAD_ARGUMENTS, "RANDOM(%s, %.20Lg, %.20Lg) %s; correct its ends", name,
                   spec->low, spec->high,
                   spec->low <= spec->high ? "does not fit the array's type" : "is empty");
}

static void fill_with_reals(const dc_array_spec *spec, uint64_t seed, unsigned char *memory,
                            size_t count)
{
    const double low = spec->has_range ? (double)spec->low : -1;
    const double width = spec->has_range ? (double)(spec->high - spec->low) : 2;
#pragma omp parallel for if (count > MAX_SERIAL_COUNT)
    for (size_t i = 0; i < count; i++)
        write_real(spec->number, memory + i * (size_t)spec->number.size,
                   low + width * random_fraction(seed, i));
}

/* Signed integers are small by default, so that their sums and products do not overflow. */
static void fill_with_integers(const dc_array_spec *spec, uint64_t seed, unsigned char *memory,
                               size_t count)
{
    const size_t size = (size_t)spec->number.size;
    const bool is_signed = spec->number.kind == DC_SIGNED;
    const long double low = spec->has_range ? ceill(spec->low) : is_signed ? -100 : 0;
    const long double high = spec->has_range ? floorl(spec->high)
                             : is_signed     ? 100
                                             : span_of(spec->number) - 1;
    const uint64_t first = low < 0 ? (uint64_t)(int64_t)low : (uint64_t)low;
    const uint64_t choices = (uint64_t)(high - low) + 1; /* 0 stands for 2^64 */
#pragma omp parallel for if (count > MAX_SERIAL_COUNT)
    for (size_t i = 0; i < count; i++) {
        const uint64_t bits = random_bits(seed, i), value = choices ? first + bits % choices : bits;
        memcpy(memory + i * size, &value, size);
    }
}

static void fill_with_bytes(uint64_t seed, unsigned char *memory, size_t bytes)
{
    const size_t words = bytes / sizeof(uint64_t);
    const uint64_t last = random_bits(seed, words);
#pragma omp parallel for if (words > MAX_SERIAL_COUNT)
    for (size_t i = 0; i < words; i++)
        memcpy(memory + i * sizeof last, &(uint64_t){random_bits(seed, i)}, sizeof last);
    memcpy(memory + words * sizeof last, &last, bytes % sizeof last);
}

void fill_randomly(const dc_array_spec *spec, uint64_t seed, void *memory, size_t bytes)
{
    if (spec->number.kind == DC_NOT_A_NUMBER)
        fill_with_bytes(seed, memory, bytes);
    else if (is_real(spec->number))
        fill_with_reals(spec, seed, memory, bytes / (size_t)spec->number.size);
    else
        fill_with_integers(spec, seed, memory, bytes / (size_t)spec->number.size);
}

/* Arithmetic turns a signalling NaN into a quiet one, so a computed number is never mistaken for
 * poison. e4m3 has only two NaNs, and conversions give the positive one. */
static const void *real_poison(dc_number number)
{
    static const uint8_t e4m3 = 0xff, e5m2 = 0xfd;
    static const uint16_t half = 0xfda5, bfloat16 = 0xffa5;
    static const uint32_t single = 0xffa5a5a5;
    static const uint64_t wide = 0xfff5a5a5a5a5a5a5;
    static const void *const patterns[] = {
        [DC_FP8_E4M3] = &e4m3,     [DC_FP8_E5M2] = &e5m2, [DC_HALF] = &half,
        [DC_BFLOAT16] = &bfloat16, [DC_FLOAT] = &single,  [DC_DOUBLE] = &wide};
    return patterns[number.kind];
}

void fill_with_poison(dc_number number, poison byte, void *memory, size_t bytes)
{
    if (!is_real(number) || bytes == 0) {
        memset(memory, (int)byte, bytes);
        return;
    }
    memcpy(memory, real_poison(number), (size_t)number.size);
    for (size_t done = (size_t)number.size; done < bytes; done *= 2)
        memcpy((unsigned char *)memory + done, memory, done < bytes - done ? done : bytes - done);
}

bool is_poison(dc_number number, poison byte, const void *at)
{
    const unsigned char *bytes = at;
    if (is_real(number)) { /* the test of the first byte is quick */
        const unsigned char *pattern = real_poison(number);
        return *bytes == *pattern && memcmp(at, pattern, (size_t)number.size) == 0;
    }
    return *bytes == byte && memcmp(bytes, bytes + 1, (size_t)number.size - 1) == 0;
}
