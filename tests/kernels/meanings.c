#define _GNU_SOURCE /* for FNM_EXTMATCH */
#include "meanings.h"

#include <fnmatch.h>

#include "support.h"

enum { PRECISION = 128, ANY_RESULT = INT32_MAX };

static const builtin *current;

/* Whether the current name fits a shell pattern. The answers are kept, since there are millions of
 * questions; the pattern must be a literal. */
static bool fits(const char *pattern)
{
    static struct answer {
        const char *pattern, *name;
        bool answer;
    } known[4099];
    struct answer *entry = &known[(uintptr_t)pattern % COUNT(known)];
    if (entry->pattern != pattern || entry->name != current->name) {
        entry->pattern = pattern;
        entry->name = current->name;
        entry->answer = fnmatch(pattern, current->name, FNM_EXTMATCH) == 0;
    }
    return entry->answer;
}

static bool holds(int order, bool is_unordered)
{
    if (is_unordered)
        return fits("*u?(2*)");
    return fits("*eq*")   ? order == 0
           : fits("*ne*") ? order != 0
           : fits("*lt*") ? order < 0
           : fits("*le*") ? order <= 0
           : fits("*gt*") ? order > 0
                          : order >= 0;
}

static long signed_part(uint64_t value, int from, int bits, bool is_signed)
{
    const long part = (long)(value >> from & ((1UL << bits) - 1));
    return is_signed && part >> (bits - 1) ? part - (1L << bits) : part;
}

static uint64_t of_simd(const uint64_t *x)
{
    const int bits = fits("*4") ? 8 : 16;
    const bool is_signed = fits("*s[24]") && !fits("*us[24]");
    const long most = (1L << (bits - is_signed)) - 1, least = is_signed ? -most - 1 : 0;
    uint64_t word = 0;
    for (int at = 0; at < 32; at += bits) {
        const long a = signed_part(x[0], at, bits, is_signed),
                   b = signed_part(x[1], at, bits, is_signed);
        long y = fits("__vneg*")              ? -a
                 : fits("__vabs?(ss)?")       ? labs(a)
                 : fits("__vadd*")            ? a + b
                 : fits("__vsub*")            ? a - b
                 : fits("__vavg*")            ? lround((double)(a + b) / 2)
                 : fits("__vhadd*")           ? (a + b) / 2
                 : fits("__v@(absdiff|sad)*") ? labs(a - b)
                 : fits("__vmin*")            ? (a < b ? a : b)
                 : fits("__vmax*")            ? (a > b ? a : b)
                                   : holds((a > b) - (a < b), false) * (fits("__vcmp*") ? -1L : 1L);
        if (fits("__v@(neg|abs|add|sub)[su]s?"))
            y = y < least ? least : y > most ? most : y;
        word += fits("__vsad*") ? (uint64_t)y
                                : (uint64_t)signed_part((uint64_t)y, 0, bits, false) << at;
    }
    return word;
}

/* The functions of integers and of bits. The result may have extra high bits. */
static bool of_bits(const uint64_t *x, uint64_t *y)
{
    const format type = current->operand;
    const bool is_signed = type.is_signed;
    const long a = signed_part(x[0], 0, 32, is_signed), b = signed_part(x[1], 0, 32, is_signed);
    const uint64_t last = x[current->arity - 1],
                   count = fits("*c") ? (x[2] > 32 ? 32 : x[2]) : x[2] % 32;
    const int from = fits("*_hi") ? 16 : 0;
    *y = 0;
    if (fits("__v*"))
        *y = of_simd(x);
    else if (fits("@(*_as_*|__low2half|__low2bfloat16|*2loint)"))
        *y = x[0];
    else if (fits("@(__high2half|__high2bfloat16|*2hiint)"))
        *y = x[0] >> current->result.bits;
    else if (fits("@(__half2half2|__bfloat162bfloat162|__halves2*|make_*|__low?(s)2[hb]*2)"))
        *y = x[0] % 65536 + last % 65536 * 65536;
    else if (fits("__high?(s)2[hb]*2"))
        *y = x[0] / 65536 + last / 65536 * 65536;
    else if (fits("__lowhigh2highlow"))
        *y = x[0] / 65536 + x[0] * 65536;
    else if (fits("__hiloint2double"))
        *y = x[0] << 32 | x[1];
    else if (fits("__?(u)mul24"))
        *y = (uint64_t)(signed_part(x[0], 0, 24, is_signed) * signed_part(x[1], 0, 24, is_signed));
    else if (fits("__?(u)?(r)hadd") && !type.fraction_bits)
        *y = (uint64_t)(long)(fits("*rh*") ? ceil : floor)((double)(a + b) / 2);
    else if (fits("__?(u)sad"))
        *y = (uint64_t)labs(a - b) + x[2];
    else if (fits("__funnelshift_l*"))
        *y = x[1] << count | x[0] >> (32 - count);
    else if (fits("__funnelshift_r*"))
        *y = x[0] >> count | x[1] << (32 - count);
    else if (fits("__dp2a_*"))
        *y = x[2] + (uint64_t)(signed_part(x[0], 0, 16, is_signed) *
                                   signed_part(x[1], from, 8, is_signed) +
                               signed_part(x[0], 16, 16, is_signed) *
                                   signed_part(x[1], from + 8, 8, is_signed));
    else if (fits("__brevll"))
        for (int bit = 0; bit < 64; bit++)
            *y = 2 * *y + (x[0] >> bit) % 2;
    else
        return false;
    return true;
}

typedef int unary(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);

static int reciprocal(mpfr_ptr y, mpfr_srcptr x, mpfr_rnd_t mode)
{
    return mpfr_ui_div(y, 1, x, mode);
}

/* Unlike MPFR's, CUDA's reciprocal root of -0 is negative. */
static int reciprocal_root(mpfr_ptr y, mpfr_srcptr x, mpfr_rnd_t mode)
{
    return (mpfr_zero_p(x) ? reciprocal : mpfr_rec_sqrt)(y, x, mode);
}

static const struct {
    const char *pattern;
    unary *compute;
    int ulps;
} unaries[] = {
    {"__hneg*", mpfr_neg, 0},
    {"__habs*", mpfr_abs, 0},
    {"*rcp*", reciprocal, 0},
    {"__frsqrt_rn", reciprocal_root, 0},
    {"h*rsqrt", reciprocal_root, 1},
    {"*sqrt*", mpfr_sqrt, 0},
    {"*rint*", mpfr_rint_roundeven, 0},
    {"*round*", mpfr_rint_round, 0},
    {"*trunc", mpfr_rint_trunc, 0},
    {"*ceil", mpfr_rint_ceil, 0},
    {"*floor", mpfr_rint_floor, 0},
    {"*exp", mpfr_exp, 1},
    {"*exp2", mpfr_exp2, 1},
    {"*exp10", mpfr_exp10, 1},
    {"*log", mpfr_log, 1},
    {"*log2", mpfr_log2, 1},
    {"*log10", mpfr_log10, 1},
    {"*sin", mpfr_sin, 1},
    {"*cos", mpfr_cos, 1},
    {"*tanh", mpfr_tanh, 1},
    {"sinpi*", mpfr_sinpi, 2},
    {"cospi*", mpfr_cospi, 2},
    {"@(__+([a-z0-9])2+([a-z0-9])?(_r?)|__saturatef|dc_*_to_*)", mpfr_set, 0},
};

/* CUDA defines __powf as 2^(b log2 a), and bounds its error only for moderate operands. */
static int of_fast_power(mpfr_t y, mpfr_t a, mpfr_t b)
{
    const bool is_moderate =
        fabs(mpfr_get_d(a, MPFR_RNDN) - 2) < 1.9 && fabs(mpfr_get_d(b, MPFR_RNDN)) < 4;
    mpfr_log2(y, a, MPFR_RNDN);
    mpfr_mul(y, y, b, MPFR_RNDN);
    mpfr_exp2(y, y, MPFR_RNDN);
    return mpfr_nan_p(y) || mpfr_zero_p(a) ? 0 : is_moderate ? 64 : ANY_RESULT;
}

/* Sets y to the real result, and *ulps to the error allowed. Returns MPFR's ternary value. */
static int compute(mpfr_t y, mpfr_t a, mpfr_t b, mpfr_t c, mpfr_rnd_t mode, int *ulps)
{
    if (fits("__*fma*"))
        return mpfr_fma(y, a, b, c, mode);
    if (fits("*add*"))
        return mpfr_add(y, a, b, mode);
    if (fits("*sub*"))
        return mpfr_sub(y, a, b, mode);
    if (fits("*mul*hi")) {
        mpfr_mul(y, a, b, mode);
        mpfr_div_2si(y, y, current->operand.bits, mode);
        return mpfr_floor(y, y);
    }
    if (fits("*mul*"))
        return mpfr_mul(y, a, b, mode);
    if (fits("__fdividef") && !mpfr_nan_p(b) && fabs(mpfr_get_d(b, mode)) > 0x1p126)
        mpfr_set_inf(b, mpfr_sgn(b));
    *ulps = fits("__fdividef") ? 2 : fits("__powf") ? of_fast_power(y, a, b) : 0;
    if (fits("__powf"))
        return 0;
    if (fits("*div*"))
        return mpfr_div(y, a, b, mode);
    if (fits("*_nan") && mpfr_unordered_p(a, b))
        return mpfr_add(y, a, b, mode);
    if (fits("*@(min|max)*"))
        return (fits("*min*") ? mpfr_min : mpfr_max)(y, a, b, mode);
    if (fits("__hisnan*"))
        return mpfr_set_si(y, mpfr_nan_p(a) ? 1 : 0, mode);
    if (fits("__hisinf"))
        return mpfr_set_si(y, mpfr_inf_p(a) ? mpfr_sgn(a) : 0, mode);
    if (fits("__h?(b)@(eq|ne|[lg][te])?(u)?(2*)"))
        return mpfr_set_si(y, holds(mpfr_cmp(a, b), mpfr_unordered_p(a, b)), mode);
    for (int i = 0; i < COUNT(unaries); i++) {
        *ulps = unaries[i].ulps;
        if (fits(unaries[i].pattern))
            return unaries[i].compute(y, a, mode);
    }
    ck_abort_msg("tests/kernels/meanings.c does not know %s", current->name);
}

static uint64_t of_numbers(const uint64_t *x, int lane, int *ulps)
{
    const format from = current->operand, to = current->result;
    const mpfr_rnd_t mode = fits("*_rz")   ? MPFR_RNDZ
                            : fits("*_ru") ? MPFR_RNDU
                            : fits("*_rd") ? MPFR_RNDD
                                           : MPFR_RNDN;
    MPFR_DECL_INIT(a, PRECISION);
    MPFR_DECL_INIT(b, PRECISION);
    MPFR_DECL_INIT(c, PRECISION);
    MPFR_DECL_INIT(y, PRECISION);
    const int source = from.lanes == 1 ? 0 : fits("__high2float") ? 1 : lane;
    decode(a, from, lane_of(from, x[fits("__floats2*") ? lane : 0], source));
    decode(b, from, lane_of(from, x[1], source));
    decode(c, from, lane_of(from, x[2], source));

    /* Steps towards the exact value, so that an inexact one is never taken for a tie. */
    const int excess = compute(y, a, b, c, mode, ulps);
    if (excess && mode == MPFR_RNDN && mpfr_regular_p(y) && to.fraction_bits)
        (excess > 0 ? mpfr_nextbelow : mpfr_nextabove)(y);

    if (fits("*@(_sat|saturatef)") && (mpfr_nan_p(y) || mpfr_signbit(y)))
        mpfr_set_zero(y, 1);
    if (fits("*@(_sat|saturatef)") && mpfr_cmp_ui(y, 1) > 0)
        mpfr_set_ui(y, 1, mode);
    if (fits("*_relu") && !mpfr_nan_p(y) && mpfr_signbit(y))
        mpfr_set_zero(y, 1);
    if (mpfr_nan_p(y) && !to.fraction_bits && (from.bits == 64 || to.bits == 64))
        return 1ULL << (to.bits - 1);
    return encode(y, to, mode);
}

/* Zeros and the NaNs of the narrow types must match exactly, unless they come from a double. CUDA
 * leaves other NaNs open. */
static bool is_within(format type, uint64_t got, uint64_t want, int ulps)
{
    if (ulps == ANY_RESULT)
        return true;
    if (is_nan(type, want) || is_nan(type, got))
        return type.bits <= 16 && current->operand.bits < 64
                   ? got == want
                   : is_nan(type, want) && is_nan(type, got);
    return (got > want ? got - want : want - got) <= (uint64_t)ulps;
}

bool is_right(const builtin *function, const uint64_t *operands, uint64_t result, uint64_t *wanted)
{
    const format type = function->result;
    int ulps = 0;
    current = function;
    if (of_bits(operands, wanted)) {
        *wanted &= UINT64_MAX >> (64 - type.lanes * type.bits);
        return result == *wanted;
    }
    if (fits("@(__hb*|*_mask)")) {
        const uint64_t low = of_numbers(operands, 0, &ulps), high = of_numbers(operands, 1, &ulps);
        *wanted = fits("*_mask") ? low * 0xffff + high * 0xffff0000 : low && high;
        return result == *wanted;
    }
    bool are_all_right = type.lanes * type.bits == 64 || result >> type.lanes * type.bits == 0;
    *wanted = 0;
    for (int lane = 0; lane < type.lanes; lane++) {
        const uint64_t want = of_numbers(operands, lane, &ulps);
        *wanted |= want << lane * type.bits;
        are_all_right &= is_within(type, lane_of(type, result, lane), want, ulps);
    }
    return are_all_right;
}
