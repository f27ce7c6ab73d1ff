/* The implementation of CHAIN and DC_SWEEP. m4/generator/emit_chains.m4 writes the code that uses
 * it, and docs/choices.md is the manual.
 *
 * A sweep splits each nonce into prefix + prefixes * suffix, where the prefix selects the functions
 * of the first stages. A thread computes a batch of DC_SWEEP_WIDTH prefixes, called its lanes
 * (these are not the lanes of a warp). It then applies each suffix of the range to all of its
 * lanes; one such step is called a row. All threads visit the rows in the same order, so they never
 * diverge, and one switch selects the function for all lanes. The last stage changes fastest, so
 * the results of the earlier stages are kept and reused. Only the first and last rows can have
 * lanes that are outside the range.
 *
 * Sizes and strides are constants wherever these functions are inlined. */
#ifndef DIECAST_CHAINS_H
#define DIECAST_CHAINS_H

#include "diecast/functions.h"

/* DC_SWEEP and DC_SWEEP_WHERE are for users. They expand to nested for loops, most of which run at
 * most once, so that the user's statement can follow as the loop body. */
/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): nonce and result are names. */

/* The user's statement is compiled twice, so that a row whose lanes are all in range needs no test
 * for each lane. */
#define DC_SWEEP(chain, first, end, nonce, result, ...)                                            \
    DC_FOR_EACH_ROW(dc_of_##nonce, chain, first, end, __VA_ARGS__)                                 \
        DC_UNROLL for (int dc_is_whole = 0; dc_is_whole < 2; dc_is_whole++)                        \
            DC_VISIT(dc_of_##nonce, nonce, result, true,                                           \
                     dc_lanes_if(&dc_of_##nonce.dc_at, dc_is_whole))

/* The condition is first evaluated for all lanes of a row without branching. The row is visited
 * only if some lane meets the condition. */
#define DC_SWEEP_WHERE(chain, first, end, nonce, result, condition, ...)                           \
    DC_FOR_EACH_ROW(dc_of_##nonce, chain, first, end, __VA_ARGS__)                                 \
        DC_VISIT(dc_of_##nonce, nonce, result, condition, __extension__({                          \
            bool dc_any = false;                                                                   \
            DC_FOR_EACH_LANE {                                                                     \
                uint64_t nonce DC_UNUSED = dc_nonce_at(&dc_of_##nonce.dc_at, dc_lane);             \
                DC_DECLARE_RESULT(dc_of_##nonce, result);                                          \
                dc_any |= (bool)(condition);                                                       \
            }                                                                                      \
            __builtin_expect(dc_any, 0) ? dc_lanes_in_range(&dc_of_##nonce.dc_at) : 0;             \
        }))

#define DC_FOR_EACH_ROW(self, chain, first, end, ...)                                              \
    for (DC_OF_CHAIN(dc_sweep_, chain) self =                                                      \
             {.dc_at = dc_start_sweep(first, end, DC_PASTE(DC_SIZES_OF_, chain))};                 \
         !self.dc_at.is_broken && DC_OF_CHAIN(dc_next_, chain)(&self, __VA_ARGS__);)

/* Runs the user's statement for each lane in a mask. A break in that statement leaves dc_due set,
 * which ends the sweep. */
#define DC_VISIT(self, nonce, result, condition, ...)                                              \
    for (uint32_t dc_lanes = __VA_ARGS__; dc_lanes; dc_lanes = 0)                                  \
        DC_FOR_EACH_LANE                                                                           \
            for (uint64_t nonce DC_UNUSED = dc_nonce_at(&self.dc_at, dc_lane),                     \
                          dc_due = !self.dc_at.is_broken && dc_lanes & 1U << dc_lane;              \
                 dc_due; self.dc_at.is_broken = dc_due, dc_due = 0)                                \
                for (DC_DECLARE_RESULT(self, result);                                              \
                     (dc_due = dc_due && (condition)) != 0; dc_due = 0)

#define DC_DECLARE_RESULT(self, result)                                                            \
    __typeof__(self.dc_results[0]) result DC_UNUSED = self.dc_results[dc_lane]

/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

#define DC_OF_CHAIN(prefix, chain) DC_OWN(prefix##chain##__)

/* A GPU keeps the lanes in registers only if the loops over them are unrolled. A CPU vectorizes
 * those loops without unrolling. The code of a prefix is too long to unroll or vectorize, so
 * DC_PUSH shifts each of its results into the lanes, using only constant indices. */
#define DC_FOR_EACH_LANE DC_UNROLL_BY(DC_SWEEP_WIDTH) DC_LANE_LOOP
#define DC_FOR_EACH_PREFIX DC_UNROLL_BY(1) DC_LANE_LOOP
#ifdef __CUDACC__
#define DC_LANE_LOOP for (int dc_lane = 0; dc_lane < DC_SWEEP_WIDTH; dc_lane++)
#else
#define DC_LANE_LOOP \
    _Pragma("GCC unroll 1") for (int dc_lane = 0; dc_lane < DC_SWEEP_WIDTH; dc_lane++)
#endif

#define DC_PUSH(lanes, value)                                \
    DC_UNROLL_BY(DC_SWEEP_WIDTH)                             \
    for (int dc_to = 0; dc_to < DC_SWEEP_WIDTH - 1; dc_to++) \
        (lanes)[dc_to] = (lanes)[dc_to + 1];                 \
    (lanes)[DC_SWEEP_WIDTH - 1] = (value)

/* A value that is known to be less than bound. A small bound allows 32-bit division, which is much
 * faster on a GPU. */
typedef struct {
    uint64_t value, bound;
} dc_numeral;

DC_INLINE uint64_t dc_quotient(dc_numeral number, uint64_t divisor)
{
    const uint64_t twos = divisor & (0 - divisor);
    if (number.bound <= UINT32_MAX)
        return (uint32_t)number.value / (uint32_t)divisor;
    if (number.bound / twos < UINT32_MAX)
        return (uint32_t)(number.value / twos) / (uint32_t)(divisor / twos);
    return number.value / divisor;
}

DC_INLINE uint64_t dc_remainder(dc_numeral number, uint64_t divisor)
{
    const uint64_t remainder = number.value - dc_quotient(number, divisor) * divisor;
    return divisor <= UINT32_MAX ? (uint32_t)remainder : remainder;
}

/* Removes the least significant digit of number, in base size, and returns that digit. */
DC_INLINE uint32_t dc_take_digit(dc_numeral *number, uint64_t size)
{
    const uint32_t digit =
        (uint32_t)(number->bound == size ? number->value : dc_remainder(*number, size));
    number->value = dc_quotient(*number, size);
    number->bound /= size;
    return digit;
}

typedef struct {
    uint64_t prefixes, suffixes;                         /* of the whole chain */
    uint64_t first_prefix, last_prefix, prefixes_in_use; /* of the range */
    uint64_t first_suffix, suffixes_in_use;              /* of the range */
    uint64_t batches, batch, threads;                    /* batch advances in steps of threads */
    uint64_t rows, row;                                  /* rows is 0 before the first batch */
    uint32_t lanes, first_row_lanes, last_row_lanes;     /* a bit for each lane in the range */
    bool is_broken;
} dc_sweep;

DC_INLINE dc_sweep dc_start_sweep(uint64_t first, uint64_t end, uint64_t count, uint64_t prefixes)
{
    const uint64_t block_size = (uint64_t)blockDim.x * blockDim.y * blockDim.z;
    const uint64_t block = ((uint64_t)blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    const unsigned thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    const uint64_t last = (end < count ? end : count) - 1;
    const uint64_t length = first < end && first < count ? last - first + 1 : 0;

    dc_sweep at = {DC_ZEROS};
    at.prefixes = prefixes;
    at.suffixes = count / prefixes;
    at.first_prefix = first % prefixes;
    at.last_prefix = last % prefixes;
    at.prefixes_in_use = length < prefixes ? length : prefixes;
    at.first_suffix = first / prefixes;
    at.suffixes_in_use = last / prefixes - at.first_suffix + 1;
    at.batches = (at.prefixes_in_use + DC_SWEEP_WIDTH - 1) / DC_SWEEP_WIDTH;
    /* A tuned CPU body has no grid, and counts as one thread. */
    at.threads = block_size ? block_size * gridDim.x * gridDim.y * gridDim.z : 1;
    at.batch = block * block_size + thread - at.threads;
    return at;
}

DC_INLINE bool dc_next_batch(dc_sweep *at)
{
    at->batch += at->threads;
    at->rows = at->suffixes_in_use;
    at->lanes = at->first_row_lanes = at->last_row_lanes = 0;
    return at->batch < at->batches;
}

/* The index of a lane's prefix, counted from the first prefix of the range. Neighbouring threads
 * get neighbouring prefixes, which differ in few stages. */
DC_INLINE uint64_t dc_place_of(const dc_sweep *at, int lane)
{
    const uint64_t place = at->batch + (uint64_t)lane * at->batches;
    return at->prefixes < 1U << 30 ? (uint32_t)place : place;
}

/* The prefix of a lane. A lane beyond the end of the range repeats the first prefix. */
DC_INLINE uint64_t dc_prefix_at(const dc_sweep *at, int lane)
{
    const uint64_t place = dc_place_of(at, lane);
    const uint64_t sum = at->first_prefix + (place < at->prefixes_in_use ? place : 0);
    const uint64_t prefix = at->prefixes < 1U << 30 ? (uint32_t)sum : sum;
    return prefix < at->prefixes ? prefix : prefix - at->prefixes;
}

/* Records in which rows the lane is within the range, and returns the lane's prefix. */
DC_INLINE dc_numeral dc_take_prefix(dc_sweep *at, int lane)
{
    const dc_numeral prefix = {dc_prefix_at(at, lane), at->prefixes};
    at->lanes |= (uint32_t)(dc_place_of(at, lane) < at->prefixes_in_use) << lane;
    at->first_row_lanes |= (uint32_t)(prefix.value >= at->first_prefix) << lane;
    at->last_row_lanes |= (uint32_t)(prefix.value <= at->last_prefix) << lane;
    return prefix;
}

/* Returns rows unchanged, but lets the compiler use one 32-bit register if every suffix fits. */
DC_INLINE uint64_t dc_narrowed(const dc_sweep *at, uint64_t rows)
{
    return at->suffixes <= UINT32_MAX ? (uint32_t)rows : rows;
}

/* Advances a stage to its next function. Call this once the later stages have gone through all of
 * their functions. If the range has no next function, returns the stage to its first function and
 * returns false. */
DC_INLINE bool dc_advance(dc_sweep *at, uint64_t stride, uint64_t size)
{
    const dc_numeral row = {dc_narrowed(at, at->row), at->suffixes};
    const uint64_t next = dc_narrowed(at, row.value + stride);
    const bool has_next = row.value < stride * (size - 1) && next < dc_narrowed(at, at->rows);
    at->row = has_next ? next : dc_remainder(row, stride);
    return has_next;
}

DC_INLINE uint32_t dc_digit_of_row(const dc_sweep *at, uint64_t stride, uint64_t size)
{
    const dc_numeral suffix = {at->first_suffix + at->row, at->suffixes};
    dc_numeral rest = {dc_quotient(suffix, stride), at->suffixes / stride};
    return dc_take_digit(&rest, size);
}

DC_INLINE uint32_t dc_lanes_in_range(const dc_sweep *at)
{
    return at->lanes & (dc_narrowed(at, at->row) == 0 ? at->first_row_lanes : ~0U) &
           (dc_narrowed(at, at->row + 1) == dc_narrowed(at, at->rows) ? at->last_row_lanes : ~0U);
}

/* Returns the mask of the lanes that are in range, or 0 if the row is not of the kind asked for.
 * is_whole asks for a row with every lane in range, and !is_whole for any other row. */
DC_INLINE uint32_t dc_lanes_if(const dc_sweep *at, bool is_whole)
{
    const uint32_t lanes = dc_lanes_in_range(at), all = ~0U >> (32 - DC_SWEEP_WIDTH);
    return (lanes == all) != is_whole ? 0 : is_whole ? all : lanes;
}

DC_INLINE uint64_t dc_nonce_at(const dc_sweep *at, int lane)
{
    return dc_prefix_at(at, lane) + dc_narrowed(at, at->first_suffix + at->row) * at->prefixes;
}

#endif
