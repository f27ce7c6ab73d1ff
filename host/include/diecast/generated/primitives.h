/* The emulator's forms of the instructions in diecast/primitives/. Not for users. Each is for a
 * thread that the emulator runs, and a site is as in launch.h. */
#ifndef DIECAST_GENERATED_PRIMITIVES_H
#define DIECAST_GENERATED_PRIMITIVES_H

#include "diecast/generated/launch.h"

/* The types that tensor cores multiply. Each row has:
 *
 *   the name in PTX; K, which is always 32 bytes; the type of a sum in C, in PTX and as a
 * constraint of asm; and which operands wgmma has after its predicate. */
#define DC_MATRIX_ROW_dc_half "f16", "k16", float, "f32", "+f", DC_TRANSPOSES
#define DC_MATRIX_ROW_dc_bfloat16 "bf16", "k16", float, "f32", "+f", DC_TRANSPOSES
#define DC_MATRIX_ROW_dc_tf32 "tf32", "k8", float, "f32", "+f", DC_SIGNS
#define DC_MATRIX_ROW_dc_fp8_e4m3 "e4m3", "k32", float, "f32", "+f", DC_SIGNS
#define DC_MATRIX_ROW_dc_fp8_e5m2 "e5m2", "k32", float, "f32", "+f", DC_SIGNS
#define DC_MATRIX_ROW_int8_t "s8", "k32", int32_t, "s32", "+r", DC_NOTHING
#define DC_MATRIX_ROW_uint8_t "u8", "k32", int32_t, "s32", "+r", DC_NOTHING
#define DC_MATRIX_TYPES(X) \
    X(dc_half) X(dc_bfloat16) X(dc_tf32) X(dc_fp8_e4m3) X(dc_fp8_e5m2) X(int8_t) X(uint8_t)

/* Expands macro(the columns of the type's row, the further arguments). */
#define DC_WITH_MATRIX_ROW(macro, type, ...) \
    DC_CALL_WITH_ROW(macro, DC_PASTE(DC_MATRIX_ROW_, type), __VA_ARGS__)
#define DC_CALL_WITH_ROW(macro, ...) macro(__VA_ARGS__)

#define DC_MATRIX_CONSTANT(type) DC_MATRIX_OF_##type,
typedef enum { DC_MATRIX_TYPES(DC_MATRIX_CONSTANT) } dc_matrix_type;

/* The bits of the argument `transposes`. */
enum { DC_TRANSPOSES_A = 1, DC_TRANSPOSES_B = 2 };

/* The wait of a queue leaves at most this many of its groups pending. */
enum { DC_MAX_PENDING_GROUPS = 15 };

/* The shift and the mask give the bits of a byte's offset that a swizzle of 0, 32, 64 or 128 bytes
 * folds into the number of its 16-byte chunk. */
DC_EVERYWHERE uint32_t dc_swizzle(uint32_t offset, int swizzle)
{
    return swizzle ? offset ^ (offset >> 3 & ((uint32_t)swizzle - 16)) : offset;
}

/* The fields of a matrix descriptor, other than its address. */
DC_EVERYWHERE uint64_t dc_describe_layout(uint32_t leading_bytes, uint32_t stride_bytes,
                                          int swizzle)
{
    const uint64_t mode = swizzle == 128 ? 1 : swizzle == 64 ? 2 : swizzle == 32 ? 3 : 0;
    return mode << 62 | (uint64_t)(stride_bytes >> 4) << 32 | (uint64_t)(leading_bytes >> 4) << 16;
}

#ifndef __CUDACC__

/* The queues into which a thread commits groups of asynchronous operations. A TMA store has read
 * its source earlier than it has written its target, and the two can be waited for apart. */
typedef enum { DC_CP_ASYNCS, DC_WGMMAS, DC_TMA_STORES, DC_TMA_STORE_READS } dc_queue;

/* What an arrival at a barrier tells those who wait there: all that the thread has done; only that
 * it has finished reading; or only what came before its last fence. */
typedef enum {
    DC_NO_ARRIVAL,
    DC_PUBLISHES_ALL,
    DC_PUBLISHES_READS,
    DC_PUBLISHES_FENCED
} dc_arrival;

DC_API void dc_emulate_commit(int site, dc_queue queue);
DC_API void dc_emulate_wait(int site, dc_queue queue, int pending);

DC_API void dc_emulate_mma(int site, dc_matrix_type type, void *d, const uint32_t *a,
                           const uint32_t *b);
DC_API void dc_emulate_ldmatrix(int site, bool transposes, int count, uint32_t *registers,
                                const void *row);
DC_API void dc_emulate_stmatrix(int site, bool transposes, int count, void *row,
                                const uint32_t *registers);

/* A is in a_registers, unless that is NULL. */
DC_API void dc_emulate_wgmma(int site, dc_matrix_type type, int n, void *d,
                             const uint32_t *a_registers, uint64_t a, uint64_t b, bool accumulates,
                             int transposes);
DC_API uint64_t dc_emulate_descriptor(int site, const void *tile, uint32_t leading_bytes,
                                      uint32_t stride_bytes, int swizzle);
DC_API void dc_emulate_setmaxnreg(int site, int registers);

DC_API void dc_emulate_cp_async(int site, int bytes, void *to, const void *from, int valid_bytes);

/* ranks is a set of the cluster's blocks, or -1 for the caller's own. */
DC_API void dc_emulate_tma_load(int site, void *to, const dc_tensor_map *map, uint64_t *barrier,
                                int ranks, int rank, int a, int b, int c, int d, int e);
DC_API void dc_emulate_tma_store(int site, const dc_tensor_map *map, const void *from, int rank,
                                 int a, int b, int c, int d, int e);
DC_API void dc_emulate_proxy_fence(int site, bool is_global);

DC_API void dc_emulate_mbarrier_init(int site, uint64_t *barrier, int count);
DC_API void dc_emulate_init_fence(int site);
DC_API void dc_emulate_mbarrier_arrive(int site, uint64_t *barrier, int bytes);
DC_API void dc_emulate_mbarrier_expect(int site, uint64_t *barrier, int bytes);
DC_API bool dc_emulate_mbarrier_test(int site, uint64_t *barrier, int parity);
DC_API void dc_emulate_mbarrier_arrive_at(int site, uint64_t *barrier, int rank);
DC_API void dc_emulate_mbarrier_wait(int site, uint64_t *barrier, int parity);

DC_API void dc_emulate_named_barrier(int site, bool waits, int id, int threads);
DC_API bool dc_emulate_election(int site);
DC_API int dc_emulate_cluster_rank(int site);
DC_API void dc_emulate_cluster_barrier(int site, dc_arrival arrival, bool waits);
DC_API void *dc_emulate_cluster_map(int site, const void *pointer, int rank);
DC_API void dc_emulate_grid_barrier(int site);

/* This one may also be called outside the emulator. */
DC_API void dc_emulate_wait_for_previous_kernel(void);

#endif
#endif
