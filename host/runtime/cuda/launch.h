/* Loads a variant's kernels at their first use on a GPU, checks that they fit that GPU, and
 * launches them. These are the operations prepare, check and launch of core/backend.h. */
#ifndef DIECAST_CUDA_LAUNCH_H
#define DIECAST_CUDA_LAUNCH_H

#include "diecast/generated/family.h"

dc_status dc_cuda_prepare(const dc_call *call);
dc_status dc_cuda_check(const dc_call *call);
dc_status dc_cuda_launch(const dc_call *call);

#endif
