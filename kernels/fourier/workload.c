/* The cases' particles, and a sample of the answer where all of it would take too long. */
#include "reference_points.h"

enum { MOST_TERMS_SOLVED = 1 << 22, POINTS_PER_RING = 16, MOST_POINTS = 32 * POINTS_PER_RING };

/* A Plummer sphere of scale 1, cut at radius 4. Words in the case's name change it: "signed" gives
 * the masses random signs, "wide" draws radii from 10,000-fold, and "clustered" shrinks it to under
 * a pixel, with its radii. */
DC_INPUTS
{
    const double cut = 4, mass_inside_cut = pow(cut * cut / (1 + cut * cut), 1.5);
    const double mass = 1 / (double)end_term;
    const bool has_signs = strstr(dc_case_name(), "signed"),
               is_wide = strstr(dc_case_name(), "wide");
    const double size = strstr(dc_case_name(), "clustered") ? 1e-3 : 1, centre = size < 1 ? 1.7 : 0;
    for (int64_t p = 0; p < end_term; p++) {
        const double root = cbrt(dc_random() * mass_inside_cut), r = root / sqrt(1 - root * root);
        const double z = 2 * dc_random() - 1, across = r * sqrt(1 - z * z);
        const double angle = 2 * M_PI * dc_random(),
                     density = 3 / (4 * M_PI) * pow(1 + r * r, -2.5);
        positions[3 * p] = (REAL)(centre + size * across * cos(angle));
        positions[3 * p + 1] = (REAL)(centre + size * across * sin(angle));
        positions[3 * p + 2] = (REAL)(size * r * z);
        masses[p] = (REAL)(has_signs && dc_random() < 0.5 ? -mass : mass);
        const double radius = is_wide ? pow(1e-4, dc_random()) : 1.2 * cbrt(mass / density);
        if (RADIUS || p == 0)
            radii[p] = (REAL)(size * radius);
    }

    /* A later range of particles adds to what is there, but that must not drown its own sums. */
    for (int64_t k = 0; k < fourier_spectrum_length(samples); k++)
        spectrum[k] *= first_term > 0 ? (REAL)0.01 : 0;
}

/* Low frequencies hold nearly all of the power, and a uniform sample would miss them. So each
 * ring inner <= max(|i|, j) < outer is sampled on its own: evenly, at a stride that is odd. */
static size_t sample_ring(reference_point *points, int inner, int outer, REAL *spectrum,
                          fourier_size samples)
{
    const int size = (2 * outer - 1) * outer - (inner ? (2 * inner - 1) * inner : 0);
    const int stride = ((size - 1) / POINTS_PER_RING + 1) | 1;
    size_t count = 0;
    for (int i = 1 - outer, seen = 0; i < outer; i++)
        for (int j = abs(i) < inner ? inner : 0; j < outer; j++)
            if (seen++ % stride == stride / 2)
                points[count++] = (reference_point){.i = i, .j = j};
    for (size_t k = 0; k < 2 * count; k++)
        dc_sampled(entry_of(spectrum, samples, points[k / 2]) + k % 2, size / (double)count);
    return count;
}

DC_SAMPLE
{
    reference_point points[MOST_POINTS];
    size_t count = 0;
    if (fourier_terms(end_term - first_term, cutoff) <= MOST_TERMS_SOLVED)
        return;
    for (int outer = 1; outer <= cutoff.x && outer <= cutoff.y; outer *= 2)
        count += sample_ring(points + count, outer / 2, outer, spectrum, samples);
    add_points(points, count, DC_PARAMETER_NAMES);
}
