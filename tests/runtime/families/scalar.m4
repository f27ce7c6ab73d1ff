# Scalars whose type depends on an axis, and axes of integers.
FAMILY(scalar, scalar.cu)

AXIS(number, i8 = int8_t, u32 = uint32_t, single = float, wide = int64_t)
AXIS(shift, -1..0, none = 0)

ARG(NUMBER, value)
OUT(double, out, 1)

BLOCK(1)
GRID(1)
