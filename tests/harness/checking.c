/* dc-check, from outside projects. */
#include <stdio.h>

#include "support.h"

#define MAKE "make -s -j2 "
#define ON_CPU MAKE "BACKENDS=cpu "

/* On the fake clock, only the variant "hang" takes longer than a DC_TIMEOUT of 2 s. Tracking would
 * find many of the flaws first, and these tests are of the checks that every back end has. */
static void enter_project(const char *part_and_name)
{
    copy_project(part_and_name);
    use_fake_clock("hang@*=2.125+");
    setenv("DC_TRACK", "0", 1);
}

/* The report of one variant has both parts, in order. */
static void assert_reported(const char *variant, const char *first, const char *second)
{
    char start[64], line[1024] = "";
    (void)snprintf(start, sizeof start, "FAILED planted: %s on ", variant);
    assert_has(output, start);
    ck_assert_int_eq(sscanf(strstr(output, start), "%1023[^\n]", line), 1);
    assert_has(line, first);
    assert_has(strstr(line, first), second);
}

START_TEST(each_planted_flaw_is_caught_and_named)
{
    const bool on_gpu = enter(_i).backend == DC_CUDA;
    enter_project("harness/planted");
    assert_refused("2 passed, 13 failed, 0 unchecked, 0 skipped; seed 42",
                   MAKE "BACKENDS=%s VARIANTS=-shared_overrun,-overflow DC_SEED=42 DC_TIMEOUT=2 "
                        "dc-check",
                   on_gpu ? "cuda" : "cpu");
    assert_has(output, on_gpu ? "seed 42\n" : "seed 42; nothing was compiled for a GPU\n");
    assert_reported("shifted", "case odd, seed 42: y[700] is ", ", and the reference has ");
    assert_reported("shifted", "; 1 of 1000 differ", "where TOLERANCE is 0.0001");
    assert_reported("unwritten", "y[999] was not written", ", and the reference has ");
    assert_reported("not_a_number", "y[5] is NaN", ", and the reference has ");
    assert_reported("overrun", "outside an array: total[1000] is ", "the length of total is 1000");
    assert_reported("underrun", "outside an array: y[-2] is 1 and was ", "SANITIZE=1");
    assert_reported("crash", on_gpu ? "CUDA failed" : "it crashed: Segmentation fault", "");
    assert_reported("hang", "it did not finish in 2 s", "DC_TIMEOUT");
    assert_reported("input_written", "it wrote to an input: x[999] is 5", "declare x with INOUT");
    assert_reported("scratch_overrun", "outside an array: spare[1000]", "length of spare is 1000");
    assert_reported("scratch_read", "y[0] is NaN", "");
    assert_reported("overread", "y[999] is NaN", "");
    assert_reported("miscounted", "signs[9] is ", "7, and the reference has ");
    assert_reported("inexact", "y[0] is ", "with errors up to 0.0005");
}
END_TEST

START_TEST(the_seed_decides_the_inputs)
{
#define SHIFTED ON_CPU "VARIANTS=shifted dc-check 2>&1 "
    enter_project("harness/planted");
    assert_runs(SHIFTED "| grep -o 'y.700.*' >first && OMP_NUM_THREADS=1 " SHIFTED
                        "| grep -o 'y.700.*' | cmp - first && " SHIFTED
                        "DC_SEED=2 | grep -o 'y.700.*' >second && ! cmp -s first second");
    assert_refused("DC_SEED=-1 is not a seed", ON_CPU "VARIANTS=shifted dc-check DC_SEED=-1");
    assert_refused("DC_TIMEOUT=1m is not a time", SHIFTED "DC_TIMEOUT=1m");
    assert_refused("there is no case it's; planted has odd", SHIFTED "\"DC_CASES=ODD, it's\"");
    assert_refused("SANITIZE=yes is not known", SHIFTED "SANITIZE=yes");
    assert_runs("echo 'TOLERANCE(1e-3)' >>planted.m4 && " ON_CPU "VARIANTS=inexact dc-check");
    assert_refused("the L2 error is 0.0005 where TOLERANCE is 0.0004",
                   "sed -i 's/(1e-3)/(4e-4, l2)/' planted.m4 && " ON_CPU
                   "VARIANTS=inexact dc-check");
#undef SHIFTED
}
END_TEST

START_TEST(the_sanitizers_name_the_line)
{
    enter_project("harness/planted");
    share_toolkit(SANITIZED);
    assert_refused(
        "out of bounds: thread 39 of block 15 writes staged[64] in shared memory at planted.cu:31",
        MAKE "SANITIZE=1 VARIANTS=sound,shared_overrun DC_TRACK=1e6 dc-check");
    assert_has(output, "1 passed, 1 failed");
    assert_refused("1 passed, 5 failed",
                   MAKE "SANITIZE=1 VARIANTS=sound,overrun,overread,scratch_overrun,shared_overrun,"
                        "overflow dc-check");
    ck_assert_int_eq(count_of("was stopped by a sanitizer"), 5);
    ck_assert_int_eq(count_of("ERROR: AddressSanitizer: heap-buffer-overflow"), 4);
    ck_assert_int_eq(count_of("WARNING"), 0);
    static const char *const lines[] = {"planted.cu:17", "planted.cu:27", "planted.cu:29",
                                        "planted.cu:31", "planted.cu:33"};
    for (int i = 0; i < COUNT(lines); i++)
        assert_has(output, lines[i]);
    assert_refused("times under the sanitizers mean nothing",
                   MAKE "SANITIZE=1 VARIANTS=sound dc-bench");
}
END_TEST

START_TEST(siblings_stand_in_for_a_reference)
{
    enter_project("harness/planted");
    assert_refused("2 passed, 3 failed", "sed -i /REFERENCE/d planted.m4 && " ON_CPU
                                         "VARIANTS=*sound,shifted,unwritten,crash dc-check");
    assert_has(output, "planted has no REFERENCE, so its TUNE siblings are only compared");
    assert_reported("shifted", "y[700] is ", "sound on cpu and emulate has ");
    assert_reported("unwritten", "y[999] was not written", "declare y with INOUT");

    assert_refused("0 passed, 2 failed", ON_CPU "VARIANTS=sound,shifted dc-check");
    assert_reported("sound", "its sibling shifted", "there is no majority");

    assert_refused("nothing was checked of 1 variant, such as sound: it has no sibling",
                   ON_CPU "VARIANTS=sound dc-check");
    assert_runs(ON_CPU "VARIANTS=sound dc-bench | grep 'sound .* unchecked  #'");
}
END_TEST

/* A change to planted.m4 or its reference, and what then stops a check of the sound variant. */
static const char *const mistakes[][2] = {
    {"sed -i /CASE/d planted.m4", "planted has no case to run; add CASE("},
    {"sed -i 's/n = 1000/n = 0/' planted.m4", "the case gives it no output to compare"},
    {"sed -i 's/n = 1000/n = 1LL << 40/' planted.m4", "planted.m4:22:"},
    {"echo 'ONLY_IF(odd, dc_on == DC_CUDA)' >>planted.m4", "no case runs it here"},
    {"echo 'PRECONDITION(n < 9, \"n is too big\")' >>planted.m4", "such as sound: n is too big"},
    {"echo 'TOLERANCE(NAN)' >>planted.m4", "where TOLERANCE is nan"},
    {"echo 'RANDOM(x, 2, 1)' >>planted.m4", "RANDOM(x, 2, 1) is empty"},
    {"sed -i 's/i < n/i <= n/' reference.c", "the reference wrote outside total"},
    {"sed -i 's/i < n/i < n - 1/' reference.c", "total[999] is "},
    {"sed -i 's/x.i. + x.i./sqrtf(x[i])/' reference.c", "the reference gives NaN for y["},
    {"sed -i 's/i++/i += x[i] > 2/' reference.c && export DC_TIMEOUT=0.1 "
     "FAKE_TIMES=reference=1.125+",
     "the reference did not finish in 1 s"},
    {"sed -i 's/signs.i. =/signs[i] +=/' planted.cu reference.c", "an OUT array starts as poison"},
    {"sed -i 's/total.i. += x/static int calls; total[i] += calls++ \\/ n + x/' planted.cu",
     "on a second launch, total[0] is "},
    {"sed -i 's/  total.i. =/y[0] = -1e30F; total[i] =/' reference.c && "
     "sed -i 's/total.i. +=/y[i] = i ? 9 : -1e30F; &/' planted.cu",
     "y[1] is 9, and the reference has"},
    {"sed -i 's/i < n/i < *(volatile int *)8/' reference.c", "the reference crashed"},
    {"export VARIANTS=-all", "nothing was checked; select variants"},
    {"export DIECAST_BACKEND=cuda", "DIECAST_BACKEND names a back end that is not built"},
};

START_TEST(checking_nothing_or_nonsense_fails)
{
    enter_project("harness/planted");
    assert_runs(ON_CPU "VARIANTS=sound dc-check && cp -a . \"$SCRATCH/sound\"");
    for (int i = 0; i < COUNT(mistakes); i++) {
        enter_scratch();
        assert_refused(mistakes[i][1],
                       "cp -a \"$SCRATCH/sound/.\" . && export VARIANTS=sound && %s && " ON_CPU
                       "dc-check",
                       mistakes[i][0]);
    }
}
END_TEST

START_TEST(every_kind_of_array_is_filled_and_compared)
{
    enter(_i);
    enter_project("harness/shapes");
    assert_runs(MAKE "BACKENDS=%s CFLAGS='-Wall -Wextra -Werror' dc-check",
                _i == ON_GPU ? "cuda" : "cpu");
    assert_has(output, "2 passed, 0 failed, 1 unchecked");
}
END_TEST

static const char *const misshapen[][2] = {
    {"s/: 9, 0, 1/: 8, 0, 1/",
     "case plain, seed 1: part 1 of vectors[0] is 8, and the reference has 9"},
    {"s/im = p.y/im = p.y + 1e-9/", "case biased, seed 1: part 1 of waves[0] is "},
    {"s/>> 56/>> 57/", ": bytes[0] is "},
    {"s/bytes.i. =/bytes[i + n] = bytes[i] =/", "and the reference leaves it unwritten"},
};

START_TEST(a_flaw_in_any_kind_of_array_is_named)
{
    enter_project("harness/shapes");
    for (int i = 0; i < COUNT(misshapen); i++)
        assert_refused(misshapen[i][1],
                       "sed '%s' \"$ROOT/tests/harness/shapes/shapes.cu\" >shapes.cu && " ON_CPU
                       "dc-check",
                       misshapen[i][0]);
    assert_refused(
        "points holds structs, whose values cannot be made up; add MADE_OF(points, type)",
        "sed -i /MADE_OF/d shapes.m4 && " ON_CPU "dc-check");
}
END_TEST

START_TEST(hooks_make_inputs_and_sample_the_answer)
{
    enter_project("harness/planted");
    write_file("hooks.c",
               "DC_INPUTS { x[700] = 3, x[701] = *dc_case_name() + (dc_random() < 1); }\n"
               "#ifdef AT\n"
               "DC_SAMPLE { y[AT] = 2 * x[AT], dc_sampled(&y[AT], 1);\n"
               "*total += *x, dc_sampled(total, 1);\n"
               "*signs = *x < 0 ? -1 : 1, dc_sampled(signs, 1); }\n"
               "#endif\n");
    assert_refused("y[700] is 224, and the reference has 6; 1 of 1000 differ",
                   "echo 'HOOKS(hooks.c)' >>planted.m4 && " ON_CPU "VARIANTS=shifted dc-check");
    assert_refused("y[700] is 224, and the reference has 6; 1 of 1 differ",
                   "sed -i '1i #define AT 700' hooks.c && " ON_CPU "VARIANTS=shifted dc-check");
    assert_refused("1 passed, 2 failed", "sed -i 1s/700/3/ hooks.c && " ON_CPU
                                         "VARIANTS=shifted,unwritten,not_a_number dc-check");
    assert_refused("DC_SAMPLE names no element of total",
                   "sed -i /total/d hooks.c && " ON_CPU "VARIANTS=sound dc-check");
    assert_refused("dc_sampled is misused",
                   "sed -i 's/(&y/(\\&x/' hooks.c && " ON_CPU "VARIANTS=sound dc-check");
    assert_refused(
        "DC_INPUTS wrote outside x, whose length is 1000",
        "sed -i 's/x.700. =/x[past] =/' hooks.c && sed -i 's/^CASE.*/LAUNCH_ARG(int, past) "
        "CASE(odd, n = 1000, past = n)/' planted.m4 && " ON_CPU "VARIANTS=sound dc-check");
}
END_TEST

#define OUT_Y "OUT(float, y, n) CASE(c, n = 1000) "
#define TWO_AXES OUT_Y "TUNE(items, 1..4) TUNE(threads, 64, 128)"

/* The rest of a manifest, a kernel, a reference, and a part of what dc-check says. */
static const char *const judgements[][4] = {
    {TWO_AXES, "y[i] = x[i] + (ITEMS == 1)", "", "6 passed, 2 failed"},
    {TWO_AXES, "y[i] = x[i] + (ITEMS <= 2)", "", "0 passed, 8 failed"},
    {"OUT(float, y, n) CASE(c, n = 5000000) TUNE(v, bad = 1, good = 0)",
     "y[i] = x[i]; if (V && i == 7) *(volatile float *)&x[i] = 5", "y[i] = x[i]",
     "FAILED f: bad on cpu and emulate, case c, seed 1: it wrote to an input: x[7] is 5"},
    {OUT_Y "PRECONDITION(x != y, \"x and y overlap\")", "y[i] = x[i]", "y[i] = x[i]",
     "1 passed, 0 failed"},
    {"OUT(dc_half, y, n) CASE(c, n = 9)", "y[i].bits = 119", "y[i].bits = 118",
     "1 passed, 0 failed"},
    {OUT_Y "INOUT(int, count, 1) RANDOM(count, 0, 0) UNORDERED(y) TUNE(v, bad = 1, good = 0)",
     "if (x[i] > 0) y[atomicAdd(count, 1)] = x[i] + (V && i < 9)",
     "if (x[n - 1 - i] > 0) y[(*count)++] = x[n - 1 - i]", "1 passed, 1 failed"},
};

START_TEST(the_right_variants_are_blamed)
{
    write_family(judgements[_i][0], judgements[_i][1], judgements[_i][2]);
    const int status = shell(ON_CPU "DC_TRACK=0 dc-check");
    assert_has(output, judgements[_i][3]);
    ck_assert_int_eq(status, strstr(judgements[_i][3], " 0 failed") ? 0 : 2);
}
END_TEST

START_TEST(every_back_end_at_hand_is_checked)
{
    enter_project("harness/paced");
    write_file("body.c", "DC_CPU_BODY { for (int i = 0; i < n; i++) y[i] = 0; return DC_OK; }\n");
    assert_refused(
        "FAILED paced: nonegate+few on cpu (portable), case seven, seed 1: y[1] is 0, and "
        "the reference has 1; 6 of 7 differ",
        "echo 'CPU(body.c)' >>paced.m4 && " MAKE "VARIANTS=nonegate+few dc-check");
    assert_has(output, "paced, case seven, on emulate: 1 passed");
    if (_i == ON_GPU)
        assert_has(output, "paced, case seven, on cuda: 1 passed");
    assert_runs("DIECAST_BACKEND=emulate " MAKE "VARIANTS=nonegate+few dc-check");
}
END_TEST

void add_tests(void)
{
    add_on(each_planted_flaw_is_caught_and_named, CPU_AND_GPU);
    add_test(the_seed_decides_the_inputs);
    add_test(the_sanitizers_name_the_line);
    add_test(siblings_stand_in_for_a_reference);
    add_test(checking_nothing_or_nonsense_fails);
    add_on(every_kind_of_array_is_filled_and_compared, CPU_AND_GPU);
    add_test(a_flaw_in_any_kind_of_array_is_named);
    add_test(hooks_make_inputs_and_sample_the_answer);
    add_loop(the_right_variants_are_blamed, COUNT(judgements));
    add_on(every_back_end_at_hand_is_checked, CPU_AND_GPU);
}
