/* Usage: check [SUITE]...
 *
 * Runs the tests; start it in the top folder of the checkout. Each suite has the cases "host",
 * "gpu" and "gpu_isolated", for Check's CK_RUN_CASE. */
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "fourier.h"
#include "support.h"

enum { TIMEOUT_SECONDS = 900 };

static const struct {
    const char *name;
    void (*add_tests)(void);
} suites[] = {{"runtime", add_runtime_tests},
              {"kernels", add_kernel_tests},
              {"language", add_language_tests},
              {"launching", add_launching_tests},
              {"driver", add_driver_tests},
              {"fourier", add_fourier_tests},
              {"reduce", add_reduce_tests},
              {"qmatvec", add_qmatvec_tests},
              {"axpby", add_axpby_tests},
              {"choices", add_choice_tests},
              {"operations", add_operation_tests},
              {"intervals", add_interval_tests},
              {"libdevice", add_libdevice_tests},
              {"formulas", add_formula_tests},
              {"implicit", add_implicit_tests},
              {"manifest", add_manifest_tests},
              {"build", add_build_tests},
              {"batch", add_batch_tests},
              {"rebuild", add_rebuild_tests},
              {"install", add_install_tests},
              {"checking", add_checking_tests},
              {"tuning", add_tuning_tests},
              {"hosted", add_hosted_tests},
              {"loading", add_loading_tests},
              {"wolfram", add_wolfram_tests},
              {"gridded", add_gridded_tests},
              {"pictures", add_picture_tests},
              {"csv", add_csv_tests},
              {"snapshots", add_snapshot_tests},
              {"fvr", add_fvr_tests},
              {"streaming", add_streaming_tests},
              {"surface", add_surface_tests},
              {"compatibility", add_compatibility_tests}};

/* GNUmakefile leaves this empty if the families were built without CUDA. */
static const char nvcc[] = TESTED_NVCC;

static TCase *host_case, *gpu_case, *isolated_case;
static bool available[PLACES], has_mpi;
static int skipped;

void add_loop(const TTest *test, int count) { tcase_add_loop_test(host_case, test, 0, count); }
void add_test(const TTest *test) { add_loop(test, 1); }

void add_with_nvcc(const TTest *test, int count)
{
    if (*nvcc)
        add_loop(test, count);
    else
        skipped += count;
}

static void add_if_available(TCase *group, const TTest *test, int where)
{
    if (available[where])
        tcase_add_loop_test(group, test, where, where + 1);
    else
        skipped++;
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
        skipped += __builtin_popcount((unsigned)places);
}

void add_isolated(const TTest *test) { add_if_available(isolated_case, test, ON_GPU); }

/* In a child, since the runtime reads its settings once, and CUDA does not survive a fork. A GPU
 * that is present but broken counts as available, so that its tests fail. */
static bool probe(int where)
{
    const char *forks = getenv("CK_FORK");
    if (forks && strcmp(forks, "no") == 0) /* for compute-sanitizer, which would follow the child */
        return where == ON_GPU && fourier_where().backend == DC_CUDA;

    int status = 0;
    pid_t child = fork();
    if (child == 0 && where == ON_GPU)
        _exit(fourier_where().backend != DC_CUDA);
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

static bool add_suite(SRunner *runner, const char *name)
{
    for (int s = 0; s < COUNT(suites); s++) {
        if (strcmp(name, suites[s].name) == 0) {
            Suite *suite = suite_create(suites[s].name);
            host_case = add_case(suite, "host");
            gpu_case = add_case(suite, "gpu");
            isolated_case = add_case(suite, "gpu_isolated");
            suites[s].add_tests();
            srunner_add_suite(runner, suite);
            return true;
        }
    }
    (void)fprintf(stderr, "check: there is no suite %s; the suites are", name);
    for (int s = 0; s < COUNT(suites); s++)
        (void)fprintf(stderr, " %s", suites[s].name);
    (void)fputc('\n', stderr);
    return false;
}

/* The tests' own makes and launches must not inherit the settings of the make that started them. */
static bool prepare_environment(const char *program, char *scratch)
{
    static const char *const inherited[] = {
        "MAKEFLAGS",       "MAKELEVEL",   "MFLAGS",        "VARIANTS",      "BACKENDS",
        "ARCHS",           "V",           "CFLAGS",        "LDFLAGS",       "WERROR",
        "DIECAST_BACKEND", "DIECAST_ISA", "DIECAST_CHECK", "DIECAST_TRACE", "SANITIZE",
        "DC_CASES",        "DC_SEED",     "DC_TIMEOUT",    "DC_JSON",       "BUILD"};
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
    char scratch[PATH_MAX];
    if (!prepare_environment(argv[0], scratch)) {
        perror("check: start in the top folder of the checkout, with a TMPDIR that is yours");
        return 1;
    }
    for (int where = 0; where < PLACES; where++)
        available[where] = probe(where);
    has_mpi = system("test -x \"$BIN/fvr-mpi\"") == 0; /* NOLINT(cert-env33-c) */

    SRunner *runner = srunner_create(NULL);
    bool ok = true;
    for (int i = 0; ok && i < (argc > 1 ? argc - 1 : COUNT(suites)); i++)
        ok = add_suite(runner, argc > 1 ? argv[i + 1] : suites[i].name);
    if (ok) {
        srunner_run_all(runner, CK_ENV);
        int run = srunner_ntests_run(runner), failed = srunner_ntests_failed(runner);
        if (skipped)
            printf("Skipped for want of:%s%s%s%s%s\n", *nvcc ? "" : " nvcc", has_mpi ? "" : " MPI",
                   available[ON_GPU] ? "" : " GPU", available[ON_AVX2] ? "" : " AVX2",
                   available[ON_AVX512] ? "" : " AVX-512");
        printf("%d passed, %d failed, %d skipped\n", run - failed, failed, skipped);
        ok = run > 0 && failed == 0;
    }
    srunner_free(runner);
    return system("rm -rf \"$SCRATCH\"") != 0 || !ok; /* NOLINT(cert-env33-c) */
}
