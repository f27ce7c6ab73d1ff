/* STRIDES in the harness and the runtime. test_strides.py covers the bindings. */
#include <stdio.h>

#include "support.h"

#define MATRIX "ARG(int, pitch) OUT(float, y, n, 3) STRIDES(y, pitch, 1) "
#define BY_PITCH "for (int j = 0; j < 3; j++) y[i * pitch + j] = x[i] + (float)j"
#define CHECK "make -s -j2 BACKENDS=%s dc-check"

static const char *backend_of(int where)
{
    enter(where);
    return where == ON_GPU ? "cuda" : "cpu";
}

START_TEST(a_kernel_that_follows_its_strides_passes_with_and_without_a_reference)
{
    const char *backend = backend_of(_i);
    for (int has_reference = 0; has_reference < 2; has_reference++) {
        write_family(MATRIX "TUNE(t, 1, 2) CHECK_CASE(gaps, n = 70) CASE(dense, n = 70) "
                            "CHECK_CASE(given, n = 70, pitch = 4) CHECK_CASE(empty, n = 0)",
                     BY_PITCH, has_reference ? BY_PITCH : "");
        assert_runs(CHECK, backend);
        assert_has(output, " 0 failed, ");
        assert_has(output, "case gaps, on ");
        ck_assert_int_eq(count_of("2 passed"), 3);
        ck_assert_int_eq(count_of("Warning"), 0);
    }
}
END_TEST

/* Statements, a kernel, a reference, and a part of the report without and with tracking. */
/* NOLINTBEGIN(bugprone-suspicious-missing-comma): long texts are joined on purpose */
static const char *const slips[][5] = {
    {MATRIX, "for (int j = 0; j < 3; j++) y[i * 3 + j] = x[i] + (float)j", BY_PITCH,
     "it wrote into a gap: y[3] is ",
     "writes y[3] at f.cu:1, which is in a gap of y; in this case its dimensions are (9, 3) and "
     "its strides (35, 1); index it with its STRIDES"},
    {MATRIX, BY_PITCH "; if (i == 5) y[i * pitch + 3] = 0", BY_PITCH,
     "it wrote into a gap: y[178] is 0, and lies between the elements of y", "writes y[178] at"},
    {MATRIX, BY_PITCH "; if (i == 8) y[i * pitch + 3] = 0", BY_PITCH, "it wrote outside an array",
     "writes y[283] at f.cu:1, which is outside y"},
    {MATRIX, BY_PITCH, BY_PITCH "; y[3] = 0", "the reference wrote into a gap of y",
     "the reference wrote into a gap of y"},
    {"ARG(int, step) INOUT(int, y, n) STRIDES(y, step)", "y[i * step]++; if (i == 0) y[1]++",
     "y[i * step]++", "it wrote into a gap: y[1] is ", "y[1] at f.cu:1, which is in a gap"},
    {"ARG(int, step) IN(float, w, n) STRIDES(w, step) OUT(float, y, n)", "y[i] = w[i] + x[i]",
     "y[i] = w[i * step] + x[i]", "or in a gap of one with STRIDES", "reads w[1] at f.cu:1"},
    {"ARG(int, p) ARG(int, r) IN(float, w, n, 2) STRIDES(w, p, 1) OUT(float, y, n, 2) "
     "STRIDES(y, r, 1)",
     "y[i * r] = y[i * r + 1] = w[i * r / 2] + x[i]", "y[i * r] = y[i * r + 1] = w[i * p] + x[i]",
     " is NaN", "reads w[25] at f.cu:1"},
};
/* NOLINTEND(bugprone-suspicious-missing-comma) */

START_TEST(a_slip_with_strides_is_found)
{
    char statements[256];
    (void)snprintf(statements, sizeof statements, "%s CHECK_CASE(a, n = 9)", slips[_i][0]);
    write_family(statements, slips[_i][1], slips[_i][2]);
    assert_refused(slips[_i][3], CHECK " DC_TRACK=0", "cpu");
    assert_refused(slips[_i][4], CHECK, "cpu");
}
END_TEST

/* The kernel prints the strides that the harness has chosen. */
static const char *const choices[][2] = {
    {"IN(int, a, 4, 5, 8) STRIDES(a, p, r, 1) CASE(c, n = 1)", "40 8\n"},
    {"IN(int, a, 4, 5, 8) STRIDES(a, p, r, 1) CHECK_CASE(c, n = 1)", "280 56\n"},
    {"IN(int, a, 4, 5, 8) STRIDES(a, 1, r, p) CASE(c, n = 1)", "4 32\n"},
    {"IN(int, a, 4, 5, 8) STRIDES(a, p, r, 1) CASE(c, n = 1, p = 8)", "8 32\n"},
    {"IN(int, a, 4, 5, 8) STRIDES(a, 5 * r, r, 1) CASE(c, n = 1, p = 0)", "0 8\n"},
    {"IN(int, a, 4, 5, 8) STRIDES(a, p, r, 1) IN(int, b, 2, 9) STRIDES(b, r, 1) CASE(c, n = 1)",
     "44 9\n"},
};

START_TEST(omitted_strides_keep_the_elements_apart)
{
    char statements[256];
    (void)snprintf(statements, sizeof statements, "ARG(int, p) ARG(int, r) OUT(float, y, n) %s",
                   choices[_i][0]);
    write_family(statements, "y[i] = 2 * x[i]",
                 "y[i] = 2 * x[i]; dprintf(2, \"strides %d %d\\n\", p, r)");
    assert_runs("sed -i '1i int dprintf(int, const char *, ...);' reference.c && " CHECK, "cpu");
    (void)snprintf(statements, sizeof statements, "strides %s", choices[_i][1]);
    assert_has(output, statements);
}
END_TEST

/* The strides of a 4 by 6 output, and a part of the refusal. */
static const char *const layouts[][2] = {
    {"6 1", "ran"},
    {"1 4", "ran"},
    {"24 4", "ran"},
    {"5 1", "y is written, and its stride of 5 for dimension 0 could make elements coincide"},
    {"0 1", "its stride of 0 for dimension 0"},
    {"7 7", "could make elements coincide"},
    {"6 -1", "y has the stride -1; pass none that is negative"},
    {"4611686018427387904 1", "y would have 9223372036854775807 elements"},
};

START_TEST(a_launch_refuses_elements_that_coincide)
{
    write_family("ARG(int64_t, p) ARG(int64_t, r) OUT(float, y, 4, 6) STRIDES(y, p, r)",
                 "y[3 * p + 5 * r] = x[i]", "");
    write_file("app.c", "#include <stdio.h>\n#include <stdlib.h>\n#include \"f.h\"\n"
                        "int main(int count, char **words) {\n"
                        "    float x = 7, y[100] = {0};\n"
                        "    f_args args = {.n = 1, .x = &x, .y = y, .p = atoll(words[1]), "
                        ".r = atoll(words[2])};\n"
                        "    puts(f_run(1, &args) ? dc_error() : y[3 * args.p + 5 * args.r] == 7 ? "
                        "\"ran\" : \"lost\");\n}\n");
    assert_runs("make -s -j2 BACKENDS=%s app", backend_of(_i));
    for (int i = 0; i < COUNT(layouts); i++) {
        assert_runs("./app %s", layouts[i][0]);
        assert_has(output, layouts[i][1]);
    }
}
END_TEST

void add_tests(void)
{
    add_on(a_kernel_that_follows_its_strides_passes_with_and_without_a_reference, CPU_AND_GPU);
    add_loop(a_slip_with_strides_is_found, COUNT(slips));
    add_loop(omitted_strides_keep_the_elements_apart, COUNT(choices));
    add_on(a_launch_refuses_elements_that_coincide, CPU_AND_GPU);
}
