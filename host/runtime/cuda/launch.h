/* Checks that a variant's kernels fit the GPU, and launches them. These are the operations of
 * core/backend.h that have the same names. */
#ifndef DIECAST_CUDA_LAUNCH_H
#define DIECAST_CUDA_LAUNCH_H

#include "diecast/generated/family.h"

dc_status dc_cuda_prepare(const dc_call *call);
dc_status dc_cuda_check(const dc_call *call);
dc_status dc_cuda_launch(const dc_call *call);
dc_status dc_cuda_find_function(const dc_call *call, int pass, void **function);

#endif
