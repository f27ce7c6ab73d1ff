/* From one domain's particles to its spectrum, by the direct sum or the gridded method. */
#include <stdlib.h>

#include "renderer.h"

/* What the gridded method costs, in terms of the direct sum in float; and what a term in double
 * does. Fitted to whole renders on an H100, and on EPYC cores. */
typedef struct {
    double to_start, for_particle, for_cell, for_double;
} costs;

static const costs gpu_costs = {1e10, 1200, 60, 3.4}, cpu_costs = {1e7, 300, 15, 2};

static bool is_gridded_faster(const recipe *plan, const domain *space, const projected *particles)
{
    const costs *cost = plan->on.backend == DC_CUDA ? &gpu_costs : &cpu_costs;
    const double pixel = space->period[X] / (2 * space->cutoff.y);
    const double cells = gridder_cells(plan->tolerance, space->cutoff) *
                         gridder_bands(plan->tolerance, particles->least_support / pixel,
                                       particles->most_support / pixel);
    return cost->to_start + cost->for_particle * (double)particles->count + cost->for_cell * cells <
           fourier_terms(particles->count, space->cutoff) *
               (plan->is_double ? cost->for_double : 1);
}

static dc_status sum_directly(fvr_renderer *self, int id, const fourier_args *args)
{
    id = fourier_best(id, args);
    self->direct_variant = fourier_name(id);
    return kernels[id](args);
}

/* K is the spectrum of one particle at the origin. So the gridded method serves any basis. */
static dc_status tabulate_transform(const recipe *plan, float *transform)
{
    const double wide[] = {0, 0, 0, 1};
    const float narrow[] = {0, 0, 0, 1};
    const size_t real_size = real_size_of(plan), bytes = 2 * real_size * WEIGH_ENTRIES;
    const char *particle = plan->is_double ? (const char *)wide : (const char *)narrow;
    void *entries = calloc(1, bytes);
    if (!entries)
        return out_of_memory("the grids");
    const fourier_args args = {.dc = plan->on,
                               .positions = particle,
                               .masses = particle + 3 * real_size,
                               .radii = particle + 3 * real_size,
                               .end_term = 1,
                               .step = {0, 1 / (WEIGH_PER_CYCLE * plan->shape->support_in_radii)},
                               .cutoff = {1, WEIGH_ENTRIES},
                               .samples = {1, 2 * WEIGH_ENTRIES - 1},
                               .spectrum = entries};
    const dc_status status = fourier_run(fourier_best(plan->id, &args), &args);
    for (size_t n = 0; n < WEIGH_ENTRIES; n++)
        transform[n] =
            plan->is_double ? (float)((double *)entries)[2 * n] : ((float *)entries)[2 * n];
    free(entries);
    return status;
}

static dc_status open_grids(fvr_renderer *self)
{
    const recipe *plan = &self->plan;
    float *transform = malloc(WEIGH_ENTRIES * sizeof *transform);
    const gridder_settings settings = {plan->on, plan->tolerance, plan->is_double,
                                       plan->shape->support_in_radii, transform};
    dc_status status = transform ? tabulate_transform(plan, transform) : out_of_memory("the grids");
    if (status == DC_OK)
        status = open_gridder(&settings, &self->grids);
    free(transform);
    return status;
}

static dc_status sum_on_grids(fvr_renderer *self, bool has_one_radius, double least_radius,
                              const fourier_args *args)
{
    dc_status status = self->grids ? DC_OK : open_grids(self);
    if (status != DC_OK)
        return status;
    status = add_gridded(self->grids,
                         &(gridder_job){args->end_term, args->positions, args->masses, args->radii,
                                        has_one_radius, args->u_axis, args->v_axis, args->step,
                                        args->cutoff, args->samples, args->spectrum, least_radius});
    self->gridded_variant = gridder_variant(self->grids);
    return status;
}

dc_status sum_domain(fvr_renderer *self, const domain *space, const projected *particles)
{
    const recipe *plan = &self->plan;
    dc_status status = reserve(plan->on, &self->spectrum, spectrum_bytes(plan, space));
    if (status == DC_OK)
        status = dc_zero(plan->on, self->spectrum.memory, spectrum_bytes(plan, space));
    if (status != DC_OK)
        return status;

    /* Rounding must not hide from the direct sum that the steps are equal. */
    const double ratio = space->period[X] / space->period[Y];
    const fourier_args args = {.dc = plan->on,
                               .positions = particles->positions,
                               .masses = particles->masses,
                               .radii = particles->radii,
                               .end_term = particles->count,
                               .u_axis = {1, 0, 0},
                               .v_axis = {0, 1, 0},
                               .step = {fabs(ratio - 1) < 1e-14 ? 1 : ratio, 1},
                               .cutoff = space->cutoff,
                               .samples = space->samples,
                               .spectrum = self->spectrum.memory};
    const int uniform = variant_like(plan->id, fourier_real_of(plan->id), FOURIER_RADIUS_UNIFORM);
    const bool has_one_radius =
        particles->least_support == particles->most_support && fourier_built(uniform);
    if (!has_one_radius && fourier_radius_of(plan->id) == FOURIER_RADIUS_UNIFORM)
        return dc_fail(DC_BAD_ARGUMENTS,
                       "%s has one radius for all, but h differs; leave uniform out of the kernel",
                       fourier_name(plan->id));

    if (plan->method == FVR_GRIDDED ||
        (plan->method == FVR_AUTO && is_gridded_faster(plan, space, particles))) {
        self->report.gridded += particles->count;
        const double least =
            plan->spots_below * larger_pixel(&plan->view) / plan->shape->support_in_radii;
        return sum_on_grids(self, has_one_radius, least / space->period[X], &args);
    }
    self->report.direct += particles->count;
    return sum_directly(self, has_one_radius ? uniform : plan->id, &args);
}
