/* What the suites share. Check runs each test in a process of its own. */
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include <check.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "diecast.h"
#include "driver/stand_in.h"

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

/* The test runs with each of these places as _i. It is counted as skipped where it cannot. */
void add_on(const TTest *test, int places);

/* A GPU test that needs a process to itself, even where the others can share one. */
void add_isolated(const TTest *test);

/* add_loop, for a test that needs nvcc and the families' GPU code, but no GPU. */
void add_with_nvcc(const TTest *test, int count);

/* add_on, for a test that needs fvr-mpi. */
void add_with_mpi(const TTest *test, int places);

void add_runtime_tests(void);
void add_language_tests(void);
void add_launching_tests(void);
void add_driver_tests(void);
void add_reduce_tests(void);
void add_qmatvec_tests(void);
void add_axpby_tests(void);
void add_choice_tests(void);
void add_operation_tests(void);
void add_interval_tests(void);
void add_libdevice_tests(void);
void add_formula_tests(void);
void add_implicit_tests(void);
void add_batch_tests(void);
void add_rebuild_tests(void);
void add_install_tests(void);
void add_kernel_tests(void);
void add_fourier_tests(void);
void add_manifest_tests(void);
void add_build_tests(void);
void add_checking_tests(void);
void add_tuning_tests(void);
void add_hosted_tests(void);
void add_loading_tests(void);
void add_wolfram_tests(void);
void add_gridded_tests(void);
void add_picture_tests(void);
void add_csv_tests(void);
void add_snapshot_tests(void);
void add_fvr_tests(void);
void add_streaming_tests(void);
void add_surface_tests(void);
void add_compatibility_tests(void);

/* support.c */

/* Makes a place the default of this process and its children. Call it before any other use of
 * Diecast. */
dc_where enter(int where);

/* Moves to a new, empty folder. In commands, $ROOT is the checkout and $BIN the built programs. */
void enter_scratch(void);

/* enter_scratch, with a stand-in for the CUDA driver in this process. */
stand_in *load_stand_in(void);

void write_file(const char *path, const char *text);

/* Writes a GNUmakefile that builds app.c and these manifests into app. */
void write_project(const char *manifests);

/* Moves to a new copy of the blend example, in which only the path of the include is changed. */
void copy_blend(void);

/* Moves to a new project of the files in tests/projects/NAME, whose manifest is NAME.m4. */
void copy_project(const char *name);

/* A command that makes ./libcuda.so.1 from tests/driver. */
#define BUILD_STAND_IN \
    "cc -shared -fPIC -Wl,-soname,libcuda.so.1 -o libcuda.so.1 \"$ROOT/tests/driver/stand_in.c\""

/* What the last command wrote to its two streams. */
extern char output[1 << 16];

/* Runs a shell command, and gives its exit status. */
int shell(const char *format, ...) DC_PRINTF(1, 2);

#define assert_runs(...) ck_assert_msg(shell(__VA_ARGS__) == 0, "%.1500s", output)

void assert_prints(const char *command, const char *wanted);

/* The command exits with an error, and says this. */
#define assert_refused(part, ...)                                                            \
    do {                                                                                     \
        int status_ = shell(__VA_ARGS__);                                                    \
        ck_assert_msg(status_ == 1 || status_ == 2, "status %d:\n%.1500s", status_, output); \
        assert_has(output, part);                                                            \
    } while (0)

#endif
