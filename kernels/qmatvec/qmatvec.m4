# y = W x for a quantized m by k matrix W and 1 to 8 vectors x. docs/families.md is the manual.
FAMILY(qmatvec, qmatvec.cu)
HEADER(qmatvec_formats.h)
REFERENCE(reference.c)
WISDOM(qmatvec.wisdom)
BATCH(dot, accumulate, store)

# A format's block struct, the weights in a block, and its function in dequantize.h.
AXIS((format, format_size, dequantize),
    q4 = (qmatvec_q4, 32, dequantize_q4),
    q8 = (qmatvec_q8, 32, dequantize_q8))
AXIS(columns, any = 0, 1..8)                    # "any" reads the count at run time

# ROWS share each load of x, WARPS share the length of a row, and STEPS of that are unrolled.
TUNE((rows, warps, steps),
    r8w2 = (8, 2, 4),
    r4w1 = (4, 1, 4),
    r4w4 = (4, 4, 1),
    r8w4 = (8, 4, 1),
    r2w1 = (2, 1, 1),
    r2w4 = (2, 4, 2))

REQUIRE(rows > 2 || columns <= 2)               # two rows cannot pay for the loads of more
CONSTANT(int, most_columns, COLUMNS ? COLUMNS : 8)

ARG(int64_t, m)
ARG(int, k)
ARG(int, count)
IN(FORMAT, weights, m * (k / FORMAT_SIZE))
IN(float, x, count * k)
OUT(dc_half, y, count * m)
LAUNCH_ARG(int, max_blocks)                     # to leave room for other work; 0 for no limit

PRECONDITION(0 <= m && m <= INT32_MAX, "m is out of range; keep it from 0 to 2^31 - 1")
PRECONDITION(k >= 0 && k % FORMAT_SIZE == 0, "k is not a multiple of 32; pad the rows")
PRECONDITION(1 <= count && count <= 8, "count is not from 1 to 8; split the vectors into groups")
PRECONDITION(!COLUMNS || count == COLUMNS, "count is not this variant's; match it, or use any")
PRECONDITION((uintptr_t)x % 16 == 0, "x is not aligned; start it at a multiple of 16 bytes")
PRECONDITION(max_blocks >= 0, "max_blocks is negative; use 0 for no limit")

BLOCK(32, WARPS)
GRID(min((m + ROWS - 1) / ROWS, max_blocks ? max_blocks : INT32_MAX))

HOOKS(inputs.c)
TOLERANCE(1.1e-3)                               # one step of a half
SIZE(m * k)
WORK(2 * m * k * count, flop)
CHECK_CASE(ragged, m = 37, k = 32 * 71, count = COLUMNS ? COLUMNS : 3)
CHECK_CASE(few_blocks, m = 37, k = 96, count = MOST_COLUMNS, max_blocks = 2)
CASE(small, m = 64, k = 1024, count = COLUMNS ? COLUMNS : 4)
CASE(medium, m = 4096, k = 4096, count = COLUMNS ? COLUMNS : 4)
CASE(large, m = 32768, k = 8192, count = COLUMNS ? COLUMNS : 4)
ONLY_IF(small, dc_on != DC_CUDA)
ONLY_IF(medium, dc_on == DC_CUDA)
ONLY_IF(large, dc_on == DC_CUDA)
