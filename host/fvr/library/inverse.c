/* From a half spectrum to pixels. */
#include <complex.h>
#include <stdlib.h>

#include "renderer.h"

static double real_at(const void *reals, bool is_double, size_t index)
{
    return is_double ? ((const double *)reals)[index] : (double)((const float *)reals)[index];
}

static void add_grid(fvr_renderer *self, const domain *space, const void *grid, double scale)
{
    const size_t nx = (size_t)self->plan.view.pixels[X], ny = (size_t)self->plan.view.pixels[Y];
#pragma omp parallel for
    for (size_t y = 0; y < ny; y++)
        for (size_t x = 0; x < nx; x++)
            self->picture[y * nx + x] +=
                scale * real_at(grid, self->plan.is_double, y * (size_t)space->samples.y + x);
}

/* Row f has the wave of the frequency first + f at each pixel. */
static double complex *make_waves(const frame *view, const domain *space, int axis, int first,
                                  int count)
{
    const int pixels = view->pixels[axis];
    const double turn = 2 * M_PI * pixel_size(view, axis) / space->period[axis];
    double complex *waves = malloc((size_t)count * (size_t)pixels * sizeof *waves);
    if (!waves)
        return NULL;
#pragma omp parallel for
    for (int f = 0; f < count; f++)
        for (int k = 0; k < pixels; k++)
            waves[(ptrdiff_t)f * pixels + k] = cexp(I * (turn * (first + f) * k));
    return waves;
}

/* For a period that is no whole number of pixels, or far too many. For each row of pixels, it sums
 * over i, and then over j. */
static dc_status add_series(fvr_renderer *self, const domain *space, const void *entries,
                            double scale)
{
    const frame *view = &self->plan.view;
    const int nx = view->pixels[X], ny = view->pixels[Y], rows = space->samples.x;
    const int columns = space->cutoff.y, lowest = 1 - space->cutoff.x;
    double complex *up = make_waves(view, space, Y, lowest, rows);
    double complex *across = up ? make_waves(view, space, X, 0, columns) : NULL;

#pragma omp parallel for
    for (int y = 0; y < (across ? ny : 0); y++) {
        double *pixels = self->picture + (ptrdiff_t)y * nx;
        for (int j = 0; j < columns; j++) {
            double re = 0, im = 0;
            for (int row = 0; row < rows; row++) {
                const int f = row < space->cutoff.x ? row - lowest : row - space->cutoff.x;
                const size_t entry = 2 * ((size_t)row * (size_t)columns + (size_t)j);
                const double complex wave = up[(ptrdiff_t)f * ny + y];
                const double a = real_at(entries, self->plan.is_double, entry);
                const double b = real_at(entries, self->plan.is_double, entry + 1);
                re += a * creal(wave) - b * cimag(wave);
                im += a * cimag(wave) + b * creal(wave);
            }
            /* Each j over 0 stands for its conjugate too. */
            const double factor = j ? 2 * scale : scale;
            const double complex *waves = across + (ptrdiff_t)j * nx;
#pragma omp simd
            for (int x = 0; x < nx; x++)
                pixels[x] += factor * re * creal(waves[x]) - factor * im * cimag(waves[x]);
        }
    }
    const dc_status status = across ? DC_OK : out_of_memory("the picture");
    free(up);
    free(across);
    return status;
}

dc_status add_spectrum(fvr_renderer *self, const domain *space, double unit)
{
    const recipe *plan = &self->plan;
    const double scale = unit / space->period[X] / space->period[Y];
    const size_t row_bytes = (size_t)space->samples.y * real_size_of(plan);
    void *values = self->spectrum.memory;
    size_t bytes = spectrum_bytes(plan, space);
    dc_status status = DC_OK;
    if (space->by_fft) {
        const fft_job job = {.kind = plan->is_double ? FFT_TO_DOUBLES : FFT_TO_FLOATS,
                             .size = space->samples};
        status = reserve(plan->on, &self->reals, (size_t)space->samples.x * row_bytes);
        if (status == DC_OK)
            status = fft(&self->plans, plan->on, job, values, self->reals.memory);
        values = self->reals.memory;
        bytes = (size_t)plan->view.pixels[Y] * row_bytes;
    }
    if (status == DC_OK && plan->on.backend == DC_CUDA) {
        status = reserve(on_host, &self->downloaded, bytes);
        if (status == DC_OK)
            status = dc_download(plan->on, self->downloaded.memory, values, bytes);
        values = self->downloaded.memory;
    }
    if (status != DC_OK)
        return status;
    if (!space->by_fft)
        return add_series(self, space, values, scale);
    add_grid(self, space, values, scale);
    return DC_OK;
}
