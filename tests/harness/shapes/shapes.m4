# Arrays of every kind that the harness has to fill or compare.
FAMILY(shapes, shapes.cu)
HEADER(shapes_types.h)
REFERENCE(reference.c)

ARG(int, n)
ARG(extent, size)
IN(int, order, n)
IN(dc_half, halves, n)
IN(point, points, n)
IN(uint64_t, bits, n)
IN(float, bias, 1)
OUT(float4, vectors, n)
OUT(dc_complex128, waves, n)
OUT(uint8_t, bytes, 2 * n)                      # only the first half is written
OPTIONAL(bias)

BLOCK(32)
COVER(n)

RANDOM(order, 0, n - 1)
RANDOM(halves, 1, 4)
MADE_OF(points, double)
CASE(biased, size.sides[0] = 20, size.sides[1] = 30, n = size.sides[0] * size.sides[1])
CASE(plain, n = 5, bias = NULL)
CHECK_CASE(empty, n = 0)
