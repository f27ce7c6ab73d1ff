#ifndef TESTS_CHOOSING_TYPES_H
#define TESTS_CHOOSING_TYPES_H

#include "diecast.h"

enum {
    CHOOSING_SIGNATURES,
    CHOOSING_TINY,
    CHOOSING_SINGLE,
    CHOOSING_DEEP,
    CHOOSING_KEYED,
    CHOOSING_NARROWED,
    CHOOSING_ODD_RESULTS,
    CHOOSING_BREAK
};

enum { CHOOSING_SEED = 20240229, CHOOSING_KEY = 77 };

typedef struct {
    uint32_t high, low;
} choosing_pair;

#define HALVED(x) ((x) / 2)
DC_EVERYWHERE uint32_t mix_add(uint32_t x) { return x + 0x9e3779b9U; }
DC_EVERYWHERE uint32_t mix_xor(uint32_t x) { return x ^ x << 7; }
DC_EVERYWHERE uint32_t mix_rot(uint32_t x) { return 5 * (x << 13 | x >> 19); }
DC_EVERYWHERE uint32_t fold_high(uint32_t x) { return x ^ x >> 16; }
DC_EVERYWHERE uint32_t fold_low(uint32_t x) { return x * 0x10001U; }

DC_EVERYWHERE choosing_pair unpack_keyed(uint32_t x, uint32_t key)
{
    const choosing_pair pair = {x * key, x + key};
    return pair;
}

DC_EVERYWHERE choosing_pair unpack_halves(uint32_t x, uint32_t key)
{
    return unpack_keyed(x >> 3, key + 2);
}

DC_EVERYWHERE uint32_t pack_salted(choosing_pair p, uint32_t salt) { return p.high ^ p.low * salt; }
DC_EVERYWHERE uint32_t pack_sum(choosing_pair p, uint32_t salt) { return p.high + p.low + salt; }
DC_EVERYWHERE uint32_t pack_first(choosing_pair p, uint32_t salt) { return p.high - salt; }

#endif
