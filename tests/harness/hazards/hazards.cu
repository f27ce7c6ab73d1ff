/* Runs the kernel of jobs.h that job selects. t is the thread, i its element, and top the first row
 * of its block. */
#define KERNEL(name)                                                                  \
    DC_INLINE void name(DC_PARAMETERS, int *tile DC_UNUSED, uint64_t *full DC_UNUSED, \
                        const int t DC_UNUSED, const int i DC_UNUSED, const int top DC_UNUSED)

enum { TILE_BYTES = THREADS * sizeof(int) };

DC_INLINE void set_up(uint64_t *barrier, int count)
{
    if (threadIdx.x == 0) {
        dc_mbarrier_init(barrier, count);
        dc_mbarrier_init_fence();
    }
    dc_cluster_sync();
}

DC_INLINE void load(int *tile, const dc_tensor_map *map, uint64_t *full, int bytes, int row)
{
    if (threadIdx.x == 0) {
        dc_mbarrier_arrive_expect(full, bytes);
        dc_tma_load(tile, map, full, row, 0);
    }
}

#include "clusters.h"
#include "loads.h"
#include "products.h"
#include "stores.h"

DC_KERNEL
{
    __shared__ __align__(128) int tile[THREADS + 32];
    __shared__ uint64_t full;
    switch (job) {
#define RUN(name, report)                                                                     \
    case job_##name:                                                                          \
        name(DC_PARAMETER_NAMES, tile, &full, threadIdx.x, blockIdx.x *THREADS + threadIdx.x, \
             blockIdx.x * TILE_ROWS);                                                         \
        break;
        JOBS(RUN)
    }
}
