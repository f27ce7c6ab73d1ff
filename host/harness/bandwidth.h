/* Measures a device's memory bandwidth, with which the benchmark compares each variant's. */
#ifndef DIECAST_HARNESS_BANDWIDTH_H
#define DIECAST_HARNESS_BANDWIDTH_H

#include "diecast.h"

/* Gives the bytes that a large copy reads and writes in a second, or 0 if the device has too little
 * memory for that copy. */
dc_status measure_copy_bandwidth(dc_where where, double *bandwidth);

#endif
