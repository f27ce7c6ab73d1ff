/* Runs the tracked copy of a variant in the emulator, and collects its findings. */
#ifndef DIECAST_TRACKER_LAUNCH_H
#define DIECAST_TRACKER_LAUNCH_H

#include "tracker/meetings.h"
#include "tracker/progress.h"
#include "trial.h"

typedef struct {
    const dc_tested_family *tested;
    const array *arrays;
    int64_t access_limit;
    double deadline;
    absent_value absent;

    /* Blocks, warps and lanes run from the last to the first, and a block's threads take turns at
     * their first few atomics. */
    bool is_reversed;

    /* track_launch sets the rest. */
    stop_reason stop;
    int64_t accesses;
    bool has_atomics;         /* or volatile accesses */
    bool may_depend_on_order; /* another order of the threads might show a race */
    uint64_t wide_arrays;     /* those in which an access has covered several elements */

    /* Of the pass that needs the most shared memory. Only variables that were used are counted,
     * since nvcc drops those of dead code. */
    size_t static_shared, dynamic_shared;
    size_t most_static_shared; /* of any pass */
} tracked_launch;

/* For wide_arrays. Past 64 arrays, several have the same bit. */
static inline uint64_t array_bit(int index) { return UINT64_C(1) << index % 64; }

/* Runs a call whose arrays are in place. The findings, and the variables that they point to, last
 * until the next launch. */
void track_launch(const dc_call *call, tracked_launch *launch);

#endif
