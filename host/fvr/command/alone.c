/* A team of one process. */
#include <stdlib.h>

#include "command.h"

/* Under mpirun, each copy would do all the work and write the same file. srun is let through, since
 * it also starts tasks that have nothing to do with each other. */
dc_status start_team(team *all)
{
    const char *size = getenv("OMPI_COMM_WORLD_SIZE");
    if (!size)
        size = getenv("MPI_LOCALNRANKS");
    *all = (team){.rank = 0, .size = 1};
    if (size && strtol(size, NULL, 10) > 1)
        return dc_fail(DC_NOT_BUILT, "this program was built without MPI; run make mpi, and give "
                                     "mpirun fvr-mpi");
    return DC_OK;
}

void stop_team(void) {}
dc_status agree(dc_status status) { return status; }
dc_status join_samples(sample *some DC_UNUSED) { return DC_OK; }
dc_status join_pictures(fvr_renderer *image DC_UNUSED) { return DC_OK; }
