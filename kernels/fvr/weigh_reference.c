/* Parts each layer from its plane, and divides by the window's transform in its closed form. */

static double window_at(double cycles_per_cell, int width, double beta)
{
    const double root = sqrt(pow(beta, 2) - pow(M_PI * width * cycles_per_cell, 2));
    return sinh(root) / root / (sinh(beta) / beta);
}

static float2 value_at(const float2 *plane, fourier_size grid, int i, int j)
{
    return plane[(i + grid.x) % grid.x * grid.y + (j + grid.y) % grid.y];
}

DC_REFERENCE
{
    for (int k = 0; k < (2 * cutoff.x - 1) * cutoff.y * layers; k++) {
        const int l = k % layers, j = k / layers % cutoff.y;
        const int i = k / layers / cutoff.y + 1 - cutoff.x;
        const double place = hypot(i * step.x, j * step.y) * (double)radii[l] * WEIGH_PER_CYCLE;
        const double part = fmod(place, 1);
        const double weight =
            ((1 - part) * transform[(int)place] + part * transform[(int)place + 1]) /
            window_at((double)i / grid.x, width, beta) / window_at((double)j / grid.y, width, beta);
        const float2 *plane = planes + (int64_t)l / 2 * grid.x * grid.y;
        const float2 a = value_at(plane, grid, i, j), b = value_at(plane, grid, -i, -j);
        REAL *entry = spectrum + 2L * ((i + samples.x) % samples.x * (samples.y / 2 + 1) + j);
        entry[0] += (REAL)(weight * (l % 2 ? a.y + b.y : a.x + b.x) / 2);
        entry[1] += (REAL)(weight * (l % 2 ? b.x - a.x : a.y - b.y) / 2);
    }
}
