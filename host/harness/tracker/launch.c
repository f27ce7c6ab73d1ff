#include "tracker/launch.h"

#include <stdlib.h>
#include <string.h>

#include "cpu/emulator.h"
#include "tracker/accesses.h"
#include "tracker/variables.h"

/* The kernel's built-in variables; see diecast/tracked.h. */
uint32_t dc_tracked_thread_index[3], dc_tracked_block_index[3];
uint32_t dc_tracked_block_size[3], dc_tracked_grid_size[3];

/* The linker defines these. The program's code and constants lie between them. */
extern const char __executable_start[], __data_start[];

/* What is kept for a block that has started. There are several only if blocks wait for each other.
 * The blocks take turns with the one copy of the static shared variables. */
typedef struct resident {
    block_order order;
    struct {
        uintptr_t stack_end;
        polling polling;
    } threads[DC_MAX_BLOCK_THREADS];
    region *shared;
    char *saved_shared;
    struct resident *next;
} resident;

static tracked_launch *launch;
static variable_list variables;
static resident *residents, *running;
static void (*run_kernel)(void **parameters);
static const char *dynamic_name;

/* The passes' code */

static void narrow(uint32_t to[3], dc_extent from)
{
    to[0] = (uint32_t)from.x;
    to[1] = (uint32_t)from.y;
    to[2] = (uint32_t)from.z;
}

static void *enter_block(const dc_geometry *geometry, dc_extent block,
                         void *dynamic_shared DC_UNUSED)
{
    narrow(dc_tracked_grid_size, geometry->grid);
    narrow(dc_tracked_block_size, geometry->block);
    narrow(dc_tracked_block_index, block);
    return dc_tracked_thread_index;
}

static void run_thread(void **parameters)
{
    if (!running || (thread_of(present.now) == 0 && !is_order_known()))
        stop_launch(FOR_MEMORY);
    const uintptr_t stack_end = (uintptr_t)__builtin_frame_address(0);
    running->threads[thread_of(present.now)].stack_end = stack_end;
    regions.stack.start = stack_end - DC_STACK_BYTES;
    launch_progress.of_thread->repeats = 0;
    launch_progress.of_thread->last_volatile_write = 0;
    count_access();
    run_kernel(parameters);
    if (doubtful_stores) /* this also keeps the frame, by preventing a tail call */
        judge_stores();
}

void *dc_tracked_dynamic_shared(const char *name, size_t element_size)
{
    if (!dynamic_name)
        name_dynamic_shared(regions.shared->about, launch->tested, dynamic_name = name,
                            element_size);
    return (void *)regions.shared->start; /* NOLINT(performance-no-int-to-ptr) */
}

/* Residents */

static resident *add_resident(const dc_block *block)
{
    size_t static_bytes = 1;
    for (int i = 1; i < variables.shared_count; i++)
        static_bytes += variables.shared[i].bytes;
    const size_t list_bytes = (size_t)variables.shared_count * sizeof(region);
    resident *one = calloc(1, sizeof *one + list_bytes + static_bytes);
    if (!one)
        return NULL;
    one->shared = memcpy(one + 1, variables.shared, list_bytes);
    one->saved_shared = (char *)one->shared + list_bytes;
    one->shared->start = (uintptr_t)block->dynamic_shared;
    one->shared->bytes = (size_t)findings.geometry.shared_bytes;
    one->next = residents;
    return residents = one;
}

static void free_residents(void)
{
    for (resident *one; (one = residents); free(one)) {
        residents = one->next;
        forget_hearsay(&one->order);
        for (int i = 0; i < variables.shared_count; i++)
            free_histories(&one->shared[i]);
    }
    running = NULL;
}

static void copy_static_shared(bool is_saving)
{
    char *saved = running->saved_shared;
    for (const region *one = running->shared + 1; one < running->shared + variables.shared_count;
         one++) {
        char *in_use = (char *)one->start; /* NOLINT(performance-no-int-to-ptr) */
        memcpy(is_saving ? saved : in_use, is_saving ? in_use : saved, one->bytes);
        saved += one->bytes;
    }
}

/* The observer. Without memory for a resident, the block's first thread stops the launch. */

static void resume_block(dc_block *block, bool is_new)
{
    if (!block->observer_data)
        block->observer_data = add_resident(block);
    if (running != block->observer_data)
        forget_last_regions();
    running = block->observer_data;
    if (!running)
        return;
    begin_turn(&running->order, block->index, is_new);
    regions.shared = running->shared;
    for (int i = 0; i < variables.shared_count; i++)
        regions.shared[i].since = regions.shared[i].written_since = running->order.start;
    if (!is_new)
        copy_static_shared(false);
}

static void resume_thread(int thread)
{
    if (!running)
        return;
    if (doubtful_stores)
        judge_stores();
    begin_thread(thread);
    regions.stack.start = running->threads[thread].stack_end - DC_STACK_BYTES;
    launch_progress.of_thread = &running->threads[thread].polling;
    launch_progress.has_switched = true;
}

static void leave_block(dc_block *block, dc_block_outcome outcome)
{
    if (outcome == DC_ABANDONED)
        doubtful_stores = 0; /* they may not have happened */
    judge_stores();
    if (outcome == DC_STALLED)
        copy_static_shared(true);
    if (outcome == DC_DEADLOCKED) {
        report_deadlock(block);
        launch_progress.stop = AT_FAULT;
    }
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
    check_warp_call(block, warp, lanes, launch->absent);
    if (block->fibers[warp * DC_WARP_SIZE + __builtin_ctz(lanes)].function != DC_ACTIVE_MASK)
        order_lanes(block, warp, lanes);
    launch_progress.countdown -= __builtin_popcount(lanes);
}

/* The launch */

static void measure_shared_memory(size_t dynamic)
{
    size_t bytes = 0;
    for (int i = 1; i < variables.shared_count; i++) {
        bytes += variables.shared[i].about->was_used ? variables.shared[i].bytes : 0;
        variables.shared[i].about->was_used = false;
    }
    if (bytes > launch->most_static_shared)
        launch->most_static_shared = bytes;
    if (bytes + dynamic > launch->static_shared + launch->dynamic_shared) {
        launch->static_shared = bytes;
        launch->dynamic_shared = dynamic;
    }
}

static void track_pass(const dc_call *call, int pass)
{
    static const dc_pass_code code = {enter_block, run_thread, .cores = 1,
                                      .has_dynamic_shared = true};
    static const dc_observer observer = {resume_block, resume_thread, leave_block, pass_barrier,
                                         complete_warp_call};
    const dc_geometry *geometry = &call->passes[pass];
    run_kernel = launch->tested->tracked[call->id]->passes[pass];
    findings.pass = pass;
    findings.geometry = *geometry;
    findings.code_origin = (uintptr_t)run_kernel - (1U << CODE_BITS) / 2;
    dynamic_name = NULL;
    begin_pass_order(geometry->grid.x * geometry->grid.y * geometry->grid.z);
    for (int i = 0; i < regions.global_count; i++)
        regions.global[i].since = present.pass_start;

    if (dc_observe_pass(&code, geometry, call->parameters, &observer) != DC_OK &&
        launch_progress.stop == NOT_STOPPED)
        launch_progress.stop = FOR_MEMORY;
    measure_shared_memory((size_t)geometry->shared_bytes);
    free_residents();
    end_pass_order();
}

static void open_regions(void)
{
    add_own_memory(&variables, __executable_start,
                   (uintptr_t)__data_start - (uintptr_t)__executable_start);
    add_own_memory(&variables, dc_tracked_thread_index, sizeof dc_tracked_thread_index);
    add_own_memory(&variables, dc_tracked_block_index, sizeof dc_tracked_block_index);
    add_own_memory(&variables, dc_tracked_block_size, sizeof dc_tracked_block_size);
    add_own_memory(&variables, dc_tracked_grid_size, sizeof dc_tracked_grid_size);
    regions = (struct regions){variables.global, .global_count = variables.global_count,
                               .shared_count = variables.shared_count,
                               .stack = {.bytes = DC_STACK_BYTES, .kind = OWN_MEMORY}};
}

void track_launch(const dc_call *call, tracked_launch *asked)
{
    launch = asked;
    free_variables(&variables);
    clear_findings();
    begin_launch_order();
    begin_progress(launch->access_limit, launch->deadline);
    if (list_variables(&variables, call, launch->tested, launch->specs))
        open_regions();
    else
        launch_progress.stop = FOR_MEMORY;

    for (int pass = 0; pass < call->family->pass_count; pass++)
        if (launch_progress.stop == NOT_STOPPED && dc_has_blocks(&call->passes[pass]))
            track_pass(call, pass);
    launch->stop = launch_progress.stop;
    for (int i = 0; i < variables.global_count; i++)
        free_histories(&variables.global[i]);
}
