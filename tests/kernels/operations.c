/* The operations of integers, reals, vectors, complex and dual numbers, against long double. */
#include <complex.h>

#include "applying.h"
#include "support.h"

/* Gives what a trial should, and the size by which to judge its rounding. */
typedef long double oracle(int id, int operation, const trial *in, long double *want);

/* Some of b equals a, or lies above it in every part, so that comparisons go both ways. */
static void draw(unsigned short *seed, int id, trial *trials)
{
    const bool is_whole = generic_sort_of(id) == GENERIC_INTEGER;
    for (int t = 0; t < TRIALS; t++) {
        trial *in = &trials[t];
        const long double most = !is_whole ? (t % 2 ? 3 : 1) : t % 2 ? 100 : 0x1p62L;
        for (int p = 0; p < COUNT(in->a); p++) {
            in->a[p] = between(seed, -most, most);
            in->c[p] = between(seed, -most, most);
            in->b[p] = t % 7 == 0   ? in->a[p]
                       : t % 7 == 1 ? in->a[p] + 1
                       : t % 7 == 2 ? in->a[p] - 1
                                    : between(seed, -most, most);
            if (is_whole && fabsl(in->b[p]) < 2)
                in->b[p] = 2;
        }
        in->scalar = between(seed, -most, most);
        in->literal = (double)between(seed, -most, most);
    }
}

/* Gives how many operations the types of this kind had between them. */
static int check_kind(dc_where on, int kind, oracle *right)
{
    int applied = 0;
    for (int id = 1; id < GENERIC_COUNT; id++) {
        for (int op = 0; generic_sort_of(id) == kind && op < GENERIC_OPERATION_COUNT; op++) {
            trial trials[TRIALS];
            draw((unsigned short[3]){(unsigned short)id, (unsigned short)op}, id, trials);
            if (!apply(on, id, op, trials))
                continue;
            applied++;
            for (const trial *in = trials; in < trials + TRIALS; in++) {
                long double want[4] = {0};
                const long double size = right(id, op, in, want);
                for (int p = 0; p < (is_comparison(op) ? 1 : generic_parts_of(id)); p++)
                    if (isnan(want[p]) ? !isnan(in->result[p])
                                       : !(fabsl(in->result[p] - want[p]) <= size * epsilon_of(id)))
                        ck_abort_msg("%s of %s, trial %d, a = %Lg %Lg, b = %Lg %Lg: part %d is "
                                     "%.18Lg, not %.18Lg",
                                     operation_names[op], generic_name(id), (int)(in - trials),
                                     in->a[0], in->a[1], in->b[0], in->b[1], p, in->result[p],
                                     want[p]);
            }
        }
    }
    return applied;
}

static long double compare_lanes(int lanes, int op, const trial *in, long double *want)
{
    bool holds = true;
    for (int p = 0; p < lanes; p++)
        holds &= evaluate(op == GENERIC_ne ? GENERIC_eq : op, in->a[p], in->b[p], 0) != 0;
    want[0] = holds != (op == GENERIC_ne);
    return 0;
}

__extension__ typedef __int128 whole;

static long double wrapped(int id, whole value)
{
    if (generic_part_size_of(id) == 4)
        return is_unsigned(id) ? (long double)(uint32_t)value : (int32_t)value;
    return is_unsigned(id) ? (long double)(uint64_t)value : (int64_t)value;
}

static whole product(long double a, long double b)
{
    return (whole)(uint64_t)((uint64_t)(whole)a * (uint64_t)(whole)b);
}

static long double of_integers(int id, int op, const trial *in, long double *want)
{
    const int lanes = generic_parts_of(id);
    if (is_comparison(op))
        return compare_lanes(lanes, op, in, want);
    whole dot = 0;
    for (int p = 0; p < lanes; p++) {
        const long double a = in->a[p], b = in->b[p];
        const int next = (p + 1) % 3, last = (p + 2) % 3;
        dot += product(a, b);
        want[p] = wrapped(id, op == GENERIC_add      ? (whole)a + (whole)b
                              : op == GENERIC_mul    ? product(a, b)
                              : op == GENERIC_square ? product(a, a)
                              : op == GENERIC_div    ? (whole)a / (whole)b
                              : op == GENERIC_scale  ? product(a, in->scalar)
                              : op == GENERIC_lift   ? (whole)in->scalar
                              : op == GENERIC_dot    ? 0
                              : op == GENERIC_cross  ? product(in->a[next], in->b[last]) -
                                                          product(in->a[last], in->b[next])
                                                    : (whole)evaluate(op, a, b, 0));
    }
    if (op == GENERIC_dot)
        want[0] = wrapped(id, dot);
    return 0;
}

static long double of_reals(int id, int op, const trial *in, long double *want)
{
    const int lanes = generic_parts_of(id);
    if (is_comparison(op))
        return compare_lanes(lanes, op, in, want);
    long double dot = 0, length = 0, size = 0;
    for (int p = 0; p < lanes; p++) {
        dot += in->a[p] * in->b[p];
        length = hypotl(length, in->a[p]);
    }
    for (int p = 0; p < lanes; p++) {
        const int next = (p + 1) % 3, last = (p + 2) % 3;
        want[p] = op == GENERIC_lift        ? in->literal
                  : op == GENERIC_scale     ? in->a[p] * in->scalar
                  : op == GENERIC_normalize ? in->a[p] / length
                  : op == GENERIC_dot       ? (p ? 0 : dot)
                  : op == GENERIC_length    ? (p ? 0 : length)
                  : op == GENERIC_cross     ? in->a[next] * in->b[last] - in->a[last] * in->b[next]
                                            : evaluate(op, in->a[p], in->b[p], in->c[p]);
        size = fmaxl(size, fabsl(want[p]));
    }
    if (generic_sort_of(id) == GENERIC_NARROW)
        return fmaxl(size, 0x1p-14) * 0.501L;
    return op == GENERIC_dot || op == GENERIC_cross ? 40 : 6 * size;
}

static long double of_complex(int id DC_UNUSED, int op, const trial *in, long double *want)
{
    if (is_comparison(op))
        return compare_lanes(2, op, in, want);
    const long double complex a = in->a[0] + in->a[1] * I, b = in->b[0] + in->b[1] * I;
    long double complex z = NAN;
#define IS(name, value) z = op == GENERIC_##name ? (value) : z;
#define OF_A(name) IS(name, c##name##l(a))
#define OF_AB(name) IS(name, c##name##l(a, b))
    /* clang-format off */
    GENERIC_ANALYTIC(OF_A, OF_AB) OF_A(abs) OF_A(arg)
    IS(neg, -a) IS(square, a * a) IS(add, a + b) IS(sub, a - b) IS(mul, a * b) IS(div, a / b)
    IS(lift, in->literal) IS(length, cabsl(a)) IS(scale, a * in->scalar) IS(conj, conjl(a))
        /* clang-format on */
        want[0] = creall(z);
    want[1] = cimagl(z);
    return op == GENERIC_log ? 8 : (op == GENERIC_pow ? 40 : 10) * cabsl(z);
}

/* The slope is that of a five-point difference. Its step is small enough to cross no kink here,
 * except where a equals b. */
static long double of_duals(int id, int op, const trial *in, long double *want)
{
    if (is_comparison(op))
        return compare_lanes(1, op, in, want);
    const long double step = 0x1p-22L;
    long double f[5];
    for (int i = 0; i < 5; i++)
        f[i] = op == GENERIC_lift ? in->literal
                                  : evaluate(op, in->a[0] + (i - 2) * step * in->a[1],
                                             in->b[0] + (i - 2) * step * in->b[1],
                                             in->c[0] + (i - 2) * step * in->c[1]);
    want[0] = f[2];
    want[1] = isnan(f[2]) ? in->result[1] : (8 * (f[3] - f[1]) - (f[4] - f[0])) / (12 * step);
    return (isnan(f[2]) ? 0 : 1 + fabsl(f[2]) + fabsl(want[1])) *
           (generic_part_size_of(id) == 4 ? 100 : 1e5);
}

/* The counts keep an operation from passing by being left out. */

START_TEST(integers_and_their_vectors_wrap)
{
    ck_assert_int_eq(check_kind(enter(_i), GENERIC_INTEGER, of_integers), 8 * 18 + 4 + 2);
}
END_TEST

START_TEST(reals_and_their_vectors)
{
    const dc_where on = enter(_i);
    ck_assert_int_eq(check_kind(on, GENERIC_REAL, of_reals), 5 * 56 + 3 * 2 + 1);
    ck_assert_int_eq(check_kind(on, GENERIC_NARROW, of_reals), 2L * 17);
}
END_TEST

START_TEST(complex_numbers)
{
    ck_assert_int_eq(check_kind(enter(_i), GENERIC_COMPLEX, of_complex), 2L * 24);
}
END_TEST

START_TEST(dual_numbers_carry_the_derivative)
{
    ck_assert_int_eq(check_kind(enter(_i), GENERIC_DUAL, of_duals), 2L * 54);
}
END_TEST

static const struct {
    int id, operation;
    long double a[2], b[2], want[2];
} corners[] = {
    {GENERIC_ID_COMPLEX64, GENERIC_div, {3e30, 4e30}, {0, 1e30}, {4, -3}},
    {GENERIC_ID_COMPLEX64, GENERIC_div, {3e-30, 4e-30}, {1e-30, 0}, {3, 4}},
    {GENERIC_ID_COMPLEX64, GENERIC_sqrt, {0, 0}, {0}, {0, 0}},
    {GENERIC_ID_COMPLEX64, GENERIC_sqrt, {-4, -0.0}, {0}, {0, -2}},
    {GENERIC_ID_COMPLEX64, GENERIC_pow, {0, 0}, {2, 0}, {0, 0}},
    {GENERIC_ID_COMPLEX64, GENERIC_pow, {0, 0}, {0, 0}, {1, 0}},
    {GENERIC_ID_COMPLEX64, GENERIC_tanh, {200, 1}, {0}, {1, 0}},
    {GENERIC_ID_DUAL32, GENERIC_sqrt, {0, 0}, {0}, {0, 0}},
    {GENERIC_ID_DUAL32, GENERIC_pow, {-2, 1}, {3, 0}, {-8, 12}},
    {GENERIC_ID_DUAL32, GENERIC_pow, {0, 1}, {0, 0}, {1, 0}},
    {GENERIC_ID_DUAL32, GENERIC_hypot, {0, 1}, {0, 0}, {0, 0}},
    {GENERIC_ID_DUAL32, GENERIC_atan2, {0, 0}, {0, 0}, {0, 0}},
    {GENERIC_ID_DUAL32, GENERIC_div, {1, 0}, {0, 0}, {INFINITY, 0}},
    {GENERIC_ID_DUAL32, GENERIC_div, {1, 0}, {INFINITY, -INFINITY}, {0, 0}},
    {GENERIC_ID_DUAL32, GENERIC_mul, {2, 0}, {-INFINITY, 0}, {-INFINITY, 0}},
    {GENERIC_ID_COMPLEX64, GENERIC_exp, {100, 0}, {0}, {INFINITY, 0}},
    {GENERIC_ID_F32X2, GENERIC_min, {NAN, 1}, {2, NAN}, {2, 1}},
    {GENERIC_ID_U64X2, GENERIC_abs, {0x1p63L, 1}, {0}, {0x1p63L, 1}},
};

START_TEST(corner_cases)
{
    const dc_where on = enter(_i);
    for (int i = 0; i < COUNT(corners); i++) {
        trial trials[TRIALS] = {0};
        memcpy(trials->a, corners[i].a, sizeof corners[i].a);
        memcpy(trials->b, corners[i].b, sizeof corners[i].b);
        ck_assert(apply(on, corners[i].id, corners[i].operation, trials));
        for (int p = 0; p < 2; p++)
            if (trials->result[p] != corners[i].want[p])
                assert_near((double)trials->result[p], (double)corners[i].want[p], 5e-6, "case %d",
                            i);
    }
}
END_TEST

void add_tests(void)
{
    add_on(integers_and_their_vectors_wrap, CPU_AND_GPU);
    add_on(reals_and_their_vectors, CPU_AND_GPU);
    add_on(complex_numbers, CPU_AND_GPU);
    add_on(dual_numbers_carry_the_derivative, CPU_AND_GPU);
    add_on(corner_cases, CPU_AND_GPU);
}
