/* What Diecast 0.1.0 promised its users. The folder 0.1.0 has projects that were written against
 * that release, and what the release made of them; see record.sh. Never edit those files to make a
 * test pass. */
#include "diecast/generated/innards.h"
#include "support.h"

#define RELEASE "\"$ROOT/tests/compatibility/0.1.0\""

/* The variants that record.sh built, which include every winner of its tuning. */
#define RECORDED "narrow,f32+nonegate+wide,negate+other,f64+library"

#define KERNEL_RESULTS                                                        \
    "f32+nonegate+narrow 142\nf32+nonegate+wide 142\nf32+negate+narrow 118\n" \
    "f32+negate+other 118\nf64+nonegate+narrow 142\n"
#define LAST_RESULTS "minus_one,plus_one\nevery: f32+negate+narrow: n is over most\ntable call 6\n"

static void copy_released(const char *project)
{
    enter_scratch();
    assert_runs("cp " RELEASE "/%s/* .", project);
    share_toolkit(PLAIN);
    use_fake_clock("");
}

static void assert_every_runs(const char *command, bool on_gpu)
{
    assert_prints(command, on_gpu ? KERNEL_RESULTS "every: f64+nonegate+library: the host function "
                                                   "was called for the GPU\n" LAST_RESULTS
                                  : KERNEL_RESULTS "f64+nonegate+library 142\n" LAST_RESULTS);
}

START_TEST(its_example_builds_and_runs)
{
    enter(_i);
    copy_released("blend");
    assert_prints("make -sj2 VARIANTS=plus+f32+noclamp && ./app", "12 24 36\n");
}
END_TEST

START_TEST(a_manifest_with_every_statement_builds_and_passes_its_check)
{
    copy_released("every");
    assert_runs("make -sj2 app dc-check BACKENDS=cpu VARIANTS=" RECORDED);
    assert_has(output, "plain, case some, on cpu and emulate: 2 passed");
    assert_has(output, "every, case unbiased, on emulate: 6 passed");
    ck_assert_ptr_null(strstr(output, "is ignored"));
    assert_every_runs("./app run", false);
}
END_TEST

/* A row applies to one compiler and one device, so those two fields become this machine's. The
 * hashes of the code stay as the release wrote them. */
START_TEST(its_wisdom_holds_on_the_cpu)
{
    enter(ON_PORTABLE);
    copy_released("every");
    setenv("BACKENDS", "cpu", 1);
    assert_runs("make -sj2 app dc-tune DIECAST_WISDOM=mine VARIANTS=" RECORDED " && "
                "here=$(awk '/^plain/ { for (i = 7; i <= NF; i++) printf \" %%s\", $i }' mine) && "
                "sed \"s| gcc-.*|$here|\" every.wisdom >wisdom");
    assert_prints("./app best",
                  "f32+nonegate+wide\nf32+negate+other\nf64+nonegate+library\nthreads64\n");
    assert_runs("make -s dc-tune VARIANTS=" RECORDED " && grep -c 'NVIDIA H200$' wisdom");
    assert_has(output, "\n4\n");
}
END_TEST

START_TEST(its_wisdom_holds_on_a_gpu)
{
    copy_released("every");
    assert_runs(
        "make -sj2 app BACKENDS=cuda ARCHS=90 VARIANTS=" RECORDED ",f64+wide && "
        "version=$(\"$NVCC\" --version | sed -n 's/.*, V//p') && "
        "sed \"s|nvcc-.*|nvcc-$version Stand-in|\" every.wisdom >wisdom && " BUILD_STAND_IN);
    assert_prints("LD_LIBRARY_PATH=. ./app best",
                  "f32+nonegate+wide\nf32+negate+other\nf64+nonegate+wide\nthreads64\n");
}
END_TEST

/* The release built libevery.so. Everything else is of today. */
START_TEST(a_family_that_it_built_runs_on_this_runtime)
{
    const bool on_gpu = enter(_i).backend == DC_CUDA;
    copy_released("every");
    assert_runs("cp " RELEASE "/built/libevery.so \"$BIN/../lib/libdiecast.so.1\" . && "
                "make -sj2 BACKENDS=cpu build/lib/libplain.a && "
                "cc -Ibuild/include -I\"$ROOT/host/include\" -I. -o app app.c build/lib/libplain.a "
                "libevery.so libdiecast.so.1 -fopenmp -Wl,-rpath,\"$PWD\"");
    assert_every_runs("./app run", on_gpu);

    assert_prints("\"$BIN/call\" ./libevery.so wide most=3 scale=2 x=1,2,3 sum=100 | head -n 1",
                  "y = 2 4 6\n");
    assert_refused("x has 3 elements, and needs 4 (n, with n = 4)",
                   "\"$BIN/call\" ./libevery.so wide n=4 most=4 scale=2 x=1,2,3 sum=100");
}
END_TEST

#define SIZE(type) "the size of " #type, sizeof(type)
#define OFFSET(type, member) "the offset of " #member " in " #type, offsetof(type, member)

/* As the release's headers have them. A struct that may grow is pinned by its last member. */
static const struct {
    const char *name;
    size_t now, released;
} layout[] = {
    {SIZE(dc_value), 24},
    {SIZE(dc_family_axis), 32},
    {SIZE(dc_pass), 16},
    {SIZE(dc_array), 40},
    {SIZE(dc_image), 32},
    {SIZE(dc_cpu_code), 16},
    {SIZE(dc_host_function), 32},
    {SIZE(dc_host_code), 16},
    {SIZE(dc_geometry), 56},
    {SIZE(dc_thread), 72},
    {SIZE(dc_scalar), 32},
    {SIZE(dc_stage), 24},
    {SIZE(dc_chain), 40},
    {SIZE(dc_part), 24},
    {SIZE(dc_member), 48},
    {OFFSET(dc_call, scratch), 56},
    {OFFSET(dc_call, size), 72},
    {OFFSET(dc_call, passes), 96},
    {OFFSET(dc_variant, loaded), 120},
    {OFFSET(dc_family, wisdom), 144},
    {OFFSET(dc_innards, lengths), 24},
};

START_TEST(the_structs_of_generated_code_keep_their_layout)
{
    for (int i = 0; i < COUNT(layout); i++)
        ck_assert_msg(layout[i].now == layout[i].released, "%s is %zu, and was %zu", layout[i].name,
                      layout[i].now, layout[i].released);
}
END_TEST

/* This is the command of DiecastBuild in the release's Diecast.wl, of which users have copies. */
START_TEST(its_wolfram_packages_can_still_build_from_text)
{
    enter_scratch();
    assert_runs("mkdir stage && cp " RELEASE "/every/plain.m4 stage/manifest && cp " RELEASE
                "/every/plain.cu stage/source && export DIECAST_CACHE=cache BACKENDS=cpu && "
                "package=$(sh \"$ROOT/m4/cache.sh\" wolfram stage "
                "DC_WOLFRAM_INCLUDE=\"$ROOT/tests/bindings/wolfram\") && "
                "test -s \"$package\" && basename \"$package\"");
    ck_assert_str_eq(output, "plain.wl\n");
}
END_TEST

void add_tests(void)
{
    add_on(its_example_builds_and_runs, CPU_AND_GPU);
    add_test(a_manifest_with_every_statement_builds_and_passes_its_check);
    add_test(its_wisdom_holds_on_the_cpu);
    add_with_nvcc(its_wisdom_holds_on_a_gpu, 1);
    add_test(the_structs_of_generated_code_keep_their_layout);
    add_test(its_wolfram_packages_can_still_build_from_text);
#ifdef __x86_64__
    add_on(a_family_that_it_built_runs_on_this_runtime, EVERYWHERE);
#endif
}
