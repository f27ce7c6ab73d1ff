# Adds the spectrum of particles' column density to a half plane of frequencies.
# docs/fourier.md has the formula and the layouts.
FAMILY(fourier, direct_sum.cu)
CPU(direct_sum_cpu.c, avx2, avx512)
HEADER(fourier_types.h)
TABLE(kernels)

# BASIS is a function of bases.h.
AXIS(basis,
    sph = cubic_spline,
    wendland = wendland_c2,
    wendland_c4,
    wendland_c6,
    quartic = quartic_spline,
    quintic = quintic_spline,
    gaussian)
AXIS(real, f32 = float, f64 = double)
AXIS(radius, varied = true, uniform = false)    # RADIUS: has each particle its own?

IN(REAL, positions, 3 * end_term)
IN(REAL, masses, end_term)
IN(REAL, radii, RADIUS ? end_term : end_term > 0)
ARG(int64_t, first_term)
ARG(int64_t, end_term)
ARG(fourier_axis, u_axis)
ARG(fourier_axis, v_axis)
ARG(fourier_step, step)
ARG(fourier_size, cutoff)
ARG(fourier_size, samples)
INOUT(REAL, spectrum, fourier_spectrum_length(samples))

PRECONDITION(0 <= first_term && first_term <= end_term && end_term <= INT64_MAX / 3,
    "the range of particles is wrong; keep 0 <= first_term <= end_term")
PRECONDITION(samples.x > 0 && samples.y > 0,
    "samples is not positive; set it to the size of the picture")
PRECONDITION(0 <= cutoff.x && 2 * (int64_t)cutoff.x - 1 <= samples.x,
    "cutoff.x does not fit the spectrum; keep it from 0 to (samples.x + 1) / 2")
PRECONDITION(0 <= cutoff.y && cutoff.y <= samples.y / 2 + 1,
    "cutoff.y does not fit the spectrum; keep it from 0 to samples.y / 2 + 1")
PRECONDITION(fourier_is_finite(u_axis, step.x) && fourier_is_finite(v_axis, step.y),
    "an axis or a step is not finite; check u_axis, v_axis and step")

BLOCK(FOURIER_THREADS)
GRID(fourier_tiles(cutoff.x), fourier_tiles(cutoff.y), fourier_slices(end_term - first_term))
