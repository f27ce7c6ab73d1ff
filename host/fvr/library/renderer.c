/* The life of a renderer. */
#include "renderer.h"

#include <stdlib.h>

dc_status open_renderer(const recipe *plan, fvr_renderer **renderer)
{
    *renderer = NULL;
    const dc_status status = check_room(plan);
    if (status != DC_OK)
        return status;
    const size_t count = pixel_count(&plan->view);
    double *picture = calloc(count * (1 + plan->has_quantity), sizeof *picture);
    if (!picture || !(*renderer = malloc(sizeof **renderer))) {
        free(picture);
        return out_of_memory("the picture");
    }
    **renderer = (fvr_renderer){
        .plan = *plan, .picture = picture, .density = picture + count * plan->has_quantity};
    return DC_OK;
}

void clear_picture(fvr_renderer *self)
{
    memset(self->is_drawn, 0, sizeof self->is_drawn);
    self->has_negative_mass = false;
    self->report = (fvr_report){0};
}

void fvr_close(fvr_renderer *self)
{
    if (!self)
        return;
    close_gridder(self->grids);
    free_fft_plans(&self->plans);
    const dc_buffer buffers[] = {self->sorted,  self->spots,    self->tally, self->scratch,
                                 self->pyramid, self->spectrum, self->reals, self->profile};
    for (size_t i = 0; i < sizeof buffers / sizeof *buffers; i++)
        dc_free(self->plan.on, buffers[i].memory);
    for (layer which = SMOOTH; which < LAYERS; which++)
        dc_free(self->plan.on, self->layers[which].memory);
    free(self->picture);
    free(self);
}
