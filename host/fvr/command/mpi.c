/* A team of MPI's ranks. A failure of MPI itself ends them all, by its default handler. */
#include <mpi.h>
#include <stdlib.h>

#include "command.h"

static team world;

dc_status start_team(team *all)
{
    int provided = 0;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &world.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &world.size);
    *all = world;
    return DC_OK;
}

void stop_team(void) { MPI_Finalize(); }

dc_status agree(dc_status status)
{
    struct {
        dc_status status;
        char message[4096];
    } failure = {.status = status};
    int first = status == DC_OK ? world.size : world.rank;
    MPI_Allreduce(MPI_IN_PLACE, &first, 1, MPI_INT, MPI_MIN, MPI_COMM_WORLD);
    if (first == world.size)
        return DC_OK;
    (void)snprintf(failure.message, sizeof failure.message, "%s", dc_error());
    MPI_Bcast(&failure, sizeof failure, MPI_BYTE, first, MPI_COMM_WORLD);
    return first == 0 ? dc_fail(failure.status, "%s", failure.message)
                      : dc_fail(failure.status, "rank %d: %s", first, failure.message);
}

/* Raises the threshold as one process would have, and gives how many are left in all. */
static long long thin_together(sample *some)
{
    double threshold = some->threshold;
    MPI_Allreduce(MPI_IN_PLACE, &threshold, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
    for (;;) {
        thin_sample(some, threshold);
        long long count = (long long)some->count;
        MPI_Allreduce(MPI_IN_PLACE, &count, 1, MPI_LONG_LONG, MPI_SUM, MPI_COMM_WORLD);
        if (count <= MOST_SAMPLED)
            return count;
        threshold = next_threshold(some);
        MPI_Allreduce(MPI_IN_PLACE, &threshold, 1, MPI_DOUBLE, MPI_MIN, MPI_COMM_WORLD);
    }
}

dc_status join_samples(sample *some)
{
    const size_t count = (size_t)thin_together(some);
    const int own_bytes = (int)(some->count * sizeof *some->items);
    sampled *all = malloc((MOST_SAMPLED + 1) * sizeof *all);
    int *bytes = calloc(2 * (size_t)world.size, sizeof *bytes);
    const dc_status status = agree(all && bytes ? DC_OK : out_of_memory("the particles"));
    if (status == DC_OK && bytes) {
        int *starts = bytes + world.size;
        MPI_Allgather(&own_bytes, 1, MPI_INT, bytes, 1, MPI_INT, MPI_COMM_WORLD);
        for (int rank = 1; rank < world.size; rank++)
            starts[rank] = starts[rank - 1] + bytes[rank - 1];
        MPI_Allgatherv(some->items, own_bytes, MPI_BYTE, all, bytes, starts, MPI_BYTE,
                       MPI_COMM_WORLD);
    }
    free(bytes);
    free(some->items);
    some->items = all;
    some->count = status == DC_OK ? count : 0;
    return status;
}

static void reduce(void *values, size_t count, MPI_Datatype type, MPI_Op operation)
{
    MPI_Reduce(world.rank == 0 ? MPI_IN_PLACE : values, values, (int)count, type, operation, 0,
               MPI_COMM_WORLD);
}

static dc_status join_layer(fvr_renderer *image, layer which)
{
    const dc_where on = image->plan.on;
    const size_t count = layer_size(&image->plan, which), bytes = count * sizeof(double);
    double *own = NULL, *sums = malloc(bytes);
    dc_status status = sums ? open_layer(image, which, &own) : out_of_memory("the picture");
    status = agree(status == DC_OK ? dc_download(on, sums, own, bytes) : status);
    if (status == DC_OK)
        reduce(sums, count, MPI_DOUBLE, MPI_SUM);
    if (status == DC_OK && world.rank == 0) {
        dc_free(on, own);
        image->layers[which] = (dc_buffer){dc_upload(on, sums, bytes), bytes};
        status = image->layers[which].memory ? DC_OK : DC_OUT_OF_MEMORY;
    }
    free(sums);
    return agree(status);
}

dc_status join_pictures(fvr_renderer *image)
{
    fvr_report *report = &image->report;
    int64_t *counts[] = {&report->particles, &report->skipped, &report->outside, &report->on_edge,
                         &report->widened,   &report->direct,  &report->gridded, &report->splatted};
    bool is_drawn[LAYERS];
    dc_status status = DC_OK;
    MPI_Allreduce(image->is_drawn, is_drawn, LAYERS, MPI_C_BOOL, MPI_LOR, MPI_COMM_WORLD);
    for (layer which = SMOOTH; status == DC_OK && which < LAYERS; which++)
        status = is_drawn[which] ? join_layer(image, which) : DC_OK;
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
        reduce(counts[i], 1, MPI_INT64_T, MPI_SUM);
    reduce(&report->mass, 1, MPI_DOUBLE, MPI_SUM);
    reduce(&report->seconds, 1, MPI_DOUBLE, MPI_MAX);
    return status;
}
