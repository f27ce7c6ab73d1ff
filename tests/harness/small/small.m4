# y = alpha * x in an 8-bit real, with a flaw; and copies of vectors, which need no MADE_OF.
FAMILY(small, small.cu)
REFERENCE(reference.c)
BATCH()

AXIS(real, e4m3 = dc_fp8_e4m3, e5m2 = dc_fp8_e5m2)
TUNE(ulps_off, 0, 1, 3)
TUNE(unwritten, 0, 1)
REQUIRE(ulps_off == 0 || unwritten == 0)

ARG(int, n)
ARG(REAL, alpha)
IN(REAL, x, n)
IN(dc_half2, pairs, n)
IN(long2, longs, n)
OUT(REAL, y, n)
OUT(float1, sums, n)

BLOCK(32)
COVER(n)

RANDOM(x, 2, 2.9)
CASE(odd, n = 99, alpha = -2)
