/* MAY_OVERLAP in the harness. test_overlaps.py covers the bindings. */
#include "support.h"

#define SOME " MAY_OVERLAP(x, y) CHECK_CASE(some, n = 700) CHECK_CASE(empty, n = 0)"
#define CHECK "make -s -j2 dc-check"

/* Statements, and a kernel that is right in place. */
static const char *const sound[][2] = {
    {"OUT(float, y, n)" SOME, "y[i] = 2 * x[i]"},
    {"OUT(int, y, n)" SOME, "if (x[i] > 0) y[i] = (int)(10 * x[i])"},
    {"INOUT(float, y, n)" SOME, "y[i] += 3 * x[i]"},
    {"ARG(int, step) OUT(float, y, n) STRIDES(x, step) STRIDES(y, step)" SOME,
     "y[i * step] = 2 * x[i * step]"},
};

START_TEST(a_kernel_that_works_in_place_passes)
{
    enter(_i);
    for (int i = 0; i < COUNT(sound); i++) {
        write_family(sound[i][0], sound[i][1], sound[i][1]);
        assert_runs(CHECK);
        assert_has(output, "1 passed, 0 failed");
        ck_assert_int_eq(count_of("Warning"), 0);
    }
}
END_TEST

START_TEST(a_result_that_changes_in_place_fails)
{
    const char *kernel = "y[i] = 1; y[i] += x[i]";
    enter(_i);
    write_family("OUT(float, y, n)" SOME, kernel, kernel);
    assert_refused(
        "if x and y are one array, as MAY_OVERLAP allows, y[0] is 2, and a launch on two "
        "arrays has ",
        CHECK);
}
END_TEST

/* One thread after another, this gives the right result in place. */
START_TEST(a_race_that_shows_only_in_place_is_found_with_its_line)
{
    const char *kernel = "y[i] = x[min(i + 1, n - 1)]";
    setenv("BACKENDS", "cpu", 1);
    write_family("OUT(float, y, n)" SOME, kernel, kernel);
    assert_refused("if x and y are one array, as MAY_OVERLAP allows, ", CHECK);
    assert_has(output, "race between blocks on y[64]: thread 63 of block 0 reads it at f.cu:1");
    assert_runs("sed -i 's/MAY_OVERLAP(x, y)//' f.m4 && " CHECK);
}
END_TEST

START_TEST(a_case_that_cannot_run_in_place_is_warned_of)
{
    const char *kernel = "y[i * step] = 2 * x[i]";
    setenv("BACKENDS", "cpu", 1);
    write_family("ARG(int, step) OUT(float, y, n) STRIDES(y, step)" SOME, kernel, kernel);
    assert_runs(CHECK);
    assert_has(output, "the case some gives x and y different lengths or strides");
}
END_TEST

void add_tests(void)
{
    add_on(a_kernel_that_works_in_place_passes, CPU_AND_GPU);
    add_on(a_result_that_changes_in_place_fails, CPU_AND_GPU);
    add_test(a_race_that_shows_only_in_place_is_found_with_its_line);
    add_test(a_case_that_cannot_run_in_place_is_warned_of);
}
