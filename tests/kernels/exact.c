/* The bounds are those of the CUDA Programming Guide's appendix on mathematical functions. */
#include "exact.h"

#include <float.h>
#include <stdint.h> /* before mpfr.h, which then has functions for intmax_t */

#include <mpfr.h>

#include "support.h"

/* Enough to hold any x * y + z exactly; and enough for the rest. */
enum { EXACT_BITS = 4400, BITS = 160 };
#define NEAR MPFR_RNDN

typedef mpfr_ptr result;
typedef mpfr_srcptr number;

static int rcbrt_of(result r, number x, mpfr_rnd_t mode)
{
    mpfr_cbrt(r, x, mode);
    return mpfr_ui_div(r, 1, r, mode);
}

/* MPFR's own has +infinity at -0. */
static int rsqrt_of(result r, number x, mpfr_rnd_t mode)
{
    mpfr_sqrt(r, x, mode);
    return mpfr_ui_div(r, 1, r, mode);
}

static int rcp_of(result r, number x, mpfr_rnd_t mode) { return mpfr_ui_div(r, 1, x, mode); }

static int lgamma_of(result r, number x, mpfr_rnd_t mode)
{
    int sign = 0;
    return mpfr_lgamma(r, &sign, x, mode);
}

static int logb_of(result r, number x, mpfr_rnd_t mode)
{
    mpfr_abs(r, x, mode);
    mpfr_log2(r, r, MPFR_RNDD);
    return mpfr_floor(r, r);
}

/* sin(pi (x + quarters / 2)), which is exactly 0 where that sum is whole. */
static int wave_of(result r, number x, int quarters)
{
    MPFR_DECL_INIT(turns, EXACT_BITS);
    mpfr_set_ui(r, 2, NEAR);
    mpfr_fmod(turns, x, r, NEAR);
    mpfr_add_d(turns, turns, quarters / 2.0, NEAR);
    if (mpfr_integer_p(turns))
        return mpfr_set_ui(r, 0, NEAR);
    mpfr_const_pi(r, NEAR);
    mpfr_mul(r, r, turns, NEAR);
    return mpfr_sin(r, r, NEAR);
}

static int sinpi_of(result r, number x, mpfr_rnd_t mode DC_UNUSED) { return wave_of(r, x, 0); }
static int cospi_of(result r, number x, mpfr_rnd_t mode DC_UNUSED) { return wave_of(r, x, 1); }

static int normcdf_of(result r, number x, mpfr_rnd_t mode)
{
    mpfr_sqrt_ui(r, 2, mode);
    mpfr_div(r, x, r, mode);
    mpfr_neg(r, r, mode);
    mpfr_erfc(r, r, mode);
    return mpfr_div_ui(r, r, 2, mode);
}

/* Beyond MPFR's exponents, 1 / (x sqrt pi) is right to 1e-18. */
static int erfcx_of(result r, number x, mpfr_rnd_t mode)
{
    MPFR_DECL_INIT(factor, BITS);
    if (mpfr_cmp_d(x, 1e9) > 0) {
        mpfr_const_pi(r, mode);
        mpfr_rec_sqrt(r, r, mode);
        return mpfr_div(r, r, x, mode);
    }
    mpfr_sqr(factor, x, mode);
    mpfr_exp(factor, factor, mode);
    mpfr_erfc(r, x, mode);
    return mpfr_mul(r, r, factor, mode);
}

/* Bisects the doubles up to 64 in their order, to where f passes y; then interpolates. */
static void solve(result r, int (*f)(result, number, mpfr_rnd_t), number y, int direction)
{
    MPFR_DECL_INIT(below, 96);
    MPFR_DECL_INIT(above, 96);
    union {
        double value;
        uint64_t order;
    } lo = {0}, hi = {64}, middle;
    while (hi.order - lo.order > 1) {
        middle.order = (lo.order + hi.order) / 2;
        mpfr_set_d(r, middle.value, NEAR);
        f(below, r, NEAR);
        *(mpfr_cmp(below, y) * direction <= 0 ? &lo.order : &hi.order) = middle.order;
    }
    mpfr_set_d(r, lo.value, NEAR);
    f(below, r, NEAR);
    mpfr_set_d(r, hi.value, NEAR);
    f(above, r, NEAR);
    mpfr_sub(above, above, below, NEAR);
    mpfr_sub(r, y, below, NEAR);
    mpfr_div(r, r, above, NEAR);
    mpfr_mul_d(r, r, hi.value - lo.value, NEAR);
    mpfr_add_d(r, r, lo.value, NEAR);
}

static int erfinv_of(result r, number x, mpfr_rnd_t mode)
{
    MPFR_DECL_INIT(size, BITS);
    mpfr_abs(size, x, mode);
    if (mpfr_nan_p(x) || mpfr_cmp_ui(size, 1) >= 0)
        return mpfr_atanh(r, x, mode); /* infinite at 1, and NaN beyond */
    solve(r, mpfr_erf, size, 1);
    return mpfr_copysign(r, r, x, mode);
}

static int erfcinv_of(result r, number x, mpfr_rnd_t mode)
{
    MPFR_DECL_INIT(rest, EXACT_BITS);
    mpfr_ui_sub(rest, 1, x, mode);
    if (mpfr_cmp_d(x, 0.25) >= 0 || mpfr_sgn(x) == 0)
        return erfinv_of(r, rest, mode);
    if (mpfr_sgn(x) < 0)
        mpfr_set_nan(r);
    else
        solve(r, mpfr_erfc, x, -1);
    return 0;
}

static int normcdfinv_of(result r, number x, mpfr_rnd_t mode)
{
    MPFR_DECL_INIT(other, BITS);
    mpfr_mul_ui(other, x, 2, mode);
    erfcinv_of(r, other, mode);
    mpfr_sqrt_ui(other, 2, mode);
    mpfr_neg(other, other, mode);
    return mpfr_mul(r, r, other, mode);
}

/* The mean of exp(x cos t) cos(order t) over a turn. The trapezium rule converges geometrically.
 * Its sum cancels for tiny x, where the first term of the series is enough. */
static int bessel_i(result r, number x, int order)
{
    enum { STEPS = 160 };
    MPFR_DECL_INIT(cosine, BITS);
    MPFR_DECL_INIT(term, BITS);
    const double size = fabs(mpfr_get_d(x, NEAR));
    if (size < 1e-12)
        return order ? mpfr_div_ui(r, x, 2, NEAR) : mpfr_set_ui(r, 1, NEAR);
    if (!(size < 800))
        return order ? mpfr_sinh(r, x, NEAR) : mpfr_cosh(r, x, NEAR); /* they overflow too */
    mpfr_set_ui(r, 0, NEAR);
    for (int i = 0; i < STEPS; i++) {
        mpfr_const_pi(cosine, NEAR);
        mpfr_mul_d(cosine, cosine, i + 0.5, NEAR);
        mpfr_div_ui(cosine, cosine, STEPS, NEAR);
        mpfr_cos(cosine, cosine, NEAR);
        mpfr_mul(term, x, cosine, NEAR);
        mpfr_exp(term, term, NEAR);
        if (order)
            mpfr_mul(term, term, cosine, NEAR);
        mpfr_add(r, r, term, NEAR);
    }
    return mpfr_div_ui(r, r, STEPS, NEAR);
}

static int i0_of(result r, number x, mpfr_rnd_t mode DC_UNUSED) { return bessel_i(r, x, 0); }
static int i1_of(result r, number x, mpfr_rnd_t mode DC_UNUSED) { return bessel_i(r, x, 1); }

static const struct {
    const char *name;
    int ulps[2];
    int (*of_one)(result, number, mpfr_rnd_t);
    int (*of_two)(result, number, number, mpfr_rnd_t);
} plain[] = {
#define ONE(name, function, narrow, wide)      \
    {                                          \
#name, {narrow, wide }, function, NULL \
    }
#define TWO(name, function, narrow, wide)      \
    {                                          \
#name, {narrow, wide }, NULL, function \
    }
#define SAME(name, narrow, wide) ONE(name, mpfr_##name, narrow, wide)
    /* clang-format off */
    ONE(fabs, mpfr_abs, 0, 0), ONE(floor, mpfr_rint_floor, 0, 0), ONE(ceil, mpfr_rint_ceil, 0, 0),
    ONE(trunc, mpfr_rint_trunc, 0, 0), ONE(round, mpfr_rint_round, 0, 0), SAME(rint, 0, 0),
    ONE(nearbyint, mpfr_rint, 0, 0), ONE(logb, logb_of, 0, 0), ONE(rcp, rcp_of, 0, 0),
    TWO(fmin, mpfr_min, 0, 0), TWO(fmax, mpfr_max, 0, 0), TWO(fdim, mpfr_dim, 0, 0),
    TWO(copysign, mpfr_copysign, 0, 0), TWO(fmod, mpfr_fmod, 0, 0),
    TWO(remainder, mpfr_remainder, 0, 0), TWO(add, mpfr_add, 0, 0), TWO(sub, mpfr_sub, 0, 0),
    TWO(mul, mpfr_mul, 0, 0), TWO(div, mpfr_div, 0, 0),
    SAME(sqrt, 0, 0), ONE(rsqrt, rsqrt_of, 2, 1), SAME(cbrt, 1, 1), ONE(rcbrt, rcbrt_of, 1, 1),
    TWO(pow, mpfr_pow, 4, 2), TWO(hypot, mpfr_hypot, 3, 2),
    SAME(exp, 2, 1), SAME(exp2, 2, 1), SAME(exp10, 2, 1), SAME(expm1, 1, 1),
    SAME(log, 1, 1), SAME(log2, 1, 1), SAME(log10, 2, 1), SAME(log1p, 1, 1),
    SAME(sin, 2, 2), SAME(cos, 2, 2), SAME(tan, 4, 2), SAME(asin, 2, 2), SAME(acos, 2, 2),
    SAME(atan, 2, 2), TWO(atan2, mpfr_atan2, 3, 2),
    ONE(sinpi, sinpi_of, 1, 2), ONE(cospi, cospi_of, 1, 2),
    SAME(sinh, 3, 2), SAME(cosh, 2, 1), SAME(tanh, 2, 1),
    SAME(asinh, 3, 3), SAME(acosh, 4, 3), SAME(atanh, 3, 2),
    SAME(erf, 2, 2), SAME(erfc, 4, 5), ONE(erfinv, erfinv_of, 2, 5), ONE(erfcinv, erfcinv_of, 4, 6),
    ONE(erfcx, erfcx_of, 4, 4), ONE(normcdf, normcdf_of, 5, 5),
    ONE(normcdfinv, normcdfinv_of, 5, 8),
    ONE(lgamma, lgamma_of, 6, 4), ONE(tgamma, mpfr_gamma, 5, 10),
    SAME(j0, 9, 7), SAME(j1, 9, 7), SAME(y0, 9, 7), SAME(y1, 9, 7),
    ONE(cyl_bessel_i0, i0_of, 6, 6), ONE(cyl_bessel_i1, i1_of, 6, 6),
    /* clang-format on */
};

/* CUDA gives no bound for norm and rnorm, so theirs are ours. */
static const struct {
    const char *name;
    int ulps[2], count;
} lengths[] = {{"rhypot", {2, 1}, 2}, {"norm3d", {3, 2}, 3},  {"rnorm3d", {2, 1}, 3},
               {"norm4d", {3, 2}, 4}, {"rnorm4d", {2, 1}, 4}, {"norm", {4, 4}, 4},
               {"rnorm", {4, 4}, 4}};

/* One call. The name has lost its rounding mode. */
typedef struct {
    char name[32];
    mpfr_rnd_t mode;
    bool is_double;
    const library_input *in;
    mpfr_t x[4], value[2];
    expectation *out;
} problem;

static bool is(const problem *p, const char *name) { return strcmp(p->name, name) == 0; }

static bool solve_from_tables(problem *p)
{
    for (int i = 0; i < COUNT(plain); i++) {
        if (is(p, plain[i].name)) {
            p->out->ulps = plain[i].ulps[p->is_double];
            if (plain[i].of_one)
                plain[i].of_one(p->value[0], p->x[0], p->mode);
            else
                plain[i].of_two(p->value[0], p->x[0], p->x[1], p->mode);
            return true;
        }
    }
    for (int i = 0; i < COUNT(lengths); i++) {
        if (is(p, lengths[i].name)) {
            p->out->ulps = lengths[i].ulps[p->is_double];
            for (int k = 0; k < lengths[i].count; k++)
                mpfr_hypot(p->value[0], p->value[0], p->x[k], NEAR);
            if (*p->name == 'r')
                mpfr_ui_div(p->value[0], 1, p->value[0], NEAR);
            return true;
        }
    }
    return false;
}

/* The next number is where a tiny step lands when it is rounded onwards. */
static void step_towards(problem *p)
{
    const double x = p->in->x[0], y = p->in->x[1];
    mpfr_set_d(p->value[0], x == y || isnan(y) ? y : x, NEAR);
    if (!(x < y) && !(x > y))
        return;
    p->mode = x < y ? MPFR_RNDU : MPFR_RNDD;
    (x < y ? mpfr_nextabove : mpfr_nextbelow)(p->value[0]);
}

/* CUDA gives no bound for powi, which multiplies up to n times. */
static bool solve_real(problem *p)
{
    result r = p->value[0];
    const long n = (int)p->in->n;
    long quotient = 0;
    if (is(p, "fma")) {
        mpfr_fma(r, p->x[0], p->x[1], p->x[2], p->mode);
    } else if (is(p, "ldexp") || is(p, "scalbn")) {
        mpfr_mul_2si(r, p->x[0], n, NEAR);
    } else if (is(p, "powi")) {
        mpfr_pow_si(r, p->x[0], n, NEAR);
        p->out->ulps = (double)labs(n) + 1;
    } else if (is(p, "jn") || is(p, "yn")) {
        (is(p, "jn") ? mpfr_jn : mpfr_yn)(r, n, p->x[0], NEAR);
    } else if (is(p, "nextafter")) {
        step_towards(p);
    } else if (is(p, "nan")) {
        mpfr_set_nan(r);
    } else if (is(p, "frexp")) {
        mpfr_exp_t exponent = 0;
        mpfr_frexp(&exponent, r, p->x[0], NEAR);
        p->out->right.n = exponent;
        p->out->ignores_n = !mpfr_number_p(r);
    } else if (is(p, "modf")) {
        mpfr_modf(p->value[1], r, p->x[0], NEAR);
    } else if (is(p, "remquo")) {
        mpfr_remquo(r, &quotient, p->x[0], p->x[1], NEAR);
        p->out->right.n = quotient;
        p->out->modulus = 8;
        p->out->ignores_n = mpfr_nan_p(r);
    } else if (is(p, "sincos") || is(p, "sincospi")) {
        (is(p, "sincos") ? mpfr_sin : sinpi_of)(r, p->x[0], NEAR);
        (is(p, "sincos") ? mpfr_cos : cospi_of)(p->value[1], p->x[0], NEAR);
        p->out->ulps = is(p, "sincos") || p->is_double ? 2 : 1;
    } else if (is(p, "from_int") || is(p, "from_ll")) {
        mpfr_set_sj(r, is(p, "from_int") ? n : p->in->n, NEAR);
    } else if (is(p, "from_uint") || is(p, "from_ull")) {
        mpfr_set_uj(r, is(p, "from_uint") ? (uint32_t)n : (uint64_t)p->in->n, NEAR);
    } else {
        return false;
    }
    return true;
}

/* Conversions saturate. That of NaN is PTX's cvt's. */
static int64_t converted(problem *p, int bits, bool is_signed)
{
    const uint64_t top = 1ULL << (bits - 1);
    if (mpfr_nan_p(p->x[0]))
        return bits == 32 && !p->is_double ? 0 : (int64_t)(is_signed ? -top : top);
    if (!is_signed) {
        const uint64_t whole = mpfr_get_uj(p->x[0], p->mode);
        return (int64_t)(bits == 32 && whole > UINT32_MAX ? UINT32_MAX : whole);
    }
    const int64_t whole = mpfr_get_sj(p->x[0], p->mode);
    return bits == 64          ? whole
           : whole > INT32_MAX ? INT32_MAX
           : whole < INT32_MIN ? INT32_MIN
                               : whole;
}

static bool solve_integer(problem *p)
{
    number x = p->x[0];
    int64_t *n = &p->out->right.n;
    if (is(p, "isnan") || is(p, "isinf") || is(p, "isfinite")) {
        *n = (is(p, "isnan") ? mpfr_nan_p : is(p, "isinf") ? mpfr_inf_p : mpfr_number_p)(x) != 0;
    } else if (is(p, "signbit")) {
        *n = mpfr_signbit(x) != 0;
        p->out->ignores_n = mpfr_nan_p(x);
    } else if (is(p, "ilogb")) {
        *n = mpfr_regular_p(x) ? mpfr_get_exp(x) - 1 : mpfr_inf_p(x) ? INT32_MAX : INT32_MIN;
    } else if (is(p, "llround") || is(p, "llrint")) {
        if (is(p, "llround"))
            mpfr_round(p->x[0], x);
        *n = converted(p, 64, true);
    } else if (is(p, "to_int") || is(p, "to_uint") || is(p, "to_ll") || is(p, "to_ull")) {
        *n = converted(p, strstr(p->name, "ll") ? 64 : 32, !strchr(p->name, 'u'));
    } else {
        return false;
    }
    return true;
}

/* Where CUDA's bound is absolute, or it has none; we then ask for most of the digits. */
static void loosen(problem *p)
{
    const double x = p->in->x[0], n = (double)p->in->n, bessel = p->is_double ? 5e-12 : 2.2e-6;
    if (is(p, "j0") || is(p, "j1") || is(p, "y0") || is(p, "y1"))
        p->out->absolute = fabs(x) < 8 ? 0 : bessel;
    if (is(p, "jn") || (is(p, "yn") && x >= (p->is_double ? 1.5 * n : n)))
        p->out->absolute = bessel;
    else if (is(p, "yn"))
        p->out->ulps = p->is_double ? 1e6 : ceil(2 + 2.5 * n);
    if (is(p, "lgamma") && x < -2.26 && x > (p->is_double ? -23.0001 : -10.001))
        p->out->absolute = 1000 * (p->is_double ? DBL_EPSILON : FLT_EPSILON);
    p->out->ignores_sign_of_zero = p->out->ulps > 0 || is(p, "fmin") || is(p, "fmax");
}

bool expect(const char *name, bool is_double, const library_input *in, expectation *out)
{
    static const char *const suffixes[] = {"_rn", "_rz", "_ru", "_rd"};
    static const mpfr_rnd_t modes[] = {MPFR_RNDN, MPFR_RNDZ, MPFR_RNDU, MPFR_RNDD};
    problem p = {.mode = NEAR, .is_double = is_double, .in = in, .out = out};
    *out = (expectation){0};
    strncat(p.name, name, sizeof p.name - 1);
    for (int i = 0; i < COUNT(modes); i++) {
        if (strstr(p.name, suffixes[i])) {
            *strstr(p.name, suffixes[i]) = '\0';
            p.mode = modes[i];
        }
    }

    mpfr_set_emin(mpfr_get_emin_min());
    mpfr_set_emax(mpfr_get_emax_max());
    for (int i = 0; i < COUNT(p.x); i++) {
        mpfr_init2(p.x[i], DBL_MANT_DIG);
        mpfr_set_d(p.x[i], in->x[i], NEAR);
        mpfr_setsign(p.x[i], p.x[i], signbit(in->x[i]), NEAR);
    }
    for (int i = 0; i < COUNT(p.value); i++) {
        mpfr_init2(p.value[i], is(&p, "fma") ? EXACT_BITS : BITS);
        mpfr_set_ui(p.value[i], 0, NEAR);
    }

    const bool is_known = solve_from_tables(&p) || solve_real(&p) || solve_integer(&p);
    loosen(&p);
    for (int i = 0; i < COUNT(p.value); i++)
        out->right.value[i] =
            is_double ? mpfr_get_d(p.value[i], p.mode) : mpfr_get_flt(p.value[i], p.mode);
    mpfr_clears(p.x[0], p.x[1], p.x[2], p.x[3], p.value[0], p.value[1], (result)NULL);
    return is_known;
}
