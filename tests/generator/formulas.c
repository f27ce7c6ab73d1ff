/* FORMULA, users' own operations and swizzles, from outside projects. */
#include <stdio.h>

#include "support.h"

static const char *backends_of(int where) { return where == ON_GPU ? "cuda" : "cpu"; }

/* An expression, as a formula has it and as C does. They differ only in that C's literals are in
 * N(), and its calls in F(). */
typedef struct {
    unsigned short seed[3];
    bool is_whole;
    int formulas; /* how many may be called */
    FILE *manifest, *c;
} writer;

static int pick(writer *to, int count) { return (int)(nrand48(to->seed) % count); }

static void put(writer *to, const char *in_manifest, const char *in_c)
{
    (void)fprintf(to->manifest, "%s%s", in_manifest,
                  (const char *[]){"", "", " ", "\n "}[pick(to, 4)]);
    (void)fprintf(to->c, "%s ", in_c ? in_c : in_manifest);
}

static void write_sum(writer *to, int depth);

/* NOLINTNEXTLINE(misc-no-recursion) */
static void write_call(writer *to, int depth)
{
    static const struct {
        const char *name, *in_c;
        int arity;
    } functions[] = {{"abs", "F(fabs)", 1},  {"min", "F(fmin)", 2}, {"max", "F(fmax)", 2},
                     {"sqrt", "F(sqrt)", 1}, {"sin", "F(sin)", 1},  {"atan2", "F(atan2)", 2},
                     {"fma", "F(fma)", 3}};
    const int f = pick(to, to->is_whole ? 3 : COUNT(functions));
    int arity = functions[f].arity;
    if (to->formulas > 0 && pick(to, 3) == 0) {
        char name[32], in_c[32];
        const int which = pick(to, to->formulas);
        (void)snprintf(name, sizeof name, "%c%d", to->is_whole ? 'w' : 'r', which);
        (void)snprintf(in_c, sizeof in_c, "F(c_%c%d)", *name, which);
        put(to, name, in_c);
        arity = 2;
    } else {
        put(to, functions[f].name, functions[f].in_c);
    }
    for (int i = 0; i < arity; i++) {
        put(to, i ? "," : "(", NULL);
        write_sum(to, depth - 1);
    }
    put(to, ")", NULL);
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static void write_factor(writer *to, int depth)
{
    static const char *const literals[][2] = {
        {"7", "N(7)"},     {"0x1F", "N(0x1F)"},   {"010", "N(010)"}, {"3u", "N(3)"},
        {"0.1", "N(0.1)"}, {".5e-1", "N(.5e-1)"}, {"2.", "N(2.)"},   {"1E+2f", "N(1E+2)"}};
    while (pick(to, 5) == 0)
        put(to, pick(to, 4) ? " -" : " +", NULL);
    const int form = pick(to, depth > 0 ? 6 : 3);
    if (form == 0) {
        const int literal = pick(to, to->is_whole ? 4 : COUNT(literals));
        put(to, literals[literal][0], literals[literal][1]);
    } else if (form < 3) {
        put(to, form == 1 ? "x" : "y", NULL);
    } else if (form == 3) {
        write_call(to, depth);
    } else {
        put(to, "(", NULL);
        write_sum(to, depth - 1);
        put(to, ")", NULL);
    }
}

/* Operators come in any order, so C's precedence decides. An integer is divided only by 5. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static void write_sum(writer *to, int depth)
{
    write_factor(to, depth);
    for (int more = pick(to, 4); more > 0; more--) {
        const int which = pick(to, to->is_whole ? 5 : 4);
        put(to, (const char *[]){" +", " -", "*", "/", "%"}[which], NULL);
        if (to->is_whole && which >= 3)
            put(to, "5", "N(5)");
        else
            write_factor(to, depth);
    }
}

enum { EXPRESSIONS = 30, CALLABLE = 3 };

/* c.h defines each expression in C, for the type T. calls.h compares the two kinds. */
static void write_expressions(void)
{
    writer to = {{2026}, .manifest = fopen("k.m4", "w")};
    FILE *calls = fopen("calls.h", "w");
    ck_assert(to.manifest && calls);
    (void)fputs(
        "FAMILY(k, k.cu) REFERENCE(r.c) CPU_FLAGS(-ffp-contract=off) NVCC_FLAGS(--fmad=false)\n"
        "IN(float, in, 2 * 64) OUT(int, wrong, 64) RANDOM(in, -9, 9) BLOCK(64) GRID(1) "
        "CHECK_CASE(all)\n",
        to.manifest);
    for (int kind = 0; kind < 2; kind++) {
        to.is_whole = kind;
        to.c = fopen(kind ? "whole.h" : "real.h", "w");
        ck_assert_ptr_nonnull(to.c);
        for (int i = 0; i < EXPRESSIONS; i++) {
            to.formulas = i < CALLABLE ? 0 : CALLABLE;
            (void)fprintf(to.manifest, "FORMULA(%c%d, %s, (x, y), ", "rw"[kind], i,
                          kind ? "(uint64_t)" : "(float, double, dc_interval32)");
            (void)fprintf(to.c, "DC_INLINE T F(c_%c%d)(T x, T y) { return ", "rw"[kind], i);
            write_sum(&to, i < CALLABLE ? 1 : 3);
            (void)fputs(")\n", to.manifest);
            (void)fputs("; }\n", to.c);
            (void)fprintf(calls, "%s(%d)\n", kind ? "WHOLE" : "REAL", i);
        }
        ck_assert(fclose(to.c) == 0);
    }
    ck_assert(fclose(to.manifest) == 0 && fclose(calls) == 0);
}

START_TEST(random_formulas_give_what_c_does)
{
    enter(_i);
    copy_project("generator/expressions");
    write_project("k.m4");
    write_expressions();
    use_fake_clock("");
    assert_runs("make -s -j4 BACKENDS=%s dc-check", backends_of(_i));
    assert_has(output, "1 passed, 0 failed");
}
END_TEST

START_TEST(own_types_several_types_and_swizzles)
{
    enter(_i);
    copy_project("generator/typed");
    use_fake_clock("");
    assert_runs("%s make -s -j4 BACKENDS=%s CFLAGS='-Wall -Wextra -Wpedantic -Werror' "
                "NVCCFLAGS='-Werror all-warnings' dc-check",
                _i == ON_GPU ? "" : "DIECAST_BACKEND= DIECAST_ISA=", backends_of(_i));
    assert_has(output, _i == ON_GPU ? "4 passed, 0 failed" : "8 passed, 0 failed");
}
END_TEST

static const struct {
    const char *statements, *body, *message;
} mistakes[] = {
    {"", "DC_OP(float2, cross)(make_float2(1, 2), make_float2(3, 4));",
     "k: float2 has no operation cross; choose another, or define DC_OP(float2, cross)"},
    {"FORMULA(f, int, (x), sqrt(x))", "", "k: int32_t has no operation sqrt"},
    {"\nFORMULA(f, dc_complex64, (x), x % x)", "", "k.m4"},
    {"BATCH() FORMULA(f, float, (x), x) FORMULA(g, double, (x), f(x))", "",
     "k: the formula f is not made for double; add that to its list of types"},
    {"FORMULA(f, (float, uint2), (x), 0.5 * x)", "",
     "the formula f has the real number 0.5, and uint2 holds only integers"},
    {"FORMULA(f, dc_interval32, (x), x + x) NVCC_FLAGS(--use_fast_math) CPU_FLAGS(-ffast-math)", "",
     "k: dc_interval32 has no operation add under fast math"},
    {"FORMULA(f, dc_interval64, (x), x * x) NVCC_FLAGS(--ftz true) "
     "CPU_FLAGS(-funsafe-math-optimizations)",
     "", "k: dc_interval64 has no operation mul under fast math"},
    {"CONSTANT(double, k, 0.5) FORMULA(f, int, (x), K * x)", "", "has the real number K"},
    {"FORMULA(f, float, (x), sqrtf(x))", "",
     "k.m4:1: k: float has no operation sqrtf; one name serves every type, so write sqrt"},
    {"AXIS(real, f32 = float)", "DC_OP(real, sqrt)(2);",
     "k.cu:1: k: real has no operation sqrt; in C, that axis is the macro REAL"},
    {"", "DC_OP(sqrt, float)(2);", "the type comes first, as in DC_OP(float, sqrt)"},
    {"FORMULA(f, (int, float), (x), x)", "f(1);", "is called as f_TYPE or DC_FORMULA(TYPE, f)"},
    {"CHOICE(c, int, (int x), abs)", "DC_SWEEP(c, 0, 1, i, r, 5) {}", "there is no chain c here"},
    {"", "int3 v = {1, 2, 3}; v = DC_SWIZZLE(int3, v, zyx);", "2 to 4 lanes with commas between"},
    {"CHOICE(c, int, (int x), absent)", "", "absent"},
    {"", "int2 v = {1, 2}; DC_SET_SWIZZLE(int2, v, v, x, x);", "dc_swizzle_assigns_to_x"},
};

static void check_mistake(int i, const char *backends)
{
    char text[512];
    enter_scratch();
    write_project("k.m4");
    (void)snprintf(text, sizeof text, "FAMILY(k, k.cu) ARG(int, n) BLOCK(1) GRID(1) %s\n",
                   mistakes[i].statements);
    write_file("k.m4", text);
    (void)snprintf(text, sizeof text, "DC_KERNEL { %s }\n", mistakes[i].body);
    write_file("k.cu", text);
    assert_refused(mistakes[i].message, "make -s BACKENDS=%s ARCHS=90 build/lib/libk.a", backends);
    ck_assert(*mistakes[i].statements != '\n' || strstr(output, "k.m4:2:") ||
              strstr(output, "k.m4(2)"));
}

START_TEST(what_is_missing_is_named_by_cc) { check_mistake(_i, "cpu"); }
END_TEST

START_TEST(what_is_missing_is_named_by_nvcc) { check_mistake(_i, "cuda"); }
END_TEST

START_TEST(a_header_that_lacks_the_operations_is_told_so)
{
    copy_project("generator/typed");
    assert_refused("typed: a header that uses DC_OP or a swizzle must include diecast/operations.h",
                   "sed -i 's|diecast/operations.h|diecast.h|' measured.h && make -s BACKENDS=cpu "
                   "build/lib/libtyped.a");
}
END_TEST

/* A family pays for the header only if a file of its own, however it is reached, uses it. */
START_TEST(operations_are_compiled_only_where_they_are_used)
{
    copy_blend();
    assert_runs(
        "mkdir sub other && echo '#include \"sub/a.h\"' >>blend.cu && touch sub/b.h && "
        "echo '#include \"b.h\"' >sub/a.h && make -s BACKENDS=cpu VARIANTS=plus+f32+clamp && "
        "! grep -q operations build/dc/blend/*.cpu.o.d");
    assert_runs("echo 'DC_INLINE int f(int x) { return DC_OP(int, abs)(x); }' >sub/b.h && "
                "make -s BACKENDS=cpu VARIANTS=plus+f32+clamp && mv sub/b.h other && "
                "make -s BACKENDS=cpu VARIANTS=plus+f32+clamp CPPFLAGS=-Iother");
}
END_TEST

START_TEST(float_never_widens)
{
    enter_scratch();
    write_project("k.m4");
    write_file("k.m4", "FAMILY(k, k.cu) INOUT(float, x, 1) BLOCK(1) GRID(1)\n"
                       "FORMULA(f, (float, dc_interval32, dc_dual32), (x), 0.1*cbrt(x) + exp(x/3) "
                       "- pow(x, M_PI))\n");
    write_file("k.cu", "DC_KERNEL {\n    const dc_interval32 i = {x[0], x[1]};\n    const "
                       "dc_dual32 d = {x[0], x[1]};\n"
                       "    *x = f_float(*x) + f_dc_interval32(i).lo + f_dc_dual32(d).slope;\n}\n");
    assert_runs("mkdir kept && make -s BACKENDS=cuda ARCHS=90 NVCCFLAGS='-keep -keep-dir kept' "
                "build/lib/libk.a && grep -q f32 kept/*.ptx && ! grep -F .f64 kept/*.ptx");
}
END_TEST

void add_tests(void)
{
    add_on(random_formulas_give_what_c_does, CPU_AND_GPU);
    add_on(own_types_several_types_and_swizzles, CPU_AND_GPU);
    add_loop(what_is_missing_is_named_by_cc, COUNT(mistakes));
    add_with_nvcc(what_is_missing_is_named_by_nvcc, quick_or_thorough(2, COUNT(mistakes)));
    add_test(a_header_that_lacks_the_operations_is_told_so);
    add_test(operations_are_compiled_only_where_they_are_used);
    add_with_nvcc(float_never_widens, 1);
}
