/* Intervals enclose the results at their points, and little else. */
#include <float.h>

#include "applying.h"
#include "support.h"

enum { POINTS = 12, ROUNDS = 6 };

/* Ends of every size, among them those at which functions turn, jump or end. */
static long double draw_end(unsigned short *seed, int id)
{
    const bool is_double = generic_part_size_of(id) == 8;
    const long double notable[] = {0,
                                   1,
                                   2,
                                   3,
                                   0.5L,
                                   M_PI,
                                   M_PI_2,
                                   7 * M_PI_2,
                                   is_double ? DBL_MAX : FLT_MAX,
                                   is_double ? DBL_TRUE_MIN : FLT_TRUE_MIN};
    const long double sign = nrand48(seed) % 2 ? 1 : -1;
    const long most = is_double ? DBL_MAX_EXP : FLT_MAX_EXP;
    switch (nrand48(seed) % 5) {
    case 0:
        return sign * notable[nrand48(seed) % COUNT(notable)];
    case 1:
        return ldexpl(between(seed, -1, 1), (int)(nrand48(seed) % (2 * most + 10) - most - 11));
    default:
        return between(seed, -1, 1) * powl(10, nrand48(seed) % 3);
    }
}

/* A point, a narrow interval, a wide one, or one without an end. */
static void draw(unsigned short *seed, int id, long double *ends)
{
    const long double x = draw_end(seed, id);
    const long form = nrand48(seed) % 10;
    const long double y = form < 3   ? x
                          : form < 6 ? x * between(seed, 0.99L, 1)
                                     : draw_end(seed, id);
    ends[0] = form == 9 && nrand48(seed) % 3 ? -INFINITY : fminl(x, y);
    ends[1] = form == 9 && nrand48(seed) % 3 ? INFINITY : fmaxl(x, y);
}

/* The ends, the whole numbers and quarter turns next to the lower one, 0, and random points. */
static long double point_of(unsigned short *seed, const long double *ends, int i)
{
    const long double lo = isinf(ends[0]) ? fminl(-DBL_MAX, ends[1]) : ends[0];
    const long double hi = isinf(ends[1]) ? fmaxl(DBL_MAX, ends[0]) : ends[1];
    const long double quarter = acosl(0), turn = ceill(lo / quarter);
    const long double chosen[] = {lo,
                                  hi,
                                  0,
                                  ceill(lo),
                                  ceill(lo) + 1,
                                  turn * quarter,
                                  (turn + 1) * quarter,
                                  (turn + 2) * quarter,
                                  (turn + 3) * quarter};
    return fminl(fmaxl(i < COUNT(chosen) ? chosen[i] : between(seed, lo, hi), lo), hi);
}

static void check_enclosure(unsigned short *seed, int id, int op, const trial *in)
{
    const long double lo = in->result[0], hi = in->result[1];
    bool is_right = lo <= hi && lo < INFINITY && hi > -INFINITY;
    long double a = NAN, b = NAN, value = NAN;
    for (int i = 0; is_right && i < POINTS * POINTS; i++) {
        a = point_of(seed, in->a, i % POINTS);
        b = point_of(seed, in->b, i / POINTS);
        value = op == GENERIC_lift   ? in->literal
                : op == GENERIC_hull ? (i % 2 ? a : b)
                                     : evaluate(op, a, b, point_of(seed, in->c, i % 5));
        const bool is_pole = isinf(value) && (a == 0 || b == 0 || fabsl(a) == 1);
        is_right = isnan(value) || is_pole || (lo <= value && value <= hi);
    }
    if (!is_right)
        ck_abort_msg("%s of %s [%La, %La], [%La, %La] is [%La, %La], but at %La, %La it is %La",
                     operation_names[op], generic_name(id), in->a[0], in->a[1], in->b[0], in->b[1],
                     lo, hi, a, b, value);
}

/* An order holds if it does for both pairs of opposite ends. */
static void check_comparison(int op, const trial *in)
{
    const bool is_same = in->a[0] == in->b[0] && in->a[1] == in->b[1];
    const bool holds = op == GENERIC_eq   ? is_same
                       : op == GENERIC_ne ? !is_same
                                          : evaluate(op, in->a[0], in->b[1], 0) != 0 &&
                                                evaluate(op, in->a[1], in->b[0], 0) != 0;
    ck_assert_int_eq((int)in->result[0], holds);
}

START_TEST(intervals_enclose)
{
    const dc_where on = enter(_i);
    int applied = 0;
    for (int id = GENERIC_ID_INTERVAL32; id <= GENERIC_ID_INTERVAL64; id++) {
        for (int run = 0; run < GENERIC_OPERATION_COUNT * ROUNDS; run++) {
            const int op = run / ROUNDS;
            unsigned short seed[3] = {(unsigned short)id, (unsigned short)run};
            trial trials[TRIALS] = {0};
            for (trial *in = trials; in < trials + TRIALS; in++) {
                draw(seed, id, in->a);
                draw(seed, id, in->b);
                draw(seed, id, in->c);
                in->literal = (double)draw_end(seed, GENERIC_ID_INTERVAL64);
            }
            memcpy(trials->b, trials->a, sizeof trials->b);
            const bool has_it = apply(on, id, op, trials);
            applied += has_it;
            for (const trial *in = trials; has_it && in < trials + TRIALS; in++) {
                if (is_comparison(op))
                    check_comparison(op, in);
                else
                    check_enclosure(seed, id, op, in);
            }
        }
    }
    ck_assert_int_eq(applied, 2L * 54 * ROUNDS);
}
END_TEST

/* On short intervals inside every domain, the ends are close to results. */
START_TEST(intervals_are_tight)
{
    const dc_where on = enter(_i);
    for (int id = GENERIC_ID_INTERVAL32; id <= GENERIC_ID_INTERVAL64; id++) {
        for (int op = 0; op < GENERIC_OPERATION_COUNT; op++) {
            unsigned short seed[3] = {(unsigned short)id, (unsigned short)op};
            trial trials[TRIALS] = {0};
            for (trial *in = trials; in < trials + TRIALS; in++) {
                in->a[0] = between(seed, 0.1L, 0.8L) + (op == GENERIC_acosh);
                in->b[0] = between(seed, 0.1L, 0.8L);
                in->a[1] = in->a[0] + 0.1L;
                in->b[1] = in->b[0] + 0.1L;
            }
            if (is_comparison(op) || op == GENERIC_lift || op == GENERIC_hull ||
                !apply(on, id, op, trials))
                continue;
            for (const trial *in = trials; in < trials + TRIALS; in++) {
                long double lo = INFINITY, hi = -INFINITY;
                for (int corner = 0; corner < 4; corner++) {
                    lo = fminl(lo, evaluate(op, in->a[corner % 2], in->b[corner / 2], 0));
                    hi = fmaxl(hi, evaluate(op, in->a[corner % 2], in->b[corner / 2], 0));
                }
                const long double excess = (in->result[1] - hi) + (lo - in->result[0]);
                assert_near((double)excess, 0, 16 * epsilon_of(id) * (fabsl(lo) + fabsl(hi)),
                            "%s of %s", operation_names[op], generic_name(id));
            }
        }
    }
}
END_TEST

static const struct {
    int operation;
    long double a[2], b[2], want[2];
} known[] = {
    {GENERIC_add, {1, 1}, {0x1p-30, 0x1p-30}, {1, 1 + 0x1p-23}},
    {GENERIC_sub, {1, 1}, {0x1p-30, 0x1p-30}, {1 - 0x1p-24, 1}},
    {GENERIC_mul, {-1, 2}, {-3, 4}, {-6, 8}},
    {GENERIC_mul, {0, 0}, {-INFINITY, INFINITY}, {0, 0}},
    {GENERIC_div, {1, 1}, {-0.0, 2}, {0.5, INFINITY}},
    {GENERIC_div, {1, 1}, {-2, 0}, {-INFINITY, -0.5}},
    {GENERIC_div, {1, 1}, {-1, 1}, {-INFINITY, INFINITY}},
    {GENERIC_square, {-1, 2}, {0}, {0, 4}},
    {GENERIC_sqrt, {-1, 4}, {0}, {0, 2}},
    {GENERIC_sqrt, {-2, -1}, {0}, {-INFINITY, INFINITY}},
    {GENERIC_sin, {1, 5}, {0}, {-1, 1}},
};

START_TEST(exact_results_are_not_widened)
{
    const dc_where on = enter(_i);
    for (int i = 0; i < COUNT(known); i++) {
        trial trials[TRIALS] = {0};
        memcpy(trials->a, known[i].a, sizeof known[i].a);
        memcpy(trials->b, known[i].b, sizeof known[i].b);
        ck_assert(apply(on, GENERIC_ID_INTERVAL32, known[i].operation, trials));
        ck_assert_msg(trials->result[0] == known[i].want[0] &&
                          trials->result[1] == known[i].want[1],
                      "case %d is [%La, %La]", i, trials->result[0], trials->result[1]);
    }
}
END_TEST

START_TEST(a_literal_is_enclosed_as_it_was_written)
{
    const long double literals[] = {0.1L, 1e23L, 3.14159265358979323846L, 0.375L, 16777216};
    for (int id = GENERIC_ID_INTERVAL32; id <= GENERIC_ID_INTERVAL64; id++) {
        trial trials[TRIALS] = {0};
        for (int i = 0; i < COUNT(literals); i++)
            trials[i].literal = (double)literals[i];
        ck_assert(apply(enter(_i), id, GENERIC_lift, trials));
        for (int i = 0; i < COUNT(literals); i++) {
            const long double lo = trials[i].result[0], hi = trials[i].result[1];
            ck_assert(lo <= literals[i] && literals[i] <= hi);
            ck_assert(hi - lo <= (i < 3 ? 4 * epsilon_of(id) * hi : 0));
        }
    }
}
END_TEST

void add_tests(void)
{
    add_on(a_literal_is_enclosed_as_it_was_written, CPU_AND_GPU);
    add_on(intervals_enclose, CPU_AND_GPU);
    add_on(intervals_are_tight, CPU_AND_GPU);
    add_on(exact_results_are_not_widened, CPU_AND_GPU);
}
