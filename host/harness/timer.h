/* Times work from a cold cache, on either kind of device. */
#ifndef DIECAST_HARNESS_TIMER_H
#define DIECAST_HARNESS_TIMER_H

#include "diecast.h"

/* Empties the cache and starts the clock. */
dc_status start_timer(dc_where where);

/* Waits for what has been enqueued since, and gives its time. */
dc_status stop_timer(dc_where where, double *seconds);

/* Bytes read and written in a second by a large copy. */
dc_status measure_copies(dc_where where, double *bandwidth);

#endif
