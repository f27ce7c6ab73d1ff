#include "tracker/channels.h"

#include <stdlib.h>

static channel *channels; /* a hash table */
static size_t count, capacity;

/* Returns the location's entry, or the empty one that it would get. */
static channel *entry_for(channel *table, size_t size, uint64_t location)
{
    size_t at = (location * UINT64_C(0x9e3779b97f4a7c15)) >> 32 & (size - 1);
    while (table[at].location && table[at].location != location)
        at = (at + 1) & (size - 1);
    return &table[at];
}

static bool make_room(void)
{
    if (2 * count < capacity)
        return true;
    const size_t size = capacity ? 2 * capacity : 64;
    channel *table = calloc(size, sizeof *table);
    if (!table)
        return false;
    for (size_t i = 0; i < capacity; i++)
        if (channels[i].location)
            *entry_for(table, size, channels[i].location) = channels[i];
    free(channels);
    channels = table;
    capacity = size;
    return true;
}

const channel *find_channel(uint64_t location)
{
    const channel *one = channels ? entry_for(channels, capacity, location) : NULL;
    return one && one->location ? one : NULL;
}

channel *open_channel(uint64_t location)
{
    if (!make_room())
        return NULL;
    channel *one = entry_for(channels, capacity, location);
    count += !one->location;
    one->location = location;
    return one;
}

void close_channels(void)
{
    for (size_t i = 0; i < capacity; i++) {
        clear_clock(&channels[i].released);
        clear_clock(&channels[i].completed);
    }
    free(channels);
    channels = NULL;
    count = capacity = 0;
}
