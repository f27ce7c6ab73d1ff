/* What programs may rely on. After adding to it, renew the list:
 *
 *     bash tests/compatibility/surface.sh build >tests/compatibility/surface.txt
 *
 * Nothing that a release has listed may leave it. tests/bindings/python/test_surface.py does the
 * same for Python. */
#include "support.h"

START_TEST(the_public_names_are_those_listed)
{
    enter_scratch();
    assert_runs(
        "(cd \"$ROOT\" && bash tests/compatibility/surface.sh \"$BIN/..\") >found && "
        "git diff --no-index --word-diff -U0 \"$ROOT/tests/compatibility/surface.txt\" found");
}
END_TEST

/* Other macros use DC_UNROLL_BY, and none uses DC_SWEEP_WHERE. */
START_TEST(a_deleted_macro_is_missed_though_it_is_still_mentioned)
{
    enter_scratch();
    assert_runs("cd \"$ROOT\" && cp -R docs host kernels m4 \"$OLDPWD\"");
    assert_runs(
        "for name in DC_UNROLL_BY DC_SWEEP_WHERE; do "
        "sed -i \"s|^#define $name|#define OLD|\" kernels/include/diecast/*.h && "
        "echo \"/* $name */ char *text = \\\"$name\\\";\" >>host/include/diecast/tokens.h && "
        "echo \"# $name\" | tee -a m4/generator/store.m4 m4/make/*.mk || exit; done && "
        "bash \"$ROOT/tests/compatibility/surface.sh\" \"$BIN/..\" >found");
    assert_refused("[-DC_UNROLL_BY-]", "git diff --no-index --word-diff -U0 "
                                       "\"$ROOT/tests/compatibility/surface.txt\" found");
    assert_runs("grep -w DC_SWEEP found && ! grep -w DC_SWEEP_WHERE found");
}
END_TEST

START_TEST(an_archive_has_only_its_own_prefix_and_the_runtimes)
{
    enter_scratch();
    assert_prints("for name in diecast fourier reduce chains; do "
                  "nm -g --defined-only \"$BIN/../lib/lib$name.a\" | awk 'NF == 3 { print $3 }' | "
                  "grep -E '^[A-Za-z]' | cut -d_ -f1 | sort -u | xargs; done",
                  "dc\ndc fourier\ndc reduce\nchains dc\n");
}
END_TEST

/* chains has a choice that is called spread. */
START_TEST(one_family_does_not_change_the_names_of_another)
{
    enter_scratch();
    write_file("both.c", "#include \"spread.h\"\n"
                         "enum { BEFORE = SPREAD_COUNT };\n"
                         "#include \"chains.h\"\n"
                         "_Static_assert((int)SPREAD_COUNT == BEFORE, \"\");\n");
    assert_runs(
        "cc -fsyntax-only -I\"$BIN/../include\" -I\"$ROOT\" -I\"$ROOT/host/include\" both.c");
}
END_TEST

START_TEST(every_part_has_one_version)
{
    enter_scratch();
    assert_prints("\"$BIN/fvr\" --version && sed -n 's/^__version__ = //p' "
                  "\"$ROOT/host/bindings/diecast/__init__.py\"",
                  "fvr " DC_VERSION "\n\"" DC_VERSION "\"\n");
}
END_TEST

START_TEST(an_option_cannot_be_abbreviated)
{
    enter_scratch();
    assert_refused("--tol is not an option; write --tolerance in full",
                   "\"$BIN/fvr\" --demo --tol 1e-3 -o a.png");
    assert_refused("write --output in full", "\"$BIN/fvr\" --demo --out=a.png");
    assert_runs("\"$BIN/fvr\" --demo --size=8 --tolerance 1e-3 --output a.png");
}
END_TEST

void add_tests(void)
{
    add_test(the_public_names_are_those_listed);
    add_test(a_deleted_macro_is_missed_though_it_is_still_mentioned);
    add_test(an_archive_has_only_its_own_prefix_and_the_runtimes);
    add_test(one_family_does_not_change_the_names_of_another);
    add_test(every_part_has_one_version);
    add_test(an_option_cannot_be_abbreviated);
}
