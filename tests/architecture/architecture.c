/* The rules of docs/architecture.md on what may depend on what. */
#include "support.h"

#define RINGS "bash \"$ROOT/tests/architecture/rings.sh\" "

START_TEST(the_runtime_and_the_harness_have_no_rings)
{
    assert_runs(RINGS "host/runtime \"$BIN/../dc/diecast\"");
    assert_has(output, "core/call\n");
    assert_runs(RINGS "host/harness \"$BIN/../dc/diecast/harness\"");
    assert_has(output, "main\n");
}
END_TEST

/* a uses b's function, and b includes a's header. */
START_TEST(a_ring_of_a_call_and_an_include_is_found)
{
    enter_scratch();
    write_file("a.h", "");
    write_file("a.c", "#include \"a.h\"\nvoid b(void);\nvoid a(void) { b(); }\n");
    write_file("b.c", "void b(void) {}\n");
    assert_prints("cc -c a.c b.c && " RINGS ". .", "a\nb\n");
    assert_refused("loop", "sed -i '1i #include \"a.h\"' b.c && " RINGS ". .");
}
END_TEST

#define INCLUDES(folders) "^#include \"[./]*(host/)?(" folders ")/"

/* Folders, and a pattern that no line of their files may match. */
static const char *const forbidden[][2] = {
    {"m4 host/include host/runtime host/harness kernels/include", "fvr|fourier|gridder|renderer"},
    {"host/include kernels/include", INCLUDES("runtime|core|cuda|cpu|wisdom|requests")},
    {"host/include host/runtime kernels", INCLUDES("harness|bindings|fvr")},
    {"host kernels", INCLUDES("bench|tests")},
    {"--exclude-dir=ffi host/fvr host/bindings",
     INCLUDES("runtime|core|cuda|cpu|wisdom|requests|diecast/generated")},
    {"host/fvr/readers", INCLUDES("library|command")},
    {"host/fvr/library", INCLUDES("readers|command")},
    {"host/runtime/core host/runtime/wisdom host/runtime/requests", INCLUDES("cuda|cpu")},
    {"host/runtime/core host/runtime/cuda host/runtime/cpu", INCLUDES("wisdom|requests")},
    {"host/runtime host/harness", "[!=]= *DC_CUDA|DC_CUDA *[!=]="},
};

START_TEST(dependencies_run_one_way)
{
    ck_assert_msg(shell("grep -rnIE '%s' %s", forbidden[_i][1], forbidden[_i][0]) == 1, "%.1500s",
                  output);
}
END_TEST

void add_tests(void)
{
    add_test(the_runtime_and_the_harness_have_no_rings);
    add_test(a_ring_of_a_call_and_an_include_is_found);
    add_loop(dependencies_run_one_way, COUNT(forbidden));
}
