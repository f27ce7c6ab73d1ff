/* Runs kernels whose threads wait for each other. Every thread of a block is a coroutine, which
 * runs until it returns or waits; the scheduler then releases those whose partners have come. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "core/lock.h"
#include "cpu/context.h"
#include "diecast/generated/launch.h"

enum { SHARED_ALIGNMENT = 1024 };

/* Dynamic shared memory is followed by as much again as any GPU has, filled with a mark.
 * AddressSanitizer does better without, since it names the line. */
enum { SHARED_SLACK = DC_SANITIZED ? 0 : 256 << 10, SLACK_MARK = 0xa5 };

typedef enum { READY, AT_BARRIER, IN_WARP_CALL, RETURNED } fiber_state;

typedef struct {
    dc_context context;
    fiber_state state;
    dc_thread thread;
    uint32_t mask, ballot;
    int source_lane;
    uint64_t given, taken;
} fiber;

/* The lock guards all of this. Stacks are kept for later launches. */
DC_DEFINE_LOCK(lock);
static dc_context starts[DC_MAX_BLOCK_THREADS], scheduler;
static int stack_count;
static fiber *running;
static void (*thread_body)(const dc_thread *);

static void start_fiber(void)
{
    thread_body(&running->thread);
    running->state = RETURNED;
}

static const fiber *wait_as(fiber_state state, uint32_t mask, uint64_t value, int source_lane)
{
    fiber *self = running;
    self->state = state;
    self->mask = mask;
    self->given = value;
    self->source_lane = source_lane;
    dc_switch_context(&self->context, &scheduler);
    return self;
}

int dc_block_barrier(bool vote) { return (int)wait_as(AT_BARRIER, 0, vote, 0)->taken; }

uint64_t dc_warp_exchange(uint32_t mask, uint64_t value, int source_lane)
{
    return wait_as(IN_WARP_CALL, mask, value, source_lane)->taken;
}

uint32_t dc_warp_ballot(uint32_t mask, bool vote)
{
    return wait_as(IN_WARP_CALL, mask, vote, 0)->ballot;
}

static bool has_lane(uint32_t mask, int lane) { return mask >> lane & 1; }

/* Completes the warp call with this mask, if every live lane in the mask has reached it. */
static bool release_lanes(fiber *warp, int lane_count, uint32_t mask)
{
    uint32_t present = 0, ballot = 0;
    for (int lane = 0; lane < lane_count; lane++) {
        if (!has_lane(mask, lane) || warp[lane].state == RETURNED)
            continue;
        if (warp[lane].state != IN_WARP_CALL || warp[lane].mask != mask)
            return false;
        present |= UINT32_C(1) << lane;
        ballot |= (uint32_t)(warp[lane].given != 0) << lane;
    }
    for (int lane = 0; lane < lane_count; lane++) {
        if (has_lane(present, lane)) {
            int source = warp[lane].source_lane;
            warp[lane].taken = warp[has_lane(present, source) ? source : lane].given;
            warp[lane].ballot = ballot;
            warp[lane].state = READY;
        }
    }
    return present != 0;
}

static bool release_warps(fiber *fibers, int count)
{
    bool released = false;
    for (int i = 0; i < count; i++) {
        int first = i - i % DC_WARP_SIZE;
        int lane_count = count - first < DC_WARP_SIZE ? count - first : DC_WARP_SIZE;
        if (fibers[i].state == IN_WARP_CALL)
            released |= release_lanes(fibers + first, lane_count, fibers[i].mask);
    }
    return released;
}

static bool release_barrier(fiber *fibers, int count)
{
    uint64_t votes = 0;
    bool released = false;
    for (int i = 0; i < count; i++)
        votes += fibers[i].state == AT_BARRIER && fibers[i].given;
    for (int i = 0; i < count; i++) {
        if (fibers[i].state == AT_BARRIER) {
            fibers[i].taken = votes;
            fibers[i].state = READY;
            released = true;
        }
    }
    return released;
}

/* Once nothing can move, a thread that is still in a warp call will stay there. */
static dc_status find_deadlock(const fiber *fibers, int count)
{
    for (int i = 0; i < count; i++) {
        dc_extent block = fibers[i].thread.block_index;
        if (fibers[i].state == IN_WARP_CALL)
            return dc_fail(DC_DEVICE_FAULT,
                           "deadlock in block (%" PRId64 ", %" PRId64 ", %" PRId64 "): thread %d "
                           "waits in a warp call with mask 0x%08" PRIx32 "; make sure that the "
                           "mask has this lane, and that all its lanes make the same call",
                           block.x, block.y, block.z, i, fibers[i].mask);
    }
    return DC_OK;
}

static dc_extent unflatten(int64_t index, dc_extent size)
{
    return (dc_extent){index % size.x, index / size.x % size.y, index / size.x / size.y};
}

static dc_status run_block(fiber *fibers, int count, dc_thread thread)
{
    for (int i = 0; i < count; i++) {
        thread.thread_index = unflatten(i, thread.geometry->block);
        fibers[i].thread = thread;
        fibers[i].context = starts[i];
        fibers[i].state = READY;
    }
    for (;;) {
        for (running = fibers; running < fibers + count; running++)
            if (running->state == READY)
                dc_switch_context(&scheduler, &running->context);
        if (release_warps(fibers, count))
            continue;
        dc_status status = find_deadlock(fibers, count);
        if (status != DC_OK || !release_barrier(fibers, count))
            return status;
    }
}

static bool reserve_stacks(int count)
{
    while (stack_count < count && dc_make_stack(&starts[stack_count], start_fiber, &scheduler))
        stack_count++;
    return stack_count >= count;
}

static dc_status run_grid(fiber *fibers, int count, dc_thread thread)
{
    const dc_extent grid = thread.geometry->grid;
    const int64_t shared_bytes = thread.geometry->shared_bytes;
    unsigned char *slack = (unsigned char *)thread.dynamic_shared + shared_bytes;
    memset(slack, SLACK_MARK, SHARED_SLACK);

    dc_status status = DC_OK;
    for (int64_t i = 0; status == DC_OK && i < grid.x * grid.y * grid.z; i++) {
        thread.block_index = unflatten(i, grid);
        status = run_block(fibers, count, thread);
    }
    bool is_marked = true;
    for (int i = 0; i < SHARED_SLACK; i++)
        is_marked &= slack[i] == SLACK_MARK;
    if (status == DC_OK && !is_marked)
        return dc_fail(DC_DEVICE_FAULT,
                       "the kernel wrote past its %" PRId64 " bytes of dynamic shared memory; "
                       "check that DYNAMIC_SHARED counts bytes, and the kernel's indices",
                       shared_bytes);
    return status;
}

dc_status dc_emulate(const dc_geometry *geometry, void **parameters,
                     void (*body)(const dc_thread *))
{
    dc_extent block = geometry->block;
    int count = (int)(block.x * block.y * block.z);
    dc_thread thread = {.geometry = geometry, .parameters = parameters};
    fiber *fibers = calloc((size_t)count, sizeof *fibers);
    dc_status status = DC_OK;

    dc_acquire(&lock);
    thread_body = body;
    if (fibers && reserve_stacks(count) &&
        posix_memalign(&thread.dynamic_shared, SHARED_ALIGNMENT,
                       geometry->shared_bytes + SHARED_SLACK) == 0) {
        status = run_grid(fibers, count, thread);
    } else {
        status = dc_fail(DC_OUT_OF_MEMORY,
                         "there is no host memory for a block of %d threads; "
                         "free some, or use a smaller block",
                         count);
    }
    dc_release(&lock);

    free(thread.dynamic_shared);
    free(fibers);
    return status;
}
