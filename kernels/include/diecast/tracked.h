/* What differs in the tracked copy of a kernel, which dc-check runs to find races. That copy is
 * compiled with -fsanitize=thread, so each load, store and atomic first calls the harness. */
#ifndef DIECAST_TRACKED_H
#define DIECAST_TRACKED_H

#include "diecast/generated/tracking.h"
#include "diecast/vectors.h"

/* A thread never sees these change, and the compilers do not report reads of constants. */
extern const uint3 threadIdx __asm__("dc_tracked_thread_index");
extern const uint3 blockIdx __asm__("dc_tracked_block_index");
extern const dim3 blockDim __asm__("dc_tracked_block_size");
extern const dim3 gridDim __asm__("dc_tracked_grid_size");

/* Without `used`, the compiler would drop the reads of a variable that is never written. */
#define __shared__ \
    static __attribute__((used, section(".bss.dc_shared"), aligned(DC_TRACKED_SPACING)))

#define DC_FIND_DYNAMIC_SHARED(name, type) dc_tracked_dynamic_shared(name, sizeof(type))
#define DC_FENCE(is_for_block) dc_tracked_fence(is_for_block)
#define DC_COUNT(may_spin) ((void)0) /* the harness sees for itself when a thread spins */

/* Clang calls memcpy to copy a struct, and the harness must tell such calls from the kernel's. */
void *dc_tracked_memmove(void *to, const void *from, size_t bytes);
#undef memcpy
#define memcpy dc_tracked_memmove

#endif
