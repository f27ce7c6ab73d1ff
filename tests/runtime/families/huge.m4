# Counts that pass 2^32, from arguments of 32 bits.
FAMILY(huge, huge.cu)

ARG(int, rows)
ARG(int, columns)
OUT(uint8_t, bytes, rows * columns)

BLOCK(1024)
COVER(rows * columns)
