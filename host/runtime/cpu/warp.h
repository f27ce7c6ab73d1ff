/* Matches the lanes that wait in warp calls, and computes the calls' results. */
#ifndef DIECAST_CPU_WARP_H
#define DIECAST_CPU_WARP_H

#include "cpu/threads.h"

static inline bool dc_is_shuffle(dc_warp_function function) { return function <= DC_SHUFFLE_XOR; }

/* The lane from which a shuffle reads. */
int dc_source_of_shuffle(const dc_fiber *fiber, int lane);

/* Completes each call of the warp that all its live lanes have reached, and makes those lanes
 * ready. Call it when no lane of the warp is ready or running. */
void dc_complete_warp_calls(dc_block *block, int warp);

#endif
