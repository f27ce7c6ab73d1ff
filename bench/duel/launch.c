/* The host's time for a call through the table, against one with <<<>>>. */
#include <omp.h>
#include <stdio.h>

#include "blend.h"
#include "duel.h"
#include "harness/quantile.h"
#include "peers/peers.h"

/* A round is short enough for the driver's queue to hold, so no call waits for the GPU. */
enum { ROUNDS = 401, CALLS = 200, ELEMENTS = 128 };

static dc_status time_round(bool is_peer, const blend_args *args, double *seconds)
{
    dc_status status = DC_OK;
    const double start = omp_get_wtime();
    for (int i = 0; status == DC_OK && i < CALLS; i++)
        status = is_peer ? from_peer(peer_blend(args->n, (float)args->alpha, args->x, args->y))
                         : blend_kernels[BLEND_ID_PLUS_F32_NOCLAMP_THREADS128](args);
    *seconds = (omp_get_wtime() - start) / CALLS;
    return status == DC_OK ? dc_sync(GPU) : status;
}

dc_status duel_launch(void)
{
    const float ones[ELEMENTS] = {1};
    float total = 0;
    double times[2][ROUNDS];
    void *x = dc_upload(GPU, ones, sizeof ones), *y = dc_upload(GPU, ones, sizeof ones);
    const blend_args args = {.n = ELEMENTS, .alpha = 1, .x = x, .y = y, .dc = GPU};

    dc_status status = x && y ? DC_OK : DC_OUT_OF_MEMORY;
    for (int i = 0; status == DC_OK && i < 2 * ROUNDS; i++)
        status = time_round(i % 2, &args, &times[i % 2][i / 2]);
    if (status == DC_OK)
        status = dc_download(GPU, &total, y, sizeof total);
    if (status == DC_OK && total != 1 + 2 * ROUNDS * CALLS)
        status = dc_fail(DC_DEVICE_FAULT, "only %g launches ran", (double)total - 1);
    dc_free(GPU, x);
    dc_free(GPU, y);

    if (status == DC_OK) {
        const double ours = median(times[0], ROUNDS), theirs = median(times[1], ROUNDS);
        printf("\nlaunch: %.3f us through the table, %.3f us with <<<>>>: %.3f times the cost\n",
               ours * 1e6, theirs * 1e6, ours / theirs);
    }
    return status;
}
