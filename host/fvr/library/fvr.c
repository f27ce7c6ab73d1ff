/* The public functions. */
#include <stddef.h>
#include <stdlib.h>

#include "scene.h"

static dc_status refuse_null(const char *what)
{
    dc_fail(DC_BAD_ARGUMENTS, "%s is NULL; pass its address", what);
    return DC_BAD_ARGUMENTS;
}

static dc_status check_arrays(const fvr_particles *all)
{
    if (!all)
        return refuse_null("particles");
    if (all->count < 0)
        return REFUSE("the count of particles is negative; correct it");
    if (all->count > 0 && !(all->positions && all->masses && all->h))
        return refuse_null("an array of the particles");
    return DC_OK;
}

/* The members that an older caller lacks get their defaults. */
static dc_status copy_settings(size_t size, const fvr_settings *given, fvr_settings *settings)
{
    *settings = (fvr_settings){0};
    if (!given)
        return refuse_null("settings");
    if (size > sizeof *settings)
        return dc_fail(DC_NO_CODE, "this program was compiled for a later libfvr than this one, "
                                   "which is " DC_VERSION "; install that version");
    memcpy(settings, given, size);
    return DC_OK;
}

static void copy_out(const fvr_renderer *self, double *picture, double *density, size_t report_size,
                     fvr_report *report)
{
    const size_t bytes = pixel_count(&self->plan.view) * sizeof *picture;
    if (picture)
        memcpy(picture, self->picture, bytes);
    if (density)
        memcpy(density, self->density, bytes);
    if (report)
        memcpy(report, &self->report, report_size < sizeof *report ? report_size : sizeof *report);
}

dc_status fvr_open_sized(size_t settings_size, const fvr_settings *given, fvr_renderer **renderer)
{
    fvr_settings settings;
    recipe plan;
    if (!renderer)
        return refuse_null("renderer");
    *renderer = NULL;
    dc_status status = copy_settings(settings_size, given, &settings);
    if (status == DC_OK)
        status = check_settings(&settings, (intent){0}, &plan);
    if (status != DC_OK)
        return status;
    if (plan.lacks > BOX_CORNER)
        return REFUSE("fvr_open cannot choose a view, since it has no particles yet; set one, or "
                      "call fvr_render");
    plan.lacks = NOTHING;
    return open_renderer(&plan, renderer);
}

dc_status fvr_add(fvr_renderer *self, const fvr_particles *particles)
{
    dc_status status = self ? check_arrays(particles) : refuse_null("renderer");
    if (status != DC_OK)
        return status;
    fvr_scene scene = {.all = *particles};
    status = add_scene(&scene, self);
    empty_scene(&scene);
    return status;
}

/* Finishing changes only the renderer's own buffers, and no picture that it would give. */
dc_status fvr_read_sized(size_t report_size, const fvr_renderer *self, double *picture,
                         fvr_report *report)
{
    const dc_status status = self ? finish_picture((fvr_renderer *)self) : refuse_null("renderer");
    if (status == DC_OK)
        copy_out(self, picture, NULL, report_size, report);
    return status;
}

dc_status fvr_open_scene(const fvr_particles *particles, const double *quantity, fvr_scene **scene)
{
    if (!scene)
        return refuse_null("scene");
    *scene = NULL;
    const dc_status status = check_arrays(particles);
    if (status != DC_OK)
        return status;
    if (!(*scene = malloc(sizeof **scene)))
        return out_of_memory("the particles");
    **scene = (fvr_scene){.all = *particles, .quantity = quantity, .keeps = true};
    return DC_OK;
}

dc_status fvr_render_scene_sized(size_t settings_size, size_t report_size, fvr_scene *scene,
                                 const fvr_settings *given, double *picture, double *density,
                                 fvr_report *report)
{
    fvr_settings settings;
    if (!scene || !picture)
        return refuse_null(scene ? "picture" : "scene");
    dc_status status = copy_settings(settings_size, given, &settings);
    if (status == DC_OK)
        status = draw_scene(scene, &settings);
    if (status == DC_OK)
        copy_out(scene->renderer, picture, density, report_size, report);
    return status;
}

void fvr_close_scene(fvr_scene *scene)
{
    if (scene)
        empty_scene(scene);
    free(scene);
}

dc_status fvr_render_sized(size_t settings_size, size_t report_size, const fvr_settings *settings,
                           const fvr_particles *particles, double *picture, fvr_report *report)
{
    dc_status status = check_arrays(particles);
    if (status != DC_OK)
        return status;
    fvr_scene scene = {.all = *particles};
    status =
        fvr_render_scene_sized(settings_size, report_size, &scene, settings, picture, NULL, report);
    empty_scene(&scene);
    return status;
}

/* For programs that were compiled against version 0.1.0. */

static const size_t first_settings_size = offsetof(fvr_settings, widen);
static const size_t first_report_size = offsetof(fvr_report, splatted);

dc_status(fvr_render)(const fvr_settings *settings, const fvr_particles *particles, double *picture,
                      fvr_report *report)
{
    return fvr_render_sized(first_settings_size, first_report_size, settings, particles, picture,
                            report);
}

dc_status(fvr_open)(const fvr_settings *settings, fvr_renderer **renderer)
{
    return fvr_open_sized(first_settings_size, settings, renderer);
}

dc_status(fvr_read)(const fvr_renderer *renderer, double *picture, fvr_report *report)
{
    return fvr_read_sized(first_report_size, renderer, picture, report);
}
