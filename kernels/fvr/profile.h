/* Fills a splat_profile on the host, by quadrature of a smoothing kernel's shape. */
#ifndef SPLAT_PROFILE_H
#define SPLAT_PROFILE_H

#include "shapes.h"

typedef float shape_function(float d);

/* Gauss-Legendre's rule of 8 points, repeated on panels that cover 0 to 1. */
static inline double gauss_node(int k, int panels)
{
    static const double half[] = {0.01985507175123188, 0.10166676129318664, 0.2372337950418355,
                                  0.4082826787521751};
    const int panel = k / SPLAT_NODES, own = k % SPLAT_NODES;
    return (panel + (own < 4 ? half[own] : 1 - half[7 - own])) / panels;
}

static inline double gauss_weight(int k, int panels)
{
    static const double half[] = {0.05061426814518813, 0.11119051722668724, 0.15685332293894363,
                                  0.18134189168918100};
    const int own = k % SPLAT_NODES;
    return half[own < 4 ? own : 7 - own] / panels;
}

/* Very near the rim, float would underflow. */
static inline double shape_at(shape_function *shape, int order, double d)
{
    const double least = 1e-3;
    /* NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): every basis has a shape */
    return (double)shape((float)fmax(d, least)) * (d < least ? pow(d / least, order) : 1);
}

/* The mass with X > x and Y > y, from the solid angle that this quadrant cuts from each shell. */
static inline double mass_beyond(shape_function *shape, int order, double x, double y, int panels)
{
    const double corner = x * x + y * y, top = sqrt(1 - corner);
    double sum = 0;
    for (int k = 0; k < panels * SPLAT_NODES; k++) {
        const double z = top * gauss_node(k, panels), r = sqrt(corner + z * z);
        const double angle = r * atan2(r * z, x * y) - x * atan2(z, y) - y * atan2(z, x);
        sum += gauss_weight(k, panels) * shape_at(shape, order, 1 - r) * angle * z;
    }
    return 2 * top * sum;
}

static inline double column_at(shape_function *shape, int order, double b, int panels)
{
    const double top = sqrt(1 - b * b);
    double sum = 0;
    for (int k = 0; k < panels * SPLAT_NODES; k++)
        sum += gauss_weight(k, panels) *
               shape_at(shape, order, 1 - hypot(b, top * gauss_node(k, panels)));
    return 2 * top * sum;
}

/* Replaces values at the places by the terms of the polynomial through them, lowest first. */
static inline void interpolate_terms(const double *places, double *values, int count)
{
    for (int step = 1; step < count; step++)
        for (int k = count - 1; k >= step; k--)
            values[k] = (values[k] - values[k - 1]) / (places[k] - places[k - step]);
    for (int step = count - 2; step >= 0; step--)
        for (int k = step; k < count - 1; k++)
            values[k] -= places[step] * values[k + 1];
}

/* The places include x = 0, so that the four quadrants about the centre have exactly unit mass.
 * They stop short of the rim, since a better fit to what is too faint to matter costs the rest. */
static inline void fit_lines(splat_profile *profile, shape_function *shape, int order)
{
    enum { PANELS = 3 };
    const double mass = 4 * mass_beyond(shape, order, 0, 0, PANELS);
    for (int line = 0; line <= SPLAT_LINES; line++) {
        const double y = fmin((double)line / SPLAT_LINES, 1 - 1e-4);
        double places[SPLAT_LINE_TERMS], values[SPLAT_LINE_TERMS];
        for (int k = 0; k < SPLAT_LINE_TERMS; k++) {
            places[k] = (order > 0 ? 0.475 : 0.4) * (1 - cos(M_PI * k / (SPLAT_LINE_TERMS - 0.5)));
            const double v = 1 - places[k], x = (1 - v * v) * sqrt(1 - y * y);
            const double fall = pow(1 - x * x - y * y, order + 2 - chord_power(order)) *
                                pow((1 - y * y) * v * v, chord_power(order)) * v;
            values[k] =
                pow(fall * mass / mass_beyond(shape, order, x, y, PANELS), 1.0 / line_power(order));
        }
        interpolate_terms(places, values, SPLAT_LINE_TERMS);
        for (int k = 0; k < SPLAT_LINE_TERMS; k++)
            profile->lines[line][k] = (float)values[k];
    }
}

/* It is the fit, and not the kernel, that is scaled to unit mass. */
static inline void fit_column(splat_profile *profile, shape_function *shape, int order)
{
    enum { PANELS = 30 };
    double places[SPLAT_COLUMN_TERMS], values[SPLAT_COLUMN_TERMS], mass = 0;
    for (int k = 0; k < SPLAT_COLUMN_TERMS; k++) {
        places[k] = -cos(M_PI * (k + 0.5) / SPLAT_COLUMN_TERMS);
        const double b = (places[k] + 1) / 2;
        values[k] = pow(column_at(shape, order, b, PANELS) / pow(1 - b, order + 0.5), 0.125);
    }
    interpolate_terms(places, values, SPLAT_COLUMN_TERMS);
    for (int k = 0; k < PANELS * SPLAT_NODES; k++) {
        const double b = gauss_node(k, PANELS);
        double fit = 0;
        for (int n = SPLAT_COLUMN_TERMS - 1; n >= 0; n--)
            fit = fit * (2 * b - 1) + values[n];
        mass += gauss_weight(k, PANELS) * 2 * M_PI * b * pow(1 - b, order + 0.5) * pow(fit, 8);
    }
    for (int k = 0; k < SPLAT_COLUMN_TERMS; k++)
        profile->column[k] = (float)(values[k] / pow(mass, 0.125));
    profile->density = (float)(0.25 / mass_beyond(shape, order, 0, 0, PANELS));
}

static inline double lagrange_weight(int node, double place)
{
    double weight = 1;
    for (int other = 0; other < SPLAT_NODES; other++)
        if (other != node)
            weight *= (place - gauss_node(other, 1)) / (gauss_node(node, 1) - gauss_node(other, 1));
    return weight;
}

static inline void weigh_children(splat_profile *profile)
{
    enum { CHILDREN = 2 * SPLAT_NODES };
    for (int node = 0; node < SPLAT_NODES; node++) {
        profile->nodes[node] = (float)gauss_node(node, 1);
        for (int child = 0; child < CHILDREN; child++) {
            double average = 0;
            for (int k = 0; k < SPLAT_NODES; k++)
                average += gauss_weight(k, 1) *
                           lagrange_weight(node, (child + gauss_node(k, 1)) / CHILDREN);
            profile->children[SPLAT_TO_AVERAGES][child][node] = average;
            profile->children[SPLAT_TO_NODES][child][node] =
                lagrange_weight(node, gauss_node(child, 2));
            profile->children[SPLAT_TO_CENTRES][child][node] =
                lagrange_weight(node, (child + 0.5) / CHILDREN);
        }
    }
}

static inline void fill_profile(splat_profile *profile, shape_function *shape, int order)
{
    fit_lines(profile, shape, order);
    fit_column(profile, shape, order);
    weigh_children(profile);
}

#endif
