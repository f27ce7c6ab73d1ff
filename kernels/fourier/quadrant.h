/* The symmetries that the GPU and CPU sums share.
 *
 * With the phase split into an angle along u and one along v, four real sums at (i, j) give the
 * spectrum at both (i, j) and (-i, j), so only the quadrant i, j >= 0 is visited. When the two
 * steps are equal, K is also the same at (j, i): a square below the diagonal then sums its
 * mirror image too. */
#ifndef FOURIER_QUADRANT_H
#define FOURIER_QUADRANT_H

#include "fit.h"

enum { RADIUS_VARIES = RADIUS };

/* The indices of the four sums. Each sums mass * K * (cos or sin of the angle at i) * (cos or sin
 * of the angle at j). */
enum { COS_COS, COS_SIN, SIN_COS, SIN_SIN, PRODUCTS };

/* How many images to sum for the square of frequencies that starts at (i, j): 0, 1 for the square
 * alone, or 2 for the square and its mirror image. */
DC_INLINE int images_of_square(int i, int j, fourier_step step, fourier_size cutoff)
{
    if (i >= cutoff.x || j >= cutoff.y)
        return 0;
    if (i == j || fabs(step.x) != fabs(step.y) || j >= cutoff.x || i >= cutoff.y)
        return 1;
    return i > j ? 2 : 0;
}

DC_INLINE double frequency(int i, int j, fourier_step step)
{
    double u = i * step.x, v = j * step.y;
    return sqrt(u * u + v * v);
}

/* The range of frequencies in the square that starts at (i, j) and has this side length. */
DC_INLINE band band_of_square(int i, int j, int side, fourier_step step)
{
    double low = frequency(i, j, step), high = frequency(i + side - 1, j + side - 1, step);
    band range = {(REAL)((high + low) / 2), (REAL)((high - low) / 2)};
    return range;
}

/* The t at which frequency_at gives the frequency of (i, j). */
DC_INLINE REAL place_in_band(band range, int i, int j, fourier_step step)
{
    REAL offset = (REAL)(frequency(i, j, step) - (double)range.middle);
    return range.half_width > 0 ? offset / range.half_width : 0;
}

/* The change in a particle's phase, in turns, for each step of frequency along an axis. */
DC_INLINE double turns_per_step(const REAL *position, fourier_axis axis, double step)
{
    return step * ((double)position[0] * axis.x + (double)position[1] * axis.y +
                   (double)position[2] * axis.z);
}

/* Adds the sums of the point (i, j), or of its mirror image, to the spectrum. The file that
 * includes this header must define ADD_TO(address, value). */
DC_INLINE void add_point(REAL *spectrum, fourier_size samples, fourier_size cutoff, int i, int j,
                         bool is_mirror, const REAL *sums)
{
    int row = is_mirror ? j : i, column = is_mirror ? i : j;
    if (row >= cutoff.x || column >= cutoff.y)
        return;
    REAL u_sine = is_mirror ? sums[COS_SIN] : sums[SIN_COS];
    REAL v_sine = is_mirror ? sums[SIN_COS] : sums[COS_SIN];
    int64_t columns = samples.y / 2 + 1;

    REAL *positive = spectrum + 2 * (row * columns + column);
    ADD_TO(positive, sums[COS_COS] - sums[SIN_SIN]);
    ADD_TO(positive + 1, -u_sine - v_sine);
    if (row > 0) {
        REAL *negative = spectrum + 2 * ((samples.x - row) * columns + column);
        ADD_TO(negative, sums[COS_COS] + sums[SIN_SIN]);
        ADD_TO(negative + 1, u_sine - v_sine);
    }
}

#endif
