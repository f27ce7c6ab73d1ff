# Of 12^9 chains of integer functions, finds the one whose result is nearest a target.
# docs/families.md is the manual.
FAMILY(chains, chains.cu)
HEADER(chains_types.h)
REFERENCE(reference.c)
BATCH()

CHOICE(offset, uint32_t, (uint32_t x),
    add_one, add_golden, subtract_prime, negate, from_million, add_half, add_top, drop_eighth,
    add_low_byte, drop_top_byte, add_parity, round_up)
CHOICE(scale, uint32_t, (uint32_t x),
    times_3, times_5, times_33_plus_7, times_127, times_golden, times_minus_9, lehmer, congruential,
    odd_times_11, inverse_times_13, next_times_17, marked_times_19)
CHOICE(spread, uint32_t, (uint32_t x),
    xor_left_1, xor_left_5, xor_left_13, xor_left_21, gray, xor_right_7, xor_right_12, xor_right_17,
    xor_both_3, xor_both_9, xnor_left_4, xnor_right_10)
CHOICE(turn, uint32_t, (uint32_t x),
    turn_1, turn_7, turn_16, turn_27, turn_inverse, turn_next, turn_by_low, turn_by_top, add_turned,
    subtract_turned, xor_two_turns, turn_then_add)
CHOICE(mask, uint32_t, (uint32_t x),
    invert, flip_even, flip_nibbles, flip_top, set_low, clear_middle, clear_lowest_one,
    set_lowest_zero, temper_7, temper_15, xor_pairs, xor_either)
CHOICE(power, uint32_t, (uint32_t x),
    add_square, subtract_square, pronic, logistic, odd_square, cube, add_cube, times_odd_top,
    add_halves_product, xor_square, middle_square, add_high_square)
CHOICE(shuffle, uint32_t, (uint32_t x),
    swap_bits, swap_pairs, swap_nibbles, swap_bytes, swap_low_bytes, swap_middle_bytes,
    swap_top_bytes, swap_outer_bytes, swap_even_bytes, swap_odd_bytes, swap_ends, reverse_bytes)
CHOICE(branch, uint32_t, (uint32_t x),
    collatz, crc_step, galois_step, magnitude, tent, zigzag, invert_odd, wrap_at_prime, lift_small,
    shrink_large, least_turn, greatest_turn)
CHOICE(finish, uint32_t, (uint32_t x),
    keep, fold_16, fold_8, add_fold, add_shifted, times_fnv, times_murmur, xor_basis, mirror,
    turn_3, turn_times_5, halve)
CHAIN(recipe, offset, scale, spread, turn, mask, power, shuffle, branch, finish)

TUNE(method, sweep = true, proxy = false)       # METHOD: one sweep, or recipe() for each nonce?
CONSTANT(int, threads, METHOD ? RECIPE_SWEEP_THREADS : 1 << 22)

ARG(uint64_t, first)
ARG(uint64_t, end)
ARG(uint32_t, seed)
ARG(uint32_t, target)
OUT(chains_match, nearest, 1)
SCRATCH(chains_match, matches, THREADS)
PRECONDITION(first < end && end <= RECIPE_COUNT,
    "the range of nonces is empty or too long; keep first < end <= RECIPE_COUNT")

BLOCK(1)
GRID(1)

PASS(search)
BLOCK(128)
COVER(THREADS)

PASS(choose)
BLOCK(256)
COVER(THREADS)

MADE_OF(nearest, uint64_t)
SIZE(end - first)
WORK(end - first, chains)
BYTES(0)
CHECK_CASE(one, first = RECIPE_COUNT - 1, end = RECIPE_COUNT, seed = 1, target = 2)
CHECK_CASE(ragged, first = 4294400001, end = 4295400003, seed = 12345, target = 3000000000)
CASE(whole, end = RECIPE_COUNT, seed = 12345, target = 3000000000)
ONLY_IF(whole, dc_on == DC_CUDA)
