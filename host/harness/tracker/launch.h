/* Runs the tracked copy of a variant in the emulator, and collects its findings. */
#ifndef DIECAST_TRACKER_LAUNCH_H
#define DIECAST_TRACKER_LAUNCH_H

#include "diecast/generated/harness.h"
#include "tracker/meetings.h"
#include "tracker/progress.h"

typedef struct {
    const dc_tested_family *tested;
    const dc_array_spec *specs;
    int64_t access_limit;
    double deadline;
    absent_value absent;

    /* track_launch sets the rest. */
    stop_reason stop;

    /* Of the pass that needs the most shared memory. Only variables that were used are counted,
     * since nvcc drops those of dead code. */
    size_t static_shared, dynamic_shared;
    size_t most_static_shared; /* of any pass */
} tracked_launch;

/* Runs a call whose arrays are in place. The findings, and the variables that they point to, last
 * until the next launch. */
void track_launch(const dc_call *call, tracked_launch *launch);

#endif
