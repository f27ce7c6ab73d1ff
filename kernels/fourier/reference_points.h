/* Converts a launch's arguments for reference.c, and its results back. Specialized on BASIS, REAL
 * and RADIUS. */
#include "reference.c"

static REAL *entry_of(REAL *spectrum, fourier_size samples, reference_point point)
{
    const int64_t row = point.i < 0 ? point.i + samples.x : point.i;
    return spectrum + 2 * (row * (samples.y / 2 + 1) + point.j);
}

/* Adds the reference sums at these points to the spectrum. Stores NaN if memory runs out. */
static void add_points(reference_point *points, size_t count, DC_PARAMETERS)
{
    const size_t terms = (size_t)(end_term - first_term);
    double *wide = calloc(5 * terms + 1, sizeof *wide);
    const reference_problem problem = {.kernel = reference_kernel_of(DC_QUOTE(BASIS)),
                                       .count = terms,
                                       .positions = wide,
                                       .masses = wide + 3 * terms,
                                       .radii = wide + 4 * terms,
                                       .u_axis = u_axis,
                                       .v_axis = v_axis,
                                       .step = step};
    for (size_t p = 0; wide && p < terms; p++) {
        for (size_t c = 0; c < 3; c++)
            wide[3 * p + c] = (double)positions[3 * (first_term + p) + c];
        wide[3 * terms + p] = (double)masses[first_term + p];
        wide[4 * terms + p] = (double)radii[RADIUS ? first_term + p : 0];
    }
    if (!problem.kernel)
        (void)fputs("fourier: " DC_QUOTE(BASIS) " has no reference; add its shape to reference.c\n",
                    stderr);

    const bool is_solved = wide && problem.kernel && reference_spectrum(&problem, points, count);
    for (size_t k = 0; k < count; k++) {
        REAL *entry = entry_of(spectrum, samples, points[k]);
        entry[0] = is_solved ? (REAL)((double)entry[0] + points[k].real) : (REAL)NAN;
        entry[1] = is_solved ? (REAL)((double)entry[1] + points[k].imaginary) : (REAL)NAN;
    }
    free(wide);
}
