# Each thread adds its term to one of `count` sums, and also passes it to its neighbour.
FAMILY(adding, adding.cu)

AXIS(type, half = dc_half, halves = dc_half2, bfloat = dc_bfloat16, bfloats = dc_bfloat162)

ARG(int, n)
ARG(int, count)
IN(TYPE, terms, n)
INOUT(TYPE, sums, count)
OUT(TYPE, before, n)

BLOCK(32)
COVER(n)
