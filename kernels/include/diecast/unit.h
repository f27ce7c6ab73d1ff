/* What a kernel may use; docs/kernels.md is the manual. A variant's unit defines these macros,
 * then includes this file, the manifest's headers, the source, pass.h for each pass, and entry.h:
 *
 *   DC_SYMBOL           the C name of the variant
 *   DC_PARAMETERS       the kernel's parameter list
 *   DC_PARAMETER_NAMES  their names alone
 *   DC_ARGUMENTS(p)     their values, read from an array p of their addresses
 *   DC_BLOCK_OF_pass(fixed, free, x)
 *                       fixed(the block's three sizes, x), or free(x) if they depend on the
 *                       arguments; the first pass is dc_main
 *
 * diecast.mk adds DC_ISA to compile a tuned CPU body in place of the kernel, and DC_AS_REFERENCE
 * to compile the reference. */
#ifndef DIECAST_UNIT_H
#define DIECAST_UNIT_H

#ifdef __CUDACC__
#include "diecast/on_gpu.h"
#else
#include "diecast/on_cpu.h"
#endif

#include "diecast/generic.h"

#endif
