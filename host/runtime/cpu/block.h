/* Runs the threads of one block on the calling system thread. */
#ifndef DIECAST_CPU_BLOCK_H
#define DIECAST_CPU_BLOCK_H

#include "cpu/threads.h"

/* A block stalls after this many rounds in which a thread has yielded. */
enum { DC_ROUNDS_PER_STALL = 8 };

/* Prepares for blocks of this size. A new dc_block must be zeroed first. */
void dc_shape_block(dc_block *block, dc_extent size);

/* Puts every thread at its start. */
void dc_reset_block(dc_block *block);

/* Runs the threads until they finish or cannot go on. After DC_STALLED or DC_WAITING it may be
 * called again. */
dc_block_outcome dc_run_block(dc_block *block);

/* The next five are for a thread of the block that is running. */

dc_block *dc_current_block(void);

/* Ends dc_run_block with this outcome. It does not return. */
void dc_leave_block(dc_block_outcome outcome);

/* Like dc_meet_warp with every lane, for a call that the kernel has made to another function. */
uint32_t dc_meet_whole_warp(int site, const void *caller, const void *operands);

/* Waits until these bits of a word differ from `seen`. Returns false if they never will, and the
 * block gives_up. */
bool dc_watch(const uint32_t *word, uint32_t bits, uint32_t seen);

/* For a thread whose dc_watch has failed: lets the others run, and does not return. */
void dc_stop_thread(void);

/* Releases the block's stacks. Call it before using a block again whose threads did not finish,
 * since a sanitizer remembers their frames. */
void dc_free_stacks(dc_block *block);

#endif
