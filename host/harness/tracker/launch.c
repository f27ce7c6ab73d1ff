#include "tracker/launch.h"

#include "tracker/accesses.h"
#include "tracker/crashes.h"
#include "tracker/primitives.h"
#include "tracker/residents.h"
#include "tracker/yielding.h"

/* The linker defines these. The program's code and constants lie between them. */
extern const char __executable_start[], __data_start[];

static tracked_launch *launch;
static variable_list variables;
static const char *dynamic_name; /* the one that the pass has used last */

void *dc_tracked_dynamic_shared(const char *name, size_t element_size)
{
    if (dynamic_name != name)
        name_dynamic_shared(regions.shared->about, launch->tested, name, element_size,
                            !dynamic_name);
    dynamic_name = name;
    return (void *)regions.shared->start; /* NOLINT(performance-no-int-to-ptr) */
}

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
    const dc_geometry *geometry = &call->passes[pass];
    void (*const run_kernel)(void **) = launch->tested->tracked[call->id]->passes[pass];
    const dc_attributes *attributes = call->attributes ? &call->attributes[pass] : NULL;
    findings.pass = pass;
    findings.is_cooperative = attributes && attributes->is_cooperative;
    findings.geometry = *geometry;
    findings.code_origin = (uintptr_t)run_kernel - (1U << CODE_BITS) / 2;
    dynamic_name = NULL;
    forget_operations();
    begin_pass_order(dc_volume(geometry->grid));
    for (int i = 0; i < regions.global_count; i++)
        regions.global[i].since = present.pass_start;

    run_tracked_blocks(&(tracked_pass){&variables, geometry, attributes, run_kernel,
                                       call->parameters, launch->absent, launch->is_reversed});
    measure_shared_memory((size_t)geometry->shared_bytes);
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
    begin_yielding(launch->is_reversed);
    if (list_variables(&variables, call, launch->tested, launch->arrays))
        open_regions();
    else
        launch_progress.stop = FOR_MEMORY;

    catch_crashes();
    for (int pass = 0; pass < call->family->pass_count; pass++)
        if (launch_progress.stop == NOT_STOPPED && dc_has_blocks(&call->passes[pass]))
            track_pass(call, pass);
    stop_catching_crashes();

    launch->stop = launch_progress.stop;
    launch->accesses = count_accesses();
    launch->may_depend_on_order = present.may_depend_on_order;
    launch->has_atomics = yielding.has_atomics;
    launch->wide_arrays = 0;
    for (const region *one = variables.global; one < variables.global + variables.global_count;
         one++)
        if (one->about && one->about->argument >= 0 && one->about->has_wide_access)
            launch->wide_arrays |= array_bit(one->about->argument);
    for (int i = 0; i < variables.global_count; i++)
        free_histories(&variables.global[i]);
}
