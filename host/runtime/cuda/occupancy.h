/* How many blocks a GPU can hold at once. The driver is asked once, and its answers are kept. */
#ifndef DIECAST_CUDA_OCCUPANCY_H
#define DIECAST_CUDA_OCCUPANCY_H

#include "cuda/kernels.h"

/* The two operations of core/backend.h. */
dc_status dc_cuda_count_multiprocessors(int *count);
dc_status dc_cuda_count_resident_blocks(const dc_call *call, int pass, const dc_geometry *geometry,
                                        dc_extent cluster, int *count);

/* Refuses a block or a cluster that the device cannot hold, so the count is never 0. */
dc_status dc_count_residents(const dc_kernel *kernel, const dc_geometry *geometry,
                             dc_extent cluster, int *count);

#endif
