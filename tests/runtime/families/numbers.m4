# out = alpha * conj(in) + offset, in each kind of number.
FAMILY(numbers, numbers.cu)
BATCH()

AXIS(number, half = dc_half, bfloat = dc_bfloat16, real = float, c64 = dc_complex64,
    c128 = dc_complex128)
CONSTANT(int, bytes, sizeof(NUMBER))

ARG(int, n)
ARG(NUMBER, alpha)
IN(NUMBER, in, n)
IN(NUMBER, offset, n)
OUT(NUMBER, out, n)
OPTIONAL(offset)

BLOCK(64)
COVER(n)
