/* The family qmatvec. */
#include "qmatvec.h"
#include "support.h"

enum { MOST_M = 37, MOST_K = 32 * 133, MOST_COUNT = 8 };

static qmatvec_q4 q4[MOST_M * MOST_K / 32];
static qmatvec_q8 q8[MOST_M * MOST_K / 32];
static _Alignas(16) float x[MOST_COUNT * MOST_K];

static void fill(void)
{
    unsigned short seed[3] = {7};
    for (int b = 0; b < COUNT(q4); b++) {
        q4[b].scale = q8[b].scale = dc_float_to_half((float)(erand48(seed) - 0.5) / 8);
        for (int i = 0; i < 32; i++)
            q8[b].quants[i] = (int8_t)((q4[b].quants[i / 2] = (uint8_t)nrand48(seed)) - 128);
    }
    for (int i = 0; i < COUNT(x); i++)
        x[i] = (float)(2 * erand48(seed) - 1);
}

/* The results may differ by a step of a half. The element after them must stay as it was. */
static void check(int id, qmatvec_args args)
{
    dc_half got[MOST_COUNT * MOST_M + 1], want[COUNT(got)];
    memset(got, 0x55, sizeof got);
    memset(want, 0x55, sizeof want);
    args.weights = qmatvec_format_of(id) == QMATVEC_FORMAT_Q4 ? (void *)q4 : q8;
    args.x = x;
    args.y = got;
    assert_ok(qmatvec_run(id, &args));
    args.y = want;
    assert_ok(qmatvec_reference(id, &args));
    for (int i = 0; i <= args.count * args.m; i++) {
        const double right = dc_half_to_float(want[i]);
        assert_near(dc_half_to_float(got[i]), right, fabs(right) / 1024 + 2e-4, "%s, %d x %d, [%d]",
                    qmatvec_name(id), (int)args.m, args.k, i);
    }
}

START_TEST(every_variant_matches_the_reference)
{
    const dc_where on = enter(_i);
    int checked = 0;
    fill();
    for (int id = 1; id < QMATVEC_COUNT; id++) {
        if (!qmatvec_built(id))
            continue;
        checked++;
        const int most = qmatvec_most_columns_of(id);
        for (int count = qmatvec_columns_of(id) == QMATVEC_COLUMNS_ANY ? 1 : most; count <= most;
             count += _i == ON_GPU ? 1 : 4) {
            check(id,
                  (qmatvec_args){on, .m = 9, .k = MOST_K, .count = count, .max_blocks = id % 2});
            if (_i == ON_GPU) {
                check(id, (qmatvec_args){on, .m = MOST_M, .k = 32 * 41, .count = count,
                                         .max_blocks = 2});
                check(id, (qmatvec_args){on, .m = 1, .k = 32, .count = count});
            }
        }
    }
    ck_assert_int_ge(checked, quick_or_thorough(8, QMATVEC_COUNT - 1));
}
END_TEST

START_TEST(an_empty_product_is_zero_or_nothing)
{
    dc_half y[2] = {{1}, {1}};
    qmatvec_args args = {enter(_i), .m = 0, .k = 32, .count = 1, .x = x, .y = y};
    assert_ok(qmatvec_run(1, &args));
    ck_assert(y[0].bits == 1);
    args.m = 1;
    args.k = 0;
    assert_ok(qmatvec_run(1, &args));
    ck_assert(y[0].bits == 0 && y[1].bits == 1);
}
END_TEST

/* x picks weight 1 and, ten times over, weight 17. */
START_TEST(the_layouts_are_as_documented)
{
    const qmatvec_q4 four = {{0x3800 /* 0.5 */}, {[1] = 0xf3}};
    const qmatvec_q8 eight = {{0xc000 /* -2 */}, {[1] = -128, [17] = 127}};
    dc_half y = {0};
    qmatvec_args args = {enter(_i), .m = 1, .k = 32, .count = 1, .x = x, .y = &y};
    memset(x, 0, sizeof x);
    x[1] = 1;
    x[17] = 10;
    ck_assert(sizeof four == 18 && sizeof eight == 34);
    for (int is_reference = 0; is_reference < 2; is_reference++) {
        dc_status (*run)(int, const qmatvec_args *) =
            is_reference ? qmatvec_reference : qmatvec_run;
        args.weights = &four;
        assert_ok(run(qmatvec_find("q4+columns=1"), &args));
        ck_assert_float_eq(dc_half_to_float(y), 0.5F * (3 - 8) + 10 * 0.5F * (15 - 8));
        args.weights = &eight;
        assert_ok(run(qmatvec_find("q8+columns=1"), &args));
        ck_assert_float_eq(dc_half_to_float(y), 256 - 2540);
    }
}
END_TEST

static const struct {
    qmatvec_args args;
    const char *message;
} refused[] = {{{.m = -1, .count = 2}, "m is out of range"},
               {{.k = 48, .count = 2}, "k is not a multiple of 32"},
               {{.count = 9}, "count is not from 1 to 8"},
               {{.count = 3}, "count is not this variant's"},
               {{.count = 2, .x = x + 1}, "x is not aligned"},
               {{.count = 2, .max_blocks = -1}, "max_blocks is negative"}};

START_TEST(arguments_that_do_not_fit_are_named)
{
    enter(ON_PORTABLE);
    assert_fails(qmatvec_run(qmatvec_find("columns2"), &refused[_i].args), DC_BAD_ARGUMENTS,
                 refused[_i].message);
}
END_TEST

void add_tests(void)
{
    add_on(every_variant_matches_the_reference, CPU_AND_GPU);
    add_on(an_empty_product_is_zero_or_nothing, CPU_AND_GPU);
    add_on(the_layouts_are_as_documented, CPU_AND_GPU);
    add_loop(arguments_that_do_not_fit_are_named, COUNT(refused));
}
