/* Keeps a gridder, with its FFT plans and memory, from one launch to the next. */
#include "../library/gridder.h"
#include "diecast/operations.h"

#define DC_UNROLL
#define __fdividef(a, b) ((a) / (b))
#include "../../../kernels/fourier/bases.h"

DC_HOST_FUNCTION
{
    static gridder *grids;
    static dc_backend backend;
    static float transform[WEIGH_ENTRIES];
    if (!grids || backend != dc.backend) {
        close_gridder(grids);
        backend = dc.backend;
        for (int n = 0; n < WEIGH_ENTRIES; n++)
            transform[n] = (float)BASIS((REAL)(n / (double)WEIGH_PER_CYCLE / SUPPORT));
        const gridder_settings settings = {dc, 1.001 * pow(10, -DIGITS), IS_DOUBLE, SUPPORT,
                                           transform};
        const dc_status status = open_gridder(&settings, &grids);
        if (status != DC_OK)
            return status;
    }
    return add_gridded(grids, &(gridder_job){end_term, positions, masses, radii, !RADIUS, u_axis,
                                             v_axis, step, cutoff, samples, spectrum, 0});
}
