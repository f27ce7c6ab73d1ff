/* Checking a chunk of particles, and moving it to the device. */
#include "renderer.h"

static bool is_allowed(double number) { return fabs(number) <= LARGEST_NUMBER; }

static dc_status refuse_particle(fvr_particles particles, int64_t p, int64_t first)
{
    const double values[] = {particles.positions[3 * p], particles.positions[3 * p + 1],
                             particles.positions[3 * p + 2], particles.masses[p], particles.h[p]};
    int wrong = 0;
    while (wrong < 4 && is_allowed(values[wrong]))
        wrong++;
    return dc_fail(DC_BAD_ARGUMENTS,
                   "%c is %g at index %lld; it must be finite and within %g, so correct or remove "
                   "that particle",
                   "xyzmh"[wrong], values[wrong], (long long)first + p, LARGEST_NUMBER);
}

dc_status measure_chunk(fvr_particles particles, int64_t first, chunk *part)
{
    int64_t skipped = 0, wrong = particles.count;
    double mass = 0, least = INFINITY, most = 0;
#pragma omp parallel for reduction(+ : skipped, mass) reduction(min : wrong, least) reduction(max : most)
    for (int64_t p = 0; p < particles.count; p++) {
        const double *position = particles.positions + 3 * p, length = particles.h[p];
        if (p < wrong &&
            !(is_allowed(position[X]) && is_allowed(position[Y]) && is_allowed(position[Z]) &&
              is_allowed(particles.masses[p]) && is_allowed(length)))
            wrong = p;
        if (length > 0) {
            mass += particles.masses[p];
            least = length < least ? length : least;
            most = length > most ? length : most;
        } else {
            skipped++;
        }
    }
    *part = (chunk){particles, false, skipped, mass, least, most};
    return wrong < particles.count ? refuse_particle(particles, wrong, first) : DC_OK;
}

dc_status upload_chunk(dc_where on, const chunk *part, chunk *resident)
{
    const fvr_particles from = part->particles;
    const size_t bytes = (size_t)from.count * sizeof(double);
    fvr_particles *to = &resident->particles;
    *resident = *part;
    resident->is_resident = true;
    *to = (fvr_particles){.count = from.count};
    return (to->positions = dc_upload(on, from.positions, 3 * bytes)) &&
                   (to->masses = dc_upload(on, from.masses, bytes)) &&
                   (to->h = dc_upload(on, from.h, bytes))
               ? DC_OK
               : DC_OUT_OF_MEMORY;
}

void release_chunk(dc_where on, const chunk *resident)
{
    dc_free(on, (void *)resident->particles.positions);
    dc_free(on, (void *)resident->particles.masses);
    dc_free(on, (void *)resident->particles.h);
}
