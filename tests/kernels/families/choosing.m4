# Choices of several signatures, and sweeps of chains of several shapes. With job = signatures it
# fills numbers. Otherwise it adds, for each nonce of the range, a visit and the result.
FAMILY(choosing, choosing.cu)
HEADER(choosing_types.h)
BATCH(real_half, real_twice)

CHOICE(mix, uint32_t, (uint32_t x), mix_add, mix_xor, mix_rot)
CHOICE(fold, uint32_t, (uint32_t x), fold_high, fold_low)
CHAIN(tiny, mix, fold, mix)
CHAIN(single, mix)
CHAIN(deep, mix, fold, mix, mix, mix, fold, mix, mix, mix, mix, fold, mix, mix, mix, mix, mix, fold,
    mix, mix, mix, mix, mix, mix, mix, mix, mix, mix, mix, mix, mix, mix, mix, mix, mix, mix, mix,
    fold, fold, fold, fold, fold, fold, mix, mix)

CHOICE(unpack, choosing_pair, (uint32_t x, const uint32_t key), unpack_halves, unpack_keyed)
CHOICE(pack, uint32_t, (choosing_pair pair, uint32_t salt), pack_sum, pack_salted, pack_first)
CHAIN(keyed, unpack, pack, unpack, pack)

CHOICE(low_byte, const uint32_t, (uint8_t x), mix_xor, HALVED)
CHAIN(narrowed, mix, low_byte)

CHOICE(store, void, (double *restrict to, const int from[2], int (*adjust)(int)),
    store_sum, store_last)
CHOICE(constant, const char *, (void), word_yes, word_no)
CHOICE(resize, REAL, (REAL x), real_half, real_twice)

AXIS(real, f32 = float, f64 = double)

ARG(int, job)
ARG(uint64_t, first)
ARG(uint64_t, end)
ARG(int64_t, length)
LAUNCH_ARG(int, blocks)
INOUT(uint32_t, visits, length)
INOUT(uint32_t, results, length)
OUT(double, numbers, job == CHOOSING_SIGNATURES ? 32 : 0)

BLOCK(8, 2, 2)
GRID(blocks, 1, 2)
