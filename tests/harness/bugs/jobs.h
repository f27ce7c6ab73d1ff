/* Small kernels, each with one bug that is planted if PLANTED is 1. A row has the kernel's name,
 * what it computes, and a pattern for the report of its bug. Kernels with an empty pattern have no
 * bug: they are sound code that looks like one. */
#ifndef JOBS_H
#define JOBS_H

enum { THREADS = 128, BLOCKS = 4, LENGTH = THREADS * BLOCKS };

/* What y[i] is, unless it is the total that is computed. */
typedef enum {
    DOUBLED,
    MIRRORED,
    PREVIOUS,
    WARP_SUM,
    WARP_MAXIMUM,
    BLOCK_SUM,
    GRID_SUM,
    TOTAL
} answer;

/* clang-format off */
#define JOBS(X) \
    X(no_barrier, MIRRORED, "race between warps on tile\\[[0-9]+\\] in shared memory.*put __syncthreads") \
    X(reused_tile, MIRRORED, "race between warps on tile.* writes it .* reads it ") \
    X(tree_step, BLOCK_SUM, "race between warps on tile.*put __syncthreads") \
    X(no_syncwarp, PREVIOUS, "race within a warp on tile\\[0\\].*thread 1 .*put __syncwarp") \
    X(half_syncwarp, PREVIOUS, "race within a warp on tile\\[15\\].*thread 16 ") \
    X(lockstep, WARP_SUM, "race within a warp on tile") \
    X(looped_lockstep, WARP_SUM, "race within a warp on tile") \
    X(shared_sum, BLOCK_SUM, "race between warps on sum in shared memory.*use an atomic") \
    X(late_zero, BLOCK_SUM, "race between warps on sum .* writes it .* atomically updates it") \
    X(early_total, TOTAL, "race between warps on sum .* reads it .* atomically updates it") \
    X(wide_store, DOUBLED, "race within a warp on bytes\\[1\\] in shared memory") \
    X(vector_tile, MIRRORED, "race between warps on tile\\[[0-9]\\]\\[[0-9]+\\] in shared") \
    X(dynamic_tile, MIRRORED, "race between warps on staged\\[[0-9]+\\] in shared memory") \
    X(global_sum, TOTAL, "race between blocks on total\\[0\\].*use an atomic.*RACY\\(total\\)") \
    X(volatile_count, DOUBLED, "race between blocks on counters\\[0\\].*use an atomic") \
    X(global_in_block, PREVIOUS, "race between warps on spare\\[31\\]") \
    X(global_between_blocks, PREVIOUS, "race between blocks on spare\\[127\\].*a later PASS") \
    X(zeroed_by_a_block, TOTAL, "race between blocks on total\\[0\\].* atomically updates it") \
    X(no_fence, TOTAL, "race between blocks on spare\\[0\\].*block 3 reads it") \
    X(early_fence, TOTAL, "race between blocks on spare\\[0\\]") \
    X(block_fence, TOTAL, "race between blocks on spare\\[0\\]") \
    X(volatile_results, TOTAL, "race between blocks on spare\\[1\\]") \
    X(lock, TOTAL, "race between blocks on total\\[0\\].*if a lock guards it") \
    X(outside_lock, TOTAL, "race between blocks on total\\[0\\].* block 0 writes it") \
    X(unpadded_tile, BLOCK_SUM, "read before write: .* reads tile\\[128\\] in shared memory") \
    X(unpadded_vector, DOUBLED, "read before write: thread 31 .* reads tile\\[127\\] in shared") \
    X(unset_shared_sum, BLOCK_SUM, "read before write: .* atomically updates sum in shared") \
    X(unset_output, DOUBLED, "read before write: thread 0 of block 0 reads y\\[0\\].*INOUT") \
    X(unset_scratch, DOUBLED, "read before write: .* atomically updates spare\\[0\\]") \
    X(split_barrier, MIRRORED, "threads meet at different barriers: thread 0 .*thread 64 ") \
    X(split_helper, MIRRORED, "threads meet at different barriers: .* \\(from ") \
    X(split_shuffle, WARP_SUM, "lanes meet in different warp calls: thread 0 .*thread 16 ") \
    X(odd_width, DOUBLED, "bad shuffle width: .* with the width 24") \
    X(returned_lanes, WARP_SUM, "the result depends on an absent lane: .* from lane 16") \
    X(masked_lanes, WARP_MAXIMUM, "the result depends on an absent lane") \
    X(foreign_mask, DOUBLED, "a warp call's mask lacks the caller: thread 16 .*0x0000ffff; add the calling lane") \
    X(overread, DOUBLED, "out of bounds: thread 127 of block 3 reads x\\[512\\].* length of x is 512") \
    X(shared_overrun, DOUBLED, "out of bounds: .* writes tile\\[128\\] in shared memory") \
    X(dynamic_overrun, DOUBLED, "out of bounds: .* staged\\[128\\].* there are 512 bytes") \
    X(input_store, DOUBLED, "write to an input: .* writes x\\[0\\]") \
    X(misaligned, DOUBLED, "misaligned access: .* spare\\[1\\] .* multiple of 8 bytes") \
    X(wild_cast, DOUBLED, "cast out of range") \
    X(wide_shift, DOUBLED, "shift out of range") \
    X(early_exits, MIRRORED, "") \
    X(same_values, DOUBLED, "") \
    X(discarded_lanes, WARP_SUM, "") \
    X(syncwarp_in_branches, PREVIOUS, "") \
    X(padded_structs, MIRRORED, "") \
    X(library_outputs, MIRRORED, "") \
    X(cas_loop, TOTAL, "") \
    X(counter_reset, DOUBLED, "") \
    X(semaphore, DOUBLED, "") \
    X(active_lanes, DOUBLED, "") \
    X(spin_on_volatile, DOUBLED, "") \
    X(spin_on_atomic, MIRRORED, "") \
    X(chained_blocks, TOTAL, "") \
    X(grid_barrier, GRID_SUM, "") \
    X(static_counter, TOTAL, "")
/* clang-format on */

#define NUMBER(name, answer, report) job_##name,
enum { JOBS(NUMBER) JOB_COUNT };
#undef NUMBER

#endif
