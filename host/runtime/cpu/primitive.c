#include "cpu/primitive.h"

#include <stdarg.h>
#include <stdio.h>

#include "cpu/team.h"

/* Of the threads that complain at one site, the first speaks for all. */
static void note_complaint(const dc_primitive *call, const char *kind, bool goes_first,
                           const char *format, va_list values)
{
    dc_block *block = call->block;
    for (int i = 0; i < block->complaint_count; i++)
        if (block->complaints[i].site == call->site || (i + 1 == DC_MAX_COMPLAINTS && !goes_first))
            return;
    block->complaint_count += block->complaint_count < DC_MAX_COMPLAINTS;
    dc_complaint *next = &block->complaints[block->complaint_count - 1];
    for (; goes_first && next > block->complaints; next--)
        *next = next[-1];
    *next = (dc_complaint){
        kind, call->name, dc_running_thread(block), call->site, call->caller, call->barrier, ""};
    (void)vsnprintf(next->text, sizeof next->text, format, values);
}

void dc_complain(const dc_primitive *call, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    note_complaint(call, "misused primitive", true, format, values);
    va_end(values);
    dc_leave_block(DC_FAULTED);
    __builtin_unreachable();
}

void dc_complain_of_deadlock(const dc_primitive *call, bool is_likely_cause, const char *format,
                             ...)
{
    va_list values;
    va_start(values, format);
    note_complaint(call, "deadlock", is_likely_cause, format, values);
    va_end(values);
    dc_stop_thread();
    __builtin_unreachable();
}

uint32_t dc_find_shared(const dc_primitive *call, const char *what, const void *pointer,
                        size_t bytes, size_t alignment)
{
    for (int i = 0; i < call->block->window_count; i++) {
        const dc_window *window = &call->block->windows[i];
        const size_t offset = (uintptr_t)pointer - (uintptr_t)window->start;
        if (offset >= window->bytes)
            continue;
        if (offset % alignment != 0)
            dc_complain(call,
                        ", and %s starts %zu bytes past a multiple of %zu; align it, with "
                        "__align__(%zu) on a __shared__ variable",
                        what, offset % alignment, alignment, alignment);
        if (bytes > window->bytes - offset)
            dc_complain(call,
                        ", and %s ends %zu bytes past the shared memory that it starts in; check "
                        "the index, and that DYNAMIC_SHARED counts bytes",
                        what, offset + bytes - window->bytes);
        return (uint32_t)((size_t)i << DC_WINDOW_SHIFT | offset);
    }
    dc_complain(call,
                ", and %s is not in the block's shared memory; check the index, "
                "DYNAMIC_SHARED, and the order of the arguments",
                what);
}

char *dc_shared_memory_of(const dc_primitive *call, const dc_block *owner, uint32_t address)
{
    const dc_window *window = &owner->windows[address >> DC_WINDOW_SHIFT];
    return (owner == call->block ? window->start : window->parked) +
           address % (1U << DC_WINDOW_SHIFT);
}

dc_block *dc_block_of_rank(const dc_primitive *call, int rank, bool must_be_running)
{
    const int count = call->block->team->cluster_size;
    if (rank < 0 || rank >= count)
        dc_complain(call, " for rank %d, but the cluster has %d block%s; check CLUSTER", rank,
                    count, count == 1 ? "" : "s");
    dc_block *block = call->block->cluster[rank];
    if (must_be_running && (!block->has_started || block->has_finished))
        dc_complain(call, " for the block of rank %d, which %s; call dc_cluster_sync() %s", rank,
                    block->has_finished ? "has ended" : "has not started",
                    block->has_finished ? "before the kernel returns"
                                        : "first, after any dc_mbarrier_init");
    return block;
}

bool dc_gather_warp(const dc_primitive *call, const void *operands, bool needs_every_lane)
{
    const dc_block *block = call->block;
    const uint32_t lanes = dc_meet_whole_warp(call->site, call->caller, operands);
    if (lanes != (block->warps[block->current_warp].ready & lanes) + block->running_lane)
        return false;

    const dc_fiber *fibers = &block->fibers[(size_t)block->current_warp * DC_WARP_SIZE];
    uint32_t present = 0;
    DC_EACH_LANE (lane, lanes)
        present |= (uint32_t)(fibers[lane].site == call->site) << lane;
    if (present != (needs_every_lane ? ~0U : lanes))
        dc_complain(call, ", but lane %d does not; every lane of the warp must make this call",
                    __builtin_ctz(~present & (needs_every_lane ? ~0U : lanes)));
    return true;
}

void dc_emulate_commit(int site, dc_queue queue)
{
    const dc_primitive *call = DC_PRIMITIVE("dc_wgmma_commit");
    if (queue == DC_WGMMAS)
        dc_gather_warp(call, NULL, true);
    DC_TELL(call->block, commit, queue);
}

void dc_emulate_wait(int site, dc_queue queue, int pending)
{
    const dc_primitive *call = DC_PRIMITIVE("dc_wgmma_wait");
    if (queue == DC_WGMMAS)
        dc_gather_warp(call, NULL, true);
    DC_TELL(call->block, wait, queue, pending);
}

void dc_emulate_proxy_fence(int site DC_UNUSED, bool is_global)
{
    DC_TELL(dc_current_block(), fence_proxy, is_global);
}

void dc_emulate_wait_for_previous_kernel(void)
{
    DC_TELL(dc_current_block(), wait_for_previous_kernel, );
}

bool dc_emulate_election(int site)
{
    const dc_primitive *call = DC_PRIMITIVE("dc_elect_one");
    dc_gather_warp(call, NULL, true);
    return dc_running_thread(call->block) % DC_WARP_SIZE == 0;
}

/* A block gets its registers at the launch, at most the same multiple of 8 for each thread, and a
 * warp that asks for more waits until others have given them up. */
void dc_emulate_setmaxnreg(int site, int registers)
{
    enum { REGISTER_FILE = 1 << 16 };
    const dc_primitive *call = DC_PRIMITIVE("setmaxnreg");
    dc_block *block = call->block;
    if (!dc_gather_warp(call, NULL, true))
        return;
    if ((block->current_warp / DC_WARPGROUP_WARPS + 1) * DC_WARPGROUP_SIZE > block->thread_count)
        dc_complain(call,
                    ", but its warpgroup is not whole; make the block a multiple of 128 threads");
    const int each = REGISTER_FILE / (block->warp_count * DC_WARP_SIZE) / 8 * 8;
    dc_warp *warp = &block->warps[block->current_warp];
    const int more = registers - each - warp->extra_registers;
    while (more > (int)block->spare_registers)
        if (!dc_watch(&block->spare_registers, ~0U, block->spare_registers))
            dc_complain_of_deadlock(call, true,
                                    " for %d registers, and the other warps never give up enough "
                                    "of the %d that each thread starts with at most; ask for "
                                    "fewer, or lower theirs with dc_setmaxnreg_dec",
                                    registers, each);
    block->spare_registers -= (uint32_t)more;
    warp->extra_registers += more;
}
