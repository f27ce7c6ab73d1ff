#include "formats.h"

#include "support.h"

format format_of(const char *code, const char *narrow)
{
    static const struct {
        const char *code;
        format type;
    } formats[] = {
        {"_Bool", {1, 1, 0, false}},   {"char", {1, 8, 0, true}},     {"uchar", {1, 8, 0, false}},
        {"short", {1, 16, 0, true}},   {"ushort", {1, 16, 0, false}}, {"int", {1, 32, 0, true}},
        {"uint", {1, 32, 0, false}},   {"ll", {1, 64, 0, true}},      {"ull", {1, 64, 0, false}},
        {"e4m3", {1, 8, 3, true}},     {"e5m2", {1, 8, 2, true}},     {"float", {1, 32, 23, true}},
        {"float2", {2, 32, 23, true}}, {"double", {1, 64, 52, true}}};
    for (int i = 0; i < COUNT(formats); i++)
        if (strcmp(code, formats[i].code) == 0)
            return formats[i].type;
    ck_assert_msg(strcmp(code, "one") == 0 || strcmp(code, "pair") == 0, "no format %s", code);
    return (format){*code == 'p' ? 2 : 1, 16, strcmp(narrow, "half") == 0 ? 10 : 7, true};
}

static uint64_t ones(int count)
{
    return count >= 64 ? UINT64_MAX : count > 0 ? (1ULL << count) - 1 : 0;
}
static uint64_t sign_of(format type) { return ones(type.bits - 1) + 1; }
static int bias_of(format type) { return (int)ones(type.bits - type.fraction_bits - 2); }
static bool has_infinity(format type) { return type.bits != 8 || type.fraction_bits != 3; }

/* The bits of the largest finite value. */
static uint64_t largest_of(format type)
{
    return sign_of(type) - 1 - (has_infinity(type) ? ones(type.fraction_bits) + 1 : 1);
}

uint64_t lane_of(format type, uint64_t value, int lane)
{
    return value >> lane * type.bits & ones(type.bits);
}

bool is_nan(format type, uint64_t value)
{
    return type.fraction_bits && (value & ~sign_of(type)) > largest_of(type) + has_infinity(type);
}

void decode(mpfr_t x, format type, uint64_t value)
{
    const bool is_negative = type.is_signed && value & sign_of(type);
    const uint64_t size = value & ~sign_of(type), fraction = size & ones(type.fraction_bits);
    const long field = (long)(size >> type.fraction_bits);
    if (!type.fraction_bits)
        mpfr_set_ui(x, is_negative ? -value & ones(type.bits) : value, MPFR_RNDN);
    else if (is_nan(type, value))
        mpfr_set_nan(x);
    else if (size > largest_of(type))
        mpfr_set_inf(x, 1);
    else
        mpfr_set_ui_2exp(x, fraction + (field ? 1ULL << type.fraction_bits : 0),
                         (field ? field : 1) - bias_of(type) - type.fraction_bits, MPFR_RNDN);
    if (is_negative)
        mpfr_neg(x, x, MPFR_RNDN);
}

static uint64_t encode_integer(mpfr_t x, format type, mpfr_rnd_t mode)
{
    const uint64_t most = ones(type.bits - type.is_signed);
    const long least = type.is_signed ? -(long)most - 1 : 0;
    if (mpfr_nan_p(x))
        return 0;
    if (mpfr_cmp_ui(x, most) >= 0)
        return most;
    if (mpfr_sgn(x) >= 0)
        return mpfr_get_ui(x, mode);
    return (uint64_t)(mpfr_cmp_si(x, least) <= 0 ? least : mpfr_get_si(x, mode)) & ones(type.bits);
}

uint64_t encode(mpfr_t x, format type, mpfr_rnd_t mode)
{
    if (!type.fraction_bits)
        return encode_integer(x, type, mode);
    if (mpfr_nan_p(x))
        return sign_of(type) - 1;

    const uint64_t sign = mpfr_signbit(x) ? sign_of(type) : 0, largest = largest_of(type);
    const bool is_inwards = mode == MPFR_RNDZ || mode == (sign ? MPFR_RNDU : MPFR_RNDD);
    const uint64_t too_large = largest + (type.bits > 8 && (mpfr_inf_p(x) || !is_inwards));
    if (mpfr_zero_p(x))
        return sign;
    const long field = mpfr_inf_p(x) ? 9999 : mpfr_get_exp(x) - 1 + bias_of(type);
    if (field > (long)(largest >> type.fraction_bits))
        return sign | too_large;

    /* Counts units in the last place. A carry out of the fraction goes into the exponent. */
    const long below = field < 1 ? 0 : field - 1;
    mpfr_mul_2si(x, x, type.fraction_bits + bias_of(type) - below - 1, MPFR_RNDN);
    const uint64_t size = ((uint64_t)below << type.fraction_bits) + labs(mpfr_get_si(x, mode));
    return sign | (size > largest ? too_large : size);
}

static uint64_t join(format type, uint64_t low, uint64_t high)
{
    return type.lanes == 2 ? low + high * (ones(type.bits) + 1) : low;
}

static uint64_t edge_lane(format type, int index)
{
    const uint64_t unit = 1ULL << type.fraction_bits, top = sign_of(type);
    const uint64_t one = type.fraction_bits ? bias_of(type) * unit : 0, largest = largest_of(type);
    const uint64_t reals[EDGES / 2] = {0,       1,           unit - 1,
                                       unit,    one - unit,  one,
                                       one + 1, one + unit,  one + unit + unit / 4,
                                       largest, largest + 1, largest + 2};
    const uint64_t integers[EDGES / 2] = {
        0, 1, 2, 31, 32, 0x7f7f7f7f, 0x80808080, 0x7fff8000, 0x80007fff, 0x01ff807f, top - 1, top};
    const uint64_t value = type.fraction_bits
                               ? reals[index % EDGES / 2] ^ (index % 2 ? top : 0)
                               : integers[index % EDGES / 2] ^ (index % 2 ? ~0ULL : 0);
    return value & ones(type.bits);
}

uint64_t edge_value(format type, int index)
{
    return join(type, edge_lane(type, index), edge_lane(type, index + 5));
}

static uint64_t random_lane(format type, unsigned short *seed)
{
    const int digits = type.fraction_bits ? type.fraction_bits : type.bits;
    uint64_t value = (uint64_t)jrand48(seed) << 32 ^ (uint32_t)jrand48(seed);
    if (!type.fraction_bits && nrand48(seed) % 2)
        value = (uint64_t)((int64_t)value >> (63 - nrand48(seed) % type.bits));
    if (type.fraction_bits && nrand48(seed) % 4) {
        static const int reaches[] = {3, 28, 70};
        const int reach = reaches[nrand48(seed) % COUNT(reaches)];
        const uint64_t field = (uint64_t)(bias_of(type) - reach + nrand48(seed) % (2 * reach + 1));
        value = (value & (sign_of(type) | ones(digits))) | (field << digits & (sign_of(type) - 1));
    }
    if (nrand48(seed) % 2)
        value = (value & ~ones((int)(nrand48(seed) % (digits + 1)))) + nrand48(seed) % 3 - 1;
    return value & ones(type.bits);
}

uint64_t random_value(format type, unsigned short *seed)
{
    const uint64_t low = random_lane(type, seed);
    return join(type, low, random_lane(type, seed));
}
