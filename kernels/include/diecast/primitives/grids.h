/* What CLUSTER, COOPERATIVE and DEPENDENT let a kernel do. */
#ifndef DIECAST_PRIMITIVES_GRIDS_H
#define DIECAST_PRIMITIVES_GRIDS_H

#include "diecast/primitives/common.h"

#ifdef __CUDACC__

#if __CUDA_ARCH__ >= 900

DC_INLINE int dc_cluster_rank(void)
{
    int rank;
    asm("mov.u32 %0, %%cluster_ctarank;" : "=r"(rank));
    return rank;
}

#define dc_cluster_arrive() DC_INSTRUCTION("barrier.cluster.arrive")
#define dc_cluster_arrive_relaxed() DC_INSTRUCTION("barrier.cluster.arrive.relaxed")
#define dc_cluster_wait() DC_INSTRUCTION("barrier.cluster.wait")
#define dc_cluster_sync() DC_INSTRUCTION("barrier.cluster.arrive; barrier.cluster.wait")

DC_INLINE void *dc_map_to_rank(const void *pointer, int rank)
{
    void *there;
    asm("mapa.u64 %0, %1, %2;" : "=l"(there) : "l"(pointer), "r"(rank));
    return there;
}

#define dc_wait_for_previous_kernel() DC_INSTRUCTION("griddepcontrol.wait")
#define dc_start_next_kernel() DC_INSTRUCTION("griddepcontrol.launch_dependents")

#else

/* The runtime gives such code only clusters of one block, and never starts it early. */
#define dc_cluster_rank() 0
#define dc_cluster_arrive() ((void)0)
#define dc_cluster_arrive_relaxed() ((void)0)
#define dc_cluster_wait() __syncthreads()
#define dc_cluster_sync() __syncthreads()
DC_INLINE void *dc_map_to_rank(const void *pointer, int rank DC_UNUSED) { return (void *)pointer; }
#define dc_wait_for_previous_kernel() ((void)0)
#define dc_start_next_kernel() ((void)0)

#endif

/* For a cooperative launch, the driver puts the address of two words in these registers. The second
 * is a counter. The blocks add 2^31 to it between them, so its top bit changes when the last comes.
 */
DC_INLINE void dc_grid_sync(void)
{
    __syncthreads();
    if ((threadIdx.x | threadIdx.y | threadIdx.z) == 0) {
        uint32_t *words, before, now;
        asm("{.reg .b32 high, low; mov.u32 high, %%envreg1; mov.u32 low, %%envreg2;"
            " mov.b64 %0, {low, high};}"
            : "=l"(words));
        if (!words)
            __trap();
        const uint32_t others = gridDim.x * gridDim.y * gridDim.z - 1;
        const uint32_t share = blockIdx.x | blockIdx.y | blockIdx.z ? 1 : (1U << 31) - others;
        asm volatile("atom.add.release.gpu.u32 %0, [%1], %2;"
                     : "=r"(before)
                     : "l"(words + 1), "r"(share)
                     : "memory");
        do
            asm volatile("ld.acquire.gpu.u32 %0, [%1];" : "=r"(now) : "l"(words + 1) : "memory");
        while ((before ^ now) >> 31 == 0);
    }
    __syncthreads();
}

#else

#define dc_cluster_rank() dc_emulate_cluster_rank(DC_SITE)
#define dc_cluster_arrive() dc_emulate_cluster_barrier(DC_SITE, DC_PUBLISHES_ALL, false)
#define dc_cluster_arrive_relaxed() dc_emulate_cluster_barrier(DC_SITE, DC_PUBLISHES_FENCED, false)
#define dc_cluster_wait() dc_emulate_cluster_barrier(DC_SITE, DC_NO_ARRIVAL, true)
#define dc_cluster_sync() dc_emulate_cluster_barrier(DC_SITE, DC_PUBLISHES_ALL, true)
#define dc_map_to_rank(...) dc_emulate_cluster_map(DC_SITE, __VA_ARGS__)
#define dc_grid_sync() dc_emulate_grid_barrier(DC_SITE)
#define dc_start_next_kernel() ((void)0)

/* Passes never overlap on the CPU, so only the check needs to know. */
#ifdef DC_TRACKED
#define dc_wait_for_previous_kernel() dc_emulate_wait_for_previous_kernel()
#else
#define dc_wait_for_previous_kernel() ((void)0)
#endif

#endif

#define dc_cluster_map(pointer, rank) ((__typeof__(&*(pointer)))dc_map_to_rank(pointer, rank))

#endif
