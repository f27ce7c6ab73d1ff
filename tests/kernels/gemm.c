/* The family gemm, built as a user's project. These cover a few variants, and dc-check in CI those
 * that the shipped wisdom names. */
#include "support.h"

#define SMALL_CASES "DC_CASES=odd,tiled,long,no_sum "

START_TEST(each_shape_of_the_pipeline_is_right_and_has_no_race)
{
    enter(_i);
    copy_searched_family("gemm",
                         "bf16+bias+gelu+wgmma+tile_m256+tile_n64+stages3+wide+split1+band2 "
                         "f16+nobias+relu+wgmma+tile_m16+tile_n192+stages5+single+split4+band2 "
                         "f16+bias+silu+mma+tile_m64+tile_n128+stages3+single+split2+band2");
    assert_runs(STRICT_MAKE "BACKENDS=%s VARIANTS=band2,bf16+bias+gelu dc-check " SMALL_CASES,
                _i == ON_GPU ? "cuda" : "cpu");
    assert_has(output, " 0 failed, 0 unchecked");
    ck_assert_int_eq(count_of("Warning"), 0);
}
END_TEST

/* An edit of the kernel, and a part of the report. */
static const char *const slips[][2] = {
    {"s/dc_wgmma_wait(1)/dc_wgmma_wait(2)/", "starts a wgmma that reads it at wgmma.cu"},
    {"/dc_mbarrier_wait(&self->full/d", "wait for the load with dc_mbarrier_wait"},
    {"/await_last_releases(&own/d", "which has ended"},
    {"s/wait_read(1)/wait_read(2)/", "starts a TMA store that reads it at wgmma_output.h"},
};

START_TEST(a_slip_in_the_pipeline_is_found)
{
    copy_searched_family("gemm", "");
    assert_refused(slips[_i][1],
                   "sed -i '%s' wgmma.cu wgmma_output.h && make -s -j2 BACKENDS=cpu "
                   "VARIANTS=bf16+nobias+none+wgmma dc-check DC_CASES=long",
                   slips[_i][0]);
}
END_TEST

START_TEST(an_epilogue_takes_a_function_and_a_word)
{
    copy_searched_family("gemm", "");
    assert_runs(
        "sed -i 's/gelu, silu)/gelu, silu, squared)/' gemm.m4 && "
        "sed -i '$i DC_INLINE float squared(float x) { return x * x; }' epilogues.h && " STRICT_MAKE
        "BACKENDS=cpu VARIANTS=f16+bias+squared dc-check DC_CASES=odd");
    assert_has(output, "2 passed, 0 failed, 0 unchecked, 0 skipped");
}
END_TEST

START_TEST(one_library_serves_three_architectures)
{
    copy_searched_family("gemm", "");
    assert_runs("cp \"$ROOT\"/tests/kernels/gemm/app.c \"$ROOT\"/tests/support/stand_in.h .");
    assert_runs(BUILD_STAND_IN " && "
                               "make -j2 V=1 BACKENDS=cuda ARCHS=80,90,100 "
                               "VARIANTS=bf16+nobias+none DC_LIBS=./libcuda.so.1 "
                               "app >log");
    ck_assert_str_eq(output, ""); /* ptxas would say so if it had to serialize the wgmmas */
    assert_prints("for method in wgmma mma; do grep \"+$method+\" log | sed 's/attempt ||.*//' | "
                  "grep -o 'code=[a-z0-9_]*' | cut -d= -f2 | sort -u | xargs; done",
                  "sm_90a\ncompute_100 sm_100 sm_80 sm_90\n");
    setenv("LD_LIBRARY_PATH", ".", 1);
    assert_prints("./app 90",
                  "bf16+nobias+none+wgmma+tile_m128+tile_n256+stages4+tall+split1+band8: 0\n");
    for (int architecture = 80; architecture <= 100; architecture += 20) {
        assert_runs("./app %d", architecture);
        assert_has(output, "none+mma+tile_m128+tile_n256+stages4+single+split1+band8: 0\n");
        assert_has(output, "0, and this variant is only for sm_90a; choose another variant");
    }

    /* cuBLAS would run there, but it is a PEER. */
    assert_runs("./app 75");
    assert_has(output, "none+wgmma+tile_m128+tile_n256+stages4+tall+split1+band8: 3\n");
}
END_TEST

/* Each block of code there names its file in its first line. */
static void copy_manual(void)
{
    enter_scratch();
    assert_runs("awk '/^```/ { file = \"\"; is_first = /^```./; next } "
                "is_first { file = $2; is_first = 0 } file { print >file }' "
                "\"$ROOT/docs/tensor-cores.md\"");
    share_toolkit(PLAIN);
}
#define MAKE_PRODUCT "make -s -j2 DIECAST=\"$ROOT\" "

START_TEST(the_steps_of_the_manual_pass_and_its_slips_are_found)
{
    copy_manual();
    assert_runs(MAKE_PRODUCT "BACKENDS=cpu dc-check");
    assert_has(output, "4 passed, 0 failed, 0 unchecked, 0 skipped");
    ck_assert_int_eq(count_of("arning"), 0);
    assert_refused("starts a cp.async that writes it at shared.cu",
                   "sed -i '/dc_cp_async_wait/d' shared.cu && "
                   "sed -i 's/wait(1)/wait(2)/' pipelined.cu && " MAKE_PRODUCT
                   "BACKENDS=cpu dc-check");
    assert_has(
        output,
        "race on tiles[0] in shared memory: thread 0 of block 0 starts a wgmma that reads it at "
        "pipelined.cu:34, and thread 256 of block 0 starts a TMA load that writes it at "
        "pipelined.cu:21; ");
}
END_TEST

START_TEST(the_steps_of_the_manual_compile_only_for_their_architectures)
{
    copy_manual();
    assert_runs(MAKE_PRODUCT "BACKENDS=cuda ARCHS=90 build/lib/libproduct.a");
    ck_assert_str_eq(output, "");
    assert_refused("or for wgmma and setmaxnreg ONLY_ARCH(90a)",
                   "sed -i /ONLY_ARCH/d product.m4 && " MAKE_PRODUCT
                   "BACKENDS=cuda ARCHS=90 VARIANTS=hopper build/lib/libproduct.a");
}
END_TEST

void add_tests(void)
{
    add_test(the_steps_of_the_manual_pass_and_its_slips_are_found);
    add_with_nvcc(the_steps_of_the_manual_compile_only_for_their_architectures, 1);
    add_on(each_shape_of_the_pipeline_is_right_and_has_no_race, CPU_AND_GPU);
    add_loop(a_slip_in_the_pipeline_is_found, quick_or_thorough(1, COUNT(slips)));
    add_test(an_epilogue_takes_a_function_and_a_word);
    add_with_nvcc(one_library_serves_three_architectures, 1);
}
