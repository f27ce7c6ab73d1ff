/* Manifests that could mean something other than they seem to, or take very long to build. */
#include <stdio.h>

#include "support.h"

#define HEAD "FAMILY(f, f.cu)\nARG(int, n)\nOUT(int, y, 1)\nBLOCK(1)\nGRID(1)\n"
#define GENERATE "sh \"$ROOT/m4/scripts/generate.sh\" "

/* The statements start on line 6. */
static void prepare(const char *statements)
{
    char manifest[1024];
    (void)snprintf(manifest, sizeof manifest, HEAD "%s\n", statements);
    enter_scratch();
    write_file("f.cu", "");
    write_file("f.m4", manifest);
}

/* Builds f.m4 and this kernel, and prints the y of each variant. */
static void assert_results(const char *kernel, const char *results)
{
    write_file("f.cu", kernel);
    write_file("app.c", "#include <stdio.h>\n#include \"f.h\"\nint main(void) { int y = -1;\n"
                        "for (int id = 1; id < F_COUNT; id++)\n"
                        "if (f_run(id, &(f_args){.y = &y})) puts(dc_error());\n"
                        "else printf(\"%d \", y); }\n");
    write_project("f.m4");
    assert_prints("make -sj2 app build/lib/libf.so && ./app", results);
}

/* A value, and what its macro becomes. */
static const char *const values[][2] = {
    {"32 + 1", "(32 + 1)"},
    {"1<<10", "(1<<10)"},
    {"-A*2", "(-A*2)"},
    {"A ? 1 : 2", "(A ? 1 : 2)"},
    {"A == 2", "(A == 2)"},
    {"(int)A / 2.f", "((int)A / 2.f)"},
    {"sizeof(float) * table[1]", "(sizeof(float) * table[1])"},
    {"'a' + 1", "('a' + 1)"},
    {"i + i++", "(i + i++)"},
    {"i + 1 /* next */", "(i + 1 /* next */)"},
    {"N/2.f", "(N/2.f)"},
    {"i++", "i++"},
    {"4 /* 2 + 2 */", "4 /* 2 + 2 */"},
    {"uint32_t * p", "uint32_t * p"},
    {"(32 + 1)", "(32 + 1)"},
    {"f(1 + 2)", "f(1 + 2)"},
    {"-1", "-1"},
    {"1.5e-3f", "1.5e-3f"},
    {"p->x", "p->x"},
    {"+", "+"},
    {"* 2", "* 2"},
    {"'+'", "'+'"},
    {"\"a + b\"", "\"a + b\""},
    {"{1 + 2}", "{1 + 2}"},
    {"float *", "float *"},
    {"pair *const", "pair *const"},
    {"pair *[2]", "pair *[2]"},
    {"pair *(*)(pair)", "pair *(*)(pair)"},
    {"Tile<2>", "Tile<2>"},
    {"sum += a * b", "sum += a * b"},
    {"return a + b", "return a + b"},
};

START_TEST(a_value_gets_parentheses_only_if_it_is_an_expression)
{
    char text[256];
    (void)snprintf(text, sizeof text, "AXIS(v, x = %s) AXIS((w, cell), z = (1, %s))", values[_i][0],
                   values[_i][0]);
    prepare(text);
    assert_prints(GENERATE "out '' f.m4", "");
    (void)snprintf(text, sizeof text, "%s\n%s\n", values[_i][1], values[_i][1]);
    assert_prints("sed -nE 's/^#define (V|CELL) //p' out/dc/f/x+z.unit.c", text);

    /* Wisdom's hashes cover this text, which must stay as it was written. */
    (void)snprintf(text, sizeof text, "DC_TEXT(1, %s)", values[_i][0]);
    assert_runs("cat out/dc/f/dc_family.c");
    assert_has(output, text);
}
END_TEST

START_TEST(an_expression_stays_whole_in_the_kernel_and_the_manifest)
{
    enter(_i);
    prepare("AXIS(tile, padded = 32 + 1, bare = 32) CONSTANT(int, twice, TILE * 2)\n"
            "PRECONDITION(TILE * 2 >= 64, \"split\")");
    assert_results("DC_KERNEL { *y = TILE * 2 * 100 + TWICE; }", "6666 6464 ");
}
END_TEST

/* Statements, and the warning that they get, if any. */
static const char *const suspects[][2] = {
    {"TUNE(t, 16, 64)\nREQUIRE(32 <= t <= 128)", "f.m4:7: warning: \"32 <= t <= 128\" compares"},
    {"TUNE(t, 16, 64) REQUIRE(t > 0 && (1 < (t + 1) * 2 < 9))", "compares the 0 or 1"},
    {"TUNE(t, 1, 2) TUNE(u, 1, 2) MIN_ARCH(80, t == u == 1)", "compares the 0 or 1"},
    {"PRECONDITION(0 < n < 9, \"x\")", "f.m4:6: warning: \"0 < n < 9\" compares"},
    {"CASE(c, n = 1)\nONLY_IF(c, 9 > n >= 0)", "f.m4:7: warning: \"9 > n >= 0\" compares"},
    {"TUNE(t, 1, 2) CONSTANT(int, c, 1 < T < 3)", "compares the 0 or 1"},
    {"TUNE(t, 16, 64) REQUIRE(t == 16 || 32)", "has a number alone after ||"},
    {"PRECONDITION(n & 3 == 0, \"x\")", "compares before it applies the bit operator"},
    {"TUNE(t, 2, 4) PRECONDITION(n > 0 && n & (T - 1) == 0, \"x\")", "compares before it"},
    {"TUNE(t, 2, 4) REQUIRE(t & t - 1 == 0 || t)", "compares before it"},
    {"PRECONDITION(n == 0 || 0x20, \"x\")", "has a number alone after ||"},
    {"AXIS(file, a = Fast/sum.h)", "is used as it stands"},
    {"AXIS(file, a = 2d/sum.h)", "is used as it stands"},
    {"AXIS(v, a = pair *p)", "is used as it stands"},
    {"AXIS(v, a = - 1 - 2)", "is used as it stands"},
    {"AXIS(v, a = +i + 1)", "is used as it stands"},
    {"AXIS(file, a = fast/sum.h)", "f.m4:6: warning: fast/sum.h is used as it stands"},
    {"AXIS(v, a = *p + 1)", "put it in parentheses"},
    {"#if 0\nFLAG(a)\n#endif", "f.m4:6: warning: a manifest has no preprocessor, so #if is"},
    {"\n  #ifdef FAST", "f.m4:7: warning: a manifest has no preprocessor, so #ifdef is"},
    {"# if FAST", "so #if is only a comment"},
    {"#  if defined(FAST) && N > 2", "so #if is only a comment"},
    {"# define N 4", "so #define is only a comment"},
    {"#define N 4", "put it in a file, and name that with HEADER"},
    {"#include <types.h>", "so #include is only a comment"},

    {"TUNE(t, 16, 64) REQUIRE(32 <= t && t <= 128 || t << 1 > 2 << 2)", ""},
    {"TUNE(t, 1, 2) REQUIRE((t < 2) == (t > 0) || t < 2 == t > 5 || (t < 2) < 1)", ""},
    {"TUNE(t, 1, 2) REQUIRE(t == 1 || 2 * t == 4 || (t & 3) == 0 && 1 == t)", ""},
    {"PRECONDITION(n < 1 ? n > -5 : max(n < 3, n > 4) && n != '<', \"0 < n < 9\")", ""},
    {"# if it is slow, define more\n# include these later\nFLAG(a) #if 0\n#iffy", ""},
    {"PRECONDITION(n > 0, \"see a // b\") ARG(int /* m // 2, or so */, m)", ""},
    {"#if you change this, rebuild\n# if slow\n# define N before you build", ""},
    {"PRECONDITION(n > 0 & n < 9 | n == 20, \"x\")", ""},
    {"ARG(int /* see a://b\n and // c\n // */, m)", ""},
    {"SOURCE(.//f.cu, 1) CPU_FLAGS(-Ia//b) NVCC_FLAGS(\"-Ia//b,c\")", ""},
};

START_TEST(what_is_suspect_builds_with_a_warning_at_its_line)
{
    prepare(suspects[_i][0]);
    assert_runs(GENERATE "out '' f.m4 && test -s out/dc/plan.mk");
    assert_has(output, suspects[_i][1]);
    ck_assert_msg(*suspects[_i][1] || !*output, "%s", output);
}
END_TEST

static const char *const slashes[][2] = {
    {"// a remark", "f.m4:6:"},
    {"FLAG(a) // a remark (", "f.m4:6:"},
    {"AXIS(real,\n f32 = float // single\n, f64 = double)", "f.m4:7:"},
    {"IN(int, x, n//4)", "f.m4:6:"},
    {"ARG(int /* one\n two */, m) // a remark", "f.m4:7:"},
    {"SOURCE(f.cu, 1 // always\n)", "f.m4:6:"},
};

START_TEST(two_slashes_are_refused_at_their_line)
{
    prepare(slashes[_i][0]);
    assert_refused(" error: a manifest has no //; start a comment with #", GENERATE "out '' f.m4");
    assert_has(output, slashes[_i][1]);
}
END_TEST

/* Each constant is the sum of the two that follow it, so C0 alone has 10^8 terms. */
#define FIBONACCI(type)                                                                      \
    "for i in $(seq 0 38); do echo \"CONSTANT(" type ", c$i, C$((i + 1)) + C$((i + 2)))\"; " \
    "done >>f.m4"

START_TEST(constants_made_of_constants_are_computed_once)
{
    enter(_i);
    prepare("AXIS(c39, 1, 2) AXIS(c40, 0) SCRATCH(char, s, C20) CASE(c, n = C0)");
    assert_runs(FIBONACCI("int"));
    assert_results("DC_KERNEL { int fixed[C20 / C20] = {C0}; *y = *fixed; }",
                   "102334155 204668310 ");
}
END_TEST

START_TEST(a_huge_constant_that_cannot_be_folded_is_refused)
{
    prepare("AXIS(c39, 1) AXIS(c40, 0)");
    assert_refused("error: the constant c16 expands to over 100000 other macros",
                   FIBONACCI("double") " && " GENERATE "out '' f.m4");
}
END_TEST

START_TEST(axes_that_stand_for_each_other_are_followed_once)
{
    prepare("IN(int, x, A0) AXIS(a40, last = int)");
    assert_runs("for i in $(seq 0 39); do echo \"AXIS(a$i, v$i = A$((i + 1)) A$((i + 1)))\"; done "
                ">>f.m4 && " GENERATE "out '' f.m4");
}
END_TEST

START_TEST(min_and_max_may_be_nested_deeply)
{
    enter(_i);
    prepare("CPU_FLAGS(-Wshadow -Werror)");
    assert_runs("e=n; for i in $(seq 30); do e=\"min(max($e, $i), 99)\"; done; "
                "echo \"PRECONDITION($e == 30, \\\"wrong\\\")\" >>f.m4 && "
                "echo \"#define NESTED $e\" >nested.h");
    assert_results("#include \"nested.h\"\n"
                   "DC_KERNEL { struct { int bits : 4; } s = {3}; *y = NESTED + min(s.bits, 5); }",
                   "33 ");
}
END_TEST

/* How many bytes m4 reads and writes in macro calls, which does not depend on the machine. */
static double work_for_arguments(int count)
{
    prepare("AXIS(real, f32 = float)");
    write_file("traced", "#!/bin/sh\nexec m4 --debug=aet \"$@\"\n");
    assert_runs("for i in $(seq %d); do echo \"ARG(int, n$i) IN(REAL, x$i, n$i) OPTIONAL(x$i) "
                "CONSTANT(int, c$i, $i)\"; all=\"$all, n$i = C$i, x$i = NULL\"; done >>f.m4 && "
                "echo \"CASE(all$all)\" >>f.m4 && chmod +x traced && M4=./traced " GENERATE
                "out '' f.m4 2>trace && wc -c <trace",
                count);
    return strtod(output, NULL);
}

START_TEST(the_work_grows_in_proportion_to_the_arguments)
{
    ck_assert_double_lt(work_for_arguments(40) / work_for_arguments(20), 2.1);
}
END_TEST

void add_tests(void)
{
    add_loop(a_value_gets_parentheses_only_if_it_is_an_expression, COUNT(values));
    add_on(an_expression_stays_whole_in_the_kernel_and_the_manifest, CPU_AND_GPU);
    add_loop(what_is_suspect_builds_with_a_warning_at_its_line, COUNT(suspects));
    add_loop(two_slashes_are_refused_at_their_line, COUNT(slashes));
    add_on(constants_made_of_constants_are_computed_once, CPU_AND_GPU);
    add_test(a_huge_constant_that_cannot_be_folded_is_refused);
    add_test(axes_that_stand_for_each_other_are_followed_once);
    add_on(min_and_max_may_be_nested_deeply, CPU_AND_GPU);
    add_test(the_work_grows_in_proportion_to_the_arguments);
}
