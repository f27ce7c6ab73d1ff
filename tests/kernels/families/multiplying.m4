# One matrix instruction for each block: d = a b^T + c. A row of a or of b is 32 bytes.
FAMILY(multiplying, multiplying.cu)
BATCH(place)
CPU_FLAGS(-O1)

AXIS((type, sum), f16 = (dc_half, float), bf16 = (dc_bfloat16, float), tf32 = (dc_tf32, float),
    e4m3 = (dc_fp8_e4m3, float), e5m2 = (dc_fp8_e5m2, float), s8 = (int8_t, int32_t),
    u8 = (uint8_t, int32_t))

# In the names, t marks a transposed operand, and "every" has each N.
AXIS((form, transposes, word), mma = (0, 0, 0), ss = (1, 0, 0), rs = (2, 0, 0), every = (1, 0, 0),
    ts = (1, 1, DC_TRANSPOSE_A), st = (1, 2, DC_TRANSPOSE_B), tt = (1, 3, DC_TRANSPOSE_BOTH),
    rt = (2, 2, DC_TRANSPOSE_B))
REQUIRE(form == mma || form == ss || form == rs || type == f16)
MIN_ARCH(89)
ONLY_ARCH(90a, form != mma)

ARG(int, blocks)
ARG(int, n)
ARG(int, swizzle)
ARG(bool, accumulates)
IN(uint32_t, a, blocks, FORM ? 64 : 16, 8)
IN(uint32_t, b, blocks, n, 8)
INOUT(SUM, d, blocks, FORM ? 64 : 16, n)

BLOCK(FORM ? 128 : 32)
GRID(blocks)
DYNAMIC_SHARED(FORM ? 40 << 10 : 0)
