#include "core/configuration.h"

const unsigned dc_built_targets = DC_WITH_CUDA * DC_TARGET_CUDA | DC_WITH_CPU * DC_TARGET_CPU;
const char dc_cuda_root[] = DC_CUDA_ROOT;
