#include "tracker/meetings.h"

#include "cpu/warp.h"
#include "tracker/findings.h"

static party waiter(const dc_block *block, int thread)
{
    const dc_fiber *fiber = &block->fibers[thread];
    return (party){block->index, thread, (uintptr_t)fiber->caller, .site = fiber->site};
}

void check_barrier(const dc_block *block)
{
    int first = -1;
    for (int warp = 0; warp < block->warp_count; warp++) {
        DC_EACH_LANE (lane, block->warps[warp].at_barrier) {
            const int thread = warp * DC_WARP_SIZE + (int)lane;
            first = first < 0 ? thread : first;
            if (!dc_is_same_call(&block->fibers[first], &block->fibers[thread]))
                add_finding((finding){DIFFERENT_BARRIERS, waiter(block, first),
                                      .second = waiter(block, thread)});
        }
    }
}

static void check_shuffle(dc_block *block, int thread, uint32_t lanes, absent_value absent)
{
    dc_fiber *fiber = &block->fibers[thread];
    const int width = fiber->width, source = dc_source_of_shuffle(fiber, thread % DC_WARP_SIZE);
    if (width < 1 || width > DC_WARP_SIZE || (width & (width - 1)) != 0) {
        add_finding((finding){BAD_WIDTH, waiter(block, thread), .number = width});
    } else if (!(lanes & dc_lane_bit(source))) {
        add_finding((finding){ABSENT_LANE, waiter(block, thread), .number = source});
        if (absent.site == EVERY_SITE || absent.site == fiber->site)
            fiber->taken = absent.bits;
    }
}

/* CUDA lets the two sides of a branch meet in a __syncwarp each. */
void check_warp_call(dc_block *block, int warp, uint32_t lanes, absent_value absent)
{
    const int first = warp * DC_WARP_SIZE + __builtin_ctz(lanes);
    const dc_fiber *leader = &block->fibers[first];
    DC_EACH_LANE (lane, leader->function == DC_ACTIVE_MASK ? 0 : lanes) {
        const int thread = warp * DC_WARP_SIZE + (int)lane;
        const dc_fiber *fiber = &block->fibers[thread];
        if (!dc_is_same_call(leader, fiber) &&
            (leader->function != DC_SYNC_WARP || fiber->function != DC_SYNC_WARP))
            add_finding((finding){DIFFERENT_WARP_CALLS, waiter(block, first),
                                  .second = waiter(block, thread)});
        if (dc_is_shuffle(fiber->function))
            check_shuffle(block, thread, lanes, absent);
    }
}

/* The second party is a lane that the first waits for, or the first again if its mask lacks it. */
void report_deadlock(const dc_block *block)
{
    const dc_warp *warp = block->warps;
    while (!warp->in_call)
        warp++;
    const int base = (int)(warp - block->warps) * DC_WARP_SIZE, own = __builtin_ctz(warp->in_call);
    const uint32_t mask = block->fibers[base + own].mask;
    int missing = own;
    DC_EACH_LANE (lane, mask & dc_lane_bit(own) ? mask & warp->live : 0)
        if (missing == own &&
            (!(warp->in_call >> lane & 1) || block->fibers[base + lane].mask != mask))
            missing = (int)lane;
    add_finding((finding){DEADLOCK, waiter(block, base + own), waiter(block, base + missing),
                          .number = mask});
}
