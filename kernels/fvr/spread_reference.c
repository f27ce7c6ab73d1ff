/* The formulas of window.h, one particle and one cell at a time. */
#include <stdlib.h>

static double weight_at(const gridded_window *window, int cell, double coordinate)
{
    double weight = 0;
    for (int n = WIDTH + 1; n >= 0; n--)
        weight = weight * (2 * (coordinate - floor(coordinate)) - 1) + window->terms[n][cell];
    return weight;
}

static double share_of(const gridded_window *window, int layer, double t)
{
    double share = 1;
    for (int other = 0; other < LAYERS; other++)
        if (other != layer)
            share *= (t - (double)window->nodes[other]) /
                     (double)(window->nodes[layer] - window->nodes[other]);
    return share;
}

static double periods_of(const REAL *position, fourier_axis rate)
{
    return (double)position[0] * rate.x + (double)position[1] * rate.y +
           (double)position[2] * rate.z;
}

static int64_t cell_of(double coordinate, int step, int cells)
{
    return (((int64_t)floor(coordinate) - WIDTH / 2 + 1 + step) % cells + cells) % cells;
}

DC_REFERENCE
{
    const int64_t length = spread_cells(&bands, bands.count) * 2 * PLANE_COUNT;
    double *sums = calloc((size_t)length, sizeof *sums);
    for (int64_t p = 0; sums && p < count; p++) {
        const double place = RADIUS ? (double)gridded_place(scale, (double)radii[p]) : bands.first;
        const int band = (int)place - bands.first;
        if (band < 0 || band >= bands.count || bands.grids[band].x == 0)
            continue;
        const fourier_size grid = bands.grids[band];
        const double x = grid.x * periods_of(positions + 3 * p, u_rate);
        const double y = grid.y * periods_of(positions + 3 * p, v_rate);
        double *own = sums + spread_cells(&bands, band) * 2 * PLANE_COUNT;
        double by_x[WIDTH], by_y[WIDTH], shares[LAYERS];
        int64_t rows[WIDTH], columns[WIDTH];
        for (int k = 0; k < WIDTH; k++) {
            by_x[k] = weight_at(&window, k, x) * (double)masses[p];
            by_y[k] = weight_at(&window, k, y);
            rows[k] = cell_of(x, k, grid.x);
            columns[k] = cell_of(y, k, grid.y);
            shares[k % LAYERS] = share_of(&window, k % LAYERS, 2 * (place - floor(place)) - 1);
        }
        for (int64_t l = 0; l < LAYERS; l++)
            for (int i = 0; i < WIDTH; i++)
                for (int j = 0; j < WIDTH; j++)
                    own[2 * ((l / 2 * grid.x + rows[i]) * grid.y + columns[j]) + l % 2] +=
                        by_x[i] * by_y[j] * shares[l];
    }
    for (int64_t k = 0; k < length; k++)
        ((float *)planes)[k] = sums ? (float)sums[k] : NAN;
    free(sums);
}
