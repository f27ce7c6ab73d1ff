# Calls one row of calling_rows.h on each three operands. Values are bits, in the low end of a word.
FAMILY(calling, calling.cu)

AXIS(part, half, bfloat16, others)
CPU_FLAGS(-O1 -g0)

ARG(int, row)
ARG(int, count)
IN(uint64_t, operands, count, 3)
INOUT(uint64_t, results, count)

BLOCK(64)
COVER(count)
