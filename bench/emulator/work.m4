# Kernels that show the speed of the emulator and the cost of tracking. They use only what version
# 0.1.0 has, so that it can be timed too.
FAMILY(work, work.cu)

AXIS((job, edge), tree = (0, 1024), shuffles = (1, 1024), matrix = (2, 256), transpose = (3, 1024),
    histogram = (4, 1024), stream = (5, 2048))

ARG(int, side)
IN(float, x, side, side)
INOUT(float, y, side, side)

BLOCK(256)
COVER(side * side)
CASE(square, side = EDGE)
