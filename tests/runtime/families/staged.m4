# Three passes with their own geometry, two scratch arrays, and options that differ by variant.
FAMILY(staged, staged.cu)
BATCH()

AXIS(style, usual, flagged, other, recent)
TUNE(width, 32, 64)
REQUIRE(style != flagged || width > 32)

SOURCE(staged_other.cu, other)
NVCC_FLAGS(-DBONUS=100, flagged)
CPU_FLAGS(-DBONUS=100, flagged)
MIN_ARCH(80, recent)

ARG(int, n)
ARG(int2, weights)
LAUNCH_ARG(int, last_rows)
LAUNCH_ARG(int, last_shared)
SCRATCH(char, odd, n)
SCRATCH(int4, wide, n + WIDTH)
OUT(int, out, n + 1)

BLOCK(WIDTH)
COVER(n)

PASS(mirror)
BLOCK(4, 2)
COVER((n + 1) / 2, 2)

PASS(mark)
BLOCK(1)
GRID(1, last_rows)
DYNAMIC_SHARED(last_shared)
