# Shares a total among each block of 2 x 2 pixels, in proportion to those that are positive. Done
# from the top of a pyramid of sums down, that removes negative pixels and keeps the mass nearby.
FAMILY(apportion, apportion.cu)
REFERENCE(apportion_reference.c)

ARG(int, width)
ARG(int, height)
IN(double, totals, (height + 1) / 2, (width + 1) / 2)
INOUT(double, picture, height, width)

BLOCK(128)
COVER((width + 1) / 2, (height + 1) / 2)

CHECK_CASE(ragged, width = 263, height = 11)
