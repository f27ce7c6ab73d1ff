/* Finds the harness's table of operations for a back end. */
#ifndef DIECAST_HARNESS_DEVICE_H
#define DIECAST_HARNESS_DEVICE_H

#include "device_table.h"

/* The back end must not be DC_DEFAULT. */
const device_table *device_of(dc_backend backend);

#endif
