# Fades a spectrum out over the last tenth of the frequencies that pixels can hold. A sharp end
# would let a small, heavy particle ring across the whole picture.
FAMILY(taper, taper.cu)
HEADER(../fourier/fourier_types.h)
REFERENCE(taper_reference.c)

AXIS(real, f32 = float, f64 = double)

ARG(fourier_step, step)                         # in cycles per pixel
ARG(fourier_size, samples)
INOUT(REAL, spectrum, samples.x, samples.y / 2 + 1, 2)

BLOCK(32, 4)
COVER(samples.y / 2 + 1, samples.x)

CHECK_CASE(ragged, samples.x = 83, samples.y = 140, step.x = 1.0 / 83, step.y = 1.0 / 140)
