/* The toolkit's macros, as nvcc sees them. */
#ifndef DIECAST_ON_GPU_H
#define DIECAST_ON_GPU_H

#include <stddef.h>
#include <stdint.h>

#define restrict __restrict__

#define DC_UNUSED __attribute__((unused))
#define DC_INLINE static __device__ __forceinline__ DC_UNUSED
#define DC_UNROLL _Pragma("unroll")
#define DC_DYNAMIC_SHARED(type, name) extern __shared__ __align__(16) type name[]

#ifdef DC_FIXED_BLOCK
#define DC_PRODUCT(sizes) DC_PRODUCT_OF(sizes)
#define DC_PRODUCT_OF(x, y, z) ((x) * (y) * (z))
#define DC_BOUNDS(...) __launch_bounds__(DC_PRODUCT(DC_FIXED_BLOCK), ##__VA_ARGS__)
#else
#define DC_BOUNDS(...)
#endif

#define DC_KERNEL extern "C" __global__ void DC_BOUNDS() DC_SYMBOL(DC_PARAMETERS)
#define DC_KERNEL_AT_OCCUPANCY(blocks) \
    extern "C" __global__ void DC_BOUNDS(blocks) DC_SYMBOL(DC_PARAMETERS)

#endif
