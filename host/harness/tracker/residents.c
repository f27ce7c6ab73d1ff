#include "tracker/residents.h"

#include <stdlib.h>
#include <string.h>

#include "cpu/block.h"
#include "cpu/team.h"
#include "tracker/accesses.h"
#include "tracker/primitives.h"
#include "tracker/yielding.h"

uint32_t dc_tracked_thread_index[3], dc_tracked_block_index[3];
uint32_t dc_tracked_block_size[3], dc_tracked_grid_size[3];

/* A place in which one block after another runs. The places share one copy of the static shared
 * variables, so a block parks its own while the others run. */
typedef struct {
    dc_block *block;
    block_order order;
    block_operations operations;
    struct {
        uintptr_t stack_end;
        polling polling;
    } threads[DC_MAX_BLOCK_THREADS];
    region *shared;
    dc_window *windows;
    char *memory; /* dynamic shared memory with slack on each side, and then the parked variables */
} seat;

/* The seats of a team. */
typedef struct {
    dc_team team; /* first, so that a pointer to it is a pointer to the whole */
    bool is_stalled;
    seat *seats[];
} resident;

static tracked_pass pass;
static resident *residents[DC_MAX_RESIDENT_BLOCKS];
static seat *running;

/* The first seat's block is kept for later passes, since its stacks take long to make. */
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
    begin_operations();
    count_access();
    pass.kernel(parameters);
    if (doubtful_stores)
        judge_stores();
    end_operations();
}

static void resume_thread(int thread)
{
    if (doubtful_stores)
        judge_stores();
    begin_thread(thread);
    regions.stack.start = running->threads[thread].stack_end - DC_STACK_BYTES;
    yielding.of_thread = &running->threads[thread].polling;
    resume_sums(&running->operations.threads[thread].sums);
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

/* Seats */

static void free_seat(seat *one)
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
    free(one->memory);
    free(one);
}

static size_t aligned(size_t bytes) { return bytes + -bytes % DC_SHARED_ALIGNMENT; }

/* Returns false if there is no memory. */
static bool place_shared_memory(seat *one)
{
    const int count = pass.variables->shared_count;
    one->shared->bytes = (size_t)pass.geometry->shared_bytes;
    const size_t dynamic_bytes = aligned(one->shared->bytes + 2 * one->shared->margin);
    size_t total = dynamic_bytes;
    for (int i = 1; i < count; i++)
        total += aligned(one->shared[i].bytes + 1);
    one->memory = aligned_alloc(DC_SHARED_ALIGNMENT, total);
    if (!one->memory)
        return false;

    char *dynamic = one->memory + one->shared->margin, *parked = one->memory + dynamic_bytes;
    one->windows[0] = (dc_window){dynamic, dynamic, one->shared->bytes};
    for (int i = 1; i < count; parked += aligned(one->shared[i++].bytes + 1))
        /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
        one->windows[i] = (dc_window){(char *)one->shared[i].start, parked, one->shared[i].bytes};
    for (int i = 0; i < count; i++)
        one->shared[i].start = (uintptr_t)one->windows[i].parked;
    return true;
}

static seat *make_seat(bool is_first)
{
    static const dc_pass_code code = {.run_thread = run_thread};
    static const dc_observer observer = {resume_thread, pass_barrier, complete_warp_call};
    const size_t count = (size_t)pass.variables->shared_count;
    seat *one = calloc(1, sizeof *one + count * (sizeof(region) + sizeof(dc_window)));
    if (!one)
        return NULL;
    one->shared = memcpy(one + 1, pass.variables->shared, count * sizeof(region));
    one->windows = (dc_window *)(one->shared + count);
    dc_block *block = one->block = is_first ? &kept_block : calloc(1, sizeof *block);
    if (!block || !place_shared_memory(one)) {
        free_seat(one);
        return NULL;
    }
    block->code = &code;
    block->parameters = pass.parameters;
    block->observer = &observer;
    block->primitive_observer = &primitive_observer;
    block->thread_index = dc_tracked_thread_index;
    block->is_reversed = pass.is_reversed;
    block->windows = one->windows;
    block->window_count = (int)count;
    dc_shape_block(block, pass.geometry->block);
    return one;
}

static void narrow(uint32_t to[3], dc_extent from)
{
    to[0] = (uint32_t)from.x;
    to[1] = (uint32_t)from.y;
    to[2] = (uint32_t)from.z;
}

static void enter_seat(const resident *of, int member)
{
    seat *one = of->seats[member];
    const dc_block *block = one->block;
    if (!block->has_started)
        one->operations.early_threads =
            pass.attributes && pass.attributes->is_dependent ? block->thread_count : 0;
    if (running != one || one->operations.early_threads > 0)
        forget_last_regions();
    running = one;
    narrow(dc_tracked_block_index, dc_unflatten(block->index, pass.geometry->grid));
    begin_turn(&one->order, block->index, !block->has_started);
    resume_operations(&one->operations);

    regions.shared = one->shared;
    for (int i = 0; i < block->window_count; i++) {
        one->shared[i].start = (uintptr_t)one->windows[i].start;
        one->shared[i].since = one->shared[i].written_since = one->order.start;
        one->shared[i].location = dc_channel(block, (uint32_t)i << DC_WINDOW_SHIFT);
    }
    regions.neighbour_count = 0;
    for (int rank = 0; rank < of->team.cluster_size; rank++) {
        const seat *other = of->seats[member - block->rank + rank];
        if (other != one)
            regions.neighbours[regions.neighbour_count++] =
                (neighbour){other->shared, other->block};
    }
}

static dc_block_outcome take_turn(dc_team *team, int member)
{
    enter_seat((resident *)team, member);
    dc_unpark_shared(running->block);
    const dc_block_outcome outcome = dc_run_block(running->block);
    if (outcome == DC_ABANDONED)
        doubtful_stores = 0; /* they may not have happened */
    judge_stores();
    dc_park_shared(running->block);
    for (int i = 0; i < running->block->window_count; i++)
        running->shared[i].start = (uintptr_t)running->windows[i].parked;
    return outcome;
}

/* Residents */

static void free_resident(resident *one)
{
    for (int member = 0; one && member < one->team.size; member++)
        free_seat(one->seats[member]);
    free(one);
}

static resident *make_resident(const dc_team *shape, bool is_first)
{
    resident *one =
        calloc(1, sizeof *one + (size_t)shape->size * (sizeof(seat *) + sizeof(dc_block *)));
    if (!one)
        return NULL;
    one->team = *shape;
    one->team.blocks = (dc_block **)&one->seats[shape->size];
    for (int member = 0; member < shape->size; member++) {
        one->seats[member] = make_seat(is_first && member == 0);
        if (!one->seats[member]) {
            free_resident(one);
            return NULL;
        }
        one->team.blocks[member] = one->seats[member]->block;
    }
    return one;
}

/* Starts or resumes a resident's team, and returns whether it has finished. */
static bool run_resident(resident *one)
{
    const dc_block_outcome outcome = dc_run_team(&one->team);
    one->is_stalled = outcome == DC_STALLED;
    if (outcome == DC_DEADLOCKED)
        report_deadlock(one->team.failed);
    if (outcome == DC_FAULTED)
        add_complaints(one->team.failed, pass.variables->shared);
    if (outcome == DC_DEADLOCKED || outcome == DC_FAULTED || outcome == DC_NO_STACK)
        launch_progress.stop = outcome == DC_NO_STACK ? FOR_MEMORY : AT_FAULT;
    return outcome == DC_FINISHED;
}

/* After a round in which no team finishes, the residents are doubled. */
void run_tracked_blocks(const tracked_pass *asked)
{
    pass = *asked;
    narrow(dc_tracked_grid_size, pass.geometry->grid);
    narrow(dc_tracked_block_size, pass.geometry->block);
    dc_team shape = {.take_turn = take_turn, .is_reversed = pass.is_reversed};
    dc_shape_team(&shape, pass.geometry, pass.attributes);

    /* Only the opposite order shows whether the last block of a cluster may end too soon. */
    present.may_depend_on_order |= shape.cluster_size > 1;
    const int most = dc_most_resident_blocks(pass.geometry->block) / shape.size;
    int64_t started = 0, finished = 0;
    int count = 1;
    while (finished < shape.count && launch_progress.stop == NOT_STOPPED) {
        const int64_t finished_before = finished;
        launch_progress.has_other_blocks = count * shape.size > 1;
        for (int i = 0; i < count && launch_progress.stop == NOT_STOPPED; i++) {
            if (!residents[i] && started < shape.count &&
                !(residents[i] = make_resident(&shape, i == 0)))
                launch_progress.stop = FOR_MEMORY;
            for (resident *one = residents[i]; one && (one->is_stalled || started < shape.count);
                 finished++) {
                if (!one->is_stalled)
                    dc_start_team(&one->team,
                                  pass.is_reversed ? shape.count - ++started : started++);
                if (!run_resident(one))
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
