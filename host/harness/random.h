/* Random numbers that depend only on a seed and an index, and hashes made of them. */
#ifndef DIECAST_HARNESS_RANDOM_H
#define DIECAST_HARNESS_RANDOM_H

#include <stdint.h>
#include <string.h>

/* Returns the element at index of the random sequence that seed selects. This is SplitMix64. It
 * can start at any index, so the values do not depend on the number of threads. */
static inline uint64_t random_bits(uint64_t seed, uint64_t index)
{
    uint64_t bits = seed + (index + 1) * 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

/* Like random_bits, but returns a number that is at least 0 and less than 1. */
static inline double random_fraction(uint64_t seed, uint64_t index)
{
    return 0x1p-53 * (double)(int64_t)(random_bits(seed, index) >> 11);
}

static inline uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        hash = random_bits(hash, ((const unsigned char *)bytes)[i]);
    return hash;
}

/* Never returns 0. */
static inline uint64_t hash_text(const char *text) { return hash_bytes(0, text, strlen(text)) | 1; }

#endif
