/* Exact averages of a smoothing kernel's column density over rectangles, for references and tests.
 * They come from fourier's reference kernels by quadrature, and share no code with the families. */
#ifndef SPLAT_AVERAGES_H
#define SPLAT_AVERAGES_H

#include <string.h>

#include "../fourier/reference.h"

enum { EXACT_ENTRIES = 4096, EXACT_STEPS = 24 };

/* A kernel of unit mass and unit reach. */
typedef struct {
    const reference_kernel *kernel;
    double reach, scale;
    double roots[EXACT_ENTRIES + 2]; /* fourth roots of the column, which are nearly straight */
} exact_kernel;

static inline double exact_density(const exact_kernel *self, double distance)
{
    return distance < 1 ? self->scale * self->kernel->shape(distance * self->reach) : 0;
}

/* Simpson's rule from 0 to 1. */
static inline double simpson_weight(int step, int steps)
{
    return (step == 0 || step == steps ? 1.0 : 2.0 + 2 * (step % 2)) / (3 * steps);
}

static inline void open_exact(exact_kernel *self, const char *basis)
{
    self->kernel = reference_kernel_of(basis);
    self->reach = strcmp(basis, "gaussian") == 0 ? 4 : self->kernel->support;
    self->scale = pow(self->reach, 3) / reference_volume(self->kernel);
    for (int entry = 0; entry < EXACT_ENTRIES + 2; entry++) {
        const double b = (double)entry / EXACT_ENTRIES;
        const double top = sqrt(fmax(1 - b * b, 0)) * (1 - 1e-9);
        double sum = 0;
        for (int step = 0; step <= 2 * EXACT_STEPS; step++)
            sum += simpson_weight(step, 2 * EXACT_STEPS) *
                   exact_density(self, hypot(b, top * step / (2 * EXACT_STEPS)));
        self->roots[entry] = sqrt(sqrt(2 * top * sum));
    }
}

static inline double exact_column(const exact_kernel *self, double x, double y)
{
    const double place = fmin(sqrt(x * x + y * y), 1) * EXACT_ENTRIES;
    const double *near = self->roots + (int)place;
    const double root = near[0] + (place - (int)place) * (near[1] - near[0]);
    return root * root * root * root;
}

/* The mass in a rectangle. Each integral covers only what the kernel reaches. */
static inline double exact_mass(const exact_kernel *self, double x, double width, double y,
                                double height)
{
    const double gap = fmax(fmax(y, -y - height), 0), limit = sqrt(fmax(1 - gap * gap, 0));
    const double left = fmax(x, -limit), across = fmin(x + width, limit) - left;
    const bool is_smooth = width + height < 0.2 && hypot(x, y) + 12 * (width + height) < 1;
    const int steps = is_smooth ? 2 : EXACT_STEPS;
    double sum = 0;
    for (int i = 0; across > 0 && i <= steps; i++) {
        const double u = left + across * i / steps, chord = sqrt(fmax(1 - u * u, 0));
        const double bottom = fmax(y, -chord), up = fmin(y + height, chord) - bottom;
        for (int j = 0; up > 0 && j <= steps; j++)
            sum += simpson_weight(i, steps) * simpson_weight(j, steps) * across * up *
                   exact_column(self, u, bottom + up * j / steps);
    }
    return sum;
}

#endif
