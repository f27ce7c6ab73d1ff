# Adds one picture to another, at a coarser resolution: each pixel gets the sum of a block.
FAMILY(gather, gather.cu)
REFERENCE(gather_reference.c)

AXIS(real, f32 = float, f64 = double)

ARG(int, width)
ARG(int, height)
ARG(int, block_width)
ARG(int, block_height)
ARG(int, source_width)                          # blocks are cut off at the source's edges
ARG(int, source_height)
ARG(double, scale)
IN(REAL, source, source_height, source_width)
INOUT(double, picture, height, width)

BLOCK(128)
COVER(width, height)

CHECK_CASE(ragged, width = 140, height = 11, block_width = 2, block_height = 3,
    source_width = 279, source_height = 31, scale = 0.3)
CHECK_CASE(cropped, width = 9, height = 5, block_width = 1, block_height = 1,
    source_width = 12, source_height = 7, scale = 2)
