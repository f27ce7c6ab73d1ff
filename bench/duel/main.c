/* Usage: duel [launch | reduce | qmatvec | gemm]...
 *
 * Races the table call and the example families against C++ and NVIDIA's libraries on a GPU.
 * docs/benchmarks.md has the method. */
#include <omp.h>
#include <stdio.h>
#include <string.h>

#include "duel.h"
#include "harness/quantile.h"

enum { ROUNDS = 7, JOBS_IN_ROUND = 10 };

dc_status time_job(job *work, void *context, double *seconds)
{
    double times[ROUNDS];
    dc_status status = work(context);
    for (int round = 0; round < ROUNDS; round++) {
        if (status == DC_OK)
            status = dc_sync(GPU);
        const double start = omp_get_wtime();
        for (int i = 0; status == DC_OK && i < JOBS_IN_ROUND; i++)
            status = work(context);
        if (status == DC_OK)
            status = dc_sync(GPU);
        times[round] = (omp_get_wtime() - start) / JOBS_IN_ROUND;
    }
    *seconds = median(times, ROUNDS);
    return status;
}

dc_status from_peer(int error)
{
    return error ? dc_fail(DC_DEVICE_FAULT, "a peer failed with CUDA error %d", error) : DC_OK;
}

static const struct {
    const char *name;
    dc_status (*run)(void);
} duels[] = {{"launch", duel_launch},
             {"reduce", duel_reduce},
             {"qmatvec", duel_qmatvec},
             {"gemm", duel_gemm}};

enum { DUELS = sizeof duels / sizeof *duels };

static dc_status run_duel(const char *name)
{
    for (int i = 0; i < DUELS; i++)
        if (strcmp(name, duels[i].name) == 0)
            return duels[i].run();
    return dc_fail(DC_BAD_ARGUMENTS, "there is no duel %s; name launch, reduce, qmatvec or gemm",
                   name);
}

int main(int argc, char **argv)
{
    const char *device = dc_device_name(GPU);
    bool ok = device && puts(device) >= 0;
    for (int i = 0; ok && i < (argc > 1 ? argc - 1 : DUELS); i++)
        ok = run_duel(argc > 1 ? argv[i + 1] : duels[i].name) == DC_OK;
    if (!ok)
        (void)fprintf(stderr, "duel: %s\n", dc_error());
    return !ok;
}
