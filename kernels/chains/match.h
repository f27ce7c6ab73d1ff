/* Finds the chain whose result is nearest the target, first in each thread and then among threads.
 * The lowest nonce wins a tie. */
#ifndef CHAINS_MATCH_H
#define CHAINS_MATCH_H

/* A thread's best chain. Only a result from low to low + span is at least as near the target as the
 * best result that this thread knows of, from any thread. */
typedef struct {
    uint64_t nonce;
    uint32_t distance, low, span;
} candidate;

#define NO_CANDIDATE                          \
    {                                         \
        UINT64_MAX, UINT32_MAX, 0, UINT32_MAX \
    }

DC_INLINE void forget(chains_match *nearest) { nearest->nonce = nearest->distance = UINT64_MAX; }

/* The kernel calls consider for each result that passes may_win. */

DC_INLINE bool may_win(const candidate *best, uint32_t result)
{
    return result - best->low <= best->span;
}

DC_INLINE void consider(candidate *best, uint64_t nonce, uint32_t result, uint32_t target,
                        chains_match *nearest)
{
    const uint32_t distance = result > target ? result - target : target - result;
    if (distance < best->distance || (distance == best->distance && nonce < best->nonce)) {
        best->nonce = nonce;
        best->distance = distance;
    }

    /* Atomics on one address are serialized, so use one only if a load shows an
     * improvement. */
    const unsigned long long known = __ldcv(&nearest->distance);
    if (distance < known)
        atomicMin(&nearest->distance, (unsigned long long)distance);
    const uint32_t reach = distance < known ? distance : (uint32_t)known;
    best->low = target - min(reach, target);
    best->span = target + min(reach, UINT32_MAX - target) - best->low;
}

DC_INLINE void submit(chains_match *own, candidate best)
{
    own->nonce = best.nonce;
    own->distance = best.distance;
}

DC_INLINE void break_ties(chains_match *nearest, const chains_match *own)
{
    if (own->distance == nearest->distance)
        atomicMin(&nearest->nonce, own->nonce);
}

#endif
