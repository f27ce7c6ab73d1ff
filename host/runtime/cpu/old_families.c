/* The emulator's interface for families that Diecast 0.1.0 built. */
#include "core/lock.h"
#include "diecast/generated/launch.h"

/* The lock guards the rest, and the families' static shared memory. */
DC_DEFINE_LOCK(lock);
static void (*thread_body)(const dc_thread *);
static dc_thread common;
static uint32_t thread_index[3];

static void *enter_block(const dc_geometry *geometry, dc_extent block, void *dynamic_shared)
{
    common = (dc_thread){geometry, .block_index = block, .dynamic_shared = dynamic_shared};
    return thread_index;
}

static void run_thread(void **parameters)
{
    dc_thread self = common;
    self.parameters = parameters;
    self.thread_index = (dc_extent){thread_index[0], thread_index[1], thread_index[2]};
    thread_body(&self);
}

dc_status dc_emulate(const dc_geometry *geometry, void **parameters,
                     void (*body)(const dc_thread *))
{
    static const dc_pass_code code = {enter_block, run_thread, .cores = 1,
                                      .has_dynamic_shared = true};
    dc_acquire(&lock);
    thread_body = body;
    const dc_status status = dc_emulate_pass(&code, geometry, parameters);
    dc_release(&lock);
    return status;
}

int dc_block_barrier(bool vote) { return dc_meet_block(0, vote); }

uint64_t dc_warp_exchange(uint32_t mask, uint64_t value, int source_lane)
{
    return dc_meet_warp(0, DC_SHUFFLE_FROM, mask, value, source_lane, DC_WARP_SIZE);
}

uint32_t dc_warp_ballot(uint32_t mask, bool vote)
{
    return (uint32_t)dc_meet_warp(0, DC_BALLOT, mask, vote, 0, DC_WARP_SIZE);
}
