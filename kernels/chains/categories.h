/* The functions of each stage, in order, for the code that does not use CHOICE and CHAIN: the
 * reference and the baselines. */
#ifndef CHAINS_CATEGORIES_H
#define CHAINS_CATEGORIES_H

#include "functions.h"

enum { STAGES = 9, FUNCTIONS_IN_STAGE = 12 };

#define OFFSET_FUNCTIONS                                                                       \
    add_one, add_golden, subtract_prime, negate, from_million, add_half, add_top, drop_eighth, \
        add_low_byte, drop_top_byte, add_parity, round_up
#define SCALE_FUNCTIONS                                                                \
    times_3, times_5, times_33_plus_7, times_127, times_golden, times_minus_9, lehmer, \
        congruential, odd_times_11, inverse_times_13, next_times_17, marked_times_19
#define SPREAD_FUNCTIONS                                                               \
    xor_left_1, xor_left_5, xor_left_13, xor_left_21, gray, xor_right_7, xor_right_12, \
        xor_right_17, xor_both_3, xor_both_9, xnor_left_4, xnor_right_10
#define TURN_FUNCTIONS                                                                   \
    turn_1, turn_7, turn_16, turn_27, turn_inverse, turn_next, turn_by_low, turn_by_top, \
        add_turned, subtract_turned, xor_two_turns, turn_then_add
#define MASK_FUNCTIONS                                                                  \
    invert, flip_even, flip_nibbles, flip_top, set_low, clear_middle, clear_lowest_one, \
        set_lowest_zero, temper_7, temper_15, xor_pairs, xor_either
#define POWER_FUNCTIONS                                                                       \
    add_square, subtract_square, pronic, logistic, odd_square, cube, add_cube, times_odd_top, \
        add_halves_product, xor_square, middle_square, add_high_square
#define SHUFFLE_FUNCTIONS                                                               \
    swap_bits, swap_pairs, swap_nibbles, swap_bytes, swap_low_bytes, swap_middle_bytes, \
        swap_top_bytes, swap_outer_bytes, swap_even_bytes, swap_odd_bytes, swap_ends,   \
        reverse_bytes
#define BRANCH_FUNCTIONS                                                                \
    collatz, crc_step, galois_step, magnitude, tent, zigzag, invert_odd, wrap_at_prime, \
        lift_small, shrink_large, least_turn, greatest_turn
#define FINISH_FUNCTIONS                                                                      \
    keep, fold_16, fold_8, add_fold, add_shifted, times_fnv, times_murmur, xor_basis, mirror, \
        turn_3, turn_times_5, halve

/* The initializer of an array of [STAGES][FUNCTIONS_IN_STAGE] functions. */
#define ALL_FUNCTIONS                                                                     \
    {                                                                                     \
        {OFFSET_FUNCTIONS}, {SCALE_FUNCTIONS}, {SPREAD_FUNCTIONS}, {TURN_FUNCTIONS},      \
            {MASK_FUNCTIONS}, {POWER_FUNCTIONS}, {SHUFFLE_FUNCTIONS}, {BRANCH_FUNCTIONS}, \
        {                                                                                 \
            FINISH_FUNCTIONS                                                              \
        }                                                                                 \
    }

#endif
