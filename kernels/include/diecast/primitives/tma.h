/* The tensor memory accelerator's copies of a box, between an array and shared memory. */
#ifndef DIECAST_PRIMITIVES_TMA_H
#define DIECAST_PRIMITIVES_TMA_H

#include "diecast/primitives/common.h"

/* From one to five coordinates: their count, and then five. */
#define DC_COORDINATES(...) \
    DC_SIXTH(__VA_ARGS__, 5, 4, 3, 2, 1, 0), DC_FIRST_FIVE(__VA_ARGS__, 0, 0, 0, 0, 0)
#define DC_SIXTH(a, b, c, d, e, f, ...) f
#define DC_FIRST_FIVE(a, b, c, d, e, ...) a, b, c, d, e

#ifdef __CUDACC__

/* Each instruction has the coordinates as its operands 0 to 4, and lists them from the last. */
#define DC_TMA(before, after, ...)                                  \
    DC_TMA_OF_RANK(1, before, "%0", after, __VA_ARGS__)             \
    DC_TMA_OF_RANK(2, before, "%1, %0", after, __VA_ARGS__)         \
    DC_TMA_OF_RANK(3, before, "%2, %1, %0", after, __VA_ARGS__)     \
    DC_TMA_OF_RANK(4, before, "%3, %2, %1, %0", after, __VA_ARGS__) \
    DC_TMA_OF_RANK(5, before, "%4, %3, %2, %1, %0", after, __VA_ARGS__)
#define DC_TMA_OF_RANK(n, before, coordinates, after, ...)                                     \
    if (rank == n)                                                                             \
        asm volatile("cp.async.bulk.tensor." #n "d" before "[%5, {" coordinates "}]" after ";" \
                     :                                                                         \
                     : "r"(a), "r"(b), "r"(c), "r"(d), "r"(e), "l"(map), __VA_ARGS__           \
                     : "memory");
#define DC_TMA_LOADS ".shared::cluster.global.mbarrier::complete_tx::bytes"

DC_INLINE void dc_load_box(void *to, const dc_tensor_map *map, uint64_t *barrier, int rank, int a,
                           int b, int c, int d, int e){DC_TMA(DC_TMA_LOADS " [%6], ", ", [%7]",
                                                              "r"(dc_shared_address(to)),
                                                              "r"(dc_shared_address(barrier)))}

DC_INLINE void dc_multicast_box(void *to, const dc_tensor_map *map, uint64_t *barrier, int ranks,
                                int rank, int a, int b, int c, int d, int e){
    DC_TMA(DC_TMA_LOADS ".multicast::cluster [%6], ", ", [%7], %8", "r"(dc_shared_address(to)),
           "r"(dc_shared_address(barrier)), "h"((uint16_t)ranks))}

DC_INLINE void dc_store_box(const dc_tensor_map *map, const void *from, int rank, int a, int b,
                            int c, int d, int e){
    DC_TMA(".global.shared::cta.bulk_group ", ", [%6]", "r"(dc_shared_address(from)))}

DC_INLINE void dc_tma_prefetch_map(const dc_tensor_map *map)
{
    asm volatile("prefetch.tensormap [%0];" ::"l"(map) : "memory");
}

#else

#define dc_load_box(to, map, barrier, ...) \
    dc_emulate_tma_load(DC_SITE, to, map, barrier, -1, __VA_ARGS__)
#define dc_multicast_box(to, map, barrier, ranks, ...) \
    dc_emulate_tma_load(DC_SITE, to, map, barrier, (uint16_t)(ranks), __VA_ARGS__)
#define dc_store_box(...) dc_emulate_tma_store(DC_SITE, __VA_ARGS__)
#define dc_tma_prefetch_map(map) ((void)(map))

#endif

#define dc_tma_load(to, map, barrier, ...) \
    dc_load_box(to, map, barrier, DC_COORDINATES(__VA_ARGS__))
#define dc_tma_load_multicast(to, map, barrier, ranks, ...) \
    dc_multicast_box(to, map, barrier, ranks, DC_COORDINATES(__VA_ARGS__))
#define dc_tma_store(map, from, ...) dc_store_box(map, from, DC_COORDINATES(__VA_ARGS__))
#define dc_tma_store_commit() DC_COMMIT(DC_TMA_STORES, "cp.async.bulk.commit_group")
#define dc_tma_store_wait(pending) DC_WAIT(DC_TMA_STORES, "cp.async.bulk.wait_group", pending)
#define dc_tma_store_wait_read(pending) \
    DC_WAIT(DC_TMA_STORE_READS, "cp.async.bulk.wait_group.read", pending)

#endif
