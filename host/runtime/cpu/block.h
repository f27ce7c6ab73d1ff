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

/* Runs the threads until they finish or cannot go on. After DC_STALLED it may be called again. */
dc_block_outcome dc_run_block(dc_block *block);

/* Called from a thread, ends dc_run_block with DC_ABANDONED. It does not return. */
void dc_abandon_block(void);

/* Releases the block's stacks. Call it before using a block again whose threads did not finish,
 * since a sanitizer remembers their frames. */
void dc_free_stacks(dc_block *block);

#endif
