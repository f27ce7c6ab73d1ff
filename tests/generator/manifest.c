/* The generator, tested as a compiler: what it accepts, and what it says of the rest. */
#include <stdio.h>

#include "support.h"

#define HEAD "FAMILY(f, f.cu)\n"
#define TAIL "ARG(int, n)\nBLOCK(32)\nCOVER(n)\n"
#define AXES \
    "AXIS(op, plus, times)\nAXIS(real, f32 = float, f64 = double)\nTUNE(threads, 128, 256)\n"
#define TWO "CHOICE(c, int, (int x), a, b)\n"
#define TIMES_8(text) text text text text text text text text
#define FORMULA(text) "FORMULA(g, float, (x), " text ")\n"
#define GENERATE "sh \"$ROOT/m4/scripts/generate.sh\" "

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
    {HEAD "AXES(op, a)\n" TAIL,
     "f.m4:2: error: AXES is not a statement; the nearest is AXIS(name, value, ...)"},
    {HEAD "ENTRY(k(int n))\n" TAIL, "f.m4:2: error: ENTRY takes the name of one function"},
    {HEAD "ENTRY(a, b)\n" TAIL, "f.m4:2: error: ENTRY takes the name of one function"},
    {HEAD "ENTRY(a)\nENTRY(b)\n" TAIL, "f.m4:3: error: a kernel has only one ENTRY"},
    {HEAD "ENTRY(a)\nBATCH()\n" TAIL, "f.m4:2: error: BATCH includes the source several times"},
    {HEAD "ENTRY(a)\n" TAIL "PASS(p) BLOCK(1) GRID(1)", "f.m4:6: error: one pass has an ENTRY"},
    {HEAD AXES "ENTRY(k<real, 4>)\n" TAIL, "f.m4:5: error: in C, the axis real is the macro REAL"},
    {HEAD AXES "DEFINE(size, threads)\n" TAIL, "the axis threads is the macro THREADS"},
    {HEAD AXES "DEFINE(a, 1)\nDEFINE(a, 2, f64)\n" TAIL,
     "f.m4:6: error: plus+f64+threads128 would have two DEFINEs of a"},
    {HEAD "DEFINE(int, long)\n" TAIL, "f.m4:2: error: C or CUDA reserves int"},
    {HEAD "IN(int, x, n) OUT(int, y, n)\nMAY_OVERLAP(y, x)\n" TAIL,
     "f.m4:3: error: MAY_OVERLAP takes an IN array and then"},
    {HEAD "FLAG(a, b)\n" TAIL, "f.m4:2: error: FLAG got 2 arguments; write FLAG(name)"},
    {HEAD "AXIS(op)\n" TAIL, "f.m4:2: error: AXIS got 1 argument; write AXIS(name, value, ...)"},
    {HEAD "AXIS(op, a,)\n" TAIL, "f.m4:2: error: AXIS has an empty argument"},
    {HEAD "\nAXIS(op, a,\n" TAIL, "f.m4:3: error: a \"(\" in this statement is never closed"},
    {HEAD "FLAG(a))\n" TAIL, "f.m4:2: error: a \")\" closes nothing"},
    {HEAD "FLAG(a);\n" TAIL, "f.m4:2: error: unexpected \";\""},
    {HEAD "AXIS(a, x)\nAXIS(b, X)\n" TAIL, "f.m4:3: error: X is already a value of the axis a"},
    {HEAD "FLAG(a)\nAXIS(A, x)\n" TAIL, "f.m4:3: error: there is already an axis A"},
    {HEAD "AXIS(a, x, x_y)\nAXIS(b, y_z, z)\n" TAIL, "both need the C name F_ID_X_Y_Z"},
    {HEAD "AXIS(a, x = float y = double)\n" TAIL, "\"x = float y = double\" is two values"},
    {HEAD "ARG(width, int)\n" TAIL, "f.m4:2: error: int cannot name an argument; the type comes"},
    {HEAD "HEADER(\"f.cu\")\n" TAIL, "f.m4:2: error: a path takes no quotes"},
    {HEAD "IN(int, x, 1, 2, 3, 4, 5, 6, 7, 8)\n" TAIL, "f.m4:2: error: x has over 7 dimensions"},
    {HEAD AXES "IN(int, x, 2, THREADS)\n" TAIL, "the length of x uses THREADS"},
    {HEAD "AXIS(a, 1.5)\n" TAIL, "f.m4:2: error: \"1.5\" is not a value"},
    {HEAD "AXIS(a, 010)\n" TAIL, "f.m4:2: error: 010 has a leading zero"},
    {HEAD "AXIS(a, 4294967297)\n" TAIL, "needs over 32 bits"},
    {HEAD "AXIS(a, 4..2)\n" TAIL, "f.m4:2: error: the range 4..2 is empty"},
    {HEAD "AXIS(a, 1..2000000000)\n" TAIL, "f.m4:2: error: the axes have over 100000 values"},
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
    {HEAD AXES TAIL "CASE(big, n = 4 * THREADS)\n",
     "f.m4:8: error: CASE uses THREADS, which depends on a TUNE"},
    {HEAD AXES TAIL "SIZE(n / THREADS)\n", "f.m4:8: error: SIZE uses THREADS"},
    {HEAD TAIL "ARG(int, m)\nCASE(a, m = 2 * n, n = 1)\n",
     "f.m4:6: error: the case uses n before it sets it"},
    {HEAD TAIL "ALIGNED(n, 16)\n", "f.m4:5: error: n is not an array declared above"},
    {HEAD TAIL "SCRATCH(int, s, n) ALIGNED(s, 16)\n", "SCRATCH always starts at a multiple of 16"},
    {HEAD TAIL "IN(int, a, n) ALIGNED(a, 12)\n", "a cannot be aligned to 12 bytes"},
    {HEAD TAIL "IN(int, a, n) ALIGNED(a, 512)\n", "a cannot be aligned to 512 bytes"},
    {HEAD TAIL "IN(int, a, n) ALIGNED(a, 16) ALIGNED(a, 8)\n", "a has an ALIGNED already"},
    {HEAD TAIL "STRIDES(n, 1)\n", "f.m4:5: error: n is not an array declared above; put STRIDES"},
    {HEAD TAIL "IN(int, a, n, n) STRIDES(a, 1)\n", "each of its dimensions, of which it has 2"},
    {HEAD TAIL "IN(int, a, n) STRIDES(a, 2) STRIDES(a, 3)\n", "a has a STRIDES already"},
    {HEAD AXES TAIL "IN(int, a, n)\nSTRIDES(a, THREADS)\n",
     "f.m4:9: error: the layout of a uses THREADS, which depends on a TUNE"},
    {HEAD TAIL "IN(int, a, n) DERIVED(int, d, n) STRIDES(a, d)\n", "STRIDES cannot use d"},
    {HEAD TAIL "IN(int, a, n) RACY(a)\n", "f.m4:5: error: a is never written"},
    {HEAD TAIL "RACY(tile)\n", "f.m4:5: error: tile is not an array declared above, nor a"},
    {HEAD TAIL "RACY(`id`)\n", "f.m4:5: error: "},
    {HEAD TAIL "UNORDERED(n)\n", "f.m4:5: error: n is not an output declared above"},
    {HEAD TAIL "CASE(a)\nCHECK_CASE(A)\n", "f.m4:6: error: there is already a case A"},
    {HEAD TAIL "IN(int, x, n)\nCASE(a, x = 3)\n", "f.m4:6: error: CASE sets the array x"},
    {HEAD TAIL "IN(int, x, n)\nCASE(a, x = NULL)\n", "f.m4:6: error: CASE sets the array x"},
    {HEAD TAIL "ONLY_IF(big, 1)\n", "f.m4:5: error: big is not a case declared above"},
    {HEAD TAIL "RANDOM(n, 0, 1)\n", "f.m4:5: error: n is not an array declared above"},
    {HEAD TAIL "MADE_OF(y, int)\n", "f.m4:5: error: y is not an argument declared above"},
    {HEAD TAIL "OUT(int, y, n)\nRANDOM(y, 0, 1)\n", "f.m4:6: error: y is only written"},
    {HEAD TAIL "TOLERANCE(1, max)\n", "f.m4:5: error: max is not a norm"},
    {HEAD TAIL "WORK(n, \"a b\")\n", "is not a unit; write one word"},
    {HEAD TAIL "BYTES(1)\nBYTES(2)\n", "f.m4:6: error: a family has only one BYTES"},
    {HEAD TAIL "WISDOM(absent)\n", "f.m4:5: error: there is no file absent"},
    {HEAD TAIL "PRECONDITION(n, oops)\n",
     "f.m4:5: error: the message of PRECONDITION is a C string"},
    {HEAD TAIL "CHOICE(c, int, (int x))\n", "f.m4:5: error: CHOICE got 3 arguments"},
    {HEAD TAIL "CHOICE(c, int, int x, a)\n", "f.m4:5: error: \"int x\" is not a parameter list"},
    {HEAD TAIL "CHOICE(c, int, (uint32_t), a)\n", "\"uint32_t\" needs a type and a name"},
    {HEAD TAIL "CHOICE(c, int, (const pair), a)\n", "\"const pair\" needs a type and a name"},
    {HEAD TAIL "CHOICE(c, int, (unsigned int), a)\n", "\"unsigned int\" needs a type and a name"},
    {HEAD TAIL "CHOICE(c, int, (int x, ...), a)\n", "\"...\" needs a type and a name"},
    {HEAD TAIL "CHOICE(c, int, (int x), a, a)\n", "f.m4:5: error: a is in the choice twice"},
    {HEAD TAIL "CHOICE(c, int, (int x), a b)\n", "\"a b\" is not the name of a function"},
    {HEAD TAIL "CHOICE(c, int, (int x), c)\n", "f.m4:5: error: c would call itself"},
    {HEAD TAIL "CHOICE(f, int, (int x), a)\n", "both need the C name F_COUNT"},
    {HEAD TAIL TWO "CHAIN(r, c, d)\n", "f.m4:6: error: d is not a choice declared above"},
    {HEAD TAIL "CHOICE(c, void, (int x), a)\nCHAIN(r, c)\n", "f.m4:6: error: c cannot be a stage"},
    {HEAD TAIL TWO "CHOICE(d, int, (int x, int y), a)\nCHAIN(r, c, d)\n",
     "f.m4:7: error: d and the first stage differ after their first parameter"},
    {HEAD TAIL
     "CHOICE(c, int, (int x, int t), a)\nCHOICE(d, int, (int x, float t), a)\nCHAIN(r, c, d)\n",
     "f.m4:7: error: d and the first stage differ"},
    {HEAD TAIL TWO "CHAIN(r" TIMES_8(TIMES_8(", c")) ")\n",
     "f.m4:6: error: r would have 18446744073709551616 chains, which overflows 64 bits"},
    {HEAD TAIL TWO "CHAIN(r, c" TIMES_8(TIMES_8(", c")) ")\n",
     "f.m4:6: error: r has over 64 stages"},
    {HEAD TAIL FORMULA("x +"),
     "f.m4:5: error: in the formula g, expected a number, a name or \"(\" "
     "after \"x +\", but found its end"},
    {HEAD TAIL FORMULA("* x"), "expected a number, a name or \"(\" at the start, but found \"*\""},
    {HEAD TAIL FORMULA("2 x"), "expected an operator after \"2\", but found \"x\""},
    {HEAD TAIL FORMULA("2x"), "f.m4:5: error: in the formula g, \"2x\" is not a number"},
    {HEAD TAIL FORMULA("09"), "\"09\" is not a number"},
    {HEAD TAIL FORMULA("x(x + 1)"), "x is a parameter, not a function"},
    {HEAD TAIL FORMULA("(x, x)"), "expected an operator or \")\" after \"( x\", but found \",\""},
    {HEAD TAIL FORMULA("sin(x,)"), "after \"sin ( x ,\", but found \")\""},
    {HEAD TAIL FORMULA("x^2"), "\"^\" is not a power; write pow(x, y)"},
    {HEAD TAIL FORMULA("x**2"), "\"**\" is not a power"},
    {HEAD TAIL FORMULA("x < 0 ? 0 : x"), "\"<\" would compare or branch"},
    {HEAD TAIL FORMULA("--x"), "\"--\" is not arithmetic"},
    {HEAD TAIL FORMULA("x;"), "\";\" is not arithmetic"},
    {HEAD TAIL FORMULA("x + `$1'"), "\"`\" is not arithmetic"},
    {HEAD TAIL FORMULA("x \xe2\x88\x92 1"), "a character is not ASCII"},
    {HEAD TAIL FORMULA("x + n"), "f.m4:5: error: in the formula g, n is not a parameter"},
    {HEAD TAIL FORMULA("g(x)"), "f.m4:5: error: g calls itself"},
    {HEAD TAIL FORMULA("h(x)") "FORMULA(h, float, (x), x)\n",
     "f.m4:5: error: the formula h is declared below"},
    {HEAD TAIL "FORMULA(h, float, (), 1)\n" FORMULA("h(x)"),
     "f.m4:6: error: the formula h takes 0 arguments, and gets 1"},
    {HEAD TAIL "FORMULA(g, unsigned int, (x), x)\n", "\"unsigned int\" cannot be the type"},
    {HEAD TAIL "AXIS(t, big = long long)\nFORMULA(g, T, (x), x)\n",
     "f.m4:6: error: \"long long\" cannot be"},
    {HEAD AXES TAIL "FORMULA(g, real, (x), x)\n", "the axis real is the macro REAL"},
    {HEAD TAIL "FORMULA(g, (int, int), (x), x)\n", "the list of types has int twice"},
    {HEAD TAIL "FORMULA(g, float, (float x), x)\n", "the parameter \"float x\" has a type"},
    {HEAD TAIL "FORMULA(g, float, (x, x), x)\n", "there is already a parameter x"},
    {HEAD TAIL "CPU(f.cu, sse)\n", "f.m4:5: error: unknown instruction set sse"},
    {HEAD AXES TAIL "REQUIRE(thread > 1)\n",
     "f.m4:8: error: unknown name thread; a condition takes"},
    {HEAD AXES TAIL "REQUIRE(n > 1)\n", "The axes are op real threads"},
    {HEAD AXES TAIL "REQUIRE(real == f16)\n", "f16 is not a value of real; its values are f32 f64"},
    {HEAD AXES TAIL "REQUIRE(real < 2)\n", "f.m4:8: error: real is not a number; compare it"},
    {HEAD AXES TAIL "REQUIRE(threads = 128)\n", "cannot read the condition \"threads = 128\""},
    {HEAD AXES TAIL "REQUIRE(f32 ? 1 : 0)\n", "f.m4:8: error: cannot read the condition"},
    {HEAD AXES TAIL "REQUIRE(f32 f64)\n", "f.m4:8: error: cannot read the condition"},
    {HEAD "AXIS(a, x = 1, y = 2)\n" TAIL "REQUIRE(2 * a == y)\n",
     "f.m4:6: error: y is a value, not a number; write a == y"},
    {HEAD AXES TAIL "MIN_ARCH(80, threads == 265)\n",
     "f.m4:8: error: no variant meets threads == 265"},
    {HEAD TAIL "ONLY_ARCH(80a)\n", "f.m4:5: error: \"80a\" is not an architecture"},
    {HEAD TAIL "ONLY_ARCH(90a)\nONLY_ARCH(100a)\n",
     "f.m4:6: error: default would have both 90a and"},
    {HEAD TAIL "ONLY_ARCH(90a)\nMIN_ARCH(100)\n", "both ONLY_ARCH(90a) and MIN_ARCH(100)"},
    {HEAD TAIL "CLUSTER(2)\nCLUSTER(2)\n", "f.m4:6: error: a kernel has only one CLUSTER"},
    {HEAD TAIL "COOPERATIVE(1)\n", "COOPERATIVE got 1 argument; write COOPERATIVE()"},
    {HEAD TAIL "DERIVED(int, n, 1)\n", "the derived value n and the argument n both need"},
    {HEAD TAIL "DERIVED(int, d, n)\nIN(int, x, d)\n",
     "f.m4:6: error: the length of x cannot use d"},
    {HEAD TAIL "DERIVED(int, d, n)\nPRECONDITION(d, \"\")\n", "a PRECONDITION cannot use d"},
    {HEAD TAIL "SIZE(DC_MULTIPROCESSORS)\n", "f.m4:5: error: SIZE cannot use DC_MULTIPROCESSORS"},
    {HEAD TAIL "CONSTANT(int, c, DC_OCCUPANCY)\n", "a CONSTANT cannot use DC_OCCUPANCY"},
    {HEAD TAIL "DYNAMIC_SHARED(DC_OCCUPANCY)\n", "f.m4:5: error: the occupancy depends on this"},
    {HEAD AXES TAIL "DERIVED(int, d, threads)\n", "the axis threads is the macro THREADS"},
    {HEAD TAIL "TENSOR_MAP(t, n, 8)\n", "f.m4:5: error: n is not an array declared above"},
    {HEAD TAIL "IN(int, x, n, n)\nTENSOR_MAP(t, x, 8)\n",
     "f.m4:6: error: the box of t needs a size for each dimension of x, which has 2; list them"},
    {HEAD TAIL "IN(int, x, 1, 1, 1, 1, 1, n)\nTENSOR_MAP(t, x, 8)\n", "x has over 5 dimensions"},
    {HEAD TAIL "MIN_ARCH(08)\n", "f.m4:5: error: \"08\" is not an architecture"},
    {HEAD "FLAG(nan)\n" TAIL, "f.m4:2: error: the axis nan needs the name NAN, which C or CUDA"},
    {HEAD "AXIS(a, 1..9)\nAXIS(b, 1..99999)\n" TAIL, "f.m4:3: error: the axes have over 100000"},
    {HEAD AXES TAIL "REQUIRE(f32 &&)\n", "f.m4:8: error: cannot read the condition"},
    {HEAD AXES TAIL "REQUIRE(threads * 16777216 > 0)\n", "f.m4:8: error: 128 * 16777216 overflows"},
    {HEAD AXES TAIL "REQUIRE(threads < 4294967296)\n", "needs over 32 bits"},
    {HEAD AXES TAIL "REQUIRE(1 / (threads - 256) < 1)\n", "f.m4:8: error: 1 / 0 divides by zero"},
    {HEAD AXES TAIL "REQUIRE(f32)\nREQUIRE(f64)\n",
     "f.m4:9: error: no variant is left after REQUIRE(f64)"},
    {HEAD "AXIS((a, b), x = (1, 2), y = (1))\n" TAIL,
     "f.m4:2: error: \"y = (1)\" does not fit the heading of the axis; write word = ( a b )"},
    {HEAD "AXIS((a, b), x)\n" TAIL, "f.m4:2: error: \"x\" does not fit the heading"},
    {HEAD "AXIS((a, b), x = (1, 2))\nFLAG(b)\n" TAIL, "both need the C name B"},
    {HEAD AXES "CONSTANT(int, twice, 2 * THREADS)\nIN(int, x, TWICE)\n" TAIL,
     "f.m4:6: error: the length of x uses TWICE, which depends on a TUNE; only SCRATCH may"},
    {HEAD TAIL "CONSTANT(int, half, n / 2)\n", "f.m4:5: error: the constant half uses an argument"},
    {HEAD TAIL "OPTIONAL(n)\n", "f.m4:5: error: n is not an array declared above"},
    {HEAD TAIL "PASS(more)\nBLOCK(1)\n", "f.m4:5: error: the pass more has no grid"},
    {HEAD TAIL "PASS(a)\nPASS(a)\n", "f.m4:6: error: there is already a pass a"},
    {HEAD "LAUNCH_ARG(int, n)\nBLOCK(1)\nGRID(n)\n", "f.m4:1: error: the kernel has no parameters"},
    {HEAD AXES TAIL "SOURCE(f.cu, plus)\nSOURCE(f.m4, f64)\n",
     "f.m4:9: error: plus+f64+threads128 would have both f.cu and f.m4 as its source"},
    {HEAD AXES TAIL "HOST_FUNCTION(f.cu, gpu, plus)\n", "f.m4:8: error: gpu is not a back end"},
    {HEAD AXES TAIL "HOST_FUNCTION(f.cu, plus)\n", "HOST_FUNCTION(file, back end, condition)"},
    {HEAD AXES TAIL "HOST_FUNCTION(g.c, cpu, plus)\n", "f.m4:8: error: there is no file g.c"},
    {HEAD AXES TAIL "SOURCE(f.cu, plus)\nHOST_FUNCTION(f.m4, cpu, f64)\n",
     "f.m4:9: error: plus+f64+threads128 would have both f.cu and f.m4 as its source"},
    {HEAD TAIL "MIN_ARCH(ampere)\n", "f.m4:5: error: \"ampere\" is not an architecture"},
    {HEAD TAIL "NVCC_FLAGS(-D$(shell touch x))\n", "f.m4:5: error: cannot pass -D$(shell touch x)"},
    {HEAD TAIL "BATCH(a-b)\n", "f.m4:5: error: \"a-b\" cannot name a symbol of BATCH"},
    {HEAD TAIL "m4_syscmd(touch x)\n", "f.m4:5: error: m4_syscmd belongs to the generator"},
    {HEAD "AXIS(a, 1_dc_get)\n" TAIL, "f.m4:2: error: _dc_get belongs to the generator"},
    {HEAD TAIL "OPTIONAL(a:1:b)\n", "f.m4:5: error: a:1:b is not an array declared above"},
};

START_TEST(a_bad_manifest_gets_its_line_and_writes_nothing)
{
    prepare(bad_manifests[_i][0]);
    assert_refused(bad_manifests[_i][1], GENERATE "out '' f.m4");
    assert_runs("ls | xargs");
    ck_assert_str_eq(output, "f.cu f.m4\n");
}
END_TEST

START_TEST(a_name_may_be_a_word_that_the_generator_uses)
{
    prepare(HEAD TAIL "CHOICE(c, int, (int x), a, name)\nFORMULA(g, (float, type), (x), x)\n");
    assert_prints(GENERATE "out '' f.m4 && grep -c '(1, name)' out/include/f.h", "1\n");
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
    "sed 's/ /\\xc2\\xa0/g; s/$/\\xe2\\x80\\x8b\\xe3\\x80\\x80/'",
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
    assert_has(output, "(F_ID_INDEX_SHIFTM1, f__index_shiftm1, \"index+shiftm1\", len(1), (-1))");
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
    {"t*s+f*4+threads=2*,*:b", "times+f64+threads256 b"},
    {"-*,*lus+*32+*128", "plus+f32+threads128"},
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
    {"threads=128,256", "an integer needs its axis; write threads=256"},
    {"plus f32", "blanks do not separate values; write plus+f32 (and) or plus,f32 (or)"},
    {"!f64", "start a term with - to remove it"},
    {"plus;`touch x`", "has the character \";`\""},
};

START_TEST(a_term_that_matches_nothing_stops_the_build)
{
    prepare_two_families();
    assert_refused(bad_selectors[_i][1], GENERATE "out '%s' f.m4 g.m4", bad_selectors[_i][0]);
    assert_runs("test ! -e out && test ! -e x");
}
END_TEST

static const char *const requirements[][2] = {
    {"real == f32 || threads <= 128", "f32+threads128 f32+threads256 f64+threads128"},
    {"!(F64 && threads128)", "f32+threads128 f32+threads256 f64+threads256"},
    {"f64 != real && threads != 128", "f32+threads256"},
    {"1 + 127 == threads && !f64", "f32+threads128"},
    {"(f64) != threads128 && real == (f32)", "f32+threads128"},
    {"real == other", "f64+threads128 f64+threads256"},
    {"threads == 256 || 256 / (256 - threads) == 0", "f32+threads256 f64+threads256"},
};

START_TEST(a_requirement_may_name_values)
{
    char manifest[512];
    (void)snprintf(manifest, sizeof manifest,
                   HEAD "REQUIRE(%s)\nAXIS(other, wide = double)\n"
                        "AXIS(real, f32 = float, f64 = double)\nTUNE(threads, 128, 256)\n" TAIL,
                   requirements[_i][0]);
    prepare(manifest);
    assert_runs(GENERATE "--list '' f.m4 | sed s/wide+// | xargs | head -c -1");
    ck_assert_str_eq(output, requirements[_i][1]);
}
END_TEST

START_TEST(a_selector_that_is_ruled_out_says_by_what)
{
    prepare(HEAD AXES TAIL "REQUIRE(f32 || threads < 256)\n");
    assert_refused("REQUIRE(f32 || threads < 256) rules it out",
                   GENERATE "out f64+threads256 f.m4");
}
END_TEST

/* Too few operands, and too small, to overflow. Divisors and shifts are constants. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static void write_expression(FILE *file, unsigned short *seed, int depth)
{
    static const char *const operands[] = {"a", "b", "a", "b", "0", "1", "3"};
    static const char *const prefixes[] = {"", "", "", "", "", "", "", "", "", "- ", "!", "~"};
    static const char *const joins[] = {"+",  "-",  "*",     "<",     "<=",    ">", ">=",
                                        "==", "!=", "==",    "!=",    "&",     "^", "|",
                                        "&&", "||", "/ 2 +", "% 3 -", ">> 1 <"};
    const bool is_bracketed = nrand48(seed) % 3 == 0;
    (void)fputs(prefixes[nrand48(seed) % COUNT(prefixes)], file);
    if (depth == 0) {
        (void)fputs(operands[nrand48(seed) % COUNT(operands)], file);
        return;
    }
    (void)fputs(is_bracketed ? "(" : "", file);
    write_expression(file, seed, depth - 1);
    (void)fprintf(file, " %s ", joins[nrand48(seed) % COUNT(joins)]);
    write_expression(file, seed, depth - 1);
    (void)fputs(is_bracketed ? ")" : "", file);
}

/* The flag keeps a variant in even where the expression is never true. */
START_TEST(a_requirement_means_what_it_does_in_c)
{
    unsigned short seed[3] = {(unsigned short)_i, 5};
    prepare("");
    FILE *file = fopen("expression", "w");
    write_expression(file, seed, 2 + _i % 2);
    ck_assert_int_eq(fclose(file), 0);
    write_file("c.c",
               "#include <stdio.h>\nint main(void) {\n"
               "for (int a = -2; a <= 3; a++) for (int b = 0; b <= 4; b++) if (\n"
               "#include \"expression\"\n"
               ") printf(\"nokeep+a%s%d+b%d\\n\", a < 0 ? \"m\" : \"\", a < 0 ? -a : a, b); }\n");
    assert_runs(
        "printf '" HEAD TAIL "FLAG(keep) AXIS(a, -2..3) AXIS(b, 0..4) REQUIRE(keep || %%s)' "
        "\"$(cat expression)\" >f.m4 && cat expression && cc -w c.c && ./a.out >want && " GENERATE
        "--list '' f.m4 >all && grep -v ^keep all | diff want -");
}
END_TEST

START_TEST(an_integer_among_words_is_its_own_constant)
{
    prepare(
        HEAD
        "AXIS(a, any = 0, 2, two = 2, text)\nAXIS(unsigned, x = 7, y)\nARG(unsigned, u)\n" TAIL);
    assert_runs(GENERATE "out '' f.m4 && grep -h '^    F_.* = ' out/include/f.h | xargs");
    ck_assert_str_eq(output,
                     "F_A_ANY = 0, F_A_2 = 2, F_A_TWO = -2147483644, F_A_TEXT = -2147483643 "
                     "F_UNSIGNED_X = 0, F_UNSIGNED_Y = 1\n");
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

/* A file of the generator, a sed command that plants a typo in it, and the key that results. */
static const char *const typos[][3] = {
    {"emit_cases.m4", "s/`rival'/`rivel'/", "rivel"},
    {"family.m4", "s/_dc_set(`source'/_dc_set(`sorce'/", "sorce"},
    {"emit_binder.m4", "s/`has scratch'/`scratch'/", "scratch"},
    {"emit_binder.m4", "s/`pass', `shared'/`pass', `shard'/", "pass:N:shard"},
    {"emit_binder.m4", "s/`pass', `grid line'/`pas', `grid line'/", "pas:N:grid line"},
    {"passes.m4", "s/`cover'/`covers'/", "pass:N:covers"},
    {"arguments.m4", "s/`name', `$2', `type'/`name', `$2', `typ'/", "arg:N:typ"},
    {"arguments.m4", "s/_dc_add(`arg'/_dc_add(`args'/", "args:count"},
    {"emit_plan.m4", "s/`isa', ` /`isas', ` /", "isas:count"},
    {"output.m4", "s/_dc_at(`variant'/_dc_at(`varient'/", "varient:count"},
    {"emit_cases.m4", "s/`case', `setting'/`case', `settings'/", "settings:count"},
    {"emit_cases.m4", "s/_dc_at_named(`arg'/_dc_at_named(`argument'/", "argument named:n"},
    {"emit_binder.m4", "s/pass:1:cover/pass:1:covers/", "pass:1:covers"},
    {"emit_binder.m4", "s/pass:1:cover/pass:cover/", "pass:cover"},
    {"emit_binder.m4", "s/pass:1:cover/pass:1:cover2/", "pass:1:cover2"},
    {"arguments.m4", "s/_dc_set(`arg named/_dc_set(`args named/", "args named:n"},
    {"variants.m4", "s/`variant:$1:values'/`variant:$1:value'/", "variant:$1:value"},
};

static void plant_typo(const char *file, const char *command)
{
    prepare(HEAD AXES TAIL "CASE(small, n = 1)\n");
    write_file("typo.sed", command);
    assert_runs("cp -r \"$ROOT/m4\" . && sed -i -f typo.sed m4/generator/%s", file);
}

static void assert_undeclared(const char *command, const char *key)
{
    char message[256];
    (void)snprintf(message, sizeof message,
                   "error: model.m4 does not declare the key \"%s\"; this is a bug in the "
                   "generator\n",
                   key);
    ck_assert_int_eq(shell("%s", command), 1);
    ck_assert_str_eq(output, message);
}

START_TEST(a_mistyped_key_stops_the_generator)
{
    plant_typo(typos[_i][0], typos[_i][1]);
    assert_undeclared("sh m4/scripts/generate.sh out '' f.m4", typos[_i][2]);
    assert_runs("test ! -e out");
}
END_TEST

/* Checks the source of the generator in ./m4, without running it on a manifest. */
#define CHECK_KEYS                                                                  \
    "awk -f \"$ROOT/tests/generator/keys.awk\" m4/generator/*.m4 >checks && m4 -P " \
    "m4/generator/diecast.m4 checks"

START_TEST(every_key_in_the_source_is_declared)
{
    enter_scratch();
    assert_runs("ln -s \"$ROOT/m4\" . && " CHECK_KEYS);
}
END_TEST

START_TEST(a_mistyped_key_is_found_in_a_branch_that_does_not_run)
{
    plant_typo("selector.m4", "s/_dc_if_set(`wisdom'/_dc_if_set(`wisdon'/");
    assert_runs("sh m4/scripts/generate.sh out '' f.m4");
    assert_undeclared(CHECK_KEYS, "wisdon");
}
END_TEST

/* Every key starts with the family's number, so code that bypassed the checks would need that. */
START_TEST(only_the_store_uses_the_number_of_the_family)
{
    enter_scratch();
    assert_prints("cd \"$ROOT/m4/generator\" && grep -w _dc_family *.m4 | grep -v ^store.m4",
                  "reader.m4:m4_define(`_dc_family', _dc_family_count)\n");
}
END_TEST

void add_tests(void)
{
    add_loop(a_bad_manifest_gets_its_line_and_writes_nothing, COUNT(bad_manifests));
    add_test(a_name_may_be_a_word_that_the_generator_uses);
    add_test(one_run_shows_every_mistake);
    add_loop(a_manifest_as_people_save_it_gives_the_same_files, COUNT(rewritings));
    add_test(users_text_is_never_expanded);
    add_test(a_string_is_kept_whole);
    add_loop(a_selector_picks_its_variants_and_leaves_the_ids, COUNT(selections));
    add_loop(a_term_that_matches_nothing_stops_the_build, COUNT(bad_selectors));
    add_loop(a_requirement_may_name_values, COUNT(requirements));
    add_test(a_selector_that_is_ruled_out_says_by_what);
    add_loop(a_requirement_means_what_it_does_in_c, 80);
    add_test(an_integer_among_words_is_its_own_constant);
    add_test(ten_thousand_variants_are_enumerated);
    add_loop(a_mistyped_key_stops_the_generator, COUNT(typos));
    add_test(every_key_in_the_source_is_declared);
    add_test(a_mistyped_key_is_found_in_a_branch_that_does_not_run);
    add_test(only_the_store_uses_the_number_of_the_family);
}
