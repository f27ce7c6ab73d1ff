/* From a half spectrum to pixels. */
#include <stdlib.h>

#include "renderer.h"
#include "taper.h"

static double real_at(const void *reals, bool is_double, size_t index)
{
    return is_double ? ((const double *)reals)[index] : (double)((const float *)reals)[index];
}

/* Real and imaginary parts apart, so that loops over them vectorize. Free re. */
typedef struct {
    double *re, *im;
    ptrdiff_t columns;
} matrix;

static matrix new_matrix(int rows, int columns)
{
    const size_t count = (size_t)rows * (size_t)columns;
    double *numbers = calloc(2 * count, sizeof *numbers);
    return (matrix){numbers, numbers ? numbers + count : NULL, columns};
}

/* Adds (re + i im) times one row to another; with no im to add to, the real part alone. */
static void add_row(double *to_re, double *to_im, double re, double im, matrix from, ptrdiff_t row)
{
    const double *from_re = from.re + row * from.columns, *from_im = from.im + row * from.columns;
#pragma omp simd
    for (ptrdiff_t k = 0; k < from.columns; k++)
        to_re[k] += re * from_re[k] - im * from_im[k];
#pragma omp simd
    for (ptrdiff_t k = 0; k < (to_im ? from.columns : 0); k++)
        to_im[k] += re * from_im[k] + im * from_re[k];
}

/* For a period that is no whole number of pixels, or far too many. For each row of pixels, it sums
 * over i, and then over j. Each j over 0 stands for its conjugate too. */
static void sum_series(const frame *view, const domain *space, matrix spectrum, matrix waves,
                       matrix by_row, double *pixels)
{
    const int nx = view->pixels[X], rows = space->samples.x, columns = space->cutoff.y;
    const double across = 2 * M_PI * pixel_size(view, X) / space->period[X];
    const double up = 2 * M_PI * pixel_size(view, Y) / space->period[Y];
#pragma omp parallel for
    for (int j = 0; j < columns; j++) {
        for (int x = 0; x < nx; x++) {
            waves.re[j * waves.columns + x] = (j ? 2 : 1) * cos(across * j * x);
            waves.im[j * waves.columns + x] = (j ? 2 : 1) * sin(across * j * x);
        }
    }
#pragma omp parallel for
    for (int y = 0; y < view->pixels[Y]; y++) {
        double *re = by_row.re + y * by_row.columns, *im = by_row.im + y * by_row.columns;
        for (int row = 0; row < rows; row++) {
            const double angle = up * (row <= rows / 2 ? row : row - rows) * y;
            add_row(re, im, cos(angle), sin(angle), spectrum, row);
        }
        for (int j = 0; j < columns; j++)
            add_row(pixels + (ptrdiff_t)y * nx, NULL, re[j], im[j], waves, j);
    }
}

/* The series is summed on the host, in the renderer's picture, which is not needed until the end.
 */
static dc_status add_series(fvr_renderer *self, const domain *space, double scale)
{
    const recipe *plan = &self->plan;
    const int *pixels = plan->view.pixels, columns = space->cutoff.y;
    const size_t bytes = pixel_count(&plan->view) * sizeof(double);
    const matrix spectrum = new_matrix(space->samples.x, columns);
    const matrix waves = new_matrix(columns, pixels[X]), by_row = new_matrix(pixels[Y], columns);
    void *entries = malloc(spectrum_bytes(plan, space)), *grid = NULL;
    dc_status status =
        spectrum.re && waves.re && by_row.re && entries
            ? dc_download(plan->on, entries, self->spectrum.memory, spectrum_bytes(plan, space))
            : out_of_memory("the picture");
    for (size_t k = 0; status == DC_OK && k < (size_t)space->samples.x * (size_t)columns; k++) {
        spectrum.re[k] = real_at(entries, plan->is_double, 2 * k);
        spectrum.im[k] = real_at(entries, plan->is_double, 2 * k + 1);
    }
    if (status == DC_OK) {
        sum_series(&plan->view, space, spectrum, waves, by_row, memset(self->picture, 0, bytes));
        if (plan->on.backend == DC_CUDA && !(grid = dc_upload(plan->on, self->picture, bytes)))
            status = DC_OUT_OF_MEMORY;
    }
    if (status == DC_OK)
        status = add_to_smooth(self, grid ? grid : self->picture, true, pixels[X], scale);
    dc_free(plan->on, grid);
    free(entries);
    free(spectrum.re);
    free(waves.re);
    free(by_row.re);
    return status;
}

static dc_status taper(const fvr_renderer *self, const domain *space)
{
    const recipe *plan = &self->plan;
    const taper_args args = {.dc = plan->on,
                             .step = {pixel_size(&plan->view, Y) / space->period[Y],
                                      pixel_size(&plan->view, X) / space->period[X]},
                             .samples = space->samples,
                             .spectrum = self->spectrum.memory};
    return taper_kernels[plan->is_double ? TAPER_ID_F64 : TAPER_ID_F32](&args);
}

dc_status add_spectrum(fvr_renderer *self, const domain *space, double unit)
{
    const recipe *plan = &self->plan;
    const double scale = unit / space->period[X] / space->period[Y];
    const size_t bytes = (size_t)space->samples.x * (size_t)space->samples.y * real_size_of(plan);
    const fft_job job = {.kind = plan->is_double ? FFT_TO_DOUBLES : FFT_TO_FLOATS,
                         .size = space->samples};
    dc_status status = taper(self, space);
    if (status == DC_OK && !space->by_fft)
        return add_series(self, space, scale);
    if (status == DC_OK)
        status = reserve(plan->on, &self->reals, bytes);
    if (status == DC_OK)
        status = fft(&self->plans, plan->on, job, self->spectrum.memory, self->reals.memory);
    return status == DC_OK
               ? add_to_smooth(self, self->reals.memory, plan->is_double, space->samples.y, scale)
               : status;
}
