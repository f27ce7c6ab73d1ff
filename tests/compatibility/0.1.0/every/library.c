DC_HOST_FUNCTION
{
    if (dc.backend == DC_CUDA)
        return dc_fail(DC_BAD_ARGUMENTS, "the host function was called for the GPU");
#include "loop.h"
    return DC_OK;
}
