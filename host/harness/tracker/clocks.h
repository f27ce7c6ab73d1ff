/* Vector clocks: maps from a key to a time, in which a missing key has time 0. A launch has
 * millions of keys, and clocks are copied and merged at each fenced atomic. So a clock is a tree
 * that shares its branches with others, and a merge costs only as much as the two trees differ. */
#ifndef DIECAST_TRACKER_CLOCKS_H
#define DIECAST_TRACKER_CLOCKS_H

#include <stdbool.h>
#include <stdint.h>

/* NULL is the empty clock. */
typedef struct vector_clock vector_clock;

/* Call this while no clock exists. */
void size_clocks(uint64_t key_count);

uint32_t read_clock(const vector_clock *clock, uint64_t key);

/* These two never lower a time. If there is no memory, they set clocks_are_incomplete. */
void advance_clock(vector_clock **clock, uint64_t key, uint32_t time);
void merge_clock(vector_clock **clock, vector_clock *other);

void clear_clock(vector_clock **clock);

extern bool clocks_are_incomplete;

#endif
