/* The family attention, built as a user's project. These cover a few variants, and dc-check in CI
 * those that the shipped wisdom names. test_attention.py has the layouts and the edge cases. */
#include "support.h"

#define SMALL_CASES "DC_CASES=grouped,few_keys,ragged "

#define SHAPES                                                                   \
    "bf16+head_size64+causal+alibi+consumers3+tile_keys96+stages5+turns1+late0 " \
    "f16+head_size128+none+plain+consumers2+tile_keys176+stages4+turns1+late0 "  \
    "bf16+head_size256+window+soft_cap+consumers2+tile_keys64+stages4+turns0+late1"

START_TEST(each_shape_of_the_pipeline_is_right_and_has_no_race)
{
    enter(_i);
    copy_searched_family("attention", SHAPES);
    assert_runs(STRICT_MAKE "BACKENDS=%s VARIANTS=winners dc-check " SMALL_CASES,
                _i == ON_GPU ? "cuda" : "cpu");
    assert_has(output, "9 passed, 0 failed, 0 unchecked, 0 skipped");
    ck_assert_int_eq(count_of("Warning"), 0);
}
END_TEST

/* ptxas would say so if it had to spill, or to serialize the wgmmas. */
START_TEST(it_compiles_without_a_remark)
{
    copy_searched_family("attention", SHAPES);
    assert_prints("make -s -j2 BACKENDS=cuda ARCHS=90 VARIANTS=winners "
                  "NVCCFLAGS='-Xptxas -warn-spills' build/lib/libattention.a",
                  "");
}
END_TEST

/* An edit of the kernel, and a part of the report. */
static const char *const slips[][2] = {
    {"s/step == 0 ? 1 : 2/1/", "deadlock on byte 40 of shared"},
    {"s/if (step == rows->own->steps - 1)/if (step == 0)/", "starts a TMA load that writes it"},
    {"s/dc_wgmma_wait(1)/dc_wgmma_wait(2)/", "wgmma"},
    {"/dc_mbarrier_wait(&self->shared->queries_empty/d", "FAILED"},
    {"s/column_of(i) >= seen->end/column_of(i) > seen->end/", "the reference has"},
};

START_TEST(a_slip_in_the_pipeline_is_found)
{
    copy_searched_family("attention", "");
    assert_refused(slips[_i][1],
                   "sed -i '%s' attention.cu softmax.h && make -s -j2 BACKENDS=cpu "
                   "VARIANTS=bf16+head_size64+causal+plain dc-check DC_CASES=grouped,ragged",
                   slips[_i][0]);
}
END_TEST

/* The function and the entry are those of the manual. */
START_TEST(a_score_function_takes_a_function_and_an_entry)
{
    copy_searched_family("attention", "");
    assert_runs("manual=\"$ROOT/docs/attention.md\" && "
                "sed -i -e '/^#endif/d' scores.h && sed -i '/^AXIS((score/,/)$/d' attention.m4 && "
                "{ sed -n '/^DC_INLINE/,/^}/p' \"$manual\"; echo '#endif'; } >>scores.h && "
                "sed -n '/^AXIS((score/,/)$/p' \"$manual\" >>attention.m4 && " STRICT_MAKE
                "BACKENDS=cpu VARIANTS=f16+head_size64+none+dilated dc-check " SMALL_CASES);
    assert_has(output, "3 passed, 0 failed, 0 unchecked, 0 skipped");
}
END_TEST

START_TEST(the_call_of_the_manual_averages_the_values_so_far)
{
    enter(_i);
    copy_searched_family("attention", "");
    assert_runs("cp \"$ROOT/tests/kernels/attention/app.c\" . && "
                "sed -n '/^#define DENSE/,/puts/p' \"$ROOT/docs/attention.md\" >call.inc && "
                "make -s -j2 BACKENDS=%s VARIANTS=bf16+head_size64+causal+plain app",
                _i == ON_GPU ? "cuda" : "cpu");
    assert_prints("./app", "0 0.5 1 1.5 4 4.5 5 5.5\n");
}
END_TEST

void add_tests(void)
{
    add_on(the_call_of_the_manual_averages_the_values_so_far, CPU_AND_GPU);
    add_on(each_shape_of_the_pipeline_is_right_and_has_no_race, CPU_AND_GPU);
    add_with_nvcc(it_compiles_without_a_remark, 1);
    add_loop(a_slip_in_the_pipeline_is_found, quick_or_thorough(1, COUNT(slips)));
    add_test(a_score_function_takes_a_function_and_an_entry);
}
