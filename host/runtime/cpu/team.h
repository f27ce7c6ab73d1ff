/* A team is the blocks that must run at the same time: the whole grid of a COOPERATIVE pass, or
 * else a cluster, which may be a single block. They take turns on one system thread. */
#ifndef DIECAST_CPU_TEAM_H
#define DIECAST_CPU_TEAM_H

#include "cpu/threads.h"

typedef struct dc_team {
    /* dc_shape_team sets these. */
    dc_extent grid, cluster;
    bool is_cooperative;
    int size, cluster_size;
    int64_t count; /* of the teams in the grid */

    /* Whoever runs the team sets these. take_turn calls dc_run_block for blocks[member]. */
    dc_block **blocks;
    dc_block_outcome (*take_turn)(struct dc_team *team, int member);
    bool is_reversed; /* the last block runs first */

    dc_counter grid_barrier;
    const dc_block *failed; /* the block whose outcome dc_run_team has returned */
} dc_team;

/* attributes may be NULL. */
void dc_shape_team(dc_team *team, const dc_geometry *geometry, const dc_attributes *attributes);

/* Makes the blocks those of the team with this number, and puts every thread at its start. */
void dc_start_team(dc_team *team, int64_t number);

/* Runs the blocks until all finish, or one fails. After DC_STALLED it may be called again. It never
 * returns DC_WAITING. */
dc_block_outcome dc_run_team(dc_team *team);

/* Call these around a turn, if other blocks use the same __shared__ variables in between. */
void dc_unpark_shared(const dc_block *block);
void dc_park_shared(const dc_block *block);

#endif
