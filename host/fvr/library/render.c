/* Adds a chunk of particles to the picture. They are projected, and then each domain's are summed
 * into a spectrum, which is turned into pixels, and the spots are splatted. Beyond each method's
 * error, nothing depends on which particles share a chunk. */
#include <omp.h>

#include "renderer.h"

static dc_status project_chunk(fvr_renderer *self, project_args *args, project_tally *tally)
{
    const int id = self->plan.is_double ? PROJECT_ID_F64 : PROJECT_ID_F32;
    const size_t bytes = (size_t)args->count * real_size_of(&self->plan);
    size_t scratch_bytes = 0;
    dc_status status = project_scratch_bytes(id, args, &scratch_bytes);
    if (status == DC_OK)
        status = reserve(args->dc, &self->scratch, scratch_bytes);
    if (status == DC_OK)
        status = reserve(args->dc, &self->sorted, 5 * bytes);
    if (status == DC_OK)
        status = reserve(args->dc, &self->spots, (size_t)args->count * sizeof(splat_spot));
    if (status == DC_OK)
        status = reserve(args->dc, &self->tally, sizeof *tally);
    if (status != DC_OK)
        return status;

    args->dc_scratch = self->scratch;
    args->tally = self->tally.memory;
    args->sorted_positions = self->sorted.memory;
    args->sorted_masses = (char *)self->sorted.memory + 3 * bytes;
    args->sorted_radii = (char *)self->sorted.memory + 4 * bytes;
    args->spots = self->spots.memory;
    status = dc_zero(args->dc, args->tally, sizeof *tally);
    if (status == DC_OK)
        status = project_kernels[id](args);
    return status == DC_OK ? dc_download(args->dc, tally, args->tally, sizeof *tally) : status;
}

static double support_of(const project_view *view, double length)
{
    return fmax(length * view->support, view->least_support);
}

static dc_status sum_domains(fvr_renderer *self, const chunk *part, const project_args *args,
                             const project_tally *tally)
{
    const project_view *view = &args->view;
    dc_status status = DC_OK;
    size_t skip = 0;
    for (int index = 0; status == DC_OK && index < PROJECT_DOMAINS;
         skip += (size_t)tally->counts[index++] * real_size_of(&self->plan)) {
        if (tally->exponents[index] == 0)
            continue;
        const domain space = plan_domain(&self->plan, index);
        const projected own = {tally->counts[index],
                               (char *)args->sorted_positions + 3 * skip,
                               (char *)args->sorted_masses + skip,
                               (char *)args->sorted_radii + skip,
                               fmax(support_of(view, part->least_length), view->spots_below),
                               support_of(view, part->most_length)};
        status = sum_domain(self, &space, &own);
        if (status == DC_OK)
            status = add_spectrum(self, &space, ldexp(1, tally->exponents[index] - PROJECT_BIAS));
    }
    return status;
}

/* which is WEIGHTED to draw mass times the quantity, and otherwise SPLATTED. */
static dc_status render_copy(fvr_renderer *self, const chunk *part, const project_view *view,
                             layer which)
{
    const fvr_particles *particles = &part->particles;
    project_args args = {.dc = self->plan.on,
                         .count = particles->count,
                         .positions = particles->positions,
                         .masses = particles->masses,
                         .factors = which == WEIGHTED ? part->quantity : NULL,
                         .lengths = particles->h,
                         .view = *view};
    project_tally tally = {0};
    dc_status status = project_chunk(self, &args, &tally);
    int64_t seen = 0, spots = 0;
    for (int group = 0; group < PROJECT_GROUPS; group++) {
        seen += tally.counts[group];
        spots += group >= PROJECT_DOMAINS ? tally.counts[group] : 0;
    }
    if (status == DC_OK && spots > 0)
        status = draw_spots(self, which, args.spots, tally.counts + PROJECT_DOMAINS, view->wraps,
                            which == WEIGHTED || part->has_negative_mass);
    if (status == DC_OK)
        status = sum_domains(self, part, &args, &tally);

    self->report.splatted += which == SPLATTED ? spots : 0;
    const double shift[] = {view->sides[X].shift, view->sides[Y].shift, view->sides[Z].shift};
    if (which == SPLATTED && are_zero(shift, 3)) {
        self->report.outside += particles->count - part->skipped - seen;
        self->report.on_edge += tally.on_edge;
        self->report.widened += tally.widened;
    }
    return status;
}

static dc_status render_copies(fvr_renderer *self, const chunk *part)
{
    project_view view = plan_projection(&self->plan);
    lattice all;
    dc_status status = find_copies(&self->plan, &view, support_of(&view, part->most_length), &all);
    for (int a = all.first[0]; a <= all.last[0]; a++) {
        for (int b = all.first[1]; b <= all.last[1]; b++) {
            for (int c = all.first[2]; status == DC_OK && c <= all.last[2]; c++) {
                for (int axis = X; axis <= Z; axis++)
                    view.sides[axis].shift =
                        a * all.steps[0][axis] + b * all.steps[1][axis] + c * all.steps[2][axis];
                status = render_copy(self, part, &view, SPLATTED);
                if (status == DC_OK && part->quantity)
                    status = render_copy(self, part, &view, WEIGHTED);
            }
        }
    }
    return status;
}

dc_status render_chunk(fvr_renderer *self, const chunk *part)
{
    const recipe *plan = &self->plan;
    const double start = omp_get_wtime();
    const bool must_upload = !part->is_resident && plan->on.backend == DC_CUDA;
    chunk resident = *part;
    dc_status status = DC_OK;
    if (part->skipped < part->particles.count) {
        if (must_upload)
            status = upload_chunk(plan->on, part, &resident);
        if (status == DC_OK)
            status = render_copies(self, &resident);
        if (must_upload)
            release_chunk(plan->on, &resident);
    }
    self->has_negative_mass |= part->has_negative_mass;
    self->report.particles += part->particles.count;
    self->report.skipped += part->skipped;
    self->report.mass += part->mass;
    self->report.seconds += omp_get_wtime() - start;
    return status;
}
