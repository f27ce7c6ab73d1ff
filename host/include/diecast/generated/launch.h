/* The interface between the runtime and a kernel that is compiled for the CPU. Not for users. */
#ifndef DIECAST_LAUNCH_H
#define DIECAST_LAUNCH_H

#include "diecast.h"
#include "diecast/tokens.h"

/* A C name that belongs to the variant DC_SYMBOL. */
#define DC_OWN(prefix) DC_PASTE(prefix, DC_SYMBOL)

/* diecast.mk makes this 1 under SANITIZE=1. */
#ifndef DC_SANITIZED
#define DC_SANITIZED 0
#endif

enum { DC_WARP_SIZE = 32, DC_MAX_BLOCK_THREADS = 1024 };

/* The number of characters in a digest, which is a hash of a piece of code's sources and flags. */
enum { DC_DIGEST_SIZE = 16 };

typedef struct {
    int64_t x, y, z;
} dc_extent;

typedef struct {
    dc_extent block, grid;
    int64_t shared_bytes;
} dc_geometry;

static inline bool dc_has_blocks(const dc_geometry *geometry)
{
    return geometry->grid.x > 0 && geometry->grid.y > 0 && geometry->grid.z > 0;
}

/* Runs a whole launch on the CPU, given the geometry of each pass. Each parameter is passed by
 * address, as to cuLaunchKernel. */
typedef dc_status dc_cpu_entry(const dc_geometry *passes, void **parameters);

/* What the file of a HOST_FUNCTION defines. prepare may be NULL. */
typedef struct {
    dc_status (*prepare)(dc_where where, void **state);
    dc_status (*call)(dc_where where, void *state, void **parameters);
} dc_host_code;

/* One thread of a kernel whose threads cooperate. */
typedef struct {
    const dc_geometry *geometry;
    void **parameters;
    dc_extent block_index, thread_index;
    void *dynamic_shared;
} dc_thread;

/* Calls body once for every thread of the grid. Only one block runs at a time in the whole process,
 * so a static variable can act as shared memory. body may call the three functions below. */
DC_API dc_status dc_emulate(const dc_geometry *geometry, void **parameters,
                            void (*body)(const dc_thread *));

/* Waits for the block's other live threads. Returns how many threads, including the caller, passed
 * true. */
DC_API int dc_block_barrier(bool vote);

/* Waits for the live lanes in mask. Returns the value of source_lane if that lane is live and in
 * mask, and the caller's own value otherwise. */
DC_API uint64_t dc_warp_exchange(uint32_t mask, uint64_t value, int source_lane);

/* Waits for the live lanes in mask. Returns a mask of the lanes that passed true. */
DC_API uint32_t dc_warp_ballot(uint32_t mask, bool vote);

#endif
