/* The LibraryLink wrappers, in the stand-in host. On the CPU both are under the sanitizers. */
#include <stdio.h>

#include "support.h"

#define INCLUDE "DC_WOLFRAM_INCLUDE=\"$PWD/Wolfram's headers\""
#define X " Integer64:1:0"
#define TWO " Integer64:1:2"
#define KINDS                                                                                     \
    " Integer64:2:1,2 ComplexReal64:1:0,1 Real64:2:0,8 UnsignedInteger64:1:18446744073709551615 " \
    "Integer64:1:1"
#define ADDING "call '' default -sasa" X TWO " Real32:3:1,2,3 Real64:1:3 Real32:3:10,20,30"
#define STALE "error 6: axpby: the package does not match the library"

/* The output must start as given. */
static const struct {
    const char *family, *steps, *output;
} sessions[] = {
    {"axpby", ADDING " collect", "--a--\nReal32:3:32,64,96\n"},
    {"axpby",
     "call f64 default sslsl Integer64:1:4" TWO " Integer64:2x2:1,2,3,4" TWO
     " Real64:4:.5,0,0,1 collect",
     "--a--\nReal64:2x2:3,4,6,10\n"},
    {"axpby", "call '' default -sese" X TWO X TWO X, "--e--\n"},
    {"reduce", "call sum default -a-" X " Integer32:4:1,2,3,4" X " collect",
     "--a\nInteger32:1:10\n"},
    {"reduce", "call sum default -l-" X " Integer64:4:1,2,3,4" X " collect", "--a\nReal32:1:10\n"},
    {"reduce", "call sum default -ea" X X " Real64:1:7 collect", "--a\nReal64:1:0\n"},
    {"kinds",
     "call '' default -lslssa-a-0-" X KINDS " Real32:2x4:-5,0,0,1,2,0,0,9" X
     " ComplexReal32:2:1,0,2,3" X X X " collect",
     "-------aa00a\nReal32:2x2:0,3,3,8\nComplexReal32:2:0,1,-3,2\n"
     "UnsignedInteger64:2:18446744073709551615,18446744073709551615\n"},
    {"kinds",
     "call '' default -lslss---a--" X KINDS X X X " UnsignedInteger8:8:1,0,0,0,0,0,128,63" X X
     " take 9",
     "-------a0a0a\nUnsignedInteger8:8:2,0,0,0,0,0,128,63\n"},
    {"kinds", "call '' default slslss------" X KINDS X X X X X X, "-------e000e\n"},

    /* Results that are never taken are freed by the next call, or at the end. */
    {"axpby", ADDING " " ADDING, "--a--\n--a--\n"},
    {"axpby", ADDING " take 2 take 2",
     "--a--\nReal32:3:32,64,96\nerror 6: axpby: there is no such"},
    {"axpby", "take 0 " ADDING " take -1 take 5 take 4", "error 6: axpby: there is no such"},

    {"axpby", "call '' default -sasa" X TWO " Real32:1:1" TWO " Real64:1:1 take 2",
     "error 6: axpby: b holds float64, and must hold float32; convert it\nerror 6"},
    {"axpby", "call '' default -sasl" X TWO " Real32:1:1" TWO " Real64:2:1,2",
     "error 6: axpby: b has 2 elements, and needs 1"},
    {"axpby", "call '' default -slsl" X TWO " Real64:1:1" TWO " Real64:1:1e39",
     "error 6: axpby: b has a number that is too large"},
    {"axpby", "call '' default -sa-a" X TWO " Real32:1:1" X " Real32:1:1",
     "error 6: axpby: beta is missing"},
    {"axpby", "call '' default -sasa" X TWO " Real32:1:1" TWO " Real16:1:1",
     "error 6: axpby: b has a type of NumericArray that is not known"},
    {"axpby", "call f16 default -sese" X TWO X TWO X, "error 6: axpby: no value is called \"f16\""},
    {"axpby", "call '' gpu -sese" X TWO X TWO X, "error 6: \"gpu\" is not a back end"},
    {"reduce", "call sum+i32 default -l-" X " Integer64:2:1,2147483648" X, "error 6: reduce: "},
    {"kinds",
     "call '' default -lslssl-l-l-" X KINDS " Real64:4:0,0,0,0" X " Real64:1:1" X " Real64:1:1" X,
     "error 6: kinds: halves is written in 16-bit reals"},

    {"axpby", "call '' default -sese" X TWO X TWO, STALE},
    {"axpby", "call '' default -ses" X TWO X TWO X, STALE},
    {"axpby", "call '' default -sas?" X TWO " Real32:1:1" TWO X, STALE},
    {"axpby", "call '' default -sese" X " Integer64:2:1,2" X TWO X, STALE},

    {"axpby", "starve 0 " ADDING, "error 5: axpby: a does not fit in memory"},
    {"kinds",
     "starve 2 call '' default -lslssl-l---" X KINDS " Real64:4:0,0,0,0" X " Real64:1:1" X X X,
     "error 5: kinds: stamps does not fit in memory"}};

static void build_wrappers(bool is_for_gpu)
{
    copy_project("bindings/kinds");
    write_project("kinds.m4 $(ROOT)/kernels/axpby/axpby.m4 $(ROOT)/kernels/reduce/reduce.m4");
    assert_runs("cp -R \"$ROOT/tests/bindings/wolfram\" \"Wolfram's headers\" && "
                "make -sj\"$(nproc)\" dc-wolfram " INCLUDE " VARIANTS=sum+items4+threads256 %s "
                "CFLAGS='-Wall -Wextra -Wpedantic -Werror' && "
                "cc -g %s -o host \"$ROOT/tests/bindings/wolfram/host.c\" -ldl",
                is_for_gpu ? "BACKENDS=cuda" : "BACKENDS=cpu SANITIZE=1",
                is_for_gpu ? "" : "-fsanitize=address,undefined");
}

START_TEST(calls_and_their_failures_keep_the_rules_of_ownership)
{
    enter(_i);
    build_wrappers(_i == ON_GPU);

    /* The folder needs nothing else of the build. */
    assert_runs("mv build/wolfram moved && rm -r build");
    for (int i = 0; i < COUNT(sessions); i++) {
        assert_runs("./host moved/lib%s_link.so %s %s", sessions[i].family, sessions[i].family,
                    sessions[i].steps);
        ck_assert_msg(strncmp(output, sessions[i].output, strlen(sessions[i].output)) == 0,
                      "%s gave:\n%s", sessions[i].steps, output);
    }
    if (_i == ON_GPU) {
        assert_runs("./host moved/libaxpby_link.so axpby call cublas cuda -slsl" X TWO
                    " Real64:2:1,2" TWO " Real64:2:10,20 collect");
        ck_assert_str_eq(output, "--a--\nReal32:2:22,44\n");
    }
}
END_TEST

START_TEST(the_goal_asks_for_the_headers_and_then_builds_once)
{
    copy_project("bindings/rows");
    setenv("BACKENDS", "cpu", 1);
    assert_refused("set DC_WOLFRAM_INCLUDE to their folder", "make -s dc-wolfram");
    assert_runs("cp -R \"$ROOT/tests/bindings/wolfram\" \"Wolfram's headers\" && "
                "make -sj2 dc-wolfram " INCLUDE " && make -q dc-wolfram " INCLUDE);
    assert_runs("nm -D --defined-only build/wolfram/librows_link.so | cut -d ' ' -f 3 | "
                "grep -v '^WolframLibrary_' | xargs");
    ck_assert_str_eq(output, "dc_this_family dc_wl_rows_call dc_wl_rows_error dc_wl_rows_take\n");
}
END_TEST

void add_tests(void)
{
    add_on(calls_and_their_failures_keep_the_rules_of_ownership, CPU_AND_GPU);
    add_test(the_goal_asks_for_the_headers_and_then_builds_once);
}
