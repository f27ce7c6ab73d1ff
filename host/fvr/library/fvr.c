/* The public functions. */
#include <stdlib.h>

#include "renderer.h"

static dc_status refuse_null(const char *what)
{
    dc_fail(DC_BAD_ARGUMENTS, "%s is NULL; pass its address", what);
    return DC_BAD_ARGUMENTS;
}

dc_status open_renderer(const fvr_settings *settings, fvr_renderer **renderer)
{
    recipe plan;
    *renderer = NULL;
    const dc_status status = settings ? check_settings(settings, &plan) : refuse_null("settings");
    if (status != DC_OK)
        return status;
    double *picture = calloc(pixel_count(&plan.view), sizeof *picture);
    if (!picture || !(*renderer = malloc(sizeof **renderer))) {
        free(picture);
        return out_of_memory("the picture");
    }
    **renderer = (fvr_renderer){.plan = plan, .picture = picture};
    return DC_OK;
}

void clear_picture(fvr_renderer *self)
{
    memset(self->picture, 0, pixel_count(&self->plan.view) * sizeof *self->picture);
    self->report = (fvr_report){0};
}

dc_status fvr_open(const fvr_settings *settings, fvr_renderer **renderer)
{
    const dc_status status = renderer ? open_renderer(settings, renderer) : refuse_null("renderer");
    if (status != DC_OK || (*renderer)->plan.has_view)
        return status;
    fvr_close(*renderer);
    *renderer = NULL;
    return dc_fail(DC_BAD_ARGUMENTS, "fvr_open cannot choose a view, since it has no particles "
                                     "yet; set one, or call fvr_render");
}

void fvr_close(fvr_renderer *self)
{
    if (!self)
        return;
    close_gridder(self->grids);
    free_fft_plans(&self->plans);
    const dc_buffer buffers[] = {self->sorted, self->tally, self->scratch, self->spectrum,
                                 self->reals};
    for (size_t i = 0; i < sizeof buffers / sizeof *buffers; i++)
        dc_free(self->plan.on, buffers[i].memory);
    dc_free(on_host, self->downloaded.memory);
    free(self->picture);
    free(self);
}

static dc_status check_arrays(const fvr_particles *all)
{
    if (!all)
        return refuse_null("particles");
    if (all->count < 0)
        return dc_fail(DC_BAD_ARGUMENTS, "the count of particles is negative; correct it");
    if (all->count > 0 && !(all->positions && all->masses && all->h))
        return refuse_null("an array of the particles");
    return DC_OK;
}

/* Every chunk is checked before the first is drawn, or a view is chosen. */
static dc_status add_particles(fvr_renderer *self, const fvr_particles *all)
{
    dc_status status = check_arrays(all);
    if (status != DC_OK)
        return status;
    const size_t count = (size_t)(all->count + CHUNK - 1) / CHUNK;
    chunk *parts = calloc(count + 1, sizeof *parts);
    if (!parts)
        return out_of_memory("the particles");
    for (int64_t first = 0; status == DC_OK && first < all->count; first += CHUNK)
        status = measure_chunk(
            (fvr_particles){all->count - first < CHUNK ? all->count - first : CHUNK,
                            all->positions + 3 * first, all->masses + first, all->h + first},
            first, &parts[first / CHUNK]);

    if (!self->plan.has_view) {
        sample some = {0};
        for (int64_t p = 0; status == DC_OK && p < all->count; p++)
            status = offer(&some, draw(p, all->positions + 3 * p, all->masses[p], all->h[p]));
        if (status == DC_OK)
            status = frame_bulk(&some, NULL, &self->plan);
        free(some.items);
    }
    for (size_t c = 0; status == DC_OK && c < count; c++)
        status = render_chunk(self, &parts[c]);
    free(parts);
    return status;
}

dc_status fvr_add(fvr_renderer *self, const fvr_particles *particles)
{
    return self ? add_particles(self, particles) : refuse_null("renderer");
}

dc_status fvr_read(const fvr_renderer *self, double *picture, fvr_report *report)
{
    if (!self)
        return refuse_null("renderer");
    const frame *view = &self->plan.view;
    if (picture)
        memcpy(picture, self->picture, pixel_count(view) * sizeof *picture);
    if (!report)
        return DC_OK;
    double sum = 0;
    for (size_t k = 0; k < pixel_count(view); k++)
        sum += self->picture[k];
    *report = self->report;
    report->picture_mass = sum * pixel_size(view, X) * pixel_size(view, Y);
    memcpy(report->view, (double[]){view->low[X], view->high[X], view->low[Y], view->high[Y]},
           sizeof report->view);
    return DC_OK;
}

dc_status fvr_render(const fvr_settings *settings, const fvr_particles *particles, double *picture,
                     fvr_report *report)
{
    fvr_renderer *self = NULL;
    dc_status status = picture ? open_renderer(settings, &self) : refuse_null("picture");
    if (status == DC_OK)
        status = add_particles(self, particles);
    if (status == DC_OK)
        status = fvr_read(self, picture, report);
    fvr_close(self);
    return status;
}
