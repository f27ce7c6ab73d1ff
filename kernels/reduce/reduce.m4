# The sum, least or greatest of n values. docs/families.md is the manual.
FAMILY(reduce, reduce.cu)
HEADER(reduce_grid.h)
REFERENCE(reference.c)
WISDOM(reduce.wisdom)
BATCH(packet, plus, lesser, greater, fold_packet, fold_block)

AXIS((op, identity),
    sum = (plus, 0),
    min = (lesser, HIGHEST),
    max = (greater, LOWEST))

# Sums are made in WRAPPING, where an overflow is defined.
AXIS((type, lowest, highest, wrapping),
    f32 = (float, (-INFINITY), INFINITY, float),
    f64 = (double, -(double)INFINITY, (double)INFINITY, double),
    i32 = (int32_t, INT32_MIN, INT32_MAX, uint32_t))

TUNE(threads, 512, 256)
TUNE(items, 16, 8, 4)                           # values that a thread loads at once

ARG(int64_t, n)
IN(TYPE, values, n)
OUT(TYPE, result, 1)
SCRATCH(TYPE, partials, reduce_blocks(n, THREADS * ITEMS))

BLOCK(THREADS)
GRID(reduce_blocks(n, THREADS * ITEMS))

PASS(finish)
BLOCK(THREADS)
GRID(1)

RANDOM(values, -1000, 3000)                     # a sum that cancels would have no digits to check
TOLERANCE(sizeof(TYPE) == 4 ? 2e-6 : 1e-14)
SIZE(n)
CHECK_CASE(one, n = 1)
CHECK_CASE(ragged, n = 3 * 8192 + 1027)
CASE(small, n = 1 << 16)
CASE(medium, n = 1 << 24)
CASE(large, n = 1 << 28)
ONLY_IF(medium, dc_on == DC_CUDA)
ONLY_IF(large, dc_on == DC_CUDA)
