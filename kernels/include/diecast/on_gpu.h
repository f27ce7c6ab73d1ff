/* The toolkit's macros, as nvcc sees them. */
#ifndef DIECAST_ON_GPU_H
#define DIECAST_ON_GPU_H

#include "diecast/generated/launch.h"

#define restrict __restrict__

#define DC_INLINE static __device__ __forceinline__ DC_UNUSED
#define DC_UNROLL _Pragma("unroll")
#define DC_UNROLL_BY(times) _Pragma(DC_QUOTE(unroll(times)))

/* All kernels share one array of bytes, since the variants of a batch may use different types. */
#if defined(DC_WANTS_tma) || defined(DC_WANTS_wgmma)
extern __shared__
    __align__(1024) unsigned char dc_dynamic_shared[]; /* as a swizzled tile must be */
#else
extern __shared__ __align__(16) unsigned char dc_dynamic_shared[];
#endif
#define DC_DYNAMIC_SHARED(type, name) \
    DC_NEED_DYNAMIC_SHARED type *const name = (type *)dc_dynamic_shared

#define DC_BOUNDS(x, y, z, unused) __launch_bounds__((x) * (y) * (z))
#define DC_BOUNDS_AT(x, y, z, blocks) __launch_bounds__((x) * (y) * (z), blocks)
#define DC_NO_BOUNDS(unused)

/* A tensor map is launched by value, and works only in that place. So the source gets a pointer,
 * which it can pass on without making a copy. */
#ifdef DC_LAUNCHED_PARAMETERS
#define DC_GLOBAL(symbol, block_of, bounds, blocks)                   \
    DC_INLINE void DC_PASTE(dc_body_of_, symbol)(DC_PARAMETERS);      \
    extern "C" __global__ void block_of(bounds, DC_NO_BOUNDS, blocks) \
        symbol(DC_LAUNCHED_PARAMETERS)                                \
    {                                                                 \
        DC_PASTE(dc_body_of_, symbol)(DC_LAUNCHED_NAMES);             \
    }                                                                 \
    DC_INLINE void DC_PASTE(dc_body_of_, symbol)(DC_PARAMETERS)
#else
#define DC_GLOBAL(symbol, block_of, bounds, blocks) \
    extern "C" __global__ void block_of(bounds, DC_NO_BOUNDS, blocks) symbol(DC_PARAMETERS)
#endif

#define DC_MAIN_KERNEL DC_SYMBOL
#define DC_PASS_KERNEL(name) DC_PASTE(DC_SYMBOL, __##name)
#define DC_EXPECT(kernel) static_assert(sizeof &kernel, "");

/* A pass's name is pasted before it can expand, since BATCH may have defined it as a macro. */
#define DC_KERNEL DC_GLOBAL(DC_SYMBOL, DC_BLOCK_OF_dc_main, DC_BOUNDS, 0)
#define DC_KERNEL_AT_OCCUPANCY(blocks) \
    DC_GLOBAL(DC_SYMBOL, DC_BLOCK_OF_dc_main, DC_BOUNDS_AT, blocks)
#define DC_PASS(name)                       \
    DC_NEED_PASS(DC_HAS_PASS_##name, #name) \
    DC_GLOBAL(DC_PASTE(DC_SYMBOL, __##name), DC_BLOCK_OF_##name, DC_BOUNDS, 0)
#define DC_PASS_AT_OCCUPANCY(name, blocks)  \
    DC_NEED_PASS(DC_HAS_PASS_##name, #name) \
    DC_GLOBAL(DC_PASTE(DC_SYMBOL, __##name), DC_BLOCK_OF_##name, DC_BOUNDS_AT, blocks)

#endif
