/* A small table from hashes to numbers, which threads share without a lock. It forgets entries to
 * make room. Two hashes that agree in 52 bits count as the same. */
#ifndef DIECAST_WISDOM_MEMO_H
#define DIECAST_WISDOM_MEMO_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

enum { DC_MEMO_SETS = 4096, DC_MEMO_WAYS = 4, DC_MEMO_NUMBER_BITS = 24 };

/* A slot has the top of a hash above a number plus 1, or is 0 if it is free. */
typedef struct {
    _Atomic uint64_t slots[DC_MEMO_SETS][DC_MEMO_WAYS];
} dc_memo;

static inline uint64_t dc_mix_hash(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word ^ word >> 32) * 0x9e3779b97f4a7c15;
    return hash ^ hash >> 29;
}

static inline bool dc_recall(const dc_memo *memo, uint64_t hash, int *number)
{
    for (int way = 0; way < DC_MEMO_WAYS; way++) {
        const uint64_t slot =
            atomic_load_explicit(&memo->slots[hash % DC_MEMO_SETS][way], memory_order_relaxed);
        *number = (int)(slot % (1 << DC_MEMO_NUMBER_BITS)) - 1;
        if (slot && (slot ^ hash) >> DC_MEMO_NUMBER_BITS == 0)
            return true;
    }
    return false;
}

/* The number is not negative. */
static inline void dc_remember(dc_memo *memo, uint64_t hash, int number)
{
    _Atomic uint64_t *set = memo->slots[hash % DC_MEMO_SETS];
    if (number + 1 >= 1 << DC_MEMO_NUMBER_BITS)
        return;
    for (int way = DC_MEMO_WAYS - 1; way > 0; way--)
        set[way] = set[way - 1];
    set[0] = hash >> DC_MEMO_NUMBER_BITS << DC_MEMO_NUMBER_BITS | (uint64_t)(number + 1);
}

#endif
