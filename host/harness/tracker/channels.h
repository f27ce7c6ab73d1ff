/* The locations through which threads hear of each other: atomics, volatiles and barriers. */
#ifndef DIECAST_TRACKER_CHANNELS_H
#define DIECAST_TRACKER_CHANNELS_H

#include "tracker/clocks.h"

typedef struct {
    uint64_t location; /* never 0 */
    vector_clock *released;
    vector_clock *completed; /* of a barrier: what had been released when its last phase ended */
} channel;

/* Returns NULL if the location has no channel. */
const channel *find_channel(uint64_t location);

/* Makes one if need be, which may move the others. Returns NULL if there is no memory. */
channel *open_channel(uint64_t location);

void close_channels(void);

#endif
