/* Large families: constants in conditions, SEARCH, and the cost of what is ruled out or left
 * out. */
#include <stdio.h>

#include "support.h"

#define HEAD "FAMILY(f, f.cu) OUT(int, y, 1) BLOCK(1) GRID(1)\n"
#define REALS \
    "AXIS((real, lanes), f16 = (dc_half, 8), f32 = (float, 2 + 2), f64x2 = (double2, 1))\n"
#define LIST "sh \"$ROOT/m4/scripts/generate.sh\" --list "
#define MAKE "make -s -j2 BACKENDS=cpu "

static void prepare(const char *statements)
{
    char manifest[2048];
    enter_scratch();
    (void)snprintf(manifest, sizeof manifest, HEAD "%s\n", statements);
    write_file("f.m4", manifest);
    write_file("f.cu", "DC_KERNEL { *y = 1; }\n");
}

/* The statements, and the variants that are left. */
static const char *const tables[][2] = {
    {REALS "TUNE(t, 1, 4) CONSTANT(size_t, bytes, T * sizeof(REAL)) REQUIRE(bytes <= 8)",
     "f16+t1 f16+t4 f32+t1"},
    {REALS "CONSTANT(int, most, max(LANES, 3)) REQUIRE(most == 4 || lanes == 1)", "f32 f64x2"},
    {"TUNE(t, 0..3) CONSTANT(int, d, T ? 6 / T : 0x10) CONSTANT(bool, big, D & ~3u + 0) REQUIRE(t "
     "== 0 || d > 3)",
     "t0 t1"},
    {"TUNE(t, 1..3) CONSTANT(unsigned long long, n, (int64_t)T << 010) REQUIRE(t == N / 256 && n > "
     "256)",
     "t2 t3"},
    {"TUNE(t, 2, 4) TUNE(u, half = T / 2, two = 2) CONSTANT(int, v, U) REQUIRE(v == 2)",
     "t2+two t4+half t4+two"},
    {"TUNE(a, 4, 5) TUNE(b, 0, 2) TUNE(c, 0, 1) REQUIRE(b * c != 0) REQUIRE(a % b == 0)",
     "a4+b2+c1"},
    {"SEARCH(s, 1..100000) SEARCH(t, 3, 2) REQUIRE(s * t == 500)", "s250+t2"},
    {"SEARCH(s, 4, 1, 2) FLAG(x) TUNE(t, 1, 2) REQUIRE(x || s < 2 * t)",
     "s4+x+t1 s4+x+t2 s1+nox+t1 s1+nox+t2"},
    {"SEARCH(s, 1..9) NVCC_FLAGS(-O1, s == 7)", "s1"},
};

START_TEST(the_table_has_what_the_conditions_leave)
{
    prepare(tables[_i][0]);
    assert_runs(LIST "'' f.m4 >list && xargs <list | head -c -1");
    ck_assert_str_eq(output, tables[_i][1]);
}
END_TEST

static const char *const refusals[][2] = {
    {"TUNE(t, 1, 2) CONSTANT(float, h, T / 2) REQUIRE(h > 0)",
     "f.m4:2: error: a condition cannot use H, whose type is float"},
    {"TUNE(t, 1, 2) CONSTANT(int, h, T * 1.5) REQUIRE(h > 0)",
     "cannot use H, which is T * 1.5; make it of integers"},
    {"CONSTANT(int, h, f(1)) REQUIRE(h > 0)", "cannot use H, which is f(1)"},
    {"CONSTANT(int, h, G) CONSTANT(int, g, H) REQUIRE(h)", "a condition cannot use"},
    {"CONSTANT(int, h, sizeof(pair)) REQUIRE(h)", "only the C compiler knows the size of pair"},
    {"TUNE(t, 1, 9) CONSTANT(int, h, sizeof(int) - T < 0) REQUIRE(!h)", "-5 does not fit its type"},
    {"TUNE(t, 1, 9) CONSTANT(uint8_t, h, 100 * T) REQUIRE(h)", "900 does not fit its type"},
    {"SEARCH(s, 1..9) REQUIRE(s < 5) MIN_ARCH(80, s == 7)", "no variant meets s == 7"},
    {"SEARCH(s, 1..99) SEARCH(t, 1..99) REQUIRE(s > t)\nREQUIRE(s + t < 3)",
     "f.m4:3: error: no variant is left after REQUIRE(s + t < 3)"},
    {"TUNE(a, 1..999) TUNE(b, 1..999) REQUIRE(a > 1)",
     "over 100000 variants; drop values, turn a TUNE into a SEARCH"},
    {"SEARCH(a, 1..9999) SEARCH(b, 1..9999) SEARCH(c, 1..9999) SEARCH(d, 1..9999)",
     "over 10^15 combinations"},
    {"SEARCH(s, 1, 2) ARG(int, n) IN(int, x, S)", "which depends on a TUNE"},
    {"SIZE(1, 2, 3, 4, 5, 6, 7, 8, 9)", "write SIZE(count, ...), with up to 8 counts"},
    {"SEARCH(s, 1, 2) CASE(c) CHECK_AGAINST(c, s2)", "s2 is not a value of a TUNE"},
    {"TUNE(s, 1, 2) CHECK_AGAINST(c, s2)", "put CHECK_AGAINST after its CASE"},
};

START_TEST(a_bad_statement_is_refused)
{
    prepare(refusals[_i][0]);
    assert_refused(refusals[_i][1], LIST "'' f.m4");
}
END_TEST

/* Testing these 10^12 combinations one by one would pass the limit on rejections. The products of
 * up to 8 are 1; a prime on any of 12 axes; 4 in 78 ways; 6 in 144; and 8 in 364. */
START_TEST(the_cost_follows_what_survives)
{
    prepare("");
    assert_prints("for a in a b c d e f g h i j k l; do echo \"TUNE(t$a, 1..10)\"; done >>f.m4 && "
                  "echo 'REQUIRE(ta*tb*tc*td*te*tf*tg*th*ti*tj*tk*tl <= 8)' >>f.m4 && " LIST
                  "'' f.m4 | wc -l",
                  "635\n");
}
END_TEST

START_TEST(wisdom_adds_the_combinations_that_still_exist)
{
    prepare("WISDOM(w) SEARCH(s, 1..9) FLAG(x) REQUIRE(s != 4)");
    assert_runs("for name in S7+X s3+nox s4+x s10+x x+s2 s2 s7+x; do printf 'f %%s c 1 1 h cc a "
                "CPU\\r\\n' $name; done >w");
    assert_prints(LIST "'' f.m4 | xargs", "s1+nox s1+x s3+nox s7+x\n");
    assert_prints(LIST "winners+x f.m4", "s7+x\n");
    assert_refused("the table has only the first combination of the SEARCH values",
                   LIST "s=2 f.m4");
    assert_refused("REQUIRE(s != 4) rules it out", LIST "s=4 f.m4");

    write_project("f.m4");
    write_file(
        "app.c",
        "#include <stdio.h>\n#include \"f.h\"\nint main(void) { puts(f_name(f_find(\"s=7+x\")));\n"
        "f_find(\"s=2\"); puts(dc_error()); f_id(4, 0); puts(dc_error()); }\n");
    assert_runs(MAKE "app && ./app");
    assert_has(output, "s7+x\nf: s2+nox is not in the table, which has only the first combination");
    assert_has(output, "f: s4+nox does not exist; choose values that meet REQUIRE(s != 4)\n");
}
END_TEST

START_TEST(thousands_of_unbuilt_variants_keep_their_names_and_take_little_room)
{
    prepare("TUNE(a, 1..100) TUNE(b, 1..100)");
    write_project("f.m4");
    write_file("app.c",
               "#include <stdio.h>\n#include \"f.h\"\nint main(void) { int y = 0; f_args args = "
               "{.y = &y};\n"
               "for (int id = 1; id < F_COUNT; id++) if (f_find(f_name(id)) != id ||\n"
               "    f_kernels[id](&args) != (f_built(id) ? DC_OK : DC_NOT_BUILT)) return 1;\n"
               "puts(dc_error()); f_prepare(F_ID_A9_B8, f_where()); puts(dc_error());\n"
               "printf(\"%d %s\\n\", y, f_name(f_best(F_ID_A9_B8, &args))); }\n");
    assert_runs(MAKE "VARIANTS=a1+b1,a7+b7,a7+b8 app build/lib/libf.so && ./app");
    assert_has(output,
               "f: this variant is not built, because VARIANTS=a1+b1,a7+b7,a7+b8 leaves it out");
    assert_has(output, "f: a9+b8 is not built; rebuild with VARIANTS=");
    assert_has(output, "\n1 a1+b1\n");
    assert_runs("test $(wc -c <build/lib/libf.a) -lt 650000");

    write_file(
        "load.c",
        "#include <dlfcn.h>\n#include <stdio.h>\n#include \"diecast/description.h\"\n"
        "int main(void) { const dc_description *f = dlsym(dlopen(\"build/lib/libf.so\", RTLD_NOW), "
        "DC_DESCRIPTION_SYMBOL); puts(f->variants[f->count - 1]); }\n");
    assert_prints("cc -I\"$ROOT/host/include\" load.c -ldl && ./a.out", "a100+b100\n");
}
END_TEST

/* The generator and the runtime each evaluate conditions, and must agree with C on every
 * combination. With an axis open, the runtime must not rule out a combination that C allows. */
static const char *const conditions[] = {
    "a * b - c > 2",
    "b != 0 && a / b == -1 || c % 3 == a % 2",
    "(a << c) >= (b >> 1) + 9",
    "(a & c) != (b | 1) && (a ^ ~b) < c",
    "!(a <= b) == (c < 2) && -a != +b",
    "K > 3",
    "c && 12 % c == 0 && a * a / (c + 1) < b",
};

START_TEST(the_runtime_reads_a_condition_as_c_does)
{
    char text[1024];
    (void)snprintf(text, sizeof text,
                   "TUNE(a, -3..3) TUNE(b, 4, -2, 0, 1) TUNE(c, 0..4) CONSTANT(int, k, A > 0 ? A * "
                   "C : min(B, C)) REQUIRE(%s)",
                   conditions[_i]);
    prepare(text);
    write_project("f.m4");
    (void)snprintf(
        text, sizeof text,
        "#include \"f.h\"\n#include \"core/conditions.h\"\nextern const dc_family dc_family_of_f;\n"
        "int main(void) { const int bs[] = {4, -2, 0, 1};\n"
        "for (int i = 0; i < 140; i++) { int a = i / 20 - 3, b = bs[i / 5 %% 4], c = i %% 5;\n"
        "int K = a > 0 ? a * c : b < c ? b : c, holds = (%s) != 0;\n"
        "if (holds != !!f_id(a, b, c)) return 1;\n"
        "for (int open = 0; open < (holds ? 8 : 1); open++)\n"
        "if (holds != !dc_unmet_requirement(&dc_family_of_f, (int[]){open & 1 ? -1 : i / 20,\n"
        "open & 2 ? -1 : i / 5 %% 4, open & 4 ? -1 : c})) return 2; } }\n",
        conditions[_i]);
    write_file("own.c", text);
    assert_runs(MAKE
                "VARIANTS=-all build/lib/libf.a build/lib/libdiecast.a && cc -w -Ibuild/include "
                "-I\"$ROOT/host/include\" -I\"$ROOT/host/runtime\" own.c build/lib/libf.a "
                "build/lib/libdiecast.a "
                "-pthread -ldl -lm && ./a.out");
}
END_TEST

void add_tests(void)
{
    add_loop(the_table_has_what_the_conditions_leave, COUNT(tables));
    add_loop(a_bad_statement_is_refused, COUNT(refusals));
    add_test(the_cost_follows_what_survives);
    add_test(wisdom_adds_the_combinations_that_still_exist);
    add_test(thousands_of_unbuilt_variants_keep_their_names_and_take_little_room);
    add_loop(the_runtime_reads_a_condition_as_c_does, COUNT(conditions));
}
