/* What a kernel may use; docs/kernels.md is the manual. A variant's unit defines these macros,
 * then includes this file, the manifest's headers, the source and entry.h:
 *
 *   DC_SYMBOL           the C name of the variant
 *   DC_PARAMETERS       the kernel's parameter list
 *   DC_PARAMETER_NAMES  their names alone
 *   DC_ARGUMENTS(p)     their values, read from an array p of their addresses
 *   DC_FIXED_BLOCK      the block's three sizes, unless they depend on the arguments
 *
 * diecast.mk adds DC_ISA when it compiles a tuned CPU body in place of the kernel. */
#ifndef DIECAST_UNIT_H
#define DIECAST_UNIT_H

#ifdef __CUDACC__
#include "diecast/on_gpu.h"
#else
#include "diecast/on_cpu.h"
#endif

/* The function of math.h that suits a type: DC_OP(float, sqrt) is sqrtf. */
#define DC_OP(type, name) DC_OP_OF(type, name)
#define DC_OP_OF(type, name) DC_OP_##type(name)
#define DC_OP_float(name) name##f
#define DC_OP_double(name) name

#endif
