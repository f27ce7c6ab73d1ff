/* Nine categories of twelve small functions. */
#ifndef CHAINS_FUNCTIONS_H
#define CHAINS_FUNCTIONS_H

#define CHAINS_FUNCTION(name, result) \
    DC_INLINE uint32_t name(uint32_t x) { return result; }

DC_INLINE uint32_t rotated(uint32_t x, uint32_t bits) { return x << bits | x >> (-bits & 31); }

/* Exchanges the bits in mask with the bits that are distance positions higher. */
DC_INLINE uint32_t exchanged(uint32_t x, uint32_t mask, int distance)
{
    return (x & ~(mask | mask << distance)) | (x & mask) << distance | (x >> distance & mask);
}

/* The formatter would take the operators for parts of declarations. */
/* clang-format off */

/* Sums and differences */
CHAINS_FUNCTION(add_one, x + 1)
CHAINS_FUNCTION(add_golden, x + 0x9e3779b9U)
CHAINS_FUNCTION(subtract_prime, x - 65521)
CHAINS_FUNCTION(negate, 0 - x)
CHAINS_FUNCTION(from_million, 1000000 - x)
CHAINS_FUNCTION(add_half, x + (x >> 1))
CHAINS_FUNCTION(add_top, x + (x >> 16))
CHAINS_FUNCTION(drop_eighth, x - (x >> 3))
CHAINS_FUNCTION(add_low_byte, x + (x & 0xff))
CHAINS_FUNCTION(drop_top_byte, x - (x >> 24))
CHAINS_FUNCTION(add_parity, x + (x & 1))
CHAINS_FUNCTION(round_up, (x + 15) & ~15U)

/* Products */
CHAINS_FUNCTION(times_3, 3 * x)
CHAINS_FUNCTION(times_5, 5 * x)
CHAINS_FUNCTION(times_33_plus_7, 33 * x + 7)
CHAINS_FUNCTION(times_127, (x << 7) - x)
CHAINS_FUNCTION(times_golden, x * 0x9e3779b1U)
CHAINS_FUNCTION(times_minus_9, 0 - 9 * x)
CHAINS_FUNCTION(lehmer, x * 48271)
CHAINS_FUNCTION(congruential, x * 1664525 + 1013904223)
CHAINS_FUNCTION(odd_times_11, (x | 1) * 11)
CHAINS_FUNCTION(inverse_times_13, ~x * 13)
CHAINS_FUNCTION(next_times_17, (x + 1) * 17)
CHAINS_FUNCTION(marked_times_19, (x ^ 0x55) * 19)

/* Shifts with xor */
CHAINS_FUNCTION(xor_left_1, x ^ x << 1)
CHAINS_FUNCTION(xor_left_5, x ^ x << 5)
CHAINS_FUNCTION(xor_left_13, x ^ x << 13)
CHAINS_FUNCTION(xor_left_21, x ^ x << 21)
CHAINS_FUNCTION(gray, x ^ x >> 1)
CHAINS_FUNCTION(xor_right_7, x ^ x >> 7)
CHAINS_FUNCTION(xor_right_12, x ^ x >> 12)
CHAINS_FUNCTION(xor_right_17, x ^ x >> 17)
CHAINS_FUNCTION(xor_both_3, x ^ x << 3 ^ x >> 3)
CHAINS_FUNCTION(xor_both_9, x ^ x << 9 ^ x >> 9)
CHAINS_FUNCTION(xnor_left_4, ~x ^ x << 4)
CHAINS_FUNCTION(xnor_right_10, ~x ^ x >> 10)

/* Rotations */
CHAINS_FUNCTION(turn_1, rotated(x, 1))
CHAINS_FUNCTION(turn_7, rotated(x, 7))
CHAINS_FUNCTION(turn_16, rotated(x, 16))
CHAINS_FUNCTION(turn_27, rotated(x, 27))
CHAINS_FUNCTION(turn_inverse, rotated(~x, 11))
CHAINS_FUNCTION(turn_next, rotated(x + 1, 19))
CHAINS_FUNCTION(turn_by_low, rotated(x, x & 31))
CHAINS_FUNCTION(turn_by_top, rotated(x, x >> 27))
CHAINS_FUNCTION(add_turned, x + rotated(x, 9))
CHAINS_FUNCTION(subtract_turned, x - rotated(x, 23))
CHAINS_FUNCTION(xor_two_turns, x ^ rotated(x, 6) ^ rotated(x, 25))
CHAINS_FUNCTION(turn_then_add, rotated(x, 13) + 0xe6546b64U)

/* Bit masks */
CHAINS_FUNCTION(invert, ~x)
CHAINS_FUNCTION(flip_even, x ^ 0x55555555U)
CHAINS_FUNCTION(flip_nibbles, x ^ 0x0f0f0f0fU)
CHAINS_FUNCTION(flip_top, x ^ 0x80000000U)
CHAINS_FUNCTION(set_low, x | 3)
CHAINS_FUNCTION(clear_middle, x & ~0x18000U)
CHAINS_FUNCTION(clear_lowest_one, x & (x - 1))
CHAINS_FUNCTION(set_lowest_zero, x | (x + 1))
CHAINS_FUNCTION(temper_7, x ^ (x << 7 & 0x9d2c5680U))
CHAINS_FUNCTION(temper_15, x ^ (x << 15 & 0xefc60000U))
CHAINS_FUNCTION(xor_pairs, x ^ (x >> 1 & x >> 2))
CHAINS_FUNCTION(xor_either, x ^ (x << 1 | x << 2))

/* Polynomials */
CHAINS_FUNCTION(add_square, x + 2 * x * x)
CHAINS_FUNCTION(subtract_square, x - 4 * x * x)
CHAINS_FUNCTION(pronic, x * (x + 1))
CHAINS_FUNCTION(logistic, x * (1 - x))
CHAINS_FUNCTION(odd_square, x + (x * x | 5))
CHAINS_FUNCTION(cube, x * x * x)
CHAINS_FUNCTION(add_cube, x + 2 * x * x * x)
CHAINS_FUNCTION(times_odd_top, x * (x >> 16 | 1))
CHAINS_FUNCTION(add_halves_product, x + (x & 0xffff) * (x >> 16))
CHAINS_FUNCTION(xor_square, x ^ 2 * x * x)
CHAINS_FUNCTION(middle_square, (uint32_t)((uint64_t)x * x >> 16))
CHAINS_FUNCTION(add_high_square, x + (uint32_t)((uint64_t)x * x >> 32))

/* Exchanges of bits and bytes */
CHAINS_FUNCTION(swap_bits, exchanged(x, 0x55555555U, 1))
CHAINS_FUNCTION(swap_pairs, exchanged(x, 0x33333333U, 2))
CHAINS_FUNCTION(swap_nibbles, exchanged(x, 0x0f0f0f0fU, 4))
CHAINS_FUNCTION(swap_bytes, exchanged(x, 0x00ff00ffU, 8))
CHAINS_FUNCTION(swap_low_bytes, exchanged(x, 0xffU, 8))
CHAINS_FUNCTION(swap_middle_bytes, exchanged(x, 0xff00U, 8))
CHAINS_FUNCTION(swap_top_bytes, exchanged(x, 0xff0000U, 8))
CHAINS_FUNCTION(swap_outer_bytes, exchanged(x, 0xffU, 24))
CHAINS_FUNCTION(swap_even_bytes, exchanged(x, 0xffU, 16))
CHAINS_FUNCTION(swap_odd_bytes, exchanged(x, 0xff00U, 16))
CHAINS_FUNCTION(swap_ends, exchanged(x, 1, 31))
CHAINS_FUNCTION(reverse_bytes, rotated(swap_bytes(x), 16))

/* Tests of the value */
CHAINS_FUNCTION(collatz, x & 1 ? 3 * x + 1 : x >> 1)
CHAINS_FUNCTION(crc_step, x & 1 ? x >> 1 ^ 0xedb88320U : x >> 1)
CHAINS_FUNCTION(galois_step, x >> 31 ? x << 1 ^ 0xc5 : x << 1)
CHAINS_FUNCTION(magnitude, x >> 31 ? 0 - x : x)
CHAINS_FUNCTION(tent, x >> 31 ? ~x << 1 : x << 1)
CHAINS_FUNCTION(zigzag, x >> 31 ? ~(x << 1) : x << 1)
CHAINS_FUNCTION(invert_odd, x & 1 ? x ^ ~1U : x)
CHAINS_FUNCTION(wrap_at_prime, x >= 2147483647 ? x - 2147483647 : x)
CHAINS_FUNCTION(lift_small, x < 1U << 28 ? x << 4 : x)
CHAINS_FUNCTION(shrink_large, x > 0xc0000000U ? x >> 2 : x)
CHAINS_FUNCTION(least_turn, x < rotated(x, 8) ? x : rotated(x, 8))
CHAINS_FUNCTION(greatest_turn, x > rotated(x, 4) ? x : rotated(x, 4))

/* Last touches */
CHAINS_FUNCTION(keep, x)
CHAINS_FUNCTION(fold_16, x ^ x >> 16)
CHAINS_FUNCTION(fold_8, x ^ x >> 8)
CHAINS_FUNCTION(add_fold, x + (x >> 11))
CHAINS_FUNCTION(add_shifted, x + (x << 15))
CHAINS_FUNCTION(times_fnv, x * 16777619)
CHAINS_FUNCTION(times_murmur, x * 0x85ebca6bU)
CHAINS_FUNCTION(xor_basis, x ^ 2166136261U)
CHAINS_FUNCTION(mirror, 0x7fffffffU - x)
CHAINS_FUNCTION(turn_3, rotated(x, 3))
CHAINS_FUNCTION(turn_times_5, 5 * rotated(x, 15))
CHAINS_FUNCTION(halve, x >> 1)

/* clang-format on */

#endif
