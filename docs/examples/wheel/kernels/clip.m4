FAMILY(clip, clip.cu)
ENTRY(clip)

INOUT(float, values, n)
ARG(float, limit)
ARG(int, n)

BLOCK(256)
COVER(n)
