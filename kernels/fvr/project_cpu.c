/* The same counting sort on a CPU, where it keeps the particles' order. Specialized on REAL. */
#include "footprint.h"

DC_CPU_BODY
{
    int widened = 0, starts[PROJECT_DOMAINS] = {0};
#pragma omp parallel for reduction(+ : widened)
    for (int64_t p = 0; p < count; p++) {
        const footprint seen = footprint_of(positions + 3 * p, masses[p], lengths[p], &view);
        slots[p] = make_int2(lengths[p] > 0 ? domain_of(seen, &view) : -1, exponent_of(seen.mass));
        widened += slots[p].x >= 0 && lengths[p] * view.support < view.least_support;
    }
    tally->widened += widened;
    for (int64_t p = 0; p < count; p++) {
        const int domain = slots[p].x;
        if (domain >= 0) {
            tally->exponents[domain] = max(tally->exponents[domain], slots[p].y);
            slots[p].y = tally->counts[domain]++;
        }
    }
    for (int domain = 1; domain < PROJECT_DOMAINS; domain++)
        starts[domain] = starts[domain - 1] + tally->counts[domain - 1];

#pragma omp parallel for
    for (int64_t p = 0; p < count; p++) {
        const int domain = slots[p].x;
        if (domain < 0)
            continue;
        const int64_t to = starts[domain] + slots[p].y;
        store(footprint_of(positions + 3 * p, masses[p], lengths[p], &view), domain, &view,
              tally->exponents[domain], sorted_positions + 3 * to, sorted_masses + to,
              sorted_radii + to);
    }
    return DC_OK;
}
