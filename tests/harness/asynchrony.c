/* What dc-check finds in kernels that use the primitives, or a launch attribute. */
#include <stdio.h>

#include "hazards/jobs.h"
#include "support.h"

#define CHECK "make -s -j2 BACKENDS=cpu dc-check "

#define JOB_ROW(name, report) {#name, report},
static const struct {
    const char *name, *report;
} jobs[] = {JOBS(JOB_ROW)};

static void copy_hazards(void)
{
    copy_project("harness/hazards");
    FILE *manifest = fopen("hazards.m4", "a");
    ck_assert_ptr_nonnull(manifest);
    for (int i = 0; i < COUNT(jobs); i++)
        (void)fprintf(manifest, "CHECK_CASE(%s, job = %d)\n", jobs[i].name, i);
    ck_assert_int_eq(fclose(manifest), 0);
}

static void check_planted_bugs(const char *compiler)
{
    copy_hazards();
    assert_refused(" passed, ",
                   CHECK "CC=%s >log 2>&1; status=$?; grep -v '^hazards, case' log; exit $status",
                   compiler);
    for (int i = 0; i < COUNT(jobs); i++) {
        char pattern[512];
        (void)snprintf(pattern, sizeof pattern,
                       "^FAILED hazards: buggy on .*, case %s, seed 1: (%s)", jobs[i].name,
                       jobs[i].report);
        ck_assert_msg(has_line(pattern), "%s\n%.1500s", pattern,
                      strstr(output, jobs[i].name) ? strstr(output, jobs[i].name) : output);
    }
    ck_assert_int_eq(count_of("FAILED"), COUNT(jobs));
    ck_assert_int_eq(count_of("Warning"), 0);
}

START_TEST(each_planted_bug_is_named_and_each_sound_kernel_passes) { check_planted_bugs("cc"); }
END_TEST

START_TEST(clang_finds_the_same) { check_planted_bugs("clang"); }
END_TEST

START_TEST(sound_kernels_pass_on_the_gpu)
{
    enter(_i);
    copy_hazards();
    if (shell("nvidia-smi --query-gpu=compute_cap --format=csv,noheader | grep -x 9.0") == 0)
        assert_runs("make -s -j2 BACKENDS=cuda VARIANTS=sound dc-check");
}
END_TEST

START_TEST(an_ordinary_launch_reports_a_deadlock_too)
{
    copy_hazards();
    assert_refused("deadlock in block (0, 0, 0): thread 0 calls dc_mbarrier_wait, and the copies "
                   "have brought 1024 bytes fewer",
                   CHECK "DC_TRACK=0 DC_CASES=twice_expected");
}
END_TEST

#define CASE "OUT(float, y, n) CASE(a, n = 256) "
#define MIRROR(barrier) "s[i] = x[i]; " barrier "; y[i] = 2 * s[n - 1 - i]"

/* Further statements, a kernel for y = 2 x reversed, and a part of the report if it has a fault. */
static const char *const kernels[][3] = {
    {"COOPERATIVE()", MIRROR("dc_grid_sync()"), NULL},
    {"COOPERATIVE()", MIRROR("__syncthreads()"), "put dc_grid_sync() between the two"},
    {"COOPERATIVE()", MIRROR("if (i < 192) dc_grid_sync()"), "only 3 of 4 blocks do"},
    {"", MIRROR("dc_grid_sync()"), "add COOPERATIVE() to the pass"},
    {"CLUSTER(4)", MIRROR("dc_cluster_sync()"), NULL},
    {"CLUSTER(2)", MIRROR("dc_cluster_sync()"), "race between blocks on s["},
    {"CLUSTER(4)", MIRROR("dc_cluster_wait()"), "out of turn; follow each dc_cluster_arrive()"},
    {"DEPENDENT()", "float v = x[n - 1 - i]; dc_wait_for_previous_kernel(); y[i] = 2 * v", NULL},
    {"DEPENDENT()",
     "if (threadIdx.x == 9) dc_wait_for_previous_kernel(); __syncthreads(); y[i] = 2 * x[n - 1 - "
     "i]",
     NULL},
    {"DEPENDENT()", "if (threadIdx.x == 0) dc_wait_for_previous_kernel(); y[i] = 2 * x[n - 1 - i]",
     "race with the previous kernel: thread 1 of block 0 writes y[1]"},
    {"DEPENDENT()", "if (i < 64) dc_wait_for_previous_kernel(); y[i] = 2 * x[n - 1 - i]",
     "race with the previous kernel: thread 0 of block 1 writes y[64] at f.cu:1"},
};

START_TEST(a_launch_attribute_decides_what_is_a_race)
{
    char statements[256];
    (void)snprintf(statements, sizeof statements, CASE "SCRATCH(float, s, n) %s", kernels[_i][0]);
    write_family(statements, kernels[_i][1], "y[i] = 2 * x[n - 1 - i]");
    if (kernels[_i][2])
        assert_refused(kernels[_i][2], CHECK);
    else
        assert_runs(CHECK);
}
END_TEST

START_TEST(more_registers_than_the_block_has_are_refused)
{
    write_family(CASE,
                 "if (threadIdx.x < 128) dc_setmaxnreg_dec(32); else dc_setmaxnreg_inc(240);"
                 "y[i] = 2 * x[i]",
                 "y[i] = 2 * x[i]");
    assert_refused("its warpgroup is not whole", CHECK);
    assert_refused("for 240 registers, and the other warps never give up enough of the 168",
                   "sed -i 's/BLOCK(64)/BLOCK(384)/; s/n = 256/n = 384/' f.m4 && " CHECK);
    assert_runs("sed -i 's/dec(32)/dec(24)/; s/blockIdx.x . 64/0/' f.cu && " CHECK);
    assert_refused("never give up enough", "sed -i 's/dc_setmaxnreg_dec(24)//' f.cu && " CHECK);
}
END_TEST

/* nvcc would move a load through the cache for constants ahead of the wait. */
START_TEST(a_dependent_pass_does_not_take_its_inputs_for_constants)
{
    write_family(CASE "DEPENDENT()", "dc_wait_for_previous_kernel(); y[i] = x[0]", "");
    assert_runs("make -s BACKENDS=cuda ARCHS=90 NVCCFLAGS=--keep build/lib/libf.a && "
                "grep -h 'ld.global\\|griddep' *.ptx");
    ck_assert_msg(strstr(output, "griddepcontrol.wait") && !strstr(output, ".nc"), "%s", output);
}
END_TEST

/* The end of a call of wgmma, and a part of the compiler's message. */
static const char *const bad_calls[][2] = {
    {"ss(dc_half, 16, s, 0, 0)", "say whether to add to the sums"},
    {"ss(dc_half, 16, s, 0, 0, DC_TRANSPOSE_B)", "a wgmma takes, after B, whether to add"},
    {"rs(dc_half, 16, s, r, 0, true, DC_TRANSPOSE_A)", "transposes only 16-bit operands in shared"},
    {"ss(dc_half, 24, s, 0, 0, true)", "a wgmma needs N / 2 sums"},
    {"ss(dc_half, 12, s, 0, 0, true)", "N of a wgmma is a multiple of 8"},
    {"ss(float, 16, s, 0, 0, true)", "float is not a type that this primitive takes"}};

START_TEST(a_malformed_wgmma_does_not_compile)
{
    char kernel[256];
    (void)snprintf(kernel, sizeof kernel, "float s[8]; uint32_t r[4]; dc_wgmma_%s",
                   bad_calls[_i][0]);
    write_family(CASE, kernel, "");
    assert_refused(bad_calls[_i][1], "make -s BACKENDS=cpu build/lib/libf.a");
}
END_TEST

void add_tests(void)
{
    add_with_nvcc(a_dependent_pass_does_not_take_its_inputs_for_constants, 1);
    add_loop(a_malformed_wgmma_does_not_compile, COUNT(bad_calls));
    add_test(each_planted_bug_is_named_and_each_sound_kernel_passes);
    if (quick_or_thorough(0, 1))
        add_with_clang(clang_finds_the_same);
    add_on(sound_kernels_pass_on_the_gpu, GPU_ONLY);
    add_test(an_ordinary_launch_reports_a_deadlock_too);
    add_loop(a_launch_attribute_decides_what_is_a_race, COUNT(kernels));
    add_test(more_registers_than_the_block_has_are_refused);
}
