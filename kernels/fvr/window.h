/* The weights with which a particle is shared among cells and among layers. */
#ifndef GRIDDED_WINDOW_H
#define GRIDDED_WINDOW_H

#include <math.h>

enum { GRIDDED_WIDEST = 8, GRIDDED_TERMS = GRIDDED_WIDEST + 2 };

/* The weights of a window of width w. Write a particle's grid coordinate as c + w / 2 - 1 + (s + 1)
 * / 2, where c is an integer and s is from -1 to 1. The weight of cell c + k is then the sum over n
 * < w + 2 of terms[n][k] s^n.
 *
 * Write the particle's band coordinate as b + (t + 1) / 2. Band b has w layers, and the weight of
 * layer l is scales[l] times the product of t - nodes[m] over all m other than l. */
typedef struct {
    float terms[GRIDDED_TERMS][GRIDDED_WIDEST];
    float nodes[GRIDDED_WIDEST], scales[GRIDDED_WIDEST];
} gridded_window;

/* The shape parameter of the Kaiser-Bessel window that has the least error on a grid with
 * `oversampling` cells for each frequency. */
static inline double gridded_beta(int width, double oversampling)
{
    return (width > 4 ? 0.98 : 0.96) * M_PI * width * (1 - 0.5 / oversampling);
}

/* I0(beta sqrt(1 - z^2)), by its series. */
static inline double gridded_kaiser(double beta, double z)
{
    double term = 1, sum = 1;
    for (int k = 1; k < 40; k++)
        sum += term *= beta * beta * (1 - z * z) / (4.0 * k * k);
    return sum;
}

static inline double gridded_node(int index, int count)
{
    return cos(M_PI * (index + 0.5) / count);
}

/* The coefficients of the polynomial that is 1 at one Chebyshev node and 0 at the others. */
static inline void gridded_cardinal(int index, int count, double *powers)
{
    for (int n = 0; n < count; n++)
        powers[n] = n == 0;
    for (int other = 0; other < count; other++) {
        const double root = gridded_node(other, count), gap = gridded_node(index, count) - root;
        for (int n = count - 1; other != index && n >= 0; n--)
            powers[n] = ((n ? powers[n - 1] : 0) - root * powers[n]) / gap;
    }
}

/* A particle's weights add up to 1 at every position, so mass is conserved at any tolerance. */
static inline gridded_window gridded_make_window(int width, double beta)
{
    const int count = width + 2;
    double terms[GRIDDED_TERMS][GRIDDED_WIDEST] = {{0}}, powers[GRIDDED_TERMS];
    for (int node = 0; node < count; node++) {
        double weights[GRIDDED_WIDEST], total = 0;
        for (int k = 0; k < width; k++)
            total += weights[k] =
                gridded_kaiser(beta, (2 * k + 1 - width - gridded_node(node, count)) / width);
        gridded_cardinal(node, count, powers);
        for (int n = 0; n < count; n++)
            for (int k = 0; k < width; k++)
                terms[n][k] += powers[n] * weights[k] / total;
    }

    gridded_window window = {{{0}}, {0}, {0}};
    for (int k = 0; k < width; k++) {
        for (int n = 0; n < count; n++)
            window.terms[n][k] = (float)terms[n][k];
        gridded_cardinal(k, width, powers);
        window.nodes[k] = (float)gridded_node(k, width);
        window.scales[k] = (float)powers[width - 1];
    }
    return window;
}

#endif
