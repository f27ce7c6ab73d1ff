/* What each error of the CUDA driver means for the caller. */
#ifndef DIECAST_CUDA_FAILURES_H
#define DIECAST_CUDA_FAILURES_H

#include "diecast.h"

typedef struct {
    dc_status status;
    const char *remedy;
} dc_cuda_failure;

/* result is a CUresult other than success. */
dc_cuda_failure dc_explain_result(int result);

#endif
