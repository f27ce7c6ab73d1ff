/* A pass must mean something: what the harness says of cases that show nothing. */
#include "support.h"

#define MAKE "make -s -j2 BACKENDS=cpu DIECAST_WISDOM=wisdom "
#define SCALED "TUNE(u, 1, 2) ARG(float, alpha) "
#define IDLE "cannot tell a right kernel from an idle one, because the right answer "

/* The rest of a manifest; what the kernel and the reference do; the warning, if any; and whether
 * dc-tune finds a winner. */
static const struct {
    const char *statements, *work, *warning;
    bool has_winner;
} families[] = {
    {SCALED "INOUT(float, y, n) CASE(c, n = 99)", "y[i] += alpha * x[i]",
     "u1 and 1 more variant: the case c " IDLE
     "leaves y unchanged; set alpha, which it leaves at 0",
     false},
    {SCALED "INOUT(float, y, n) CASE(c, n = 99, alpha = 1e-4f) TOLERANCE(1e-3)",
     "y[i] += alpha * x[i]", IDLE "leaves y unchanged; change", false},
    {SCALED "OUT(float, y, n) CASE(c, n = 99, alpha = 0)", "y[i] = alpha * x[i]",
     IDLE "has the same value throughout y", false},
    {SCALED "OUT(int, y, n) CASE(c, n = 99, alpha = 5)", "y[i] = x[i] < alpha",
     IDLE "has the same value throughout y", false},
    {SCALED "OUT(float, y, n) CASE(c, n = 99)", "y[i] = x[i] + alpha",
     IDLE "for y is equal to the input x", false},
    {SCALED "OUT(float, y, n) CASE(c, n = 99, alpha = 1/2)", "y[i] = alpha * x[i]",
     "the case c has alpha = 1/2, which divides integers", false},
    {SCALED "OUT(float, y, n) CASE(c, n = 99 / 2, alpha = (n + 2) / 2)", "y[i] = alpha * x[i]",
     "alpha = (n + 2) / 2, which divides", true},
    {SCALED "OUT(float, y, n) CASE(c, n = 99)", "y[i] = (alpha + 2) * x[i]",
     "f: no case sets alpha, so it is always 0", true},
    {SCALED "INOUT(float, y, n) CASE(c, n = 99) CHECK_CASE(d, n = 9, alpha = 2)",
     "y[i] += alpha * x[i]", "the case c " IDLE, true},
    {SCALED
     "ARG(int, m) IN(int, z, m) OUT(float, y, n) CASE(c, n = 9, alpha = 2) CHECK_CASE(d, m = 1)",
     "y[i] = alpha * x[i]", "z is empty in the case c, which leaves m at 0", true},
    {SCALED "FLAG(bias) IN(int, z, BIAS ? n : 0) OUT(float, y, n) CASE(c, n = 99 / 2, alpha = 1.0f "
            "/ 3) CHECK_CASE(zero, n = 9, alpha = 0)",
     "y[i] = alpha * x[i]", NULL, true},
    {SCALED "OUT(float, y, n) CASE(c, n = 99, alpha = 2)", "y[i] = alpha * x[0]", NULL, true},
};

START_TEST(a_vacuous_case_gets_a_warning_and_alone_crowns_no_winner)
{
    write_family(families[_i].statements, families[_i].work, families[_i].work);
    assert_runs(MAKE "dc-check");
    assert_has(output, families[_i].warning ? families[_i].warning : " 0 failed");
    ck_assert_msg((count_of("Warning") > 0) == (families[_i].warning != NULL), "%s", output);

    ck_assert_int_eq(shell(MAKE "dc-tune"), families[_i].has_winner ? 0 : 2);
    assert_has(output, families[_i].has_winner ? " 0 failed" : "u1 and its siblings get no winner");
    ck_assert_int_eq(count_of(" 0 failed"), families[_i].has_winner);
    ck_assert_int_eq(shell("grep -q '^f ' wisdom") == 0, families[_i].has_winner);
}
END_TEST

START_TEST(an_empty_case_alone_crowns_no_winner)
{
    write_family("TUNE(u, 1, 2) OUT(float, y, n) CASE(c, n = 0)", "y[i] = 2 * x[i]",
                 "y[i] = 2 * x[i]");
    assert_refused("give the case a size", MAKE "dc-tune");
    ck_assert_int_ne(shell("grep -q '^f ' wisdom"), 0);
    assert_runs("sed -i 's/CASE/CASE(d, n = 9) CHECK_CASE/' f.m4 && " MAKE "dc-tune");
    ck_assert_int_eq(count_of("give the case a size"), 0);
    assert_runs("grep -q '^f ' wisdom");
}
END_TEST

START_TEST(a_failed_run_never_counts_no_failures)
{
    write_family("OUT(float, y, n) CASE(c, n = 9)", "y[i] = 2 * x[i]", "");
    assert_refused("0 passed, 1 failed, 1 unchecked", MAKE "dc-check");
    assert_refused("0 passed, 1 failed, 0 unchecked", MAKE "dc-check VARIANTS=-all");
    assert_refused("0 passed, 1 failed, 0 unchecked", MAKE "dc-tune");
    assert_refused("0 passed, 1 failed, 0 unchecked",
                   "sed -i 's/CASE.*//' f.m4 && " MAKE "dc-check");
}
END_TEST

void add_tests(void)
{
    add_loop(a_vacuous_case_gets_a_warning_and_alone_crowns_no_winner,
             quick_or_thorough(4, COUNT(families)));
    add_test(an_empty_case_alone_crowns_no_winner);
    add_test(a_failed_run_never_counts_no_failures);
}
