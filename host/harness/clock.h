/* The clocks of the host and of the GPU. Every duration and deadline in the harness, except the
 * progress line's, comes from these functions, so a test can replace them at link time. */
#ifndef DIECAST_HARNESS_CLOCK_H
#define DIECAST_HARNESS_CLOCK_H

#include "diecast.h"

/* The host's time in seconds, from an arbitrary start that all processes share. */
double now(void);

/* Enqueues the event that starts the GPU's timer. */
dc_status start_gpu_timer(dc_where where);

/* Waits for the stream, and gives the GPU's time since that event. */
dc_status stop_gpu_timer(dc_where where, double *seconds);

#endif
