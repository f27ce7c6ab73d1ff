/* The generator, tested as a compiler: what it accepts, and what it says of the rest. */
#include "support.h"

#define HEAD "FAMILY(f, f.cu)\n"
#define TAIL "ARG(int, n)\nBLOCK(32)\nCOVER(n)\n"
#define AXES \
    "AXIS(op, plus, times)\nAXIS(real, f32 = float, f64 = double)\nTUNE(threads, 128, 256)\n"
#define GENERATE "sh \"$ROOT/m4/generate.sh\" "

static void prepare(const char *manifest)
{
    enter_scratch();
    write_file("f.cu", "");
    write_file("f.m4", manifest);
}

static const char *const bad_manifests[][2] = {
    {"", "f.m4: error: a manifest starts with FAMILY(name, source)"},
    {TAIL, "f.m4:1: error: a manifest starts with FAMILY"},
    {"FAMILY(f, g.cu)\n" TAIL, "f.m4:1: error: there is no file g.cu"},
    {"FAMILY(f, $(touch x).cu)\n" TAIL,
     "f.m4:1: error: make cannot use the path \"$(touch x).cu\""},
    {"FAMILY(math, f.cu)\n" TAIL, "f.m4:1: error: math.h would hide the system header"},
    {HEAD "AXES(op, a)\n" TAIL, "f.m4:2: error: unknown macro AXES; the macros are"},
    {HEAD "FLAG(a, b)\n" TAIL, "f.m4:2: error: FLAG got 2 arguments; write FLAG(name)"},
    {HEAD "AXIS(op)\n" TAIL, "f.m4:2: error: AXIS got 1 argument; write AXIS(name, value, ...)"},
    {HEAD "AXIS(op, a,)\n" TAIL, "f.m4:2: error: AXIS has an empty argument"},
    {HEAD "\nAXIS(op, a,\n" TAIL, "f.m4:3: error: a \"(\" in this statement is never closed"},
    {HEAD "FLAG(a))\n" TAIL, "f.m4:2: error: a \")\" closes nothing"},
    {HEAD "FLAG(a);\n" TAIL, "f.m4:2: error: unexpected \";\""},
    {HEAD "AXIS(a, x)\nAXIS(b, X)\n" TAIL, "f.m4:3: error: X is already a value of the axis a"},
    {HEAD "FLAG(a)\nAXIS(A, x)\n" TAIL, "f.m4:3: error: there is already an axis A"},
    {HEAD "AXIS(a, x, x_y)\nAXIS(b, y_z, z)\n" TAIL, "both need the C name F_ID_X_Y_Z"},
    {HEAD "AXIS(a, 1.5)\n" TAIL, "f.m4:2: error: \"1.5\" is not a value"},
    {HEAD "AXIS(a, 010)\n" TAIL, "f.m4:2: error: 010 has a leading zero"},
    {HEAD "AXIS(a, 4294967297)\n" TAIL, "needs over 32 bits"},
    {HEAD "AXIS(a, 4..2)\n" TAIL, "f.m4:2: error: the range 4..2 is empty"},
    {HEAD "AXIS(a, 1..2000000000)\n" TAIL, "f.m4:2: error: the family has over 100000 variants"},
    {HEAD "AXIS(a, 1..400)\nAXIS(b, 1..400)\n" TAIL, "the family has over 100000 variants"},
    {HEAD "ARG(int, dc_n)\n" TAIL, "f.m4:2: error: \"dc_n\" cannot name an argument: dc and dc_*"},
    {HEAD "ARG(int, new)\n" TAIL,
     "f.m4:2: error: the argument new needs the name new, which C or CUDA"},
    {HEAD TAIL "ARG(int, n)\n", "f.m4:5: error: there is already an argument n"},
    {HEAD AXES "ARG(REAL *, p)\n" TAIL, "f.m4:5: error: p points to a type that varies"},
    {HEAD AXES "IN(real, x, n)\n" TAIL, "f.m4:5: error: in C, the axis real is the macro REAL"},
    {HEAD AXES "ARG(int, n)\nBLOCK(threads)\nCOVER(n)",
     "f.m4:6: error: in C, the axis threads is the macro THREADS"},
    {HEAD TAIL "GRID(1)\n", "f.m4:5: error: a kernel has only one COVER or GRID"},
    {HEAD "ARG(int, n)\nCOVER(n)\n", "f.m4:1: error: the family has no block size"},
    {HEAD TAIL "CASE(big, m = 1)\n", "f.m4:5: error: CASE sets m, which is not an argument"},
    {HEAD TAIL "PRECONDITION(n, oops)\n",
     "f.m4:5: error: the message of PRECONDITION is a C string"},
    {HEAD TAIL "CPU(f.cu, sse)\n", "f.m4:5: error: unknown instruction set sse"},
    {HEAD TAIL "m4_syscmd(touch x)\n", "f.m4:5: error: m4_syscmd belongs to the generator"},
};

START_TEST(a_bad_manifest_gets_its_line_and_writes_nothing)
{
    prepare(bad_manifests[_i][0]);
    assert_refused(bad_manifests[_i][1], GENERATE "out '' f.m4");
    assert_runs("ls | xargs");
    ck_assert_str_eq(output, "f.cu f.m4\n");
}
END_TEST

START_TEST(one_run_shows_every_mistake)
{
    prepare(HEAD "FLAG()\nOOPS(1)\n" TAIL);
    assert_refused("f.m4:2: error", GENERATE "out '' f.m4");
    assert_has(output, "f.m4:3: error");
}
END_TEST

static const char *const rewritings[] = {
    "sed 's/$/\\r/'",
    "tr '\\n' '\\r'",
    "sed '1s/^/\\xef\\xbb\\xbf/'",
    "sed 's/ /\\t/g; s/(/ ( /; s/$/  /'",
    "sed \"s/$/ # it's \\`odd (caf\\xc3\\xa9, \\$1/\"",
    "head -c -1",
};

START_TEST(a_manifest_as_people_save_it_gives_the_same_files)
{
    prepare(HEAD AXES TAIL);
    assert_runs(GENERATE
                "clean '' f.m4 && %s <f.m4 >new && ! cmp -s new f.m4 && mv new f.m4 && " GENERATE
                "out '' f.m4 && diff -r clean out",
                rewritings[_i]);
}
END_TEST

START_TEST(users_text_is_never_expanded)
{
    prepare(HEAD "AXIS(block, index = len(1), format = dnl, define = 'x')\nAXIS(shift, -1..0)\n"
                 "ARG(int, divert)\nPRECONDITION(divert != '`', \"it's $1, 100%\")\n" TAIL);
    assert_runs(GENERATE "out '' f.m4 && cat out/include/f.def out/dc/f/dc_binder.inc");
    assert_has(output, "(F_ID_INDEX_SHIFTM1, f_index_shiftm1, \"index+shiftm1\", len(1), (-1))");
    assert_has(output, "\"format+shift0\", dnl, 0)");
    assert_has(output, "\"define+shift0\", 'x', 0)");
    assert_has(output, "(divert != '`')) return dc_refuse(dc_this, \"%s\", \"it's $1, 100%\");");
    ck_assert_int_eq(shell("grep -rE '\\<(m4|_dc)_' out"), 1);
}
END_TEST

/* In a string, these are not the manifest's own punctuation. */
START_TEST(a_string_is_kept_whole)
{
    prepare(HEAD TAIL "PRECONDITION(n > 0, \"1) see #4,\\\"(\\\"  ,then retry\") # a \"comment\n");
    assert_runs(GENERATE "out '' f.m4 && cat out/dc/f/dc_binder.inc");
    assert_has(output, "\"%s\", \"1) see #4,\\\"(\\\"  ,then retry\");");
}
END_TEST

static const char *const selections[][2] = {
    {"plus+f32", "plus+f32+threads128 plus+f32+threads256 a b"},
    {" F64 + Times + threads=256 ", "times+f64+threads256 a b"},
    {"op=plus+threads128,times+f64+threads256",
     "plus+f32+threads128 plus+f64+threads128 times+f64+threads256 a b"},
    {"-plus,-f32,-threads128", "times+f64+threads256 a b"},
    {"times,-f32,-threads128,b", "times+f64+threads256 b"},
    {"-f,g:a", "a"},
    {"-all,plus+f64+threads128,", "plus+f64+threads128"},
};

static void prepare_two_families(void)
{
    prepare(HEAD AXES TAIL);
    write_file("g.m4", "FAMILY(g, f.cu)\nAXIS(letter, a, b)\n" TAIL);
}

START_TEST(a_selector_picks_its_variants_and_leaves_the_ids)
{
    prepare_two_families();
    assert_runs(GENERATE "--list '%s' f.m4 g.m4 | sed 's/.*://' | xargs | head -c -1",
                selections[_i][0]);
    ck_assert_str_eq(output, selections[_i][1]);
    assert_runs(GENERATE "out '%s' f.m4 g.m4", selections[_i][0]);
    assert_runs(GENERATE "whole '' f.m4 g.m4 && diff -r whole/include out/include");
}
END_TEST

static const char *const bad_selectors[][2] = {
    {"tiems", "\"tiems\" matches nothing: no value is called tiems; the nearest is times (f has "
              "op: plus times)"},
    {"plus+times", "a variant has one value of op; use a comma for \"or\""},
    {"plus+a", "no one family has all of these values"},
    {"h:plus", "there is no family h; the families are f g"},
    {"g:plus", "no value is called plus"},
    {"threads=64", "(f has threads: threads128 threads256)"},
    {"plus;`touch x`", "has the character \";`\""},
};

START_TEST(a_term_that_matches_nothing_stops_the_build)
{
    prepare_two_families();
    assert_refused(bad_selectors[_i][1], GENERATE "out '%s' f.m4 g.m4", bad_selectors[_i][0]);
    assert_runs("test ! -e out && test ! -e x");
}
END_TEST

START_TEST(ten_thousand_variants_are_enumerated)
{
    prepare(HEAD "AXIS(a, 1..100)\nTUNE(b, 1..100)\n" TAIL);
    assert_runs(GENERATE "out a100+b=99 f.m4 && grep -c ^F_VARIANT out/include/f.def && " GENERATE
                         "--list a100+b=99 f.m4");
    ck_assert_str_eq(output, "10000\na100+b99\n");
}
END_TEST

void add_manifest_tests(void)
{
    add_loop(a_bad_manifest_gets_its_line_and_writes_nothing, COUNT(bad_manifests));
    add_test(one_run_shows_every_mistake);
    add_loop(a_manifest_as_people_save_it_gives_the_same_files, COUNT(rewritings));
    add_test(users_text_is_never_expanded);
    add_test(a_string_is_kept_whole);
    add_loop(a_selector_picks_its_variants_and_leaves_the_ids, COUNT(selections));
    add_loop(a_term_that_matches_nothing_stops_the_build, COUNT(bad_selectors));
    add_test(ten_thousand_variants_are_enumerated);
}
