/* dc-bench, dc-tune and wisdom, from outside projects. The runner has set DIECAST_WISDOM=wisdom. */
#include "support.h"

#define MAKE "make -s -j2 "
#define WINNERS "nonegate+few nonegate+many\n"
#define DEFAULTS "nonegate+never nonegate+never\n"
#define ASK "./app nonegate 20 9000"
#define TUNED "\"$SCRATCH/tuned-$BACKENDS\""

static void choose_backend(int where)
{
    enter(where);
    setenv("BACKENDS", where == ON_GPU ? "cuda" : "cpu", 1);
}

/* Each sibling is quick at the size that it is named for. */
static void fake_paced_times(void)
{
    use_fake_clock("*few@10=0.125 *many@10000=0.125 *wrongly@*=0.0625");
}

/* Moves to a new copy of paced, in which the app is built and every variant but the wrong ones is
 * tuned. Only the first call for a back end builds and tunes; later calls copy the result. */
static void tune_paced(int where)
{
    choose_backend(where);
    fake_paced_times();
    setenv("VARIANTS", "-wrongly", 1);
    if (shell("test -d " TUNED) != 0) {
        copy_project("harness/paced");
        assert_runs(MAKE "app dc-tune");
        assert_has(output, "Stored 4 winners in wisdom\n");
        assert_runs("cp -a . " TUNED);
    }
    enter_scratch();
    assert_runs("cp -a " TUNED "/. .");
}

START_TEST(a_peer_is_timed_but_never_wins)
{
    write_family("OUT(float, y, n) CASE(a, n = 99) TUNE(by, theirs, slow, ours) PEER(by == theirs)",
                 "y[i] = 2 * x[i]", "y[i] = 2 * x[i]");
    use_fake_clock("theirs@*=0.0625 ours@*=0.125");
    assert_runs(MAKE "BACKENDS=cpu dc-bench");
    ck_assert_msg(has_line("^  theirs +62.5") && has_line("^\\* ours "), "%s", output);
    assert_prints(MAKE "BACKENDS=cpu dc-tune >/dev/null && grep '^f ' wisdom | cut -d' ' -f2",
                  "ours\n");
}
END_TEST

/* The derived value divides by the count of clusters, which must never be 0. */
START_TEST(best_counts_the_device_and_ignores_the_wisdom_of_a_peer)
{
    write_family("OUT(float, y, n) CASE(a, n = 99) TUNE(by, slow, quick) CLUSTER(2) "
                 "DERIVED(int, share, n / (DC_RESIDENT_BLOCKS / 2))",
                 "y[i] = 2 * x[i]", "y[i] = 2 * x[i]");
    use_fake_clock("quick@*=0.125");
    write_file("app.c", "#include <stdio.h>\n#include \"f.h\"\nint main(void) "
                        "{ return puts(f_name(f_best(1, &(f_args){.n = 99}))) < 0; }\n");
    assert_prints(MAKE "BACKENDS=cpu app dc-tune >/dev/null && ./app", "quick\n");
    assert_prints("echo 'PEER(quick)' >>f.m4 && " MAKE "BACKENDS=cpu app && ./app", "slow\n");
}
END_TEST

START_TEST(best_follows_the_wisdom_by_size)
{
    tune_paced(_i);
    assert_prints("./app negate+many 0 10 300 400 100000000",
                  "negate+few negate+few negate+few negate+many negate+many\n");
    assert_prints("DIECAST_WISDOM=absent " ASK, DEFAULTS);
    assert_runs("DIECAST_TRACE=1 ./app nonegate 5001");
    assert_has(output, "ignored nonegate+many: it cannot run these arguments: ");
    assert_has(output, "diecast: paced: chose nonegate+few for size 5001: it won the case small, "
                       "of size 10 (wisdom:3)\n");
    assert_prints("DIECAST_WISDOM=absent ./app many 5000 5001", "nonegate+many nonegate+never\n");
}
END_TEST

START_TEST(a_variant_that_fails_any_case_cannot_win)
{
    tune_paced(ON_PORTABLE);
    assert_refused("FAILED paced: nonegate+wrongly on cpu, case seven",
                   "sed -i s/nonegate+few/nonegate+wrongly/ wisdom && " MAKE
                   "VARIANTS=nonegate DC_CASES=large app dc-tune");
    assert_prints("awk '/^paced/ { print $2, $3 }' wisdom",
                  "negate+few small\nnegate+many large\nnonegate+many large\n");
}
END_TEST

START_TEST(a_partial_or_broken_run_loses_no_winner)
{
    tune_paced(ON_PORTABLE);
    assert_prints(MAKE "VARIANTS=never dc-tune >/dev/null && " MAKE "app && " ASK, WINNERS);
    assert_refused(
        "the reference crashed",
        "cp wisdom before && sed -i 's/i < n/i < *(volatile int *)8/' reference.c && " MAKE
        "dc-tune");
    assert_runs("cmp before wisdom");
}
END_TEST

START_TEST(a_fault_or_a_hang_does_not_end_the_tuning)
{
    choose_backend(_i);
    copy_project("harness/planted");
    use_fake_clock("hang@*=2.125+");
    assert_refused("Stored 1 winner in wisdom\n",
                   MAKE "VARIANTS=crash,hang,also_sound DC_TIMEOUT=2 dc-tune");
    assert_has(output, "1 passed, 2 failed");
    assert_runs("grep '^planted also_sound  *odd  *1000 ' wisdom");
}
END_TEST

/* What is done to the project; then why its wisdom is ignored, or NULL if it still holds. */
static const char *const changes[][2] = {
    {"sed -i 's/quick at every/fast at any/; s/^    /\t/' paced.cu", NULL},
    {"sed -i 's/never = 0, few = 1/never = 0, more = 4, few = 1/' paced.m4", NULL},
    {"mkdir -p elsewhere/dc && cp -a build/dc/diecast elsewhere/dc && "
     "export VARIANTS=nonegate BUILD=elsewhere CFLAGS='-O2 -g -Wall -I /' ARCHS=80,90",
     NULL},
    {"sed -i 's/n == 7/n == 8/' paced.cu", "its code has changed"},
    {"sed -i 's/few = 1, many = 2/few = 2, many = 1/' paced.m4", "its code has changed"},
    {"sed -i 's/BLOCK(32)/BLOCK(64)/' paced.m4", "its code has changed"},
    {"sed -i s/COVER/GRID/ paced.m4", "its code has changed"},
    {"export CPPFLAGS=-DFAST", "its code has changed"},
    {"export VARIANTS=never", "it is not built"},
    {"sed -i 's/few =/some =/; s/many =/lots =/' paced.m4", "the manifest has no variant"},
};

/* Only the family's flags matter here, so -o keeps make from compiling the runtime again. */
START_TEST(wisdom_holds_until_the_code_changes)
{
    for (int i = 0; i < COUNT(changes); i++) {
        tune_paced(_i);
        assert_runs("BUILD=build && %s && " MAKE
                    "BUILD=$BUILD -o $BUILD/dc/diecast/runtime.cmd app && DIECAST_TRACE=1 " ASK,
                    changes[i][0]);
        assert_has(output, changes[i][1] ? DEFAULTS : WINNERS);
        assert_has(output, changes[i][1] ? changes[i][1] : "it won the case large");
    }
}
END_TEST

/* A filter from the tuned file; then why it is ignored, or NULL if it still holds. */
static const char *const edits[][2] = {
    {"sed 's/$/\\r/'", NULL},
    {"tr '\\n' '\\r'", NULL},
    {"sed '1s/^/\\xef\\xbb\\xbf/'", NULL},
    {"sed 's/  */\\t/g; s/$/ /; G' | tr a-z A-Z", NULL},
    {"head -c -1 | sed '1i # mine'", NULL},
    {"sed '2a paced nonegate+never small 10'", NULL},
    {"sed '3,$s/$/ Ti/'", "it is for another device"},
    {"sed -E 's/ (gcc|clang)-/ tcc-/'", "it is for another compiler, tcc-"},
    {"sed '1s/1/2/'", NULL},
    {"sed '1s/1/3/'", "it has format 3, and Diecast " DC_VERSION " knows only formats 1 to 2"},
    {"sed 1d", "it does not start with \"diecast wisdom 2\""},
    {"sed -E '3,$s/ (10+) / \\1x /'", "the row is damaged"},
    {"sed -E '3,$s/ (10+) / \\1x1x1x1x1x1x1x1x1 /'", "the row is damaged"},
    {"sed -E '3,$s/ (10+) / -\\1 /'", "other:3: ignored: the row is damaged"},
    {"sed -E '3,$s/ (10+) / 99999999999999999999 /'", "the row is damaged"},
    {"cut -c 1-70", "the row is damaged"},
    {"iconv -t UTF-16", "it is not UTF-8 text"},
    {"true; rm other; mkfifo other; : ", "it is not a plain file"},
    {"true; truncate -s 1G other; : ", "it has over 64 MiB"},
};

START_TEST(a_file_is_read_as_saved_or_ignored_with_a_reason)
{
    tune_paced(ON_PORTABLE);
    for (int i = 0; i < COUNT(edits); i++) {
        assert_runs("rm -f other && { cat wisdom | %s; } >other && DIECAST_WISDOM=other " ASK,
                    edits[i][0]);
        ck_assert_msg(strcmp(output, edits[i][1] ? DEFAULTS : WINNERS) == 0, "%s: %s", edits[i][0],
                      output);
        assert_runs("DIECAST_TRACE=1 DIECAST_WISDOM=other " ASK);
        assert_has(output, edits[i][1] ? edits[i][1] : ", of size 10000 (other:");
    }
}
END_TEST

START_TEST(no_damage_stops_a_program)
{
    tune_paced(ON_PORTABLE);
    share_toolkit(SANITIZED);
    assert_runs(MAKE "SANITIZE=1 app && cat wisdom");
    char *sound = strdup(output);
    unsigned short seed[] = {4, 2, 1};
    for (int run = 0; run < 100; run++) {
        char *text = strdup(sound);
        for (int hits = 0; hits < 1 + run / 4; hits++)
            text[nrand48(seed) % (long)strlen(sound)] = "\0\n\r +-#9%x\xff"[nrand48(seed) % 11];
        write_file("wisdom", text);
        assert_runs("DIECAST_TRACE=1 " ASK " | grep '^nonegate+[a-z]* nonegate+[a-z]*$'");
        free(text);
    }
    free(sound);
}
END_TEST

START_TEST(tuning_keeps_what_is_not_its_own)
{
    tune_paced(ON_PORTABLE);
    write_file("kept", "# above\n"
                       "diecast wisdom 1\n"
                       "paced nonegate+never small 10 5 0123456789abcdef nvcc-13.0.88 NVIDIA A100\n"
                       "other fast big 10 5 0123456789abcdef gcc-12.2.0 Some CPU\n"
                       "# below\n"
                       "a damaged row\n");
    assert_runs(
        "mkdir real && { printf '\\357\\273\\277' && cat kept && sed '1,2d; s/ small / gone /' "
        "wisdom; } >real/file && "
        "chmod 640 real/file && ln -sf real/file wisdom && "
        "{ build/bin/dc-harness tune --cases=small & build/bin/dc-harness tune --cases=large "
        "&& wait $!; } && test -L wisdom && head -n 6 wisdom | cmp - kept");
    assert_prints("ls -A real && stat -c %a real/file && awk 'NR > 6 { print $3 }' wisdom | sort",
                  "file\n640\nlarge\nlarge\nsmall\nsmall\n");

    assert_runs("ln -s new real/link && DIECAST_WISDOM=real/link build/bin/dc-harness tune >log && "
                "test -L real/link && grep -q paced real/new");

    assert_refused("not a plain file", "build/bin/dc-harness bench --json=/dev/stdout");
    assert_refused("cannot update paced.cu: it does not start with",
                   MAKE "dc-tune DIECAST_WISDOM=paced.cu");
    assert_refused("cannot update newer: it has format 3",
                   "sed 's/wisdom 1/wisdom 3/' kept >newer && " MAKE
                   "dc-tune DIECAST_WISDOM=newer");
    assert_runs("cmp paced.cu \"$ROOT/tests/harness/paced/paced.cu\" && test $(wc -l <newer) = 6");
    assert_runs("unset DIECAST_WISDOM XDG_CACHE_HOME && export HOME=\"$PWD/home\" && " MAKE
                "dc-tune && test -s home/.cache/diecast/wisdom && " ASK);
    assert_has(output, WINNERS);
}
END_TEST

START_TEST(tuning_updates_a_file_with_any_line_ends)
{
    static const char *const filters[] = {"sed 's/$/\\r/'", "sed '1i # mine' | sed 's/$/\\r/'",
                                          "tr '\\n' '\\r'"};
    tune_paced(ON_PORTABLE);
    for (int i = 0; i < COUNT(filters); i++)
        assert_runs("cat wisdom | %s >other && DIECAST_WISDOM=other build/bin/dc-harness tune && "
                    "grep -v mine other | cmp - wisdom",
                    filters[i]);
}
END_TEST

START_TEST(a_row_of_values_that_are_gone_is_replaced)
{
    tune_paced(ON_PORTABLE);
    assert_prints("sed -i 's/nonegate+few/nonegate+gone+too/; s/ negate+few/ other+few/' wisdom && "
                  "build/bin/dc-harness tune >log && awk '/ small / { print $2 }' wisdom | xargs",
                  "other+few nonegate+few negate+few\n");
}
END_TEST

START_TEST(a_release_ships_the_winners_with_their_wisdom)
{
    tune_paced(_i);
    assert_refused("no wisdom is compiled in; run make dc-tune", MAKE "VARIANTS=winners app");
    assert_prints("mv wisdom tuned && echo 'WISDOM(tuned)' >>paced.m4 && " MAKE
                  "VARIANTS=winners dc-list | xargs",
                  "nonegate+few nonegate+many negate+few negate+many\n");
    assert_prints(MAKE "VARIANTS=negate+winners,never,-winners+many dc-list | xargs",
                  "nonegate+never negate+never negate+few\n");
    assert_refused("tuned names none of these", MAKE "VARIANTS=winners+never app");
    assert_prints(MAKE
                  "VARIANTS=winners app && make -sq VARIANTS=winners app && mv tuned away && " ASK,
                  WINNERS);

    assert_prints("grep -v many away >tuned && " MAKE "VARIANTS=winners app && " ASK
                  " && ! nm app | grep 'paced__.*many'",
                  "nonegate+few nonegate+few\n");
    assert_prints("sed 's/ 10 / 9000 /; s/ 10000 / 10 /' away >wisdom && " MAKE "app && " ASK,
                  "nonegate+many nonegate+few\n");
    assert_runs(MAKE
                "dc-check >log && ! grep WISDOM log && sed -i 's/n == 7/n == 8/' paced.cu && " MAKE
                "dc-check");
    assert_has(output, "the WISDOM of paced is ignored: 2 of its rows are for other code");
}
END_TEST

START_TEST(stale_wisdom_fails_its_check)
{
    tune_paced(_i);
    assert_refused("no row of wisdom is compiled in", MAKE "dc-check-wisdom");
    assert_prints("cp wisdom tuned && echo 'WISDOM(tuned)' >>paced.m4 && " MAKE "dc-check-wisdom",
                  "Rows of wisdom: 4 valid, 0 stale, 0 for another compiler, 0 unchecked\n");
    assert_prints("awk '$2 == \"negate+few\" { $7 = $7 \".1\" } 1' wisdom >tuned && " MAKE
                  "VARIANTS=few dc-check-wisdom",
                  "Rows of wisdom: 1 valid, 0 stale, 1 for another compiler, 2 unchecked\n");
    assert_refused("no row could be checked", MAKE "VARIANTS=never dc-check-wisdom");
    assert_refused("STALE paced: negate+gone, case small, on ",
                   "sed 's/ negate+few/ negate+gone/' wisdom >tuned && " MAKE "dc-check-wisdom");
    assert_has(output, "the manifest has no such variant\nRows of wisdom: 3 valid, 1 stale");
    assert_refused("Rows of wisdom: 0 valid, 4 stale",
                   "cp wisdom tuned && sed -i 's/n == 7/n == 8/' paced.cu && " MAKE
                   "dc-check-wisdom");
    assert_has(output, "run make dc-tune DIECAST_WISDOM=FILE");
}
END_TEST

START_TEST(the_benchmark_gives_a_table_and_json)
{
    tune_paced(_i);
    assert_refused("  nonegate+wrongly FAILED\n",
                   "echo 'WORK(3 * n, steps)' >>paced.m4 && " MAKE
                   "VARIANTS=nonegate DC_CASES=large 'DC_JSON=it'\\''s/b.json' dc-bench >table "
                   "2>errors || { cat table; exit 1; }");
    assert_runs(
        "grep -E '^  variant +time +spread +steps/s +of copy +error$' table && "
        "grep -E '^\\* nonegate\\+many .*s +[0-9.]+%% .* [0-9.]+%% +0.0e\\+00  #{1,9}$' table && "
        "grep -E '^  nonegate\\+(never|few) .*  #{20}$' table && ! grep 'case small' table && "
        "! grep -q \"$(printf '\\r')\" errors");
    assert_prints("jq -c '[.format, .versions.diecast, (.hardware.device | length > 0), "
                  "(.results[] | select(.best) | .variant, .size, .bytes, .samples, .seconds, "
                  ".spread, .share_of_copy, "
                  "(.throughput * .seconds / 1000 | round)), "
                  "(.results[] | select(.verdict == \"failed\") | .variant, .case)]' it*/b.json",
                  "[1,\"" DC_VERSION "\",true,\"nonegate+many\",10000,40000,3,0.125,0,0.32,30,"
                  "\"nonegate+wrongly\",\"seven\"]\n");

    /* The progress line is sure to show a job only if the worker stays on it, as in a hang. */
    assert_refused("\r[1/9] paced, case seven: nonegate+never on ",
                   "FAKE_TIMES='*never@7=61+' script -qec 'LC_ALL=C.UTF-8 " MAKE
                   "VARIANTS=nonegate,-wrongly dc-bench' /dev/null");
    assert_has(output, "████████████████████");
}
END_TEST

START_TEST(a_quicker_launch_is_timed_more_often)
{
    tune_paced(ON_PORTABLE);
    assert_prints(
        "FAKE_TIMES='*@10=0x1p-6 *@10000=0x1p-20' build/bin/dc-harness bench --json=b.json "
        ">/dev/null && jq -c '[.results[] | [.case, .samples]] | unique' b.json",
        "[[\"large\",401],[\"seven\",0],[\"small\",16]]\n");
}
END_TEST

/* This is the only test that reads the real clocks, flushes the cache and measures the bandwidth.
 * JSON has null for a number that is not finite, and jq sorts null below 0. */
START_TEST(the_real_timers_give_a_time)
{
    tune_paced(_i);
    unsetenv("LDLIBS");
    assert_runs(
        MAKE "DC_CASES=small DC_TIMEOUT=1e9 dc-bench && ! nm build/bin/dc-harness | grep __wrap_");
    assert_prints("jq -c '[.hardware.copy_bytes_per_second > 0, "
                  "([.results[] | select(.case == \"small\") | .seconds > 0] | length, all)]' "
                  "build/bench.json",
                  "[true,6,true]\n");
}
END_TEST

START_TEST(a_baseline_joins_the_tables_of_its_family)
{
    copy_project("harness/paced");
    write_project("paced.m4 plain.m4");
    fake_paced_times();
    assert_runs(
        "sed 's/(paced,/(plain,/' paced.m4 >plain.m4 && "
        "echo 'BASELINE_FOR(paced)' >>plain.m4 && " MAKE "BACKENDS=cpu DC_CASES=small "
        "VARIANTS=plain:nonegate+never,paced:nonegate+few dc-bench >table && "
        "grep -A 1 '^  plain:nonegate+never .* 1.00x  ' table | grep '^  nonegate+few .*x  #' && "
        "test $(grep -c ' speed-up$' table) = 1");
}
END_TEST

void add_tests(void)
{
    add_test(best_counts_the_device_and_ignores_the_wisdom_of_a_peer);
    add_test(a_peer_is_timed_but_never_wins);
    add_on(best_follows_the_wisdom_by_size, CPU_AND_GPU);
    add_test(a_variant_that_fails_any_case_cannot_win);
    add_test(a_partial_or_broken_run_loses_no_winner);
    add_on(a_fault_or_a_hang_does_not_end_the_tuning, CPU_AND_GPU);
    add_on(wisdom_holds_until_the_code_changes, CPU_AND_GPU);
    add_test(a_file_is_read_as_saved_or_ignored_with_a_reason);
    add_test(no_damage_stops_a_program);
    add_test(tuning_keeps_what_is_not_its_own);
    add_test(tuning_updates_a_file_with_any_line_ends);
    add_test(a_row_of_values_that_are_gone_is_replaced);
    add_on(a_release_ships_the_winners_with_their_wisdom, CPU_AND_GPU);
    add_on(stale_wisdom_fails_its_check, CPU_AND_GPU);
    add_on(the_benchmark_gives_a_table_and_json, CPU_AND_GPU);
    add_test(a_quicker_launch_is_timed_more_often);
    add_on(the_real_timers_give_a_time, CPU_AND_GPU);
    add_test(a_baseline_joins_the_tables_of_its_family);
}
