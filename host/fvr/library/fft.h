/* 2D FFTs, by cuFFT or FFTW. The transforms are not normalised. In every array, x selects the row
 * and y varies fastest. */
#ifndef FVR_FFT_H
#define FVR_FFT_H

#include "diecast.h"
#include "fourier_types.h"

typedef enum { FFT_FORWARD, FFT_TO_FLOATS, FFT_TO_DOUBLES } fft_kind;

typedef struct {
    fft_kind kind;
    fourier_size size;
    int count;   /* for FFT_FORWARD: the number of planes */
    int columns; /* for FFT_FORWARD: only the columns with |j| below this are needed */
} fft_job;

/* A cache of cuFFT's plans, which take longer to create than to run. Initialize it to {0}. */
typedef struct gpu_plan *fft_plans;

/* FFT_FORWARD transforms planes of complex floats in place; their sides must be multiples of 8. The
 * other kinds transform a half spectrum into reals, and overwrite the half spectrum. */
dc_status fft_on_gpu(fft_plans *plans, dc_where on, fft_job job, void *from, void *to);
dc_status fft_on_cpu(fft_job job, void *from, void *to);
void free_fft_plans(fft_plans *plans);

static inline dc_status fft(fft_plans *plans, dc_where on, fft_job job, void *from, void *to)
{
    return on.backend == DC_CUDA ? fft_on_gpu(plans, on, job, from, to) : fft_on_cpu(job, from, to);
}

/* Returns the smallest size, no less than wanted, that is 4, 5, 6 or 7 times a power of 2. Such
 * sizes are fast, and there are few enough of them for plans to be reused. */
static inline int fft_size(double wanted)
{
    int unit = 1;
    while (8 * unit < wanted)
        unit *= 2;
    return unit * (int)ceil(wanted / unit);
}

#endif
