/* Times work from a cold cache, on either kind of device, and the copies that this needs. */
#ifndef DIECAST_BENCH_TIMER_H
#define DIECAST_BENCH_TIMER_H

#include "diecast.h"

/* Empties the cache and starts the clock. */
dc_status start_timer(dc_where where);

/* Waits for what has been enqueued since, and gives its time. */
dc_status stop_timer(dc_where where, double *seconds);

/* Bytes read and written in a second by a large copy. */
dc_status measure_copies(dc_where where, double *bandwidth);

dc_status copy_to_device(dc_where where, void *to, const void *host, size_t bytes);

/* Enqueues a copy. */
dc_status copy_on_device(dc_where where, void *to, const void *from, size_t bytes);

dc_status find_driver_version(int *version);

/* Sorts the times, and gives the one with this share of the others below it. */
double quantile(double *times, int count, double share);

#endif
