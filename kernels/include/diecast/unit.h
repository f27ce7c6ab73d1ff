/* What a kernel may use; docs/kernels.md is the manual. A variant's unit defines these macros,
 * then includes this file, the manifest's headers, the source, pass.h for each pass, and entry.h:
 *
 *   DC_SYMBOL           the C name of the variant
 *   DC_PARAMETERS       the kernel's parameter list
 *   DC_PARAMETER_NAMES  the names of the parameters
 *   DC_ARGUMENTS(p)     the values of the parameters, read from an array p of their addresses
 *   DC_WRITABLE_PARAMETERS, DC_WRITABLE_ARGUMENTS(p)
 *                       like DC_PARAMETERS and DC_ARGUMENTS, but with no const on IN arrays, and
 *                       followed by each LAUNCH_ARG
 *   DC_LAUNCHED_PARAMETERS, DC_LAUNCHED_NAMES
 *                       only with a TENSOR_MAP: the parameters with each map by value, and their
 *                       names with each map by address
 *   DC_ATTRIBUTES(p, n) the dc_attributes of the nth pass, read from that array p, or NULL
 *   DC_NUMBER_OF_pass   that n, from 0
 *   DC_BLOCK_OF_pass(fixed, free, x)
 *                       fixed(the block's three sizes, x), or free(x) if the sizes depend on the
 *                       arguments; the first pass is dc_main
 *   DC_HAS_PASS_pass    "0, 1" for each pass, so that DC_SECOND can test for the pass
 *   DC_HAS_VALUE_word   "0, 1" for each of the variant's axis values
 *   DC_HAS_DYNAMIC_SHARED  0 or 1
 *   DC_HAS_ENTRIES      only with an ENTRY; the unit then includes existing.h instead of this file
 *
 * diecast.mk adds DC_ISA to compile a tuned CPU body in place of the kernel, DC_AS_REFERENCE to
 * compile the reference, DC_AS_HOOKS to compile the hooks, DC_AS_HOST to compile a host function,
 * DC_WITHOUT_OPERATIONS to save compile time if no file uses diecast/operations.h, and the macros
 * that diecast/builtins/wanted.h tests. */
#ifndef DIECAST_UNIT_H
#define DIECAST_UNIT_H

#include <float.h>

#ifdef __CUDACC__
#include "diecast/on_gpu.h"
#elif defined(DC_AS_HOST)
#include "diecast/host_function.h"
#else
#include "diecast/on_cpu.h"
#endif

#include "diecast/widening.h"

#ifndef DC_WITHOUT_OPERATIONS
#include "diecast/operations.h"
#endif

#include "diecast/builtins/wanted.h"

#ifdef DC_AS_HOOKS
#include "diecast/hooks.h"
#endif

/* 1 if the variant has the axis value word, else 0. m4/scripts/slips.awk refuses a word that is not
 * a value of any axis. */
#define DC_IS(word) DC_SECOND(DC_HAS_VALUE_##word, 0, 0)

#define DC_NEED_PASS(probe, text) \
    static_assert(DC_SECOND(probe, 0, 0), "the manifest has no PASS(" text "); add it");
#define DC_NEED_DYNAMIC_SHARED \
    static_assert(DC_HAS_DYNAMIC_SHARED, "the manifest has no DYNAMIC_SHARED(bytes); add it");

#endif
