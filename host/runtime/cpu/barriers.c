/* Named barriers, and those of a cluster and of a grid. */
#include "cpu/primitive.h"
#include "cpu/team.h"

static void count_arrival(const dc_block *block, dc_counter *barrier, int count, uint64_t channel)
{
    DC_TELL(block, arrive, channel, DC_PUBLISHES_ALL);
    if ((barrier->arrived += count) < barrier->expected)
        return;
    barrier->arrived = 0;
    barrier->phase++;
    DC_TELL(block, complete, channel);
}

/* As on a GPU, a warp counts as 32 threads even if some have returned. */
void dc_emulate_named_barrier(int site, bool waits, int id, int threads)
{
    const dc_primitive *call = DC_PRIMITIVE(waits ? "dc_bar_sync" : "dc_bar_arrive");
    dc_block *block = call->block;
    if (id < 1 || id >= DC_NAMED_BARRIERS)
        dc_complain(call, " with the id %d; use 1 to 15, since __syncthreads has 0", id);
    if (threads < 1 || threads % DC_WARP_SIZE != 0)
        dc_complain(call, " for %d threads; make that a multiple of 32", threads);

    dc_counter *barrier = &block->named_barriers[id];
    const uint64_t channel = dc_channel(block, DC_FIRST_NAMED_BARRIER + (uint32_t)id);
    dc_warp *warp = &block->warps[block->current_warp];
    if (dc_gather_warp(call, NULL, false)) {
        if (barrier->arrived > 0 && barrier->expected != threads)
            dc_complain(call,
                        " for %d threads, and other warps have come to barrier %d for %d; "
                        "give them the same count, or different ids",
                        threads, id, barrier->expected);
        barrier->expected = threads;
        warp->named_phase = barrier->phase;
        DC_TELL(block, join_phase, id, barrier->phase, call->caller);
        count_arrival(block, barrier, DC_WARP_SIZE, channel);
    }
    if (waits && !dc_watch(&barrier->phase, ~0U, warp->named_phase))
        dc_complain_of_deadlock(call, true,
                                ", and only %d of %d threads come to barrier %d; check the count",
                                barrier->arrived, threads, id);
    if (waits)
        DC_TELL(block, pass, channel);
}

int dc_emulate_cluster_rank(int site DC_UNUSED) { return dc_current_block()->rank; }

/* dc_run_team completes this barrier. */
void dc_emulate_cluster_barrier(int site, dc_arrival arrival, bool waits)
{
    const bool arrives = arrival != DC_NO_ARRIVAL;
    const dc_primitive *call = DC_PRIMITIVE(!waits     ? "dc_cluster_arrive"
                                            : !arrives ? "dc_cluster_wait"
                                                       : "dc_cluster_sync");
    dc_block *block = call->block;
    dc_warp *warp = &block->warps[block->current_warp];
    const uint32_t lane = block->running_lane;
    const uint64_t channel = dc_channel(block->cluster[0], DC_CLUSTER_BARRIER);
    if (arrives == ((warp->owing_cluster_wait & lane) != 0))
        dc_complain(call,
                    " out of turn; follow each dc_cluster_arrive() with one dc_cluster_wait()");
    if (arrives) {
        DC_TELL(block, arrive, channel, arrival);
        warp->at_cluster_barrier |= lane;
        warp->owing_cluster_wait |= lane;
    }
    if (!waits)
        return;
    if (!dc_watch(&warp->at_cluster_barrier, lane, lane))
        dc_complain_of_deadlock(call, false,
                                ", and some threads of the cluster never do; every thread "
                                "that has not returned must make this call");
    warp->owing_cluster_wait &= ~lane;
    DC_TELL(block, pass, channel);
}

void *dc_emulate_cluster_map(int site, const void *pointer, int rank)
{
    const dc_primitive *call = DC_PRIMITIVE("dc_cluster_map");
    const uint32_t address = dc_find_shared(call, "its pointer", pointer, 1, 1);
    return dc_shared_memory_of(call, dc_block_of_rank(call, rank, false), address);
}

/* This has the steps of the GPU's form. */
void dc_emulate_grid_barrier(int site)
{
    const dc_primitive *call = DC_PRIMITIVE("dc_grid_sync");
    dc_block *block = call->block;
    dc_counter *barrier = &block->team->grid_barrier;
    const uint64_t channel = dc_channel(block->team->blocks[0], DC_GRID_BARRIER);
    if (!block->team->is_cooperative)
        dc_complain(call, ", but the blocks may not all be running; add COOPERATIVE() to the pass");
    dc_meet_block(site, false);
    if (dc_running_thread(block) == 0) {
        const uint32_t phase = barrier->phase;
        count_arrival(block, barrier, 1, channel);
        if (!dc_watch(&barrier->phase, ~0U, phase))
            dc_complain_of_deadlock(call, true,
                                    ", and only %d of %d blocks do; every thread of the grid "
                                    "must make this call",
                                    barrier->arrived, barrier->expected);
        DC_TELL(block, pass, channel);
    } else if (!(block->warps[0].live & 1)) {
        dc_complain(call,
                    ", but thread 0 has returned; every thread of the grid must make this call");
    }
    dc_meet_block(site, false);
}
