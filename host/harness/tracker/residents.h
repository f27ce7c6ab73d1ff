/* Runs the blocks of a tracked pass, one at a time. A team of blocks that seems to wait for another
 * stays resident, and the residents take turns. */
#ifndef DIECAST_TRACKER_RESIDENTS_H
#define DIECAST_TRACKER_RESIDENTS_H

#include "tracker/meetings.h"
#include "tracker/variables.h"

typedef struct {
    const variable_list *variables;
    const dc_geometry *geometry;
    const dc_attributes *attributes;   /* may be NULL */
    void (*kernel)(void **parameters); /* runs one thread */
    void **parameters;
    absent_value absent;
    bool is_reversed;
} tracked_pass;

/* Runs every block, unless the launch stops. */
void run_tracked_blocks(const tracked_pass *pass);

/* The kernel's built-in variables; see diecast/tracked.h. */
extern uint32_t dc_tracked_thread_index[3], dc_tracked_block_index[3];
extern uint32_t dc_tracked_block_size[3], dc_tracked_grid_size[3];

#endif
