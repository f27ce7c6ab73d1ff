# The warp functions that combine the values of all lanes.
FAMILY(warps, warps.cu)

AXIS(job, votes, matches, reductions)
MIN_ARCH(80, job == reductions)

ARG(int, threads)
ARG(int, group)                                 # how many lanes are in a mask
IN(int, in, threads)
OUT(int, out, threads, 8)

BLOCK(threads)
GRID(1)
