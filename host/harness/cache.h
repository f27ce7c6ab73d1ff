/* Flushes a device's cache, so that every timed launch starts from the same state. */
#ifndef DIECAST_HARNESS_CACHE_H
#define DIECAST_HARNESS_CACHE_H

#include "diecast.h"

/* Enqueues a read of a buffer that is larger than the cache. */
dc_status flush_cache(dc_where where);

#endif
