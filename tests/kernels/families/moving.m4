# Copies each row of 16 bytes with another type and another pair of cache hints.
FAMILY(moving, moving.cu)

OUT(int, copied, 1)
IN(uint4, in, 128)
INOUT(uint4, out, 128)

BLOCK(1)
GRID(1)
