/* The main function of every suite. Start a suite in the top folder of the checkout. Its tests are
 * in the cases "host", "gpu" and "gpu_isolated", which Check's CK_RUN_CASE can select. */
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support.h"

enum { TIMEOUT_SECONDS = 900 };

/* GNUmakefile leaves this empty if the families were built without CUDA. */
static const char nvcc[] = TESTED_NVCC;

static TCase *host_case, *gpu_case, *isolated_case;
static bool available[PLACES], has_mpi;
static int skipped;
static char lacking[64];

static void skip(int count, const char *need)
{
    skipped += count;
    if (!strstr(lacking, need))
        (void)snprintf(lacking + strlen(lacking), sizeof lacking - strlen(lacking), " %s", need);
}

int quick_or_thorough(int few, int all)
{
    const char *setting = getenv("THOROUGH");
    if (setting && strcmp(setting, "1") == 0)
        return all;
    skip(all - few, "THOROUGH=1");
    return few;
}

void add_loop(const TTest *test, int count) { tcase_add_loop_test(host_case, test, 0, count); }
void add_test(const TTest *test) { add_loop(test, 1); }

void add_with_nvcc(const TTest *test, int count)
{
    if (*nvcc)
        add_loop(test, count);
    else
        skip(count, "nvcc");
}

void add_with_clang(const TTest *test)
{
    /* NOLINTNEXTLINE(cert-env33-c): the command is the tests' own */
    if (system("echo '#include <omp.h>' | clang -fopenmp -fsyntax-only -x c - 2>/dev/null") == 0)
        add_test(test);
    else
        skip(1, "Clang");
}

static void add_if_available(TCase *group, const TTest *test, int where)
{
    static const char *const needs[PLACES] = {"CPU", "AVX2", "AVX-512", "CPU", "GPU"};
    if (available[where])
        tcase_add_loop_test(group, test, where, where + 1);
    else
        skip(1, needs[where]);
}

void add_on(const TTest *test, int places)
{
    for (int where = 0; where < PLACES; where++)
        if (places >> where & 1)
            add_if_available(where == ON_GPU ? gpu_case : host_case, test, where);
}

void add_with_mpi(const TTest *test, int places)
{
    if (has_mpi)
        add_on(test, places);
    else
        skip(__builtin_popcount((unsigned)places), "MPI");
}

void add_isolated(const TTest *test) { add_if_available(isolated_case, test, ON_GPU); }

/* A GPU that is present but broken has no name. */
static bool default_is_gpu(void)
{
    const char *name = dc_device_name((dc_where){0});
    return !name || strncmp(name, "CPU (", strlen("CPU (")) != 0;
}

/* In a child, since the runtime reads its settings once, and CUDA does not survive a fork. A GPU
 * that is present but broken counts as available, so that its tests fail. */
static bool probe(int where)
{
    const char *forks = getenv("CK_FORK");
    if (forks && strcmp(forks, "no") == 0) /* for compute-sanitizer, which would follow the child */
        return where == ON_GPU && default_is_gpu();

    int status = 0;
    pid_t child = fork();
    if (child == 0 && where == ON_GPU)
        _exit(!default_is_gpu());
    if (child == 0)
        _exit(dc_sync(enter(where)) != DC_OK);
    return waitpid(child, &status, 0) == child && (WIFSIGNALED(status) || WEXITSTATUS(status) == 0);
}

static TCase *add_case(Suite *suite, const char *name)
{
    TCase *group = tcase_create(name);
    tcase_set_timeout(group, TIMEOUT_SECONDS);
    suite_add_tcase(suite, group);
    return group;
}

static Suite *make_suite(const char *name)
{
    Suite *suite = suite_create(name);
    host_case = add_case(suite, "host");
    gpu_case = add_case(suite, "gpu");
    isolated_case = add_case(suite, "gpu_isolated");
    add_tests();
    return suite;
}

/* The tests' own makes and launches must not inherit the settings of the make that started them.
 * WERROR stays: only copies of the checkout read it, and they reuse the main build's objects. */
static bool prepare_environment(const char *program, char *scratch)
{
    static const char *const inherited[] = {
        "MAKEFLAGS",     "MAKELEVEL",       "MFLAGS",      "VARIANTS",
        "BACKENDS",      "ARCHS",           "V",           "CFLAGS",
        "LDFLAGS",       "DIECAST_BACKEND", "DIECAST_ISA", "DIECAST_CHECK",
        "DIECAST_TRACE", "SANITIZE",        "DC_CASES",    "DC_SEED",
        "DC_TIMEOUT",    "DC_JSON",         "BUILD"};
    char root[PATH_MAX], path[PATH_MAX];
    for (int i = 0; i < COUNT(inherited); i++)
        unsetenv(inherited[i]);
    (void)snprintf(scratch, PATH_MAX, "%s/diecast-XXXXXX",
                   getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
    return access("m4/diecast.mk", R_OK) == 0 && realpath(".", root) && realpath(program, path) &&
           mkdtemp(scratch) && setenv("ROOT", root, 1) == 0 &&
           setenv("BIN", dirname(path), 1) == 0 && setenv("SCRATCH", scratch, 1) == 0 &&
           setenv("DIECAST_WISDOM", "wisdom", 1) == 0 && setenv("LC_ALL", "C", 1) == 0 &&

           (!*nvcc || setenv("NVCC", nvcc, 1) == 0);
}

int main(int argc, char **argv)
{
    /* A suite that runs no test fails. Under make, only the summary of all the suites does. */
    const bool is_one_of_many = getenv("MAKELEVEL");
    char scratch[PATH_MAX];
    if (argc != 1) {
        (void)fputs("check: a suite takes no arguments; set CK_RUN_CASE to choose tests\n", stderr);
        return 1;
    }
    if (!prepare_environment(argv[0], scratch)) {
        perror("check: start in the top folder of the checkout, with a TMPDIR that is yours");
        return 1;
    }
    for (int where = 0; where < PLACES; where++)
        available[where] = probe(where);
    has_mpi = system("test -x \"$BIN/fvr-mpi\"") == 0; /* NOLINT(cert-env33-c) */

    SRunner *runner = srunner_create(make_suite(basename(argv[0])));
    srunner_run_all(runner, getenv("CK_VERBOSITY") ? CK_ENV : CK_SILENT);
    const int run = srunner_ntests_run(runner), failed = srunner_ntests_failed(runner);
    if (failed && !getenv("CK_VERBOSITY"))
        srunner_print(runner, CK_NORMAL);
    printf("%d passed, %d failed, %d skipped%s%s\n", run - failed, failed, skipped,
           skipped ? " for want of:" : "", lacking);
    srunner_free(runner);
    const int removal = system("rm -rf \"$SCRATCH\""); /* NOLINT(cert-env33-c) */
    return removal != 0 || failed || (run == 0 && !is_one_of_many);
}
