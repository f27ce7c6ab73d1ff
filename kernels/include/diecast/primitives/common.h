/* What the primitives share. docs/primitives.md is their manual. Each header has the GPU's form of
 * its instructions, and then the CPU's. An axis may be a macro with any upper-case name, so no name
 * here is in upper case unless it starts with DC_. */
#ifndef DIECAST_PRIMITIVES_COMMON_H
#define DIECAST_PRIMITIVES_COMMON_H

#include "diecast/generated/primitives.h"

#ifdef __CUDACC__

DC_INLINE uint32_t dc_shared_address(const void *pointer)
{
    return (uint32_t)__cvta_generic_to_shared(pointer);
}

/* An instruction whose only operand, if any, is a constant. */
#define DC_INSTRUCTION(text) asm volatile(text ";" ::: "memory")
#define DC_INSTRUCTION_WITH(text, constant) asm volatile(text " %0;" ::"n"(constant) : "memory")

#define DC_COMMIT(queue, text) DC_INSTRUCTION(text)
#define DC_WAIT_IN(queue, text, pending) DC_INSTRUCTION_WITH(text, pending)
#define dc_fence_proxy_async() DC_INSTRUCTION("fence.proxy.async.shared::cta")
#define dc_fence_proxy_async_global() DC_INSTRUCTION("fence.proxy.async.global")

#else

#define DC_COMMIT(queue, text) dc_emulate_commit(DC_SITE, queue)
#define DC_WAIT_IN(queue, text, pending) dc_emulate_wait(DC_SITE, queue, pending)
#define dc_fence_proxy_async() dc_emulate_proxy_fence(DC_SITE, false)
#define dc_fence_proxy_async_global() dc_emulate_proxy_fence(DC_SITE, true)

#endif

#define DC_WAIT(queue, text, pending)                                            \
    do {                                                                         \
        static_assert((pending) >= 0 && (pending) <= (int)DC_MAX_PENDING_GROUPS, \
                      "leave from 0 to 15 groups pending");                      \
        DC_WAIT_IN(queue, text, pending);                                        \
    } while (0)

#endif
