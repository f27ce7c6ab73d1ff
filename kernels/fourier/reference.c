#include "reference.h"

#include <stdlib.h>
#include <string.h>

static double ramp(double x, int power) { return x > 0 ? pow(x, power) : 0; }

static double cubic(double q) { return ramp(2 - q, 3) / 4 - ramp(1 - q, 3); }
static double quartic(double q)
{
    return ramp(2.5 - q, 4) - 5 * ramp(1.5 - q, 4) + 10 * ramp(0.5 - q, 4);
}
static double quintic(double q)
{
    return ramp(3 - q, 5) - 6 * ramp(2 - q, 5) + 15 * ramp(1 - q, 5);
}
static double c2(double q) { return ramp(1 - q, 4) * (1 + 4 * q); }
static double c4(double q) { return ramp(1 - q, 6) * (1 + 6 * q + 35 * q * q / 3); }
static double c6(double q) { return ramp(1 - q, 8) * (1 + 8 * q + 25 * q * q + 32 * q * q * q); }
static double gauss(double q) { return exp(-q * q); }

/* Every kink is at a multiple of half a radius. The Gaussian is 5e-19 where it is cut. */
static const reference_kernel known[] = {
    {"sph", "cubic_spline", cubic, 2},           {"wendland", "wendland_c2", c2, 1},
    {"wendland_c4", "wendland_c4", c4, 1},       {"wendland_c6", "wendland_c6", c6, 1},
    {"quartic", "quartic_spline", quartic, 2.5}, {"quintic", "quintic_spline", quintic, 3},
    {"gaussian", "gaussian", gauss, 6.5},
};

const reference_kernel *reference_kernel_of(const char *variant)
{
    size_t length = strcspn(variant, "+");
    for (size_t i = 0; i < sizeof known / sizeof *known; i++)
        if (strcmp(known[i].function, variant) == 0 ||
            (strlen(known[i].name) == length && strncmp(known[i].name, variant, length) == 0))
            return &known[i];
    return NULL;
}

/* The positive half of the 8-point Gauss-Legendre rule. */
static const double abscissas[] = {0.18343464249564980, 0.52553240991632899, 0.79666647741362674,
                                   0.96028985649753623};
static const double weights[] = {0.36268378337836198, 0.31370664587788729, 0.22238103445337447,
                                 0.10122853629037626};

typedef double integrand(const reference_kernel *kernel, double parameter, double x);

/* From 0 to the support, in panels that divide half a radius. */
static double integrate(integrand *f, const reference_kernel *kernel, double parameter,
                        int panels_per_half)
{
    double width = 0.5 / panels_per_half, sum = 0;
    for (int panel = 0; panel < (int)(2 * kernel->support) * panels_per_half; panel++)
        for (int k = 0; k < 4; k++)
            sum += weights[k] * (f(kernel, parameter, width * (panel + (1 - abscissas[k]) / 2)) +
                                 f(kernel, parameter, width * (panel + (1 + abscissas[k]) / 2)));
    return sum * width / 2;
}

static double wave_on_shell(const reference_kernel *kernel, double a, double r)
{
    double angle = 2 * M_PI * a * r;
    return 4 * M_PI * r * r * kernel->shape(r) * (angle == 0 ? 1 : sin(angle) / angle);
}

static double along_ray(const reference_kernel *kernel, double distance, double z)
{
    return 2 * kernel->shape(hypot(distance, z));
}

static double unnormalised_transform(const reference_kernel *kernel, double a)
{
    return integrate(wave_on_shell, kernel, a, 2 + (int)(1.5 * fabs(a)));
}

double reference_volume(const reference_kernel *kernel)
{
    return unnormalised_transform(kernel, 0);
}

double reference_transform(const reference_kernel *kernel, double a)
{
    return unnormalised_transform(kernel, a) / reference_volume(kernel);
}

double reference_column(const reference_kernel *kernel, double distance)
{
    if (distance >= kernel->support)
        return 0;
    return integrate(along_ray, kernel, distance, 4) / reference_volume(kernel);
}

/* A quadrature for every term would take days, so K is tabulated. Six-point interpolation at this
 * spacing is good to 1e-14. */
enum { ENTRIES_PER_UNIT = 512, STENCIL = 6, BELOW = 2 };

static double interpolate(const double *table, double a)
{
    static const double denominators[STENCIL] = {-120, 24, -12, 12, -24, 120};
    double place = a * ENTRIES_PER_UNIT, sum = 0;
    size_t first = (size_t)place;
    double offset = place - (double)first + BELOW;
#pragma GCC unroll 6
    for (int k = 0; k < STENCIL; k++) {
        double weight = 1 / denominators[k];
#pragma GCC unroll 6
        for (int other = 0; other < STENCIL; other++)
            weight *= other == k ? 1 : offset - other;
        sum += weight * table[first + k];
    }
    return sum;
}

static double dot(const double *position, fourier_axis axis)
{
    return position[0] * axis.x + position[1] * axis.y + position[2] * axis.z;
}

static void sum_point(const reference_problem *problem, const double *table, reference_point *point)
{
    double u = point->i * problem->step.x, v = point->j * problem->step.y, r = hypot(u, v);
    long double real = 0, imaginary = 0;
    for (size_t p = 0; p < problem->count; p++) {
        if (problem->masses[p] == 0)
            continue;
        const double *position = problem->positions + 3 * p;
        double cycles = u * dot(position, problem->u_axis) + v * dot(position, problem->v_axis);
        double angle = -2 * M_PI * (cycles - rint(cycles));
        double amplitude = problem->masses[p] * interpolate(table, r * problem->radii[p]);
        real += amplitude * cos(angle);
        imaginary += amplitude * sin(angle);
    }
    point->real = (double)real;
    point->imaginary = (double)imaginary;
}

static bool extend_table(reference_table *table, const reference_kernel *kernel, size_t count)
{
    if (count <= table->count)
        return true;
    double *entries = realloc(table->entries, count * sizeof *entries);
    if (!entries)
        return false;
    const double volume = reference_volume(kernel);
#pragma omp parallel for schedule(dynamic, 16)
    for (size_t k = table->count; k < count; k++)
        entries[k] =
            unnormalised_transform(kernel, ((double)k - BELOW) / ENTRIES_PER_UNIT) / volume;
    *table = (reference_table){entries, count};
    return true;
}

bool reference_spectrum_with(reference_table *table, const reference_problem *problem,
                             reference_point *points, size_t count)
{
    double radius = 0, frequency = 0;
    for (size_t p = 0; p < problem->count; p++)
        radius = fmax(radius, problem->radii[p]);
    for (size_t k = 0; k < count; k++)
        frequency =
            fmax(frequency, hypot(points[k].i * problem->step.x, points[k].j * problem->step.y));

    const size_t entries = (size_t)(radius * frequency * ENTRIES_PER_UNIT) + STENCIL + 1;
    if (!extend_table(table, problem->kernel, entries))
        return false;
#pragma omp parallel for schedule(dynamic)
    for (size_t k = 0; k < count; k++)
        sum_point(problem, table->entries, &points[k]);
    return true;
}

bool reference_spectrum(const reference_problem *problem, reference_point *points, size_t count)
{
    reference_table table = {0};
    const bool is_done = reference_spectrum_with(&table, problem, points, count);
    free(table.entries);
    return is_done;
}
