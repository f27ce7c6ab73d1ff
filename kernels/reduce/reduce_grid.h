/* The size of the first pass, which the host and the second pass both need. */
#ifndef REDUCE_GRID_H
#define REDUCE_GRID_H

#include "diecast.h"

/* Enough blocks to fill a large GPU several times, but few enough for one block to reduce their
 * results in the second pass. */
#define REDUCE_MOST_BLOCKS 4096

/* One block for each tile of values, up to the limit. */
DC_EVERYWHERE int64_t reduce_blocks(int64_t n, int tile)
{
    const int64_t tiles = n > 0 ? (n - 1) / tile + 1 : 0;
    return tiles < REDUCE_MOST_BLOCKS ? tiles : REDUCE_MOST_BLOCKS;
}

#endif
