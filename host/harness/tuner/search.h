/* Chooses which points of a space to time, from the times so far. It knows nothing of variants, so
 * that recorded spaces can be replayed through it. Its time for a choice is bounded, and its memory
 * grows only with the points that it has seen. */
#ifndef DIECAST_HARNESS_TUNER_SEARCH_H
#define DIECAST_HARNESS_TUNER_SEARCH_H

#include "tuner/space.h"

typedef struct search search;

/* Returns NULL without memory. The search keeps the pointers within the space. earlier may be NULL,
 * or a finished search of a similar problem with the same axes, which must outlive this one. */
search *open_search(const space *where, uint64_t seed, int max_points, const search *earlier);
void close_search(search *self);

/* Chooses a point that is new. Several may await their times at once. Returns false if it finds
 * none, or has max_points already. */
bool propose_point(search *self, int *point);

/* After propose_point has found no point: whether there may be some all the same, which another
 * call could find. */
bool has_given_up(const search *self);

/* Counts a point of the caller's choice as proposed. Returns false if it is not allowed, or not
 * new, or if there are max_points already. */
bool claim_point(search *self, const int *point);

/* Gives the time of a point that was proposed or claimed, or INFINITY if it failed. */
void record_time(search *self, const int *point, double seconds);

#endif
