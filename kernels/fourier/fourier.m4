# Adds the spectrum of particles' column density to a half plane of frequencies.
# docs/families.md has the formula and the layouts.
FAMILY(fourier, direct_sum.cu)
CPU(direct_sum_cpu.c, avx2, avx512)
HEADER(fourier_types.h)
REFERENCE(reference_launch.c)
WISDOM(fourier.wisdom)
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
TUNE(slices, 512, 256)                          # the most ways that the particles are split
REQUIRE(real == f64 || slices == 256)           # in f32, more gain no time and add rounding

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
MADE_OF(u_axis, double)                         # so that other languages can give lists
MADE_OF(v_axis, double)
MADE_OF(step, double)
MADE_OF(cutoff, int)
MADE_OF(samples, int)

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
GRID(fourier_tiles(cutoff.x), fourier_tiles(cutoff.y),
    fourier_slices(end_term - first_term, SLICES))

HOOKS(workload.c)
TOLERANCE(sizeof(REAL) == 4 ? 1e-5 : 1e-11, l2)
SIZE(fourier_terms(end_term - first_term, cutoff))
WORK(fourier_terms(end_term - first_term, cutoff), terms)
BYTES(0)                                        # it is bound by arithmetic

CHECK_CASE(ragged, first_term = 3, end_term = 300, u_axis.x = 0.6, u_axis.z = 0.8, v_axis.y = 1,
    step.x = 0.03, step.y = 0.03, cutoff.x = 41, cutoff.y = 35, samples.x = 83, samples.y = 70)
CASE(small, end_term = 1 << 16, u_axis.x = 1, v_axis.y = 1, step.x = 0.1, step.y = 0.1,
    cutoff.x = 64, cutoff.y = 64, samples.x = 128, samples.y = 128)
CASE(medium, end_term = 1 << 20, u_axis.x = 1, v_axis.y = 1, step.x = 0.1, step.y = 0.1,
    cutoff.x = 256, cutoff.y = 256, samples.x = 512, samples.y = 512)
CASE(large, end_term = 10 << 20, u_axis.x = 1, v_axis.y = 1, step.x = 0.1, step.y = 0.1,
    cutoff.x = 512, cutoff.y = 512, samples.x = 1024, samples.y = 1024)
CHECK_CASE(signed, end_term = 1 << 16, u_axis.x = 1, v_axis.y = 1, step.x = 0.1, step.y = 0.1,
    cutoff.x = 64, cutoff.y = 64, samples.x = 128, samples.y = 128)
ONLY_IF(small, dc_on != DC_EMULATE && !DC_SANITIZED)
ONLY_IF(signed, dc_on != DC_EMULATE && !DC_SANITIZED)
ONLY_IF(medium, dc_on == DC_CUDA)
ONLY_IF(large, dc_on == DC_CUDA)
