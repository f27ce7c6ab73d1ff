/* The toolkit's macros and CUDA's keywords, as a C compiler sees them. */
#ifndef DIECAST_ON_CPU_H
#define DIECAST_ON_CPU_H

/* nvcc includes these headers in every kernel implicitly. */
#include <assert.h>
#include <limits.h>
#include <stdio.h>

#include "diecast/generated/launch.h"

#define __global__ _Pragma("GCC error \"write DC_KERNEL { ... }; or name this with ENTRY\"")
#define __device__
#define __host__
#define __constant__
#define __forceinline__ inline __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))

#define DC_INLINE static __forceinline__ DC_UNUSED
#define DC_UNROLL _Pragma("GCC unroll 32")
#define DC_UNROLL_BY(times) /* ignored, since the count is chosen for the GPU */

#define DC_MAIN_KERNEL dc_kernel_dc_main
#define DC_PASS_KERNEL(name) dc_kernel_##name
#define DC_EXPECT(kernel) _Static_assert(sizeof &(kernel), "");

/* These macros start the functions that pass.h and entry.h call. */
#define DC_KERNEL DC_PASS(dc_main)
#define DC_KERNEL_AT_OCCUPANCY(blocks) DC_KERNEL
#define DC_PASS(name)                       \
    DC_NEED_PASS(DC_HAS_PASS_##name, #name) \
    static __forceinline__ void DC_PASS_KERNEL(name)(DC_PARAMETERS)
#define DC_PASS_AT_OCCUPANCY(name, blocks) DC_PASS(name)
#define DC_CPU_BODY static dc_status dc_cpu_body(DC_PARAMETERS)
#define DC_REFERENCE static void dc_reference(DC_PARAMETERS)

#include "diecast/cpu_atomics.h"
#include "diecast/cpu_bits.h"
#include "diecast/cpu_math.h"
#include "diecast/cpu_threads.h"
#include "diecast/vectors.h"

/* This comes last, because system headers use __noinline__ as the name of an attribute. */
#ifdef DC_TRACKED
#define __noinline__ /* see pass.h */
#else
#define __noinline__ __attribute__((noinline))
#endif

#endif
