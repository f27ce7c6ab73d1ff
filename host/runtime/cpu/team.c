#include "cpu/team.h"

#include <string.h>

#include "cpu/block.h"
#include "cpu/observer.h"

void dc_shape_team(dc_team *team, const dc_geometry *geometry, const dc_attributes *attributes)
{
    team->grid = geometry->grid;
    team->cluster = attributes ? attributes->cluster : (dc_extent){1, 1, 1};
    team->is_cooperative = attributes && attributes->is_cooperative;
    team->cluster_size = (int)dc_volume(team->cluster);
    team->size = team->is_cooperative ? (int)dc_volume(team->grid) : team->cluster_size;
    team->count = dc_volume(team->grid) / team->size;
}

/* Clusters are numbered as blocks are, and so are the ranks within each. */
static int64_t index_of_block(const dc_team *team, int64_t cluster_number, int rank)
{
    const dc_extent grid = team->grid, size = team->cluster;
    const dc_extent clusters = {grid.x / size.x, grid.y / size.y, grid.z / size.z};
    const dc_extent outer = dc_unflatten(cluster_number, clusters),
                    inner = dc_unflatten(rank, size);
    return ((outer.z * size.z + inner.z) * grid.y + outer.y * size.y + inner.y) * grid.x +
           outer.x * size.x + inner.x;
}

void dc_start_team(dc_team *team, int64_t number)
{
    const bool has_clusters = team->cluster_size > 1;
    team->grid_barrier = (dc_counter){.expected = team->size};
    for (int member = 0; member < team->size; member++) {
        dc_block *block = team->blocks[member];
        const int64_t place = number * team->size + member;
        block->team = team;
        block->rank = has_clusters ? member % team->cluster_size : 0;
        block->cluster = team->blocks + member - block->rank;
        block->index =
            has_clusters ? index_of_block(team, place / team->cluster_size, block->rank) : place;
        dc_reset_block(block);
    }
}

/* The barrier is complete once every live thread of the cluster has arrived. A thread that returns
 * can complete it too, so this is asked after each turn. */
static bool complete_cluster_barrier(const dc_block *member)
{
    dc_block *const *blocks = member->cluster;
    const int count = member->team->cluster_size;
    uint32_t arrived = 0;
    for (int rank = 0; rank < count; rank++) {
        for (const dc_warp *warp = blocks[rank]->warps;
             warp < blocks[rank]->warps + member->warp_count; warp++) {
            if (warp->live & ~warp->at_cluster_barrier)
                return false;
            arrived |= warp->at_cluster_barrier;
        }
    }
    for (int rank = 0; arrived && rank < count; rank++)
        for (int warp = 0; warp < member->warp_count; warp++)
            blocks[rank]->warps[warp].at_cluster_barrier = 0;
    if (arrived)
        DC_TELL(member, complete, dc_channel(blocks[0], DC_CLUSTER_BARRIER));
    return arrived;
}

/* The threads of the first block that waits say what they are waiting for. */
static dc_block_outcome give_up(dc_team *team, int member)
{
    team->blocks[member]->gives_up = true;
    team->failed = team->blocks[member];
    return team->take_turn(team, member);
}

dc_block_outcome dc_run_team(dc_team *team)
{
    for (;;) {
        bool has_moved = false, has_stalled = false;
        int first_waiting = -1;
        for (int i = 0; i < team->size; i++) {
            const int member = team->is_reversed ? team->size - 1 - i : i;
            const dc_block *block = team->failed = team->blocks[member];
            if (block->has_finished)
                continue;
            const dc_block_outcome outcome = team->take_turn(team, member);
            if (outcome != DC_STALLED && outcome != DC_WAITING &&
                (outcome != DC_FINISHED || team->size == 1))
                return outcome;
            has_stalled |= outcome == DC_STALLED;
            has_moved |= complete_cluster_barrier(block) || block->has_moved;
            if (outcome == DC_WAITING && first_waiting < 0)
                first_waiting = member;
        }
        if (has_stalled || first_waiting < 0)
            return has_stalled ? DC_STALLED : DC_FINISHED;
        if (!has_moved)
            return give_up(team, first_waiting);
    }
}

void dc_unpark_shared(const dc_block *block)
{
    for (int i = 1; block->has_started && i < block->window_count; i++)
        memcpy(block->windows[i].start, block->windows[i].parked, block->windows[i].bytes);
}

void dc_park_shared(const dc_block *block)
{
    for (int i = 1; !block->has_finished && i < block->window_count; i++)
        memcpy(block->windows[i].parked, block->windows[i].start, block->windows[i].bytes);
}
