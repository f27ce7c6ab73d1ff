#include "tracker/residents.h"

#include <stdlib.h>
#include <string.h>

#include "cpu/block.h"
#include "tracker/accesses.h"
#include "tracker/yielding.h"

uint32_t dc_tracked_thread_index[3], dc_tracked_block_index[3];
uint32_t dc_tracked_block_size[3], dc_tracked_grid_size[3];

/* A place in which one block after another runs. The residents share one copy of the static shared
 * variables, so a block that stalls saves its own. */
typedef struct {
    dc_block *block;
    bool is_stalled;
    block_order order;
    struct {
        uintptr_t stack_end;
        polling polling;
    } threads[DC_MAX_BLOCK_THREADS];
    region *shared;
    char *saved_shared;
    void *dynamic_memory; /* dynamic shared memory, with slack on each side */
} resident;

static tracked_pass pass;
static resident *residents[DC_MAX_RESIDENT_BLOCKS], *running;

/* The first resident's block is kept for later passes, since its stacks take long to make. */
static dc_block kept_block;

/* What the emulator calls */

static void run_thread(void **parameters)
{
    if (thread_of(present.now) == 0 && !is_order_known())
        stop_launch(FOR_MEMORY);
    const uintptr_t stack_end = (uintptr_t)__builtin_frame_address(0);
    running->threads[thread_of(present.now)].stack_end = stack_end;
    regions.stack.start = stack_end - DC_STACK_BYTES;
    yielding.of_thread->has_history = false;
    count_access();
    pass.kernel(parameters);
    if (doubtful_stores) /* this also keeps the frame, by preventing a tail call */
        judge_stores();
}

static void resume_thread(int thread)
{
    if (doubtful_stores)
        judge_stores();
    begin_thread(thread);
    regions.stack.start = running->threads[thread].stack_end - DC_STACK_BYTES;
    yielding.of_thread = &running->threads[thread].polling;
    launch_progress.has_switched = true;
}

/* A barrier counts as an access, so that an endless loop of them reaches the limit too. */
static void pass_barrier(dc_block *block)
{
    check_barrier(block);
    order_block(block);
    launch_progress.countdown -= block->thread_count;
}

static void complete_warp_call(dc_block *block, int warp, uint32_t lanes)
{
    check_warp_call(block, warp, lanes, pass.absent);
    if (block->fibers[warp * DC_WARP_SIZE + __builtin_ctz(lanes)].function != DC_ACTIVE_MASK)
        order_lanes(block, warp, lanes);
    launch_progress.countdown -= __builtin_popcount(lanes);
}

/* Residents */

static void free_resident(resident *one)
{
    if (!one)
        return;
    if (one->block && (one->block != &kept_block || launch_progress.stop != NOT_STOPPED))
        dc_free_stacks(one->block);
    if (one->block != &kept_block)
        free(one->block);
    forget_hearsay(&one->order);
    for (int i = 0; i < pass.variables->shared_count; i++)
        free_histories(&one->shared[i]);
    free(one->dynamic_memory);
    free(one);
}

static resident *make_resident(bool is_first)
{
    static const dc_pass_code code = {.run_thread = run_thread};
    static const dc_observer observer = {resume_thread, pass_barrier, complete_warp_call};
    size_t static_bytes = 1;
    for (int i = 1; i < pass.variables->shared_count; i++)
        static_bytes += pass.variables->shared[i].bytes;
    const size_t list_bytes = (size_t)pass.variables->shared_count * sizeof(region);
    resident *one = calloc(1, sizeof *one + list_bytes + static_bytes);
    if (!one)
        return NULL;
    one->shared = memcpy(one + 1, pass.variables->shared, list_bytes);
    one->saved_shared = (char *)one->shared + list_bytes;
    one->shared->bytes = (size_t)pass.geometry->shared_bytes;
    dc_block *block = one->block = is_first ? &kept_block : calloc(1, sizeof *block);
    if (!block || posix_memalign(&one->dynamic_memory, DC_SHARED_ALIGNMENT,
                                 one->shared->bytes + 2 * one->shared->margin) != 0) {
        free_resident(one);
        return NULL;
    }
    one->shared->start = (uintptr_t)one->dynamic_memory + one->shared->margin;
    block->code = &code;
    block->parameters = pass.parameters;
    block->observer = &observer;
    block->thread_index = dc_tracked_thread_index;
    block->is_reversed = pass.is_reversed;
    dc_shape_block(block, pass.geometry->block);
    return one;
}

static void copy_static_shared(bool is_saving)
{
    char *saved = running->saved_shared;
    for (const region *one = running->shared + 1;
         one < running->shared + pass.variables->shared_count; one++) {
        char *in_use = (char *)one->start; /* NOLINT(performance-no-int-to-ptr) */
        memcpy(is_saving ? saved : in_use, is_saving ? in_use : saved, one->bytes);
        saved += one->bytes;
    }
}

static void narrow(uint32_t to[3], dc_extent from)
{
    to[0] = (uint32_t)from.x;
    to[1] = (uint32_t)from.y;
    to[2] = (uint32_t)from.z;
}

/* Starts or resumes a resident's block, and returns whether it has finished. */
static bool take_turn(resident *one)
{
    if (running != one)
        forget_last_regions();
    running = one;
    narrow(dc_tracked_block_index, dc_unflatten(one->block->index, pass.geometry->grid));
    begin_turn(&one->order, one->block->index, !one->is_stalled);
    regions.shared = one->shared;
    for (int i = 0; i < pass.variables->shared_count; i++)
        regions.shared[i].since = regions.shared[i].written_since = one->order.start;
    if (one->is_stalled)
        copy_static_shared(false);
    else
        dc_reset_block(one->block);

    const dc_block_outcome outcome = dc_run_block(one->block);
    if (outcome == DC_ABANDONED)
        doubtful_stores = 0; /* they may not have happened */
    judge_stores();
    one->is_stalled = outcome == DC_STALLED;
    if (one->is_stalled)
        copy_static_shared(true);
    if (outcome == DC_DEADLOCKED)
        report_deadlock(one->block);
    if (outcome == DC_DEADLOCKED || outcome == DC_NO_STACK)
        launch_progress.stop = outcome == DC_DEADLOCKED ? AT_FAULT : FOR_MEMORY;
    return outcome == DC_FINISHED;
}

/* After a round in which no block finishes, the residents are doubled. */
void run_tracked_blocks(const tracked_pass *asked)
{
    pass = *asked;
    narrow(dc_tracked_grid_size, pass.geometry->grid);
    narrow(dc_tracked_block_size, pass.geometry->block);

    const int64_t total = pass.geometry->grid.x * pass.geometry->grid.y * pass.geometry->grid.z;
    const int most = dc_most_resident_blocks(pass.geometry->block);
    int64_t started = 0, finished = 0;
    int count = 1;
    while (finished < total && launch_progress.stop == NOT_STOPPED) {
        const int64_t finished_before = finished;
        launch_progress.has_other_blocks = count > 1;
        for (int i = 0; i < count && launch_progress.stop == NOT_STOPPED; i++) {
            if (!residents[i] && started < total && !(residents[i] = make_resident(i == 0)))
                launch_progress.stop = FOR_MEMORY;
            for (resident *one = residents[i]; one && (one->is_stalled || started < total);
                 finished++) {
                if (!one->is_stalled)
                    one->block->index = pass.is_reversed ? total - ++started : started++;
                if (!take_turn(one))
                    break;
            }
        }
        if (finished == finished_before)
            count = 2 * count < most ? 2 * count : most;
    }
    for (int i = 0; i < count; i++) {
        free_resident(residents[i]);
        residents[i] = NULL;
    }
    running = NULL;
}
