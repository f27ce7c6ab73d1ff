# A kernel whose threads never wait, on a grid in three dimensions.
FAMILY(apart, apart.cu)

TUNE(depth, 1, 3)

ARG(int, nx)
ARG(int, ny)
ARG(int, nz)
OUT(float, waves, 2 * (int64_t)nx * ny * nz)
INOUT(int, tallies, 6)
INOUT(float, total, 1)

BLOCK(8, 2, DEPTH)
COVER(nx, ny, nz)
