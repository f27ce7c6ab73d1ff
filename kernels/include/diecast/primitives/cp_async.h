/* A thread's asynchronous copies from global to shared memory. */
#ifndef DIECAST_PRIMITIVES_CP_ASYNC_H
#define DIECAST_PRIMITIVES_CP_ASYNC_H

#include "diecast/primitives/common.h"

#ifdef __CUDACC__

/* Only a copy of 16 bytes can go past the L1 cache. */
#define DC_CP_ASYNC(size, caching)                                                      \
    if (bytes == size)                                                                  \
        asm volatile("cp.async." caching ".shared.global [%0], [%1], " #size ", %2;"    \
                     :                                                                  \
                     : "r"(dc_shared_address(to)), "l"(__cvta_generic_to_global(from)), \
                       "r"(valid_bytes)                                                 \
                     : "memory");

DC_INLINE void dc_cp_async(int bytes, void *to, const void *from, int valid_bytes)
{
    DC_CP_ASYNC(4, "ca")
    DC_CP_ASYNC(8, "ca")
    DC_CP_ASYNC(16, "cg")
}

#else

#define dc_cp_async(...) dc_emulate_cp_async(DC_SITE, __VA_ARGS__)

#endif

#define dc_cp_async_commit() DC_COMMIT(DC_CP_ASYNCS, "cp.async.commit_group")
#define dc_cp_async_wait(pending) DC_WAIT(DC_CP_ASYNCS, "cp.async.wait_group", pending)

#endif
