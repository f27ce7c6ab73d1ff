/* The harness's operations on a GPU. Their kernels are in probes.cu. */
#ifndef DIECAST_HARNESS_CUDA_DEVICE_H
#define DIECAST_HARNESS_CUDA_DEVICE_H

#include "device_table.h"

extern const device_table cuda_device;

#endif
