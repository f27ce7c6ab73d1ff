/* 2D FFTs, by cuFFT or FFTW. None is normalised, and all arrays are in rows of one x. */
#ifndef FVR_FFT_H
#define FVR_FFT_H

#include "diecast.h"
#include "fourier_types.h"

typedef enum { FFT_FORWARD, FFT_TO_FLOATS, FFT_TO_DOUBLES } fft_kind;

typedef struct {
    fft_kind kind;
    fourier_size size;
    int count;   /* of planes, for FFT_FORWARD */
    int columns; /* for FFT_FORWARD: only those with |j| below this are wanted */
} fft_job;

/* cuFFT's plans, which take longer to make than to run. Start from {0}. */
typedef struct gpu_plan *fft_plans;

/* FFT_FORWARD takes planes of complex floats, whose sides are multiples of 8, in place. The others
 * turn a half spectrum, which they overwrite, into reals. */
dc_status fft_on_gpu(fft_plans *plans, dc_where on, fft_job job, void *from, void *to);
dc_status fft_on_cpu(fft_job job, void *from, void *to);
void free_fft_plans(fft_plans *plans);

static inline dc_status fft(fft_plans *plans, dc_where on, fft_job job, void *from, void *to)
{
    return on.backend == DC_CUDA ? fft_on_gpu(plans, on, job, from, to) : fft_on_cpu(job, from, to);
}

/* The least size from wanted up that is 4, 5, 6 or 7 times a power of 2. These are quick, and few
 * enough for plans to be used again. */
static inline int fft_size(double wanted)
{
    int unit = 1;
    while (8 * unit < wanted)
        unit *= 2;
    return unit * (int)ceil(wanted / unit);
}

#endif
