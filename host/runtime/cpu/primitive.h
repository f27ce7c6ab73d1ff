/* What the emulated primitives share: complaints, addresses in shared memory, and meetings. */
#ifndef DIECAST_CPU_PRIMITIVE_H
#define DIECAST_CPU_PRIMITIVE_H

#include "cpu/block.h"
#include "cpu/observer.h"

/* One call that the running thread has made. */
typedef struct {
    dc_block *block;
    const char *name; /* as the kernel has written it */
    int site;
    const void *caller;
    uint32_t barrier; /* the shared address of the mbarrier that it waits at, or DC_NO_BARRIER */
} dc_primitive;

/* Use this in the function that the kernel has called, which must have a parameter `site`. */
#define DC_PRIMITIVE(name) \
    (&(dc_primitive){dc_current_block(), name, site, __builtin_return_address(0), DC_NO_BARRIER})

/* These end the block with DC_FAULTED. The text follows "thread 3 calls dc_mma at k.cu:7". After a
 * failed dc_watch, the second lets the other threads that wait say why too. Those that
 * are likely to be the cause come first in the report. */
_Noreturn void dc_complain(const dc_primitive *call, const char *format, ...) DC_PRINTF(2, 3);
_Noreturn void dc_complain_of_deadlock(const dc_primitive *call, bool is_likely_cause,
                                       const char *format, ...) DC_PRINTF(3, 4);

/* Returns the shared address of these bytes, and complains unless they are in the block's shared
 * memory and aligned. `what` names them, as in "its barrier". */
uint32_t dc_find_shared(const dc_primitive *call, const char *what, const void *pointer,
                        size_t bytes, size_t alignment);

/* Where a shared address of a block of the cluster is just now. */
char *dc_shared_memory_of(const dc_primitive *call, const dc_block *owner, uint32_t address);

/* The block of this rank in the cluster. If it must_be_running, complains of one that is not. */
dc_block *dc_block_of_rank(const dc_primitive *call, int rank, bool must_be_running);

/* Waits for the warp's live lanes, which must make the same call. Returns true in the lane that
 * goes on first, and that lane may use the operands of all. */
bool dc_gather_warp(const dc_primitive *call, const void *operands, bool needs_every_lane);

static inline const void *dc_operands_of(const dc_block *block, int thread)
{
    return (const void *)(uintptr_t)block->fibers[thread].given; /* NOLINT(*-no-int-to-ptr) */
}

#endif
