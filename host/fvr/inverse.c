/* From a half spectrum to pixels. */
#include <complex.h>
#include <fftw3.h>
#include <stdlib.h>

#include "fvr.h"

/* Copies reals of the spectrum's precision from its device into a new array of doubles. */
static dc_status fetch(const half_spectrum *spectrum, const void *memory, size_t count,
                       double **values)
{
    float *narrow = spectrum->is_double ? NULL : malloc(count * sizeof *narrow);
    dc_status status;
    *values = malloc(count * sizeof **values);
    if (!*values || (!spectrum->is_double && !narrow)) {
        status = out_of_memory("the picture");
    } else if (spectrum->is_double) {
        status = dc_download(spectrum->on, *values, memory, count * sizeof **values);
    } else {
        status = dc_download(spectrum->on, narrow, memory, count * sizeof *narrow);
        for (size_t k = 0; status == DC_OK && k < count; k++)
            (*values)[k] = narrow[k];
    }
    free(narrow);
    return status;
}

static dc_status fetch_entries(const half_spectrum *spectrum, double **entries)
{
    return fetch(spectrum, spectrum->entries, (size_t)fourier_spectrum_length(spectrum->samples),
                 entries);
}

static dc_status grid_by_cufft(const half_spectrum *spectrum, double **grid)
{
    const size_t count = (size_t)spectrum->samples.x * (size_t)spectrum->samples.y;
    void *on_device = dc_alloc(spectrum->on, count * real_size_of(spectrum));
    dc_status status = on_device ? inverse_on_gpu(spectrum, on_device) : DC_OUT_OF_MEMORY;
    if (status == DC_OK)
        status = fetch(spectrum, on_device, count, grid);
    dc_free(spectrum->on, on_device);
    return status;
}

/* In place, so the rows of the grid are as long as those of the spectrum. */
static dc_status grid_by_fftw(const half_spectrum *spectrum, double **grid)
{
    dc_status status = fetch_entries(spectrum, grid);
    if (status != DC_OK)
        return status;
    fftw_plan plan = fftw_plan_dft_c2r_2d(spectrum->samples.x, spectrum->samples.y,
                                          (fftw_complex *)*grid, *grid, FFTW_ESTIMATE);
    if (!plan)
        return out_of_memory("the FFT");
    fftw_execute(plan);
    fftw_destroy_plan(plan);
    return DC_OK;
}

dc_status add_by_fft(const half_spectrum *spectrum, picture *image)
{
    const int nx = image->frame.pixels[X], ny = image->frame.pixels[Y];
    const fourier_size samples = spectrum->samples;
    const bool on_gpu = spectrum->on.backend == DC_CUDA;
    const size_t row_length = (size_t)(on_gpu ? samples.y : 2 * (samples.y / 2 + 1));
    double *grid = NULL;
    dc_status status = (on_gpu ? grid_by_cufft : grid_by_fftw)(spectrum, &grid);

    for (int y = 0; status == DC_OK && y < ny; y++) {
        size_t column = (size_t)((y - ny / 2 + samples.y) % samples.y);
        for (int x = 0; x < nx; x++) {
            size_t row = (size_t)((x - nx / 2 + samples.x) % samples.x);
            image->values[(size_t)y * (size_t)nx + (size_t)x] +=
                spectrum->scale * grid[row * row_length + column];
        }
    }
    free(grid);
    return status;
}

static double complex wave(int frequency, int pixel, const half_spectrum *spectrum,
                           const picture *image, int axis)
{
    int offset = pixel - image->frame.pixels[axis] / 2;
    return cexp(2 * M_PI * I * ((double)frequency * offset / spectrum->period[axis]));
}

/* Sums over i for each x and j, and then over j for each pixel. */
dc_status add_by_series(const half_spectrum *spectrum, picture *image)
{
    const int nx = image->frame.pixels[X], ny = image->frame.pixels[Y];
    const int rows = spectrum->samples.x, columns = spectrum->samples.y / 2 + 1;
    double *entries = NULL;
    double complex *by_x = calloc((size_t)columns * (size_t)nx, sizeof *by_x);
    dc_status status = by_x ? fetch_entries(spectrum, &entries) : out_of_memory("the picture");

    if (status == DC_OK) {
#pragma omp parallel for
        for (int x = 0; x < nx; x++) {
            for (int row = 0; row < rows; row++) {
                double complex factor =
                    wave(row <= rows / 2 ? row : row - rows, x, spectrum, image, X);
                for (ptrdiff_t j = 0; j < columns; j++)
                    by_x[j * nx + x] +=
                        factor * ((double complex *)entries)[(ptrdiff_t)row * columns + j];
            }
        }
#pragma omp parallel for
        for (int y = 0; y < ny; y++) {
            for (int j = 0; j < columns; j++) {
                /* Each j over 0 stands for its conjugate too. */
                double complex factor =
                    (j ? 2 : 1) * spectrum->scale * wave(j, y, spectrum, image, Y);
                const double complex *sums = by_x + (ptrdiff_t)j * nx;
                for (ptrdiff_t x = 0; x < nx; x++)
                    image->values[(ptrdiff_t)y * nx + x] +=
                        creal(factor) * creal(sums[x]) - cimag(factor) * cimag(sums[x]);
            }
        }
    }
    free(entries);
    free(by_x);
    return status;
}
