# What the fourier family races against: the sum as one would first write it, for sph in float.
FAMILY(baseline, straightforward.cu)
CPU(scalar_libm.c)
HEADER(../kernels/fourier/fourier_types.h)

AXIS(call, inlined, switched, pointer)          # how the GPU kernel reaches K

IN(float, positions, 3 * terms)
IN(float, masses, terms)
IN(float, radii, terms)
ARG(int64_t, terms)
ARG(int, basis)                                 # 0 is sph; the compiler must not know that
ARG(fourier_axis, u_axis)
ARG(fourier_axis, v_axis)
ARG(fourier_step, step)
ARG(fourier_size, cutoff)
ARG(fourier_size, samples)
INOUT(float, spectrum, fourier_spectrum_length(samples))

BLOCK(256)
COVER((2 * cutoff.x - 1) * cutoff.y, 8)
