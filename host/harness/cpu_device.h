/* The harness's operations for the two back ends that run on the CPU. */
#ifndef DIECAST_HARNESS_CPU_DEVICE_H
#define DIECAST_HARNESS_CPU_DEVICE_H

#include "device_table.h"

extern const device_table cpu_device;
extern const device_table emulate_device;

#endif
