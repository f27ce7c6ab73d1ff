#include "workload.h"

#include <stdlib.h>

enum { POINTS_PER_RING = 32 };

static void place_particle(workload *work, int64_t p, unsigned short *seed)
{
    const double cut = 4, mass_inside_cut = pow(cut * cut / (1 + cut * cut), 1.5);
    double mass = 1 / (double)work->size.particles;
    double share = pow(erand48(seed) * mass_inside_cut, 2.0 / 3), r = sqrt(share / (1 - share));
    double z = 2 * erand48(seed) - 1, across = r * sqrt(1 - z * z),
           angle = 2 * M_PI * erand48(seed);
    double density = 3 / (4 * M_PI) * pow(1 + r * r, -2.5);

    work->positions[3 * p] = (float)(across * cos(angle));
    work->positions[3 * p + 1] = (float)(across * sin(angle));
    work->positions[3 * p + 2] = (float)(r * z);
    work->masses[PLAIN][p] = (float)mass;
    work->masses[SIGNED][p] = (float)(erand48(seed) < 0.5 ? -mass : mass);
    work->radii[p] = (float)(1.2 * cbrt(mass / density));
    work->uniform_radii[p] = work->radii[0];
}

/* Low frequencies hold nearly all of the power, and a uniform sample would miss them. So each
 * ring inner <= max(|i|, j) < outer is sampled on its own: evenly, at a stride that is odd. */
static void sample_ring(workload *work, int inner, int outer)
{
    int size = (2 * outer - 1) * outer - (inner ? (2 * inner - 1) * inner : 0);
    int stride = (size - 1) / POINTS_PER_RING + 1, seen = 0;
    size_t first = work->point_count;
    stride |= 1;
    for (int i = 1 - outer; i < outer; i++) {
        for (int j = abs(i) < inner ? inner : 0; j < outer; j++) {
            if (seen++ % stride == stride / 2) {
                reference_point point = {.i = i, .j = j};
                work->points[PLAIN][work->point_count] = point;
                work->points[SIGNED][work->point_count++] = point;
            }
        }
    }
    for (size_t k = first; k < work->point_count; k++)
        work->weights[k] = size / (double)(work->point_count - first);
}

dc_status workload_make(workload *work, workload_size size)
{
    size_t count = (size_t)size.particles;
    *work = (workload){.size = size,
                       .positions = malloc(3 * count * sizeof(double)),
                       .masses = {malloc(count * sizeof(double)), malloc(count * sizeof(double))},
                       .radii = malloc(count * sizeof(double)),
                       .uniform_radii = malloc(count * sizeof(double)),
                       .u_axis = {1, 0, 0},
                       .v_axis = {0, 1, 0},
                       .step = {0.1, 0.1},
                       .cutoff = {size.picture / 2, size.picture / 2},
                       .samples = {size.picture, size.picture}};
    if (!work->positions || !work->masses[PLAIN] || !work->masses[SIGNED] || !work->radii ||
        !work->uniform_radii)
        return dc_fail(DC_OUT_OF_MEMORY, "no memory for %s; choose a smaller workload", size.name);

    unsigned short seed[] = {1, 9, 11};
    for (int64_t p = 0; p < size.particles; p++)
        place_particle(work, p, seed);
    for (int outer = 1; outer <= work->cutoff.x; outer *= 2)
        sample_ring(work, outer / 2, outer);
    return DC_OK;
}

void workload_free(workload *work)
{
    free(work->positions);
    free(work->masses[PLAIN]);
    free(work->masses[SIGNED]);
    free(work->radii);
    free(work->uniform_radii);
}

/* Sums the particles whose signed mass has this sign, with their plain masses. */
static bool solve_half(workload *work, reference_problem problem, int sign, reference_point *points)
{
    double *masses = malloc(problem.count * sizeof *masses);
    if (!masses)
        return false;
    for (size_t p = 0; p < problem.count; p++)
        masses[p] = fmax(sign * work->masses[SIGNED][p], 0);
    problem.masses = masses;
    bool ok = reference_spectrum(&problem, points, work->point_count);
    free(masses);
    return ok;
}

/* The sum and the difference of two halves give both references for the price of one. */
dc_status workload_solve(workload *work, const reference_kernel *kernel, bool uniform)
{
    reference_point *plain = work->points[PLAIN], *with_signs = work->points[SIGNED];
    reference_problem problem = {.kernel = kernel,
                                 .count = (size_t)work->size.particles,
                                 .positions = work->positions,
                                 .radii = uniform ? work->uniform_radii : work->radii,
                                 .u_axis = work->u_axis,
                                 .v_axis = work->v_axis,
                                 .step = work->step};
    if (kernel == work->solved_kernel && uniform == work->solved_uniform)
        return DC_OK;
    if (!solve_half(work, problem, 1, plain) || !solve_half(work, problem, -1, with_signs))
        return dc_fail(DC_OUT_OF_MEMORY, "no memory for the reference; free some");

    for (size_t k = 0; k < work->point_count; k++) {
        reference_point positive = plain[k], negative = with_signs[k];
        plain[k].real += negative.real;
        plain[k].imaginary += negative.imaginary;
        with_signs[k].real = positive.real - negative.real;
        with_signs[k].imaginary = positive.imaginary - negative.imaginary;
    }
    work->solved_kernel = kernel;
    work->solved_uniform = uniform;
    return DC_OK;
}

static double real_at(const void *array, size_t real_size, int64_t index)
{
    return real_size == sizeof(float) ? ((const float *)array)[index]
                                      : ((const double *)array)[index];
}

double workload_error(const workload *work, int sign_mode, const void *spectrum, size_t real_size)
{
    double error = 0, power = 0;
    for (size_t k = 0; k < work->point_count; k++) {
        reference_point want = work->points[sign_mode][k];
        int64_t row = (want.i + work->samples.x) % work->samples.x;
        int64_t entry = 2 * (row * (work->samples.y / 2 + 1) + want.j);
        double real = real_at(spectrum, real_size, entry) - want.real;
        double imaginary = real_at(spectrum, real_size, entry + 1) - want.imaginary;
        error += work->weights[k] * (real * real + imaginary * imaginary);
        power += work->weights[k] * (want.real * want.real + want.imaginary * want.imaginary);
    }
    return sqrt(error / power);
}
