# Adds one band to a spectrum: the FFT of each layer, times K at the layer's radius, over the
# window's transform.
FAMILY(weigh, weigh.cu)
CPU(weigh_cpu.c, avx2)
HEADER(weigh_types.h)
REFERENCE(weigh_reference.c)

AXIS(real, f32 = float, f64 = double)           # of the radii and the spectrum

ARG(int, layers)
IN(REAL, radii, layers)
IN(float2, planes, (layers + 1) / 2 * grid.x * grid.y)
ARG(fourier_size, grid)
IN(float, transform, WEIGH_ENTRIES)             # see weigh_types.h
ARG(int, width)
ARG(float, beta)
ARG(fourier_step, step)                         # in cycles per length, times the support in radii
ARG(fourier_size, cutoff)
ARG(fourier_size, samples)
INOUT(REAL, spectrum, fourier_spectrum_length(samples))

PRECONDITION(0 <= cutoff.x && 2 * (int64_t)cutoff.x - 1 <= min(samples.x, grid.x) &&
    0 <= cutoff.y && cutoff.y <= min(samples.y, grid.y) / 2 + 1,
    "the cutoff does not fit; keep it within half of the samples and of the grid")

BLOCK(32, 4)
COVER(cutoff.y, cutoff.x)

RANDOM(radii, 0, 0.001)
TOLERANCE(2e-4, l2)                             # a table of noise magnifies rounding
CHECK_CASE(ragged, layers = 3, grid.x = 56, grid.y = 112, width = 8, beta = 16, step.x = 1,
    step.y = 2, cutoff.x = 17, cutoff.y = 35, samples.x = 35, samples.y = 70)
