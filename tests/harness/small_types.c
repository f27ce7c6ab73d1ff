/* The harness on the 8-bit reals, the pairs and the rarer vector types. */
#include "support.h"

START_TEST(small_types_are_filled_compared_and_poisoned)
{
    const char *backend = enter(_i).backend == DC_CUDA ? "cuda" : "cpu";
    copy_project("harness/small");
    assert_refused("4 passed, 4 failed", "make -s -j2 BACKENDS=%s dc-check", backend);
    assert_has(output, "where TOLERANCE is 0.12");
    assert_has(output, "where TOLERANCE is 0.25");
    assert_runs("make -s BACKENDS=%s dc-check 2>&1 | grep -c 'y.7. was not written, and the "
                "reference has -[456]' | grep -x 2",
                backend);
}
END_TEST

/* Only e5m2 reaches 449. */
START_TEST(a_range_that_would_saturate_is_refused)
{
    copy_project("harness/small");
    assert_refused("RANDOM(x",
                   "sed -i 's/2, 2.9/-449, 0/' small.m4 && "
                   "make -s -j2 BACKENDS=cpu VARIANTS=e4m3+ulps_off0+unwritten0 dc-check");
    assert_runs("make -s -j2 BACKENDS=cpu VARIANTS=e5m2+ulps_off0+unwritten0 dc-check");
}
END_TEST

void add_tests(void)
{
    add_on(small_types_are_filled_compared_and_poisoned, CPU_AND_GPU);
    add_test(a_range_that_would_saturate_is_refused);
}
