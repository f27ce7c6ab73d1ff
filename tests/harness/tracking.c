/* What dc-check finds by tracking a kernel's accesses. */
#include <stdio.h>

#include "bugs/jobs.h"
#include "programs.h"
#include "support.h"

#define CHECK "make -s -j2 BACKENDS=cpu dc-check "

#define ROW(name, answer, report) {#name, report},
static const struct {
    const char *name, *report;
} jobs[] = {JOBS(ROW)};
#undef ROW

/* Clang gives only a warning for a misaligned vector. */
static void check_planted_bugs(const char *compiler)
{
    const bool is_clang = shell("%s --version | grep clang", compiler) == 0;
    copy_project("harness/bugs");
    assert_refused(" passed, ",
                   CHECK "CC=%s >log 2>&1; status=$?; grep -v '^bugs, case' log; exit $status",
                   compiler);
    int planted = 0;
    for (int i = 0; i < COUNT(jobs); i++) {
        char pattern[256];
        const bool only_warns = is_clang && i == job_misaligned;
        (void)snprintf(pattern, sizeof pattern, "^FAILED bugs: buggy on .*, case %s, seed 1: %s",
                       jobs[i].name, jobs[i].report);
        ck_assert_msg(has_line(pattern) == (*jobs[i].report && !only_warns), "%s\n%.1500s", pattern,
                      output);
        planted += *jobs[i].report && !only_warns;
    }
    ck_assert_int_eq(count_of("FAILED"), planted);
    ck_assert_int_eq(count_of("Warning"), is_clang);
    ck_assert_int_eq(count_of("  also, "), 0);
    ck_assert_int_eq(count_of("addr2line"), 0);
}

START_TEST(each_planted_bug_is_named_and_each_sound_kernel_passes) { check_planted_bugs("cc"); }
END_TEST

START_TEST(clang_finds_the_same) { check_planted_bugs("clang"); }
END_TEST

START_TEST(sound_kernels_pass_on_the_gpu)
{
    enter(_i);
    copy_project("harness/bugs");
    assert_runs("make -s -j2 BACKENDS=cuda VARIANTS=sound dc-check");
}
END_TEST

#define CASES "OUT(float, y, n) CASE(a, n = 128) CASE(b, n = 256) "
#define MIRROR "__shared__ float tile[64];\ntile[i % 64] = x[i];\ny[i] = 2 * tile[i % 64 / 2 * 2]"
#define MIRRORED "y[i] = 2 * x[i / 2 * 2]"

START_TEST(a_race_has_its_lines_and_is_explained_once)
{
    write_family(CASES "TUNE(u, 1, 2)", MIRROR, MIRRORED);
    assert_refused("FAILED f: u1 on cpu and emulate, case a, seed 1: race within a warp on tile[0] "
                   "in shared memory: "
                   "thread 0 of block 0 writes it at f.cu:2, and thread 1 of block 0 reads it at "
                   "f.cu:3; put __syncwarp()",
                   CHECK);
    ck_assert_int_eq(count_of(": race "), 1);
    ck_assert_int_eq(count_of("it has the same fault as u1 in the case a"), 3);
    assert_runs(CHECK "DC_TRACK=0");
    assert_has(output, "f was not checked for races: DC_TRACK is 0");
    assert_refused("DC_TRACK=all is not a count of accesses", CHECK "DC_TRACK=all");
    assert_runs("echo 'RACY(tile)' >>f.m4 && " CHECK);
}
END_TEST

START_TEST(racy_waives_only_the_races_of_its_array)
{
    write_family(CASES "SCRATCH(int, a, 1) SCRATCH(int, b, 1) SCRATCH(int, c, 1) RACY(a, c)",
                 "y[i] = 2 * x[i]; *a = i;\n*b = i;\n*c += 1", "y[i] = 2 * x[i]");
    assert_refused("race between blocks on b[0]", CHECK);
    assert_has(output, "also, read before write: thread 0 of block 0 reads c[0] at f.cu:3");
    ck_assert_int_eq(count_of("race between"), 1);
}
END_TEST

START_TEST(a_later_pass_may_read_what_an_earlier_one_wrote)
{
    write_family(CASES "SCRATCH(float, s, n + 1) PASS(back) BLOCK(8, 4) GRID(2, n / 64)",
                 "s[i] = x[i]", "y[i] = 2 * x[n - 1 - i]");
    assert_runs("echo 'DC_PASS(back) { int i = (blockIdx.y * 2 + blockIdx.x) * 32 + threadIdx.y * "
                "8 + threadIdx.x;"
                " y[i] = 2 * s[n - 1 - i]; }' >>f.cu && " CHECK);
    assert_refused(
        "in the pass back, read before write: thread (0, 0) of block (0, 0) reads s[128] at f.cu:2",
        "sed -i 's/n - 1 - i/n - i/' f.cu && " CHECK);
}
END_TEST

START_TEST(a_far_index_or_a_division_by_zero_has_its_line)
{
    write_family(
        CASES "OPTIONAL(x) CHECK_CASE(c, n = 1, x = NULL) TUNE(v, far = 0, null = 1, zero = 2)",
        "y[i] = V == 0 ? (x ? x[i % 64 * 100000] : 0) : V == 1 ? 2 * x[i] : (float)(n / i)",
        "y[i] = x ? 2 * x[i] : 0");
    assert_refused("thread 1 of block 0 reads x[100000] at f.cu:1, but the length of x is 128",
                   CHECK);
    assert_has(output, "null on cpu and emulate, case c, seed 1: out of bounds: thread 0 of block "
                       "0 uses an address that is in no array at f.cu:1");
    assert_has(output, "division by zero: thread 0 of block 0 divides an integer at f.cu:1");
}
END_TEST

#define COUNTED "INOUT(int, z, 2) RANDOM(z, 0, 0) SCRATCH(int, s, 4) CASE(a, n = 256) "
#define LAST_BLOCK(store)                                           \
    "volatile int *v = s; int b = i / 64; if (i % 64 == 0) {" store \
    "if (atomicInc((unsigned *)z + 1, 3) == 3) *z = v[0] + v[1] + v[2] + v[3] + n - 10; }"
#define LOCKED(update) \
    "while (atomicCAS(z + 1, 0, 1)) {} __threadfence();" update "atomicExch(z + 1, 0)"

/* A kernel that must leave n in z[0] and 0 in z[1], and a part of the report, if it has a fault. */
static const char *const protocols[][2] = {
    {LAST_BLOCK("v[b] = b + 1; __threadfence();"), NULL},
    {LAST_BLOCK("v[b] = b + 1;"), "race between blocks on s[1]"},
    {LAST_BLOCK("__threadfence(); v[b] = b + 1;"), "race between blocks on s[1]"},
    {LOCKED("*(volatile int *)z += 1; __threadfence();"), NULL},
    {"if (i % 64 == 0) { __threadfence(); *(volatile int *)z += 64; }",
     "race between blocks on z[0]"},
    {"volatile int *v = z; if (i % 64 == 0) { while (*v != i) {} *v = i + 64; }", NULL},
    {"if (*(volatile int *)z == 0 && i == 70) *(volatile int *)z = n", NULL},
    {"struct { int step : 2; } down = {-1}; atomicSub(z, down.step)", NULL},
    {"int old = *z, was; do old = atomicCAS(z, was = old, old + 1); while (old != was)", NULL},
    {"int old = *z; atomicCAS(z, old, old + 1)", "the result depends on the order of the threads"},
    {"if (i % 64 == 0) atomicExch(z, atomicAdd(z, 0) == i ? i + 64 : 1)",
     "in another order, z[0] is "},
    {"if (i % 64 == 0) { __shared__ int r; for (r = 1; r < 3; r++) { __threadfence();"
     "if (atomicAdd(z + 1, 1) == 3) { *(volatile int *)z = r * n / 2; z[1] = 0; }"
     "else while (*(volatile int *)z != r * n / 2) {} } }",
     "race between blocks on z[1]"},
    {"if (i % 2) s[__shfl_sync(0xaaaaaaaa, 0, 0)] = i; atomicAdd(z, 1)",
     "before that, thread 1 of block 0 shuffles at f.cu:1 from lane 0, which is absent"},
};

START_TEST(protocols_of_atomics_and_volatiles_are_judged)
{
    write_family(COUNTED, protocols[_i][0], "*z = n");
    const int status = shell(CHECK);
    assert_has(output, protocols[_i][1] ? protocols[_i][1] : "1 passed, 0 failed");
    ck_assert_int_eq(status, protocols[_i][1] ? 2 : 0);
    ck_assert_int_eq(count_of("Warning"), 0);
}
END_TEST

START_TEST(a_crash_has_its_line_and_keeps_what_led_to_it)
{
    write_family(CASES "TUNE(v, asserts = 0, divides = 1, overflows = 2)",
                 "__shared__ int last; if (V == 0) last = i;\n"
                 "if (V == 0 && i == 70) __trap();\n"
                 "if (V == 1) y[i] = (float)((-2147483647 - n / n) / (i - 1 | 1));\n"
                 "if (V == 2) ((void (*)(void))(uintptr_t)n)();"
                 "y[i] = 2 * x[i]",
                 "y[i] = 2 * x[i]");
    assert_refused("asserts on cpu and emulate, case a, seed 1: race between warps on last", CHECK);
    assert_has(output, "also, it crashed: Aborted, when thread 6 of block 1 was at f.cu:2");
    assert_has(output, "Floating point exception, when thread 0 of block 0 was at f.cu:3; look");
    assert_has(output, "overflows on cpu and emulate, case a, seed 1: it crashed: Segmentation");
}
END_TEST

/* Each shuffle is a finding until its value turns out to be discarded. */
START_TEST(harmless_findings_leave_room_for_a_fault)
{
    write_family(CASES "SCRATCH(int, s, 1)",
                 "\n#define FOUR(...) __VA_ARGS__ __VA_ARGS__ __VA_ARGS__ __VA_ARGS__\n"
                 "if (i % 2) FOUR(FOUR(FOUR(FOUR((void)__shfl_sync(0xaaaaaaaa, i, 0),))))(void)0;"
                 "y[i] = 2 * x[i]; if (i >= n - 2) *s = i",
                 "y[i] = 2 * x[i]");
    assert_refused("race within a warp on s[0]", CHECK);
}
END_TEST

/* Every block waits for all the others. */
START_TEST(a_barrier_of_many_blocks_is_tracked_to_its_end)
{
    write_family("OUT(float, y, n) CASE(a, n = 64 * 200) INOUT(int, c, 1) RANDOM(c, 0, 0)",
                 "if (i % 64 == 0) { atomicAdd(c, 1); while (atomicAdd(c, 0) < n / 64) {} }"
                 "y[i] = 2 * x[i]",
                 "y[i] = 2 * x[i]; *c = n / 64");
    assert_runs(CHECK "DC_TRACK=5e6");
    ck_assert_int_eq(count_of("Warning"), 0);
}
END_TEST

START_TEST(a_case_that_is_too_large_is_named_with_the_limit)
{
    write_family(CASES, "y[i] = 2 * x[i]", "y[i] = 2 * x[i]");
    assert_runs(CHECK "DC_TRACK=500");
    assert_has(output, "the case b is too large to track to its end, so a race could be missed; "
                       "the limit is DC_TRACK, 500 accesses");
    ck_assert_int_eq(count_of("Warning"), 1);
    assert_runs("echo 'SCRATCH(char, s, n > 128 ? 256 << 20 : 1)' >>f.m4 && " CHECK);
    assert_has(
        output,
        "the case b is too large to track, so races were not looked for; the limit is 256 MiB");
    ck_assert_int_eq(count_of("Warning"), 1);
}
END_TEST

/* The kernel's shared memory, ARCHS, and a part of what dc-check says. */
static const char *const shared_needs[][3] = {
    {"CONSTANT(int, s, 12288) DYNAMIC_SHARED(16384)", "75", "2 passed, 0 failed"},
    {"CONSTANT(int, s, 12288) DYNAMIC_SHARED(16385)", "9.0,sm_75",
     "needs 65537 bytes (49152 static and 16385 dynamic), and sm_75, which is in ARCHS, has 65536; "
     "use less, or change ARCHS, or give the variant MIN_ARCH(80)"},
    {"CONSTANT(int, s, 12288) DYNAMIC_SHARED(16385) MIN_ARCH(80)", "75,90", "2 passed, 0 failed"},
    {"CONSTANT(int, s, 64) DYNAMIC_SHARED(200000)", "90a,120",
     "sm_120, which is in ARCHS, has 101376"},
    {"CONSTANT(int, s, 64) DYNAMIC_SHARED(200000)", "",
     "which sm_75 would refuse; set ARCHS to the GPUs that you use\n2 passed, 0 failed"},
    {"CONSTANT(int, s, 64) DYNAMIC_SHARED(232448)", "", "and no GPU has over 232448"},
    {"CONSTANT(int, s, 12289)", "90",
     "needs 49156 bytes of __shared__ variables, and a GPU allows 49152"},
};

START_TEST(shared_memory_must_fit_the_architectures)
{
    write_family(CASES,
                 "__shared__ float tile[S]; tile[i % 64] = x[i]; y[i] = 2 * tile[i % 64];"
                 "if (S < 0) { __shared__ float dead[S]; dead[0] = 1; }",
                 "y[i] = 2 * x[i]");
    for (int i = 0; i < COUNT(shared_needs); i++) {
        const int status =
            shell("sed -i '2,$d' f.m4 && echo '" CASES "%s' >>f.m4 && " CHECK "ARCHS=%s",
                  shared_needs[i][0], shared_needs[i][1]);
        assert_has(output, shared_needs[i][2]);
        ck_assert_int_eq(status, strstr(shared_needs[i][2], " 0 failed") ? 0 : 2);
        ck_assert_int_le(count_of("too much"), 1);
    }
    assert_refused("300000 dynamic", "echo 'DYNAMIC_SHARED(300000)' >>f.m4 && " CHECK "DC_TRACK=0");
}
END_TEST

/* The variants read x by one float, by two, by four, and by four only if x is aligned. */
START_TEST(a_variant_that_needs_more_alignment_than_it_states_is_named)
{
    write_family(CASES "TUNE(width, one = 1, two = 2, four = 4, careful = 0)",
                 "float2 pair = make_float2(x[i], x[i]); if (WIDTH == 2) pair = ((const float2 "
                 "*)x)[i / 2];\n"
                 "float4 quad = make_float4(x[i], 0, 0, 0); if (WIDTH == 4 || (!WIDTH && "
                 "(uintptr_t)x % 16 == 0)) quad = ((const float4 *)x)[i / 4];"
                 "y[i] = 2 * x[i] + 0 * (pair.x + quad.x)",
                 "y[i] = 2 * x[i]");
    assert_runs(CHECK);
    assert_has(output, "Warning: f: two: x must start at a multiple of 8 bytes for f.cu:1, so a "
                       "slice such as x[1:] would fault; add ALIGNED(x, 8) to f.m4");
    assert_has(output, "Warning: f: four: x must start at a multiple of 16 bytes for f.cu:2");
    ck_assert_int_eq(count_of("Warning"), 2);
    assert_runs("echo 'PRECONDITION((uintptr_t)x %% 8 == 0, \"align x\")' >>f.m4 && " CHECK);
    ck_assert_int_eq(count_of("Warning: f: four"), count_of("Warning"));
    ck_assert_int_eq(count_of("Warning"), 1);
    assert_runs("sed -i 's/^PRECONDITION.*/ALIGNED(x, WIDTH ? 4 * WIDTH : 4)/' f.m4 && " CHECK);
    ck_assert_int_eq(count_of("Warning"), 0);
}
END_TEST

START_TEST(a_kernel_must_test_each_pointer_that_it_reads_as_vectors)
{
    write_family(CASES,
                 "if ((uintptr_t)x % 8) y[i] = 2 * x[i]; else if (i % 2 == 0) {"
                 "float2 pair = ((const float2 *)x)[i / 2]; pair.x *= 2; pair.y *= 2;"
                 "((float2 *)y)[i / 2] = pair; }",
                 "y[i] = 2 * x[i]");
    assert_runs(CHECK);
    assert_has(output, "add ALIGNED(y, 8)");
    ck_assert_int_eq(count_of("Warning"), 1);
}
END_TEST

START_TEST(exactly_the_mutants_that_race_fail)
{
    enum { PROGRAMS = 16 };
    static program programs[PROGRAMS];
    enter_scratch();
    write_project("f.m4");
    for (int p = 0; p < PROGRAMS; p++)
        make_sound_program(&programs[p], (unsigned)p + 1);
    write_programs(programs, PROGRAMS);
    assert_runs(CHECK "2>&1 | sed -n 's/^FAILED.* case \\([^,]*\\), seed 1: \\(race \\|it has the "
                      "same\\).*/[\\1]/p; /passed,/p'");

    int racy = 0, harmless = 0;
    for (int p = 0; p < PROGRAMS; p++) {
        for (int cut = NO_CUT; cut < programs[p].count; cut++) {
            char name[32];
            if (!can_cut(&programs[p], cut))
                continue;
            const bool races = has_race(&programs[p], cut);
            (void)snprintf(name, sizeof name, "[p%d_%d]", p, cut - NO_CUT);
            ck_assert_msg(count_of(name) == races, "%s should %s", name, races ? "fail" : "pass");
            ck_assert(cut != NO_CUT || !races);
            racy += races;
            harmless += !races;
        }
    }
    char summary[64];
    (void)snprintf(summary, sizeof summary, "\n%d passed, %d failed", harmless, racy);
    assert_has(output, summary);
    ck_assert(racy > 2 * PROGRAMS && harmless > 2 * PROGRAMS);
}
END_TEST

void add_tests(void)
{
    add_test(each_planted_bug_is_named_and_each_sound_kernel_passes);
    if (quick_or_thorough(0, 1))
        add_with_clang(clang_finds_the_same);
    add_on(sound_kernels_pass_on_the_gpu, GPU_ONLY);
    add_test(a_race_has_its_lines_and_is_explained_once);
    add_test(racy_waives_only_the_races_of_its_array);
    add_test(a_later_pass_may_read_what_an_earlier_one_wrote);
    add_test(a_far_index_or_a_division_by_zero_has_its_line);
    add_loop(protocols_of_atomics_and_volatiles_are_judged, COUNT(protocols));
    add_test(a_crash_has_its_line_and_keeps_what_led_to_it);
    add_test(harmless_findings_leave_room_for_a_fault);
    add_test(a_barrier_of_many_blocks_is_tracked_to_its_end);
    add_test(a_case_that_is_too_large_is_named_with_the_limit);
    add_test(shared_memory_must_fit_the_architectures);
    add_test(a_variant_that_needs_more_alignment_than_it_states_is_named);
    add_test(a_kernel_must_test_each_pointer_that_it_reads_as_vectors);
    add_test(exactly_the_mutants_that_race_fail);
}
