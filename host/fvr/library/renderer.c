/* Opens, clears and closes a renderer. */
#include "renderer.h"

#include <stdlib.h>
#include <unistd.h>

dc_status open_renderer(const recipe *plan, fvr_renderer **renderer)
{
    *renderer = NULL;
    const dc_status status = check_room(plan);
    if (status != DC_OK)
        return status;

    /* Pinning takes whole pages, which the picture must not share. */
    const size_t count = pixel_count(&plan->view), page = (size_t)sysconf(_SC_PAGESIZE);
    double *picture =
        aligned_alloc(page, (count * (1 + plan->has_quantity) * sizeof *picture / page + 1) * page);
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

static const char driver[] = "libcuda.so.1";

/* If the driver refuses, the download is only slower. */
void pin_if_reused(fvr_renderer *self)
{
    int (*pin)(void *memory, size_t bytes, unsigned flags);
    const size_t count = pixel_count(&self->plan.view) * (1 + self->plan.has_quantity);
    if (self->plan.on.backend == DC_CUDA && self->downloads < 2 && ++self->downloads == 2 &&
        dc_find_function(driver, "cuMemHostRegister_v2", &pin) == DC_OK)
        pin(self->picture, count * sizeof *self->picture, 0);
}

void fvr_close(fvr_renderer *self)
{
    int (*unpin)(void *memory);
    if (!self)
        return;
    if (self->downloads == 2 && dc_sync(self->plan.on) == DC_OK &&
        dc_find_function(driver, "cuMemHostUnregister", &unpin) == DC_OK)
        unpin(self->picture);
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
