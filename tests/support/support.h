/* What the suites share. Check runs each test in a process of its own. */
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include <check.h>
#include <dlfcn.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "diecast.h"
#include "stand_in.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

/* NaN fails. */
#define assert_near(got, want, tolerance, format, ...)                                \
    do {                                                                              \
        double got_ = (got), want_ = (want);                                          \
        if (!(fabs(got_ - want_) <= (tolerance)))                                     \
            ck_abort_msg(format ": got %.17g, want %.17g", __VA_ARGS__, got_, want_); \
    } while (0)

#define assert_ok(call) ck_assert_msg((call) == DC_OK, "%s", dc_error())

#define assert_has(text, part) \
    ck_assert_msg(strstr(text, part), "\"%s\" is not in:\n%.1500s", part, text)

#define assert_fails(call, status, part) \
    do {                                 \
        ck_assert_int_eq(call, status);  \
        assert_has(dc_error(), part);    \
    } while (0)

/* Calls the driver as the user's own CUDA code would, and expects success. */
#define assert_cuda(name, parameters, ...)                                   \
    do {                                                                     \
        int(*function_) parameters; /* NOLINT(bugprone-macro-parentheses) */ \
        void *address_ = dlsym(dlopen("libcuda.so.1", RTLD_NOW), name);      \
        ck_assert_ptr_nonnull(address_);                                     \
        memcpy(&function_, &address_, sizeof function_);                     \
        ck_assert_int_eq(function_(__VA_ARGS__), 0);                         \
    } while (0)

/* runner.c */

typedef enum { ON_PORTABLE, ON_AVX2, ON_AVX512, ON_EMULATOR, ON_GPU, PLACES } place;

enum {
    EVERYWHERE = (1 << PLACES) - 1,
    CPU_AND_GPU = 1 << ON_PORTABLE | 1 << ON_GPU,
    GPU_ONLY = 1 << ON_GPU
};

void add_test(const TTest *test);

/* The test runs once for each _i below count. */
void add_loop(const TTest *test, int count);

/* How many cases of a slow test to add: all of them under THOROUGH=1, which CI sets. Otherwise the
 * first few, and the rest count as skipped. */
int quick_or_thorough(int few, int all);

/* The test runs with each of these places as _i. It is counted as skipped where it cannot. */
void add_on(const TTest *test, int places);

/* A GPU test that needs a process to itself, even where the others can share one. */
void add_isolated(const TTest *test);

/* add_loop, for a test that needs nvcc and the families' GPU code, but no GPU. */
void add_with_nvcc(const TTest *test, int count);

/* add_test, for a test that needs Clang with OpenMP. */
void add_with_clang(const TTest *test);

/* add_on, for a test that needs fvr-mpi. */
void add_with_mpi(const TTest *test, int places);

/* Each suite defines this, and adds its tests with the functions above. */
void add_tests(void);

/* support.c */

/* Makes a place the default of this process and its children. Call it before any other use of
 * Diecast. */
dc_where enter(int where);

/* Moves to a new, empty folder. In commands, $ROOT is the checkout and $BIN the built programs. */
void enter_scratch(void);

/* enter_scratch, with a stand-in for the CUDA driver in this process. */
stand_in *load_stand_in(void);

void write_file(const char *path, const char *text);

/* Gives the project in the current folder a compiled runtime and harness, in build. All the tests
 * share these, so that each does not compile its own. Make still compiles them again if a test uses
 * other flags. SANITIZED is for a project that is built with SANITIZE=1. */
typedef enum { PLAIN, SANITIZED } toolkit_kind;
void share_toolkit(toolkit_kind kind);

/* Writes a GNUmakefile that builds app.c and these manifests into app, and shares the toolkit. */
void write_project(const char *manifests);

/* Moves to a new copy of the blend example, in which only the path of the include is changed. */
void copy_unbuilt_blend(void);

/* The same, and shares the toolkit. */
void copy_blend(void);

/* Moves to a new project of the files in tests/PART/NAME, whose manifest is NAME.m4. */
void copy_project(const char *part_and_name);

/* Moves to a new project with a copy of kernels/NAME, a family that has a SEARCH. Its table gets
 * these variants, which have blanks between them, in place of the shipped winners. */
void copy_searched_family(const char *name, const char *variants);

/* The start of a command that builds with every warning as an error. */
#define STRICT_MAKE \
    "make -s -j2 CFLAGS='-Wall -Wextra -Wpedantic -Werror' NVCCFLAGS='-Werror all-warnings' "

/* Moves to a new project with the family f, whose arguments start with n and the array x. Its
 * kernel and its reference run these statements for each i below n. Without a reference, it has
 * none. */
void write_family(const char *statements, const char *kernel, const char *reference);

/* Makes the projects of this test link dc-harness with fake_clock.c, by setting LDLIBS. times,
 * which is kept in FAKE_TIMES, has rules such as "*few@10=0.125 hang@*=3+ reference=1". Each is a
 * shell pattern for VARIANT@SIZE or for "reference", and the seconds that such a call takes; the
 * first match applies. With a final "+" the call never returns. Any other call takes 0.375 s. If
 * FAKE_LOG names a file, each launch adds its VARIANT@SIZE to that. */
void use_fake_clock(const char *times);

/* A command that makes ./libcuda.so.1 from stand_in.c. */
#define BUILD_STAND_IN \
    "cc -shared -fPIC -Wl,-soname,libcuda.so.1 -o libcuda.so.1 \"$ROOT/tests/support/stand_in.c\""

/* What the last command wrote to its two streams. */
extern char output[1 << 16];

/* Runs a shell command, and gives its exit status. */
int shell(const char *format, ...) DC_PRINTF(1, 2);

#define assert_runs(...) ck_assert_msg(shell(__VA_ARGS__) == 0, "%.1500s", output)

/* How many times the output has this text. */
int count_of(const char *part);

/* Whether a line of the output matches this extended regular expression. */
bool has_line(const char *pattern);

void assert_prints(const char *command, const char *wanted);

/* The command exits with an error, and says this. */
#define assert_refused(part, ...)                                                            \
    do {                                                                                     \
        int status_ = shell(__VA_ARGS__);                                                    \
        ck_assert_msg(status_ == 1 || status_ == 2, "status %d:\n%.1500s", status_, output); \
        assert_has(output, part);                                                            \
    } while (0)

#endif
