#include "scene.h"

#include <stdlib.h>

static void drop_chunks(fvr_scene *self)
{
    for (size_t c = 0; self->renderer && c < self->part_count; c++)
        release_chunk(self->renderer->plan.on, &self->parts[c]);
    free(self->parts);
    self->parts = NULL;
    self->part_count = 0;
}

void empty_scene(fvr_scene *self)
{
    drop_chunks(self);
    fvr_close(self->renderer);
    free(self->some.items);
}

static dc_status make_chunks(fvr_scene *self, const recipe *plan)
{
    const fvr_particles all = self->all;
    size_t room = 0;
    int64_t size = CHUNK;
    dc_status status =
        self->keeps && plan->on.backend == DC_CUDA ? find_room(plan, &room, &size) : DC_OK;
    if (!(self->parts = calloc((size_t)(all.count / size) + 1, sizeof *self->parts)))
        return out_of_memory("the particles");
    for (int64_t first = 0; status == DC_OK && first < all.count; first += size) {
        const int64_t count = all.count - first < size ? all.count - first : size;
        const size_t bytes = chunk_bytes(count, self->quantity);
        chunk *part = &self->parts[self->part_count++];
        status = measure_chunk(
            (fvr_particles){count, all.positions + 3 * first, all.masses + first, all.h + first},
            self->quantity ? self->quantity + first : NULL, first, part);
        if (status == DC_OK && bytes <= room) {
            room -= bytes;
            status = upload_chunk(plan->on, part, part);
        }
    }
    if (status != DC_OK)
        drop_chunks(self);
    return status;
}

dc_status add_scene(fvr_scene *self, fvr_renderer *renderer)
{
    const fvr_particles all = self->all;
    const bool needs_sample = renderer->plan.lacks != NOTHING && !self->some.items;
    dc_status status = self->parts ? DC_OK : make_chunks(self, &renderer->plan);
    for (int64_t p = 0; status == DC_OK && needs_sample && p < all.count; p++)
        status = offer(&self->some, prioritize(p, all.positions + 3 * p, all.masses[p], all.h[p]));
    if (status == DC_OK)
        status = complete_view(&self->some, NULL, &renderer->plan);
    for (size_t c = 0; status == DC_OK && c < self->part_count; c++)
        status = render_chunk(renderer, &self->parts[c]);
    return status;
}

static bool is_same_place(dc_where a, dc_where b)
{
    return a.backend == b.backend && a.stream == b.stream;
}

/* Whether a renderer's tables, FFT plans and picture suit another plan. */
static bool serves(const recipe *old, const recipe *plan)
{
    return is_same_place(old->on, plan->on) && old->id == plan->id &&
           old->tolerance == plan->tolerance && old->view.pixels[X] == plan->view.pixels[X] &&
           old->view.pixels[Y] == plan->view.pixels[Y];
}

dc_status draw_scene(fvr_scene *self, const fvr_settings *settings)
{
    recipe plan;
    dc_status status = check_settings(settings, (intent){.has_quantity = self->quantity}, &plan);
    if (status != DC_OK)
        return status;
    if (!self->renderer || !serves(&self->renderer->plan, &plan)) {
        fvr_renderer *fresh = NULL;
        if ((status = open_renderer(&plan, &fresh)) != DC_OK)
            return status;
        if (self->renderer && !is_same_place(self->renderer->plan.on, plan.on))
            drop_chunks(self);
        fvr_close(self->renderer);
        self->renderer = fresh;
    }
    self->renderer->plan = plan;
    clear_picture(self->renderer);
    status = add_scene(self, self->renderer);
    return status == DC_OK ? finish_picture(self->renderer) : status;
}
