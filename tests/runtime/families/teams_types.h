#ifndef TEAMS_TYPES_H
#define TEAMS_TYPES_H

/* Divides by multiplying, for numbers below 2^16. */
typedef struct {
    uint64_t factor;
} teams_divisor;

static inline teams_divisor teams_prepare_divisor(int64_t divisor)
{
    const teams_divisor prepared = {(UINT64_C(1) << 32) / (uint64_t)divisor + 1};
    return prepared;
}

#endif
