/* The layers that a picture is summed in, and how they become its pixels. */
#include <omp.h>

#include "apportion.h"
#include "gather.h"
#include "renderer.h"

size_t layer_size(const recipe *plan, layer which)
{
    const splat_canvas canvas = plan_canvas(plan);
    return which == SMOOTH ? pixel_count(&plan->view)
                           : (size_t)canvas.width * (size_t)canvas.height;
}

dc_status open_layer(fvr_renderer *self, layer which, double **pixels)
{
    const size_t bytes = layer_size(&self->plan, which) * sizeof **pixels;
    dc_status status = reserve(self->plan.on, &self->layers[which], bytes);
    *pixels = self->layers[which].memory;
    if (status == DC_OK && !self->is_drawn[which])
        status = dc_zero(self->plan.on, *pixels, bytes);
    self->is_drawn[which] = status == DC_OK;
    return status;
}

dc_status add_to_smooth(fvr_renderer *self, const void *grid, bool is_double, int row_length,
                        double scale)
{
    const int *pixels = self->plan.view.pixels;
    gather_args args = {.dc = self->plan.on,
                        .width = pixels[X],
                        .height = pixels[Y],
                        .block_width = 1,
                        .block_height = 1,
                        .source_width = row_length,
                        .source_height = pixels[Y],
                        .scale = scale,
                        .source = grid};
    const dc_status status = open_layer(self, SMOOTH, &args.picture);
    return status == DC_OK ? gather_kernels[is_double ? GATHER_ID_F64 : GATHER_ID_F32](&args)
                           : status;
}

/* Pixels on the back end. */
typedef struct {
    double *pixels;
    int width, height;
} grid;

static size_t area_of(grid own) { return (size_t)own.width * (size_t)own.height; }

/* The next level of the pyramid, which follows this one in memory. */
static grid level_above(grid own)
{
    return (grid){own.pixels ? own.pixels + area_of(own) : NULL, (own.width + 1) / 2,
                  (own.height + 1) / 2};
}

static dc_status add_blocks(dc_where on, grid from, grid to, double scale)
{
    /* NOLINTBEGIN(clang-analyzer-core.DivideZero): no grid is empty */
    return gather_kernels[GATHER_ID_F64](
        &(gather_args){.dc = on,
                       .width = to.width,
                       .height = to.height,
                       .block_width = (from.width - 1) / to.width + 1,
                       .block_height = (from.height - 1) / to.height + 1,
                       .source_width = from.width,
                       .source_height = from.height,
                       .scale = scale,
                       .source = from.pixels,
                       .picture = to.pixels});
    /* NOLINTEND(clang-analyzer-core.DivideZero) */
}

/* A Fourier sum rings. This makes negative pixels 0, and takes their mass from the nearest positive
 * ones, which cancels most of the ringing. The levels above own must be 0. */
static dc_status remove_negatives(dc_where on, grid own)
{
    enum { MOST_LEVELS = 16 };
    grid levels[MOST_LEVELS] = {own};
    int top = 0;
    dc_status status = DC_OK;
    do {
        levels[top + 1] = level_above(levels[top]);
        status = add_blocks(on, levels[top], levels[top + 1], 1);
    } while (status == DC_OK && area_of(levels[++top]) > 1);
    while (status == DC_OK && top-- > 0)
        status = apportion_kernels[APPORTION_ID_DEFAULT](
            &(apportion_args){.dc = on,
                              .width = levels[top].width,
                              .height = levels[top].height,
                              .totals = levels[top + 1].pixels,
                              .picture = levels[top].pixels});
    return status;
}

/* Downloads the sum of one layer on the canvas, and of SMOOTH. */
static dc_status combine(fvr_renderer *self, layer which, double *pixels)
{
    const recipe *plan = &self->plan;
    const splat_canvas canvas = plan_canvas(plan);
    grid sum = {NULL, plan->view.pixels[X], plan->view.pixels[Y]};
    const grid smooth = {self->layers[SMOOTH].memory, sum.width, sum.height};
    const grid splatted = {self->layers[which].memory, canvas.width, canvas.height};
    if (self->is_drawn[which] && !self->is_drawn[SMOOTH] && area_of(splatted) == area_of(sum))
        return dc_download(plan->on, pixels, splatted.pixels, area_of(sum) * sizeof *pixels);

    size_t bytes = 2 * sizeof *pixels;
    for (grid level = sum; area_of(level) > 1; level = level_above(level))
        bytes += area_of(level) * sizeof *pixels;
    dc_status status = reserve(plan->on, &self->pyramid, bytes);
    if (status == DC_OK)
        status = dc_zero(plan->on, sum.pixels = self->pyramid.memory, bytes);
    if (status == DC_OK && self->is_drawn[SMOOTH])
        status = add_blocks(plan->on, smooth, sum, 1);
    if (status == DC_OK && self->is_drawn[SMOOTH] && plan->spots_below > 0 &&
        !self->has_negative_mass)
        status = remove_negatives(plan->on, sum);
    if (status == DC_OK && self->is_drawn[which])
        status =
            add_blocks(plan->on, splatted, sum, (double)area_of(sum) / (double)area_of(splatted));
    return status == DC_OK
               ? dc_download(plan->on, pixels, sum.pixels, area_of(sum) * sizeof *pixels)
               : status;
}

dc_status finish_picture(fvr_renderer *self)
{
    const frame *view = &self->plan.view;
    const double start = omp_get_wtime();
    pin_if_reused(self);
    dc_status status = combine(self, SPLATTED, self->density);
    if (status == DC_OK && self->plan.has_quantity)
        status = combine(self, WEIGHTED, self->picture);
    for (size_t k = 0; self->plan.has_quantity && k < pixel_count(view); k++)
        self->picture[k] = self->density[k] != 0 ? self->picture[k] / self->density[k] : 0;
    self->report.seconds += omp_get_wtime() - start;

    double sum = 0;
    for (size_t k = 0; k < pixel_count(view); k++)
        sum += self->density[k];
    self->report.picture_mass = sum * pixel_size(view, X) * pixel_size(view, Y);
    memcpy(self->report.view, (double[]){view->low[X], view->high[X], view->low[Y], view->high[Y]},
           sizeof self->report.view);
    return status;
}
