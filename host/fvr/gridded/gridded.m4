# The gridded method as one launch, so that it is checked and timed like the fourier family, on the
# same particles and against the same reference.
FAMILY(gridded, launch.c)
HEADER(../../../kernels/fourier/fourier_types.h)
REFERENCE(../../../kernels/fourier/reference_launch.c)
HOOKS(../../../kernels/fourier/workload.c)

AXIS((basis, support),
    sph = (cubic_spline, 2),
    wendland = (wendland_c2, 1),
    wendland_c4 = (wendland_c4, 1),
    wendland_c6 = (wendland_c6, 1),
    quartic = (quartic_spline, 2.5),
    quintic = (quintic_spline, 3),
    gaussian = (gaussian, 3))
AXIS(real, f32 = float, f64 = double)
AXIS(radius, varied = true, uniform = false)
AXIS(digits, 5, 4, 3, 2)                        # the tolerance is 10^-DIGITS
REQUIRE(sph || (f32 && varied && digits == 5))
REQUIRE(f32 || digits == 5)
HOST_FUNCTION(launch.c, any, digits > 0)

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
PRECONDITION(first_term == 0, "first_term is not 0; this sums from the first particle")
BLOCK(1)
GRID(1)

TOLERANCE(pow(10, -DIGITS), l2)
WORK(end_term, particles)
BYTES(0)

CHECK_CASE(ragged, first_term = 0, end_term = 300, u_axis.x = 0.6, u_axis.z = 0.8, v_axis.y = 1,
    step.x = 0.03, step.y = 0.05, cutoff.x = 21, cutoff.y = 15, samples.x = 43, samples.y = 30)
CASE(small, end_term = 1 << 16, u_axis.x = 1, v_axis.y = 1, step.x = 0.1, step.y = 0.1,
    cutoff.x = 64, cutoff.y = 64, samples.x = 128, samples.y = 128)
CASE(medium, end_term = 1 << 20, u_axis.x = 1, v_axis.y = 1, step.x = 0.1, step.y = 0.1,
    cutoff.x = 256, cutoff.y = 256, samples.x = 512, samples.y = 512)
CASE(large, end_term = 10 << 20, u_axis.x = 1, v_axis.y = 1, step.x = 0.1, step.y = 0.1,
    cutoff.x = 512, cutoff.y = 512, samples.x = 1024, samples.y = 1024)
ONLY_IF(small, dc_on != DC_EMULATE && !DC_SANITIZED)
ONLY_IF(medium, dc_on != DC_EMULATE && !DC_SANITIZED)
ONLY_IF(large, dc_on == DC_CUDA)

# Medium again; workload.c reads the names.
CASE(signed, end_term = 1 << 20, u_axis.x = 1, v_axis.y = 1, step.x = 0.1,
    step.y = 0.1, cutoff.x = 256, cutoff.y = 256, samples.x = 512, samples.y = 512)
CASE(wide, end_term = 1 << 20, u_axis.x = 1, v_axis.y = 1, step.x = 0.1,
    step.y = 0.1, cutoff.x = 256, cutoff.y = 256, samples.x = 512, samples.y = 512)
CASE(wide_signed, end_term = 1 << 20, u_axis.x = 1, v_axis.y = 1, step.x = 0.1,
    step.y = 0.1, cutoff.x = 256, cutoff.y = 256, samples.x = 512, samples.y = 512)
CASE(clustered, end_term = 1 << 20, u_axis.x = 1, v_axis.y = 1, step.x = 0.1,
    step.y = 0.1, cutoff.x = 256, cutoff.y = 256, samples.x = 512, samples.y = 512)
CASE(clustered_signed, end_term = 1 << 20, u_axis.x = 1, v_axis.y = 1, step.x = 0.1,
    step.y = 0.1, cutoff.x = 256, cutoff.y = 256, samples.x = 512, samples.y = 512)
ONLY_IF(signed, dc_on == DC_CUDA)
ONLY_IF(wide, dc_on == DC_CUDA)
ONLY_IF(wide_signed, dc_on == DC_CUDA)
ONLY_IF(clustered, dc_on == DC_CUDA)
ONLY_IF(clustered_signed, dc_on == DC_CUDA)
