#ifndef CHAINS_TYPES_H
#define CHAINS_TYPES_H

#include <stdint.h>

/* A chain's nonce, and the distance of its result from the target. The members have the type that
 * CUDA's atomicMin takes. */
typedef struct {
    unsigned long long nonce, distance;
} chains_match;

#endif
