/* Small kernels that use the primitives, each with one bug that is planted if PLANTED is 1. A row
 * has the kernel's name, and a pattern for the report of its bug. Each computes y[i] = x[i ^ 32]
 * + 1.
 */
#ifndef HAZARDS_JOBS_H
#define HAZARDS_JOBS_H

enum { THREADS = 256, BLOCKS = 2, ROW = 32, TILE_ROWS = THREADS / ROW, ROWS = BLOCKS * TILE_ROWS };

/* clang-format off */
#define JOBS(X) \
    X(unwaited_load, "race on tile.*starts a TMA load that writes it.* reads it.*dc_mbarrier_wait") \
    X(wrong_parity, "race on tile.*starts a TMA load that writes it.* reads it") \
    X(stale_phase, "race on tile.*starts a TMA load that writes it.* reads it") \
    X(half_expected, "race on tile.*starts a TMA load that writes it.*expects all its bytes") \
    X(twice_expected, "deadlock on full in shared memory: .* calls dc_mbarrier_wait .*brought 1024 bytes fewer") \
    X(missing_arrival, "deadlock on full .*that phase lacks 1 of its 2 arrivals") \
    X(early_barrier, "race .* on full in shared memory: thread 0 .* writes it") \
    X(early_refill, "race on tile.* reads it .* starts a TMA load that writes it") \
    X(unwaited_copy, "race on tile.*starts a cp.async that writes it.*dc_cp_async_wait") \
    X(pending_copy, "race on tile.*starts a cp.async that writes it") \
    X(others_copy, "race on tile.*starts a cp.async that writes it.*and then synchronize") \
    X(busy_operand, "race on operands.*starts a wgmma that reads it.* writes it.*dc_wgmma_wait") \
    X(other_warpgroup, "race on operands.*thread 128 of block 0 starts a wgmma that reads it") \
    X(early_sums, "race on the sums of a wgmma: .* reads them") \
    X(unfenced_operand, "missing proxy fence for operands.*starts a wgmma that reads it") \
    X(short_warpgroup, "deadlock: .* calls dc_wgmma_ss .*only 3 of the warps") \
    X(long_operand, "misused primitive: .* calls dc_wgmma_ss .*row 128 of an operand lies past") \
    X(busy_source, "race on tile.*starts a TMA store that reads it.*dc_tma_store_wait_read") \
    X(unfenced_source, "missing proxy fence for tile.*starts a TMA store that reads it") \
    X(late_fence, "missing proxy fence for tile.*thread 0 of block 0 writes it") \
    X(unfenced_global, "missing proxy fence for y.*call dc_fence_proxy_async_global") \
    X(unwaited_store, "a TMA store may outlast its shared memory: thread 0 of block 0") \
    X(unwritten_target, "race on y.*starts a TMA store that writes it.*dc_tma_store_wait, ") \
    X(early_multicast, "race on tile.0. in shared memory of block 1: .*of block 0 starts a TMA") \
    X(unfenced_barrier, "race between warps on full in shared memory") \
    X(unpublished_write, "race between blocks on tile.*put dc_cluster_sync") \
    X(unstarted_block, "use of another block's memory: .*has not started") \
    X(ended_block, "use of another block's memory: .*has ended") \
    X(arrive_for_sync, "race between warps on tile") \
    X(reused_barrier, "race on the named barrier 1: .* without knowing") \
    X(miscounted_barrier, "deadlock: .* calls dc_bar_sync .*only 64 of 96 threads come") \
    X(unsynced_rows, "race within a warp on tile") \
    X(divergent_ldmatrix, "(lanes meet in different warp calls|misused primitive: .*lane 16)") \
    X(misaligned_tile, "misused primitive: .*its tile starts 16 bytes past a multiple of 128") \
    X(misaligned_box, "misused primitive: .*with 1 as its last coordinate; make that a multiple of 4") \
    X(shared_source, "misused primitive: .* calls dc_cp_async .*its source is in shared memory") \
    X(global_target, "misused primitive: .* calls dc_cp_async .*its target is not in the block's")
/* clang-format on */

#define JOB_CONSTANT(name, report) job_##name,
enum { JOBS(JOB_CONSTANT) };

#endif
