/* The settings of make that the runtime was built with. Only configuration.c is compiled with them,
 * so a change of BACKENDS recompiles nothing else of the runtime or the harness. */
#ifndef DIECAST_CORE_CONFIGURATION_H
#define DIECAST_CORE_CONFIGURATION_H

#include "diecast/generated/family.h"

/* A bit set of dc_target, from BACKENDS. */
extern const unsigned dc_built_targets;

/* The folder of the CUDA toolkit. */
extern const char dc_cuda_root[];

#endif
