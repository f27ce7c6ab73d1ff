/* dc-tune on SEARCH axes, its budgets, and the results that it keeps. The runner has set
 * DIECAST_WISDOM=wisdom. */
#include "support.h"

#define MAKE "make -s -j2 "
#define ASK "./app 5000 3 1 70"
#define SEARCHED "\"$SCRATCH/searched-$BACKENDS\""

/* Prints the variants that have been launched since the last time, on cases of the size given. */
#define LAUNCHED(size) \
    "touch launches && sed -n 's/@" size "$//p' launches | sort -u | xargs && rm launches"

/* The faulty combinations would be the fastest of all, and a1+b4 hangs. */
static void enter_searched(int where)
{
    enter(where);
    setenv("BACKENDS", where == ON_GPU ? "cuda" : "cpu", 1);
    setenv("FAKE_LOG", "launches", 1);
    use_fake_clock("a4*=0.03125 a3+b[34]@*=0.03125 a1+b4@*=61+ a1+b3@100=0.125 a3+b2@120=0.125");
    copy_project("harness/searched");
    write_file("wisdom", "");
}

/* Only the first call for a back end searches; later calls copy the result, and its log. */
static void search_all(int where)
{
    enter_searched(where);
    if (shell("test -d " SEARCHED) != 0)
        assert_runs(MAKE "dc-tune >log 2>&1 && rm launches && cp -a . " SEARCHED
                         " || { cat log; exit 1; }");
    assert_runs("cp -a " SEARCHED "/. . && cat log");
}

START_TEST(each_shape_gets_its_winner_and_the_table_just_those)
{
    search_all(_i);
    assert_prints("awk '$1 != \"#\" { print $1, $2, $3, $4 }' wisdom",
                  "diecast wisdom 2 \nsearched a1+b3 tall 50x2\nsearched a3+b2 wide 2x60\n");
    assert_prints(MAKE "dc-list | xargs", "a2+b1 a1+b3 a3+b2\n");
    assert_prints(MAKE "app && mv wisdom away && " ASK " && mv away wisdom", "a1+b3 a3+b2\n");
    assert_prints(MAKE "VARIANTS=winners app && " ASK, "a1+b3 a3+b2\n");
    assert_runs(MAKE "dc-check >log && ! grep WISDOM log && ! ls build/dc/candidate.*");
}
END_TEST

START_TEST(a_candidate_that_fails_is_recorded_and_passed_over)
{
    search_all(_i);
    assert_has(output,
               "searched, case tall: tried 15; 1 did not compile; 1 cannot run it; 4 gave a "
               "wrong answer, crashed or hung; best 125 ms\n");
    assert_has(output, "Passed over searched: a4+b1 on c");
    ck_assert_msg(has_line("^~ a2\\+b1 ") && has_line("^~ is no finalist"), "%s", output);
    assert_runs("cat build/bin/dc-harness.journals/searched.tall.*.tsv");
    assert_has(output,
               "\na4+b1\tfailed\tit did not compile: ./searched.cu:4:2: error: #error \"planted\"");
    assert_has(output, "\na4+b2\tfailed\ty[0] is 1, and the reference has 0");
    assert_has(output, "\na4+b3\tfailed\tin the case seven, y[0] is 1");
    assert_has(output, "\na3+b3\tskipped\t9 is refused");
    assert_has(output, "\na1+b4\tfailed\tit did not finish in ");
    assert_has(output, "\na3+b4\tfailed\t");
}
END_TEST

START_TEST(a_repeat_times_only_what_is_new)
{
    search_all(ON_PORTABLE);
    assert_prints("cp wisdom before && " MAKE
                  "dc-tune >log 2>&1 && cmp before wisdom && " LAUNCHED(".*"),
                  "\n");
    assert_prints(": >wisdom && echo '/* a remark */' >>searched.cu && " MAKE
                  "dc-tune >log 2>&1 && cmp before wisdom && " LAUNCHED(".*"),
                  "\n");
    assert_prints("sed -i 's/area < 16/area < 16 \\&\\& (a < 5 || b == 1)/; s/3, 4)/3, 4, 5)/"
                  "' searched.m4 && " MAKE "dc-tune >log 2>&1 && "
                  "grep -c 'tried 16 (15 in earlier runs)' log && " LAUNCHED("100"),
                  "2\na5+b1\n");
}
END_TEST

/* What makes the results of a run count no longer. */
static const char *const changes[] = {
    "export DC_RETUNE=1",
    "export DC_SEED=2",
    "echo 'enum { OTHER };' >>reference.c",
    "echo 'TOLERANCE(1e-3)' >>searched.m4",
    "sed -i 's/rows = 50, columns = 2/rows = 25, columns = 4/' searched.m4",
    "echo 'enum { OTHER };' >rare.h",
};

START_TEST(a_change_is_timed_anew)
{
    enter_searched(ON_PORTABLE);
    assert_runs("printf '#if A == 3\\n#include \"rare.h\"\\n#endif\\n' >>searched.cu && : >rare.h");
    setenv("DC_BUDGET", "1", 1);
    assert_prints(MAKE "dc-tune >log && " LAUNCHED("100"), "a2+b1\n");
    for (int i = 0; i < COUNT(changes); i++) {
        assert_prints("build/bin/dc-harness tune --budget=1 >log && " LAUNCHED("100"), "\n");
        assert_runs("%s && " MAKE "dc-tune >log && " LAUNCHED("100"), changes[i]);
        ck_assert_msg(strcmp(output, "a2+b1\n") == 0, "%s: %s", changes[i], output);
    }
}
END_TEST

START_TEST(a_short_search_keeps_the_stored_winners)
{
    search_all(ON_PORTABLE);
    assert_prints(
        "mv wisdom mine && : >wisdom && echo 'enum { OTHER };' >>searched.cu && " MAKE
        "dc-tune DC_BUDGET=1 DIECAST_WISDOM=mine >log && grep -c 'its WISDOM is /' log && "
        "cp mine wisdom && " MAKE "app && " ASK,
        "1\na1+b3 a3+b2\n");
}
END_TEST

START_TEST(the_winners_go_to_the_manifests_file_unless_another_is_named)
{
    search_all(ON_PORTABLE);
    unsetenv("DIECAST_WISDOM");
    assert_refused("programs cannot use the winners of searched yet. Add WISDOM(searched.wisdom)",
                   "export XDG_CACHE_HOME=$PWD/cache && mv wisdom before && "
                   "sed -i.old /^WISDOM/d searched.m4 && " MAKE
                   "dc-tune 2>&1 && cmp before cache/diecast/wisdom && false");
    assert_prints("export XDG_CACHE_HOME=$PWD/unused && : >wisdom && cat searched.m4.old "
                  ">searched.m4 && " MAKE "dc-tune >log 2>&1 && cmp before wisdom && "
                  "test ! -e unused && grep -c 'the next make builds' log && " MAKE "app && " ASK,
                  "1\na1+b3 a3+b2\n");
}
END_TEST

START_TEST(the_seed_and_the_budget_decide_what_is_tried)
{
    enter_searched(ON_PORTABLE);
    assert_runs("sed -i '/^REQUIRE/d; s/1\\.\\.4/11..1000/; s/2, 1, 3, 4/11..1000/' searched.m4 && "
                "for seed in 5 5 6; do : >wisdom && " MAKE
                "dc-tune DC_CASES=tall DC_BUDGET=4 DC_RETUNE=1 "
                "DC_SEED=$seed >log && " LAUNCHED("100") " || exit; done >tried");
    assert_prints("awk '{ print NF }' tried | xargs && uniq tried | wc -l", "4 4 4\n2\n");
}
END_TEST

START_TEST(a_time_budget_ends_the_search_and_is_spent_once)
{
    enter_searched(ON_PORTABLE);
    assert_runs(
        "sed -i '/^REQUIRE/d; s/1\\.\\.4/11..1000/; s/2, 1, 3, 4/11..1000/' searched.m4 && " MAKE
        "dc-tune DC_BUDGET=0.5m >log && " LAUNCHED(
            "100") " | wc -w; sed -n 's/.*tall: tried \\([0-9]*\\).*/\\1/p' log");
    const long tried = strtol(strrchr(output, '\n') - 2, NULL, 10);
    ck_assert_msg(tried >= 2 && tried <= 6, "%s", output); /* 15 s, and about 3 s for each */
    assert_prints(MAKE "dc-tune DC_BUDGET=30s >log && " LAUNCHED(".*"), "\n");
}
END_TEST

START_TEST(without_a_reference_the_candidates_vote)
{
    enter_searched(ON_PORTABLE);
    assert_runs("sed -i '/^REFERENCE/d' searched.m4 && " MAKE "dc-tune DC_CASES=tall");
    assert_has(output, "4 gave a wrong answer, crashed or hung");
    assert_prints("awk '/^searched/ { print $2 }' wisdom", "a1+b3\n");
}
END_TEST

/* The first two siblings share a mistake. */
START_TEST(a_new_sibling_brings_a_new_vote)
{
    write_family("TUNE(t, 1..5) OUT(float, y, n) CASE(c, n = 100)", "y[i] = 2 * x[i] + (T < 3)",
                 "");
    setenv("BACKENDS", "cpu", 1);
    setenv("FAKE_TIMES", "t2@*=0.125", 1);
    assert_runs(MAKE "VARIANTS=t1,t2 dc-tune && grep '^f t2 ' wisdom");
    assert_refused("3 passed, 2 failed", MAKE "dc-tune");
    assert_refused("3 passed, 2 failed", "FAKE_LOG=launches " MAKE "dc-tune");
    assert_runs("grep '^f t3 ' wisdom && ! grep '^f t2 ' wisdom && test ! -e launches");

    assert_runs("echo 'CHECK_AGAINST(c, t5)' >>f.m4 && " MAKE "VARIANTS=t1,t2 dc-tune");
    assert_refused("0 passed, 2 failed, 1 unchecked", MAKE "VARIANTS=t1,t2,t5 dc-tune");
}
END_TEST

START_TEST(a_failure_does_not_outlive_its_check_case)
{
    search_all(ON_PORTABLE);
    assert_prints("sed -i /CHECK_CASE/d searched.m4 && " MAKE "dc-tune DC_CASES=tall >log 2>&1 && "
                  "awk '/tall/ { print $2 }' wisdom",
                  "a4+b3\n");
}
END_TEST

START_TEST(a_crash_in_a_binder_fails_one_candidate)
{
    write_family("SEARCH(t, 1, 200, 2) OUT(float, y, n) CASE(c, n = 100) PRECONDITION(T < n || "
                 "*(volatile int *)8, \"\")",
                 "y[i] = 2 * x[i]", "y[i] = x[i] + x[i]");
    assert_runs("FAKE_TIMES='t2@*=0.125' " MAKE "BACKENDS=cpu dc-tune && grep '^f t2 ' wisdom");
    assert_has(output, "tried 3; 1 gave a wrong answer, crashed or hung");
}
END_TEST

/* The faster sibling refuses the only case that shows any work. */
START_TEST(a_sibling_that_cannot_win_takes_no_place_in_the_finals)
{
    write_family("TUNE(t, 1, 2) ARG(float, a) OUT(float, y, n) CASE(idle, n = 9, a = 0) "
                 "CHECK_CASE(busy, n = 7, a = 3) PRECONDITION(T == 2 || n != 7, \"no\")",
                 "y[i] = a * x[i]", "y[i] = x[i] * a");
    assert_runs("FAKE_TIMES='t1@*=0.0625' " MAKE "BACKENDS=cpu dc-tune && grep '^f t2 ' wisdom");
}
END_TEST

START_TEST(a_sibling_that_can_no_longer_run_leaves_the_finals)
{
    write_family("TUNE(t, 1, 2) OUT(float, y, n) CASE(c, n = 9) HEADER(h.h) "
                 "PRECONDITION(!getenv(\"NO\"), \"no\")",
                 "y[i] = 2 * x[i]", "y[i] = x[i] + x[i]");
    write_file("h.h", "#include <stdlib.h>\n");
    assert_runs("FAKE_TIMES='t1@*=0.0625' " MAKE "BACKENDS=cpu dc-tune");
    assert_refused("nothing was tuned", "NO=1 " MAKE "BACKENDS=cpu VARIANTS=t2 dc-tune");
}
END_TEST

START_TEST(a_header_that_appears_is_noticed)
{
    write_family("SEARCH(t, 1, 2) OUT(float, y, n) CASE(c, n = 9)", "y[i] = 2 * x[i]",
                 "y[i] = x[i] + x[i]");
    setenv("FAKE_TIMES", "t2@*=0.125", 1);
    assert_runs("printf '#if T == 2\\n#include \"late.h\"\\n#endif\\n' >>f.cu && " MAKE
                "BACKENDS=cpu dc-tune && grep '^f t1 ' wisdom");
    assert_runs(": >late.h && " MAKE "BACKENDS=cpu dc-tune && grep '^f t2 ' wisdom");
}
END_TEST

START_TEST(a_search_that_cannot_go_on_says_why)
{
    write_family(
        "SEARCH(a, 1..99) SEARCH(b, 1..99) SEARCH(c, 1..99) SEARCH(d, 1..99) OUT(float, y, n) "
        "CASE(some, n = 9)",
        "y[i] = 2 * x[i]", "y[i] = x[i] + x[i]");
    assert_refused("It stopped early, because every candidate had the same error",
                   "cp f.cu sound && echo 'oops' >>f.cu && " MAKE "BACKENDS=cpu dc-tune");
    assert_runs("cp sound f.cu && echo 'REQUIRE((a * 1000000 + b * 10000 + c * 100 + d - 1010101) "
                "%% 99999989 == 0)' >>f.m4 && " MAKE "BACKENDS=cpu dc-tune");
    assert_has(output, "tried 1; best 375 ms\n  It stopped early, because REQUIRE allows too few");
}
END_TEST

/* The run is stopped once it has reached a variant that never returns, and has shown that in its
 * log. */
START_TEST(a_stopped_run_has_kept_its_results)
{
    enter(ON_PORTABLE);
    setenv("FAKE_LOG", "launches", 1);
    use_fake_clock("negate+many@10000=0+ nonegate+few@*=0.125");
    copy_project("harness/paced");
    assert_runs(
        MAKE
        "BACKENDS=cpu VARIANTS=-wrongly build/bin/dc-harness && { build/bin/dc-harness tune >log & "
        "until grep '^.*large: negate+many on cpu; best 375 ms; about .* left$' log; do sleep 0.1; "
        "done; kill $!; }");
    assert_prints("awk '/^paced/ { print $2 }' wisdom | xargs && rm launches",
                  "nonegate+few nonegate+few\n");
    assert_prints(
        "FAKE_TIMES='negate+many@*=0.125' build/bin/dc-harness tune >log && sort -u launches && "
        "grep -c ^paced wisdom",
        "negate+many@10000\n4\n");
}
END_TEST

START_TEST(a_sibling_that_clearly_loses_is_timed_once)
{
    write_family("TUNE(way, fast, near, slow) OUT(float, y, n) CASE(c, n = 100)", "y[i] = 2 * x[i]",
                 "y[i] = x[i] + x[i]");
    assert_prints(MAKE
                  "BACKENDS=cpu build/bin/dc-harness && FAKE_TIMES='fast*=0x1p-6 near*=0x1.1p-6 "
                  "slow*=0x1p-4' "
                  "build/bin/dc-harness tune --json=j >log && jq -c '[.results[] | .samples]' j",
                  "[16,16,1]\n");
}
END_TEST

START_TEST(a_budget_applies_to_enumerated_siblings_too)
{
    write_family("TUNE(way, 1..6) OUT(float, y, n) CASE(c, n = 100)", "y[i] = 2 * x[i]",
                 "y[i] = x[i] + x[i]");
    assert_prints("FAKE_LOG=launches " MAKE
                  "BACKENDS=cpu DC_BUDGET=3 dc-tune >log && sort -u launches | wc -l",
                  "3\n");
}
END_TEST

/* The statements, and make's arguments. */
static const char *const projects[][2] = {
    {"", "BACKENDS=cpu"}, {"", "BACKENDS=cuda,cpu"}, {"BATCH()", "BACKENDS=cuda,cpu"}};

static void tune_with_bad_siblings(int which)
{
    write_family("TUNE(way, 1..4) OUT(float, y, n) CASE(c, n = 100)", "y[i] = 2 * x[i]",
                 "y[i] = x[i] + x[i]");
    setenv("FAKE_TIMES", "way3@*=0.25 way[14]@*=0.125", 1);
    setenv("DIECAST_BACKEND", "cpu", 1);
    assert_runs("echo '%s' >>f.m4 && printf '#if (WAY == 1 || WAY == 4) && %s\\n#error "
                "planted\\n#endif\\n' >>f.cu",
                projects[which][0], which ? "defined __CUDACC__" : "1");
    assert_refused("FAILED f: way4 on cpu, case c, seed 1: it did not compile: ./f.cu:3:2: error: "
                   "#error planted",
                   MAKE "%s dc-tune", projects[which][1]);
    assert_has(output, "2 passed, 2 failed");
    assert_prints("awk '/^f/ { print $2 }' wisdom && ! test -e build/lib/libf.a", "way3\n");
    assert_refused("failed to compile", MAKE "%s build/lib/libf.a", projects[which][1]);
    assert_runs("sed -i /planted/d f.cu && " MAKE "%s dc-tune && test -e build/lib/libf.a",
                projects[which][1]);
}

START_TEST(a_sibling_that_does_not_compile_is_passed_over) { tune_with_bad_siblings(0); }
END_TEST

START_TEST(so_is_one_that_nvcc_refuses) { tune_with_bad_siblings(1 + _i); }
END_TEST

START_TEST(cases_of_one_size_get_a_warning)
{
    write_family(
        "TUNE(way, 1, 2) ARG(int, m) OUT(float, y, n) CASE(c, n = 9, m = 1) CASE(d, n = 9, m = 2)",
        "y[i] = 2 * x[i]", "y[i] = x[i] + x[i]");
    assert_runs(MAKE "BACKENDS=cpu dc-tune && head -n 1 wisdom");
    assert_has(output, "the cases c and d both have the size 9, so _best cannot tell them apart");
    assert_has(output, "diecast wisdom 1\n");
    assert_prints(
        "echo 'other a b 7 5 0123456789abcdef gcc-1 CPU' >>wisdom && echo 'SIZE(n, m)' >>f.m4 "
        "&& " MAKE
        "BACKENDS=cpu dc-tune >log && ! grep Warning log && awk '!/^#/ { print $3, $4 }' wisdom",
        "2 \nb 7\nc 9x1\nd 9x2\n");
}
END_TEST

static const char *const bad_settings[][2] = {
    {"DC_BUDGET=0", "DC_BUDGET=0 is not a budget"},
    {"DC_BUDGET=1.5", "DC_BUDGET=1.5 is not a budget"},
    {"DC_BUDGET=10d", "a time such as 90s"},
    {"DC_BUDGET=1e9", "from 1 to 100000"},
    {"DC_JOBS=0", "DC_JOBS=0 is not a count"},
    {"DC_RETUNE=yes", "write DC_RETUNE=1"},
    {"DC_JOURNALS=searched.cu", "cannot write searched.cu"},
};

START_TEST(a_bad_setting_is_refused_before_anything_runs)
{
    enter_searched(ON_PORTABLE);
    for (int i = 0; i < COUNT(bad_settings); i++)
        assert_refused(bad_settings[i][1], MAKE "dc-tune %s", bad_settings[i][0]);
    assert_runs("test ! -e launches");
    assert_refused("cannot build the candidates of searched",
                   "mv searched.m4 away && build/bin/dc-harness tune");
}
END_TEST

void add_tests(void)
{
    add_on(each_shape_gets_its_winner_and_the_table_just_those, CPU_AND_GPU);
    add_on(a_candidate_that_fails_is_recorded_and_passed_over, CPU_AND_GPU);
    add_test(a_repeat_times_only_what_is_new);
    add_test(a_change_is_timed_anew);
    add_test(a_short_search_keeps_the_stored_winners);
    add_test(the_winners_go_to_the_manifests_file_unless_another_is_named);
    add_test(the_seed_and_the_budget_decide_what_is_tried);
    add_test(a_time_budget_ends_the_search_and_is_spent_once);
    add_test(without_a_reference_the_candidates_vote);
    add_test(a_new_sibling_brings_a_new_vote);
    add_test(a_failure_does_not_outlive_its_check_case);
    add_test(a_crash_in_a_binder_fails_one_candidate);
    add_test(a_sibling_that_cannot_win_takes_no_place_in_the_finals);
    add_test(a_sibling_that_can_no_longer_run_leaves_the_finals);
    add_test(a_header_that_appears_is_noticed);
    add_test(a_search_that_cannot_go_on_says_why);
    add_test(a_stopped_run_has_kept_its_results);
    add_test(a_sibling_that_clearly_loses_is_timed_once);
    add_test(a_budget_applies_to_enumerated_siblings_too);
    add_test(a_sibling_that_does_not_compile_is_passed_over);
    add_with_nvcc(so_is_one_that_nvcc_refuses, quick_or_thorough(1, 2));
    add_test(cases_of_one_size_get_a_warning);
    add_test(a_bad_setting_is_refused_before_anything_runs);
}
