/* What the harness needs of a device, beyond the runtime. A process uses one GPU. */
#ifndef DIECAST_HARNESS_DEVICE_H
#define DIECAST_HARNESS_DEVICE_H

#include "diecast.h"

dc_status copy_to_device(dc_where where, void *to, const void *host, size_t bytes);

/* Enqueues a copy. */
dc_status copy_on_device(dc_where where, void *to, const void *from, size_t bytes);

/* The rest is for a GPU alone. */

dc_status describe_gpu(int *driver_version, size_t *cache_bytes);

/* It reads up to 7 bytes more. */
dc_status sum_on_gpu(dc_where where, const void *memory, size_t bytes, uint64_t *checksum);

/* Enqueues the reading of a buffer of zeros, and then the start of a time. */
dc_status sweep_and_start(dc_where where, void *zeros, size_t bytes);

/* Waits for the stream, and gives the time since that start. */
dc_status stop_on_gpu(dc_where where, double *seconds);

#endif
