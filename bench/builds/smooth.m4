# 128 variants of a mid-sized kernel, for timing builds.
FAMILY(smooth, smooth.cu)
BATCH()

AXIS(real, f32 = float, f64 = double)
AXIS(power, 1..4)
AXIS(radius, 1..4)
TUNE(threads, 64, 128, 256, 512)

ARG(int64_t, n)
ARG(REAL, sharpness)
IN(REAL, in, n)
OUT(REAL, out, n)

BLOCK(THREADS)
COVER(n)
