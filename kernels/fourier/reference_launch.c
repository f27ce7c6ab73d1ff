/* The right answer to a whole launch. */
#include "reference_points.h"

DC_REFERENCE
{
    const size_t count = (size_t)fourier_terms(1, cutoff);
    reference_point *points = calloc(count + 1, sizeof *points);
    if (!points) {
        spectrum[0] = (REAL)NAN;
        return;
    }
    for (size_t k = 0; k < count; k++)
        points[k] = (reference_point){.i = (int)(k / (size_t)cutoff.y) - (cutoff.x - 1),
                                      .j = (int)(k % (size_t)cutoff.y)};
    add_points(points, count, DC_PARAMETER_NAMES);
    free(points);
}
