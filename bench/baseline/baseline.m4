# What the fourier family races against: the sum as one would first write it, for sph in float.
FAMILY(baseline, straightforward.cu)
CPU(scalar_libm.c)
HEADER(../../kernels/fourier/fourier_types.h)
REFERENCE(../../kernels/fourier/reference_launch.c)
HOOKS(../../kernels/fourier/workload.c)
BASELINE_FOR(fourier)

# CALL is how the GPU kernel reaches K. The CPU has only one way, and the rest is for the two files
# that are shared with fourier.
AXIS((call, is_plain, basis, real, radius),
    inlined = (inlined, true, sph, float, true),
    switched = (switched, false, sph, float, true),
    pointer = (pointer, false, sph, float, true))

IN(float, positions, 3 * end_term)
IN(float, masses, end_term)
IN(float, radii, end_term)
ARG(int64_t, first_term)
ARG(int64_t, end_term)
ARG(int, choice)                                # 0 is sph; the compiler must not know that
ARG(fourier_axis, u_axis)
ARG(fourier_axis, v_axis)
ARG(fourier_step, step)
ARG(fourier_size, cutoff)
ARG(fourier_size, samples)
INOUT(float, spectrum, fourier_spectrum_length(samples))
PRECONDITION(first_term == 0, "first_term is not 0; the baseline sums from the first particle")

BLOCK(256)
COVER((2 * cutoff.x - 1) * cutoff.y, 8)

TOLERANCE(end_term < 1 << 22 ? 2e-4 : 2e-2, l2)  # its plain float sums lose more as they grow
SIZE(fourier_terms(end_term, cutoff))
WORK(fourier_terms(end_term, cutoff), terms)
BYTES(0)

CHECK_CASE(ragged, first_term = 0, end_term = 300, choice = 0,
    u_axis.x = 0.6, u_axis.z = 0.8, v_axis.y = 1,
    step.x = 0.03, step.y = 0.03, cutoff.x = 21, cutoff.y = 15, samples.x = 43, samples.y = 30)
CASE(small, end_term = 1 << 16, u_axis.x = 1, v_axis.y = 1, step.x = 0.1, step.y = 0.1,
    cutoff.x = 64, cutoff.y = 64, samples.x = 128, samples.y = 128)
CASE(medium, end_term = 1 << 20, u_axis.x = 1, v_axis.y = 1, step.x = 0.1, step.y = 0.1,
    cutoff.x = 256, cutoff.y = 256, samples.x = 512, samples.y = 512)
CASE(large, end_term = 10 << 20, u_axis.x = 1, v_axis.y = 1, step.x = 0.1, step.y = 0.1,
    cutoff.x = 512, cutoff.y = 512, samples.x = 1024, samples.y = 1024)
ONLY_IF(small, dc_on == DC_CUDA || (dc_on == DC_CPU && IS_PLAIN && !DC_SANITIZED))
ONLY_IF(medium, dc_on == DC_CUDA)
ONLY_IF(large, dc_on == DC_CUDA && IS_PLAIN)
