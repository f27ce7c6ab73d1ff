/* Checking a chunk of particles, and moving it to the device. */
#include "renderer.h"

static bool is_allowed(double number) { return fabs(number) <= LARGEST_NUMBER; }

static dc_status refuse_particle(const chunk *part, int64_t p, int64_t first)
{
    const double *position = part->particles.positions + 3 * p;
    const double values[] = {position[X],          position[Y],
                             position[Z],          part->particles.masses[p],
                             part->particles.h[p], part->quantity ? part->quantity[p] : 0};
    int wrong = 0;
    while (wrong < AVERAGED && is_allowed(values[wrong]))
        wrong++;
    return REFUSE("%s is %g at index %lld; it must be finite and within %g, so correct or remove "
                  "that particle",
                  quantity_names[wrong], values[wrong], (long long)first + p, LARGEST_NUMBER);
}

dc_status measure_chunk(fvr_particles particles, const double *quantity, int64_t first, chunk *part)
{
    int64_t skipped = 0, negative = 0, wrong = particles.count;
    double mass = 0, least = INFINITY, most = 0;
#pragma omp parallel for reduction(+ : skipped, negative, mass) reduction(min : wrong, least) reduction(max : most)
    for (int64_t p = 0; p < particles.count; p++) {
        const double *position = particles.positions + 3 * p, length = particles.h[p];
        if (p < wrong && !(is_allowed(position[X]) && is_allowed(position[Y]) &&
                           is_allowed(position[Z]) && is_allowed(particles.masses[p]) &&
                           is_allowed(length) && (!quantity || is_allowed(quantity[p]))))
            wrong = p;
        if (length > 0) {
            mass += particles.masses[p];
            negative += particles.masses[p] < 0;
            least = length < least ? length : least;
            most = length > most ? length : most;
        } else {
            skipped++;
        }
    }
    *part = (chunk){particles, quantity, false, negative > 0, skipped, mass, least, most};
    return wrong < particles.count ? refuse_particle(part, wrong, first) : DC_OK;
}

dc_status upload_chunk(dc_where on, const chunk *part, chunk *resident)
{
    const chunk from = *part;
    const size_t bytes = (size_t)from.particles.count * sizeof(double);
    fvr_particles *to = &resident->particles;
    *resident = from;
    resident->is_resident = true;
    resident->quantity = NULL;
    *to = (fvr_particles){.count = from.particles.count};
    if ((to->positions = dc_upload(on, from.particles.positions, 3 * bytes)) &&
        (to->masses = dc_upload(on, from.particles.masses, bytes)) &&
        (to->h = dc_upload(on, from.particles.h, bytes)) &&
        (!from.quantity || (resident->quantity = dc_upload(on, from.quantity, bytes))))
        return DC_OK;
    release_chunk(on, resident);
    *resident = from;
    return DC_OUT_OF_MEMORY;
}

void release_chunk(dc_where on, const chunk *part)
{
    const double *arrays[] = {part->particles.positions, part->particles.masses, part->particles.h,
                              part->quantity};
    for (size_t a = 0; part->is_resident && a < sizeof arrays / sizeof *arrays; a++)
        dc_free(on, (void *)arrays[a]);
}

/* Every chunk costs its own FFTs, but a large one needs about 150 bytes of scratch for each
 * particle. */
dc_status find_room(const recipe *plan, size_t *bytes, int64_t *chunk_size)
{
    size_t left = 0;
    const dc_status status = dc_memory_left(plan->on, &left);
    *bytes = (size_t)fmax(((double)left - room_for_picture(plan)) / 2, 0);
    *chunk_size =
        plan->on.backend == DC_CUDA && *bytes / RESIDENT_CHUNK > 200 ? RESIDENT_CHUNK : CHUNK;
    return status;
}
