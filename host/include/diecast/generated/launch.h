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

enum { DC_WARP_SIZE = 32, DC_MAX_BLOCK_THREADS = 1024, DC_MAX_CLUSTER_BLOCKS = 16 };

/* The number of characters in a digest, which is a hash of a piece of code's sources and flags. */
enum { DC_DIGEST_SIZE = 16 };

typedef struct {
    int64_t x, y, z;
} dc_extent;

typedef struct {
    dc_extent block, grid;
    int64_t shared_bytes;
} dc_geometry;

/* What CLUSTER, COOPERATIVE and DEPENDENT ask of a pass's launch. */
typedef struct {
    dc_extent cluster; /* in blocks */
    bool is_cooperative, is_dependent;
} dc_attributes;

/* On a GPU this is a CUtensorMap. On the CPU, cpu/tensor_map.h in the runtime has its contents. */
typedef struct __attribute__((aligned(64))) {
    uint64_t opaque[16];
} dc_tensor_map;

static inline int64_t dc_volume(dc_extent extent) { return extent.x * extent.y * extent.z; }

static inline bool dc_has_blocks(const dc_geometry *geometry)
{
    return geometry->grid.x > 0 && geometry->grid.y > 0 && geometry->grid.z > 0;
}

/* The coordinates of a block or a thread, from its place in the order of x, then y, then z. */
static inline dc_extent dc_unflatten(int64_t index, dc_extent size)
{
    const dc_extent place = {index % size.x, index / size.x % size.y, index / size.x / size.y};
    return place;
}

/* Runs a whole launch on the CPU, given the geometry of each pass. Each parameter is passed by
 * address, as to cuLaunchKernel. */
typedef dc_status dc_cpu_entry(const dc_geometry *passes, void **parameters);

/* What the file of a HOST_FUNCTION defines. prepare may be NULL. */
typedef struct {
    dc_status (*prepare)(dc_where where, void **state);
    dc_status (*call)(dc_where where, void *state, void **parameters);
} dc_host_code;

/* One pass of a kernel, as the emulator runs it. */
typedef struct {
    /* Sets the built-in variables of the calling system thread for a block. Returns the address of
     * threadIdx, which the emulator keeps up to date. */
    void *(*enter_block)(const dc_geometry *geometry, dc_extent block, void *dynamic_shared);
    void (*run_thread)(void **parameters);
    int cores; /* how many blocks should run at once */
    bool has_dynamic_shared;
    const dc_attributes *attributes; /* may be NULL */

    /* Returns the calling system thread's memory for __shared__ variables. May be NULL. */
    void *(*find_static_shared)(void);
} dc_pass_code;

enum { DC_STATIC_SHARED_BYTES = 48 << 10 };

/* Runs every thread of the grid. A block stays on one system thread, so thread-local variables can
 * act as shared memory. */
DC_API dc_status dc_emulate_pass(const dc_pass_code *code, const dc_geometry *geometry,
                                 void **parameters);

/* The rest are for a thread that the emulator runs. A site is a number that tells one call in the
 * source from the others. */

/* Waits for the block's other live threads. Returns how many threads, including the caller, passed
 * true. */
DC_API int dc_meet_block(int site, bool vote);

typedef enum {
    DC_SHUFFLE_FROM,
    DC_SHUFFLE_UP,
    DC_SHUFFLE_DOWN,
    DC_SHUFFLE_XOR,
    DC_SYNC_WARP,
    DC_BALLOT,
    DC_MATCH_ANY,
    DC_MATCH_ALL,
    DC_REDUCE_ADD,
    DC_REDUCE_MIN, /* this and the next compare their values as int64_t */
    DC_REDUCE_MAX,
    DC_REDUCE_AND,
    DC_REDUCE_OR,
    DC_REDUCE_XOR,
    DC_ACTIVE_MASK,
    DC_WHOLE_WARP /* for the runtime's forms of the primitives */
} dc_warp_function;

/* Warp calls on the two sides of a branch must stay apart, or __activemask would join their lanes.
 */
#if defined __clang__ && __clang_major__ >= 12 && !defined __CUDACC__
#define DC_NEVER_MERGED __attribute__((nomerge))
#else
#define DC_NEVER_MERGED
#endif

/* Waits for the live lanes in mask, and returns the function's result. Only shuffles use operand
 * and width. A shuffle from a lane that does not take part returns the caller's own value. */
DC_API DC_NEVER_MERGED uint64_t dc_meet_warp(int site, dc_warp_function function, uint32_t mask,
                                             uint64_t value, int operand, int width);

/* Outside the emulator, these three do nothing. dc_yield lets the other threads run. dc_count_step
 * does so at every few hundredth call, and is for anything that a thread might do as it spins.
 * dc_count_update does so far less often, and is for atomics that are seldom part of a spin. */
DC_API void dc_yield(void);
DC_API void dc_count_step(void);
DC_API void dc_count_update(void);

/* Families of version 0.1.0 use the rest in place of the above. Their shared memory is static, so
 * dc_emulate runs one block at a time in the whole process. */

typedef struct {
    const dc_geometry *geometry;
    void **parameters;
    dc_extent block_index, thread_index;
    void *dynamic_shared;
} dc_thread;

DC_API dc_status dc_emulate(const dc_geometry *geometry, void **parameters,
                            void (*body)(const dc_thread *));
DC_API int dc_block_barrier(bool vote);
DC_API uint64_t dc_warp_exchange(uint32_t mask, uint64_t value, int source_lane);
DC_API uint32_t dc_warp_ballot(uint32_t mask, bool vote);

#endif
