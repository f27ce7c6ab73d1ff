/* What outputs are compared with, and the comparison that runs where they are. */
#include <stdio.h>

#include "support.h"

#define MAKE "make -s -j2 "

static void choose_backend(int where)
{
    enter(where);
    setenv("BACKENDS", where == ON_GPU ? "cuda" : "cpu", 1);
}

/* The reference gives 4 and 8 in turn, and leaves the last element out. Each way but the first
 * spoils one element among a million, which are more than one thread of the comparison takes. */
START_TEST(one_element_decides_the_verdict_and_the_error)
{
    choose_backend(_i);
    write_family("AXIS(real, f32 = float, f64 = double, i32 = int) TUNE(way, 0..5) OUT(REAL, y, n) "
                 "CASE(c, n = (1 << 20) + 1) TOLERANCE(0.2) BATCH()",
                 "REAL v = 4 << i % 2; if (i == 777777 && WAY < 4) v = WAY < 3 ? v + WAY : "
                 "(REAL)(0 / (x[i] - x[i]));"
                 "if (i == n - 1 ? WAY == 4 : WAY != 5 || i != 99) y[i] = v",
                 "if (i < n - 1) y[i] = 4 << i % 2");
    assert_refused("4 passed, 8 failed", MAKE "DC_TRACK=0 VARIANTS=f32,f64 dc-bench");
    assert_prints("jq -c '[.results[] | .error]' build/bench.json",
                  "[0,0.125,null,null,null,null,0,0.125,null,null,null,null]\n");
    assert_refused("1 passed, 4 failed", MAKE "DC_TRACK=0 VARIANTS=i32,-way3 dc-check");

    /* The squares of the expected values add up to 40 * 2^20. */
    assert_refused("2 passed, 2 failed",
                   "sed -i 's/TOLERANCE(0.2)/TOLERANCE(2e-4, l2)/' f.m4 && " MAKE
                   "DC_TRACK=0 VARIANTS=f32,-way4,-way5 dc-bench");
    assert_runs("jq '.results[1].error' build/bench.json");
    assert_near(strtod(output, NULL), 1 / sqrt(40 << 20), 1e-9, "the %s error", "L2");
}
END_TEST

/* The reference would hang on the large case, and the kernel is wrong there alone. */
START_TEST(a_trusted_sibling_stands_in_for_the_reference)
{
    enter(ON_PORTABLE);
    setenv("BACKENDS", "cpu", 1);
    copy_project("runtime/hosted");
    use_fake_clock("");
    assert_runs(
        "echo 'CASE(large, n = 1000) CHECK_AGAINST(large, Quick)' >>hosted.m4 && "
        "sed -i 's/i < n/i < n \\&\\& (n < 1000 || *(volatile int *)8)/' reference.c && " MAKE
        "dc-check");
    assert_has(output, "hosted, case large, on cpu: 1 passed\n"
                       "  1 unchecked, such as quick: its siblings are checked against it\n");
    assert_runs(MAKE "DC_CASES=large dc-check");
    assert_refused("FAILED hosted: kernel on cpu, case large, seed 1: y[0] is ",
                   "WRONG=1 " MAKE "DC_CASES=large dc-check");
    assert_has(output, "and its sibling quick on cpu has ");
    assert_refused("quick, which CHECK_AGAINST names, has failed: hosted: quick: 13 is unlucky",
                   "sed -i 's/n = 1000/n = 13/' hosted.m4 && " MAKE "dc-check");
    assert_runs(MAKE "VARIANTS=kernel dc-check");
    assert_has(output, "the case large is not checked against quick, so the siblings vote instead: "
                       "it is not built");
}
END_TEST

START_TEST(cublas_can_be_the_reference)
{
    choose_backend(_i);
    enter_scratch();
    assert_runs("cp \"$ROOT\"/kernels/axpby/* . && sed -i '/^REFERENCE/d' axpby.m4 && echo "
                "'CASE(huge, n = 1 << 24, "
                "alpha = 2, beta = 3) CHECK_AGAINST(huge, cublas)' >>axpby.m4");
    write_project("axpby.m4");
    assert_runs(MAKE "VARIANTS=f32 DC_CASES=huge dc-check");
    assert_has(output, "1 unchecked, such as f32+cublas: its siblings are checked against it\n");
    assert_has(output, "\n1 passed, 0 failed, 1 unchecked");
}
END_TEST

void add_tests(void)
{
    add_on(one_element_decides_the_verdict_and_the_error, CPU_AND_GPU);
    add_test(a_trusted_sibling_stands_in_for_the_reference);
    add_on(cublas_can_be_the_reference, GPU_ONLY);
}
