/* Every row of libdevice_table.h, as float and as double, against MPFR. */
#include <float.h>
#include <stdio.h>

#include "exact.h"
#include "support.h"

static const struct {
    const char *name, *shape;
} rows[] = {
#define ROW(name, shape) {#name, #shape},
#include "families/library_rows.h"
};

enum { SPECIALS = 16, RANDOMS = 200, MOST_INPUTS = SPECIALS * SPECIALS + RANDOMS };

static double special(int i, bool is_double)
{
    const double tiny = is_double ? DBL_TRUE_MIN : FLT_TRUE_MIN,
                 huge = is_double ? DBL_MAX : FLT_MAX;
    const double values[SPECIALS] = {0,   -0.0, 1, -1, INFINITY, -INFINITY, NAN,  0.5,
                                     2.5, -2.5, 2, -3, tiny,     -tiny,     huge, -huge};
    return values[i % SPECIALS];
}

/* In turn within 1, 10 and 100 of zero, and of any size. */
static double random_real(unsigned short *seed, int turn, bool is_double)
{
    const int most = is_double ? DBL_MAX_EXP : FLT_MAX_EXP;
    const double unit = 2 * erand48(seed) - 1 + erand48(seed) * 0x1p-48;
    const double x = turn % 4 < 3 ? unit * pow(10, turn % 4)
                                  : ldexp(unit, (int)(nrand48(seed) % (2 * most + 10)) - most - 11);
    return is_double ? x : (float)x;
}

static int make_inputs(int row, bool is_double, library_input *inputs)
{
    unsigned short seed[3] = {(unsigned short)row, is_double};
    const char *shape = rows[row].shape;
    const bool has_two =
        strncmp(shape, "xy", 2) == 0 || strcmp(shape, "remquo") == 0 || strcmp(shape, "array") == 0;
    const int specials = has_two ? SPECIALS * SPECIALS : 3 * SPECIALS;
    for (int i = 0; i < specials + RANDOMS; i++) {
        library_input *in = &inputs[i];
        const int places[] = {i, i / SPECIALS, 3 * i + i / SPECIALS, i / 3};
        for (int k = 0; k < COUNT(in->x); k++)
            in->x[k] =
                i < specials ? special(places[k], is_double) : random_real(seed, i, is_double);
        in->n = (int64_t)((uint64_t)jrand48(seed) << 32 ^ (uint64_t)nrand48(seed)) >> i % 48;
        if (strcmp(shape, "xn") == 0)
            in->n %= strcmp(rows[row].name, "powi") == 0 ? 8 : i % 2 ? 20 : 1200;
        if (strcmp(shape, "nx") == 0)
            in->n = i % 3 == 0 ? 128 : 2 + i % 7;
    }
    return specials + RANDOMS;
}

static int64_t place_in_order(double x, bool is_double)
{
    int64_t place = dc_float_to_bits(fabsf((float)x));
    if (is_double)
        memcpy(&place, &(double){fabs(x)}, sizeof place);
    return x < 0 ? -place : place;
}

static bool is_close(double got, double want, bool is_double, const expectation *bound)
{
    if (isnan(got) || isnan(want))
        return isnan(got) && isnan(want);
    if (bound->absolute > 0)
        return got == want || fabs(got - want) <= bound->absolute;
    if (got == 0 && want == 0)
        return bound->ignores_sign_of_zero || !signbit(got) == !signbit(want);
    return fabsl((long double)place_in_order(got, is_double) - place_in_order(want, is_double)) <=
           bound->ulps;
}

/* Where libdevice itself departs from C, as docs/operations.md says. */
static bool is_known_departure(const char *name, const library_input *in, bool is_double)
{
    const double x = in->x[0], least = is_double ? DBL_MIN : FLT_MIN;
    if (strcmp(name, "powi") == 0)
        return in->n < 0 && isfinite(x) && fabs(pow(x, (double)in->n)) < least && fabs(x) > 1;
    if (strcmp(name, "jn") == 0)
        return fabs(x) < 1e-12;
    return strcmp(name, "yn") == 0 && x == 0 && signbit(x);
}

/* Prints the first few inputs that a row gets wrong. */
static bool check_row(dc_where on, int row, bool is_double)
{
    static library_input in[MOST_INPUTS];
    static library_output out[MOST_INPUTS];
    const library_args args = {on, row, make_inputs(row, is_double, in), in, out};
    assert_ok(library_run(is_double ? LIBRARY_ID_F64 : LIBRARY_ID_F32, &args));

    int wrong = 0;
    for (int i = 0; i < args.count && wrong < 8; i++) {
        expectation want;
        if (on.backend == DC_CUDA && is_known_departure(rows[row].name, &in[i], is_double))
            continue;
        if (!expect(rows[row].name, is_double, &in[i], &want))
            ck_abort_msg("tests/kernels/exact.c has no reference for %s", rows[row].name);
        const bool has_n =
            want.modulus ? (out[i].n - want.right.n) % want.modulus == 0 : out[i].n == want.right.n;
        if ((has_n || want.ignores_n) &&
            is_close(out[i].value[0], want.right.value[0], is_double, &want) &&
            is_close(out[i].value[1], want.right.value[1], is_double, &want))
            continue;
        (void)fprintf(stderr,
                      "%s of %s %.17g %.17g %.17g %.17g, n = %ld: got %.17g %.17g %ld, want %.17g "
                      "%.17g %ld\n",
                      rows[row].name, is_double ? "double" : "float", in[i].x[0], in[i].x[1],
                      in[i].x[2], in[i].x[3], (long)in[i].n, out[i].value[0], out[i].value[1],
                      (long)out[i].n, want.right.value[0], want.right.value[1], (long)want.right.n);
        wrong++;
    }
    return wrong == 0;
}

START_TEST(every_function_is_within_cudas_bounds)
{
    const dc_where on = enter(_i);
    int wrong = 0;
    for (int row = 0; row < COUNT(rows); row++)
        wrong += !check_row(on, row, false) + !check_row(on, row, true);
    ck_assert_int_eq(wrong, 0);
}
END_TEST

void add_tests(void) { add_on(every_function_is_within_cudas_bounds, CPU_AND_GPU); }
