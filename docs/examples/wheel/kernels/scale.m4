FAMILY(scale, scale.cu)
AXIS(real, f32 = float, f64 = double)

ARG(int64_t, n)
ARG(REAL, factor)
IN(REAL, x, n)
OUT(REAL, y, n)
MAY_OVERLAP(x, y)

BLOCK(256)
COVER(n)
