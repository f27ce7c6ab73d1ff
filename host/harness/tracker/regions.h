/* The pieces of memory that a tracked kernel may use, and the record of accesses to each. */
#ifndef DIECAST_TRACKER_REGIONS_H
#define DIECAST_TRACKER_REGIONS_H

#include "diecast/generated/family.h"
#include "tracker/order.h"

typedef enum {
    OWN_MEMORY, /* a thread's stack, or constants: nothing is checked */
    INPUT_MEMORY,
    GLOBAL_MEMORY,
    SHARED_MEMORY
} memory_kind;

typedef enum { READ, WRITE, ATOMIC, ACCESS_KINDS } access_kind;

/* For each unit of a region, two accesses of one kind: the newest, and of those that are not
 * ordered before it, the one whose thread is the farthest from it. Two are enough, because threads
 * meet in nested groups: a later access that is ordered after these two is ordered after the rest.
 * They are two arrays because most units never set `other`, so its pages are never written. */
typedef struct {
    stamp *newest, *other;
} history;

/* No load or store of a GPU has more bytes than this, or needs more alignment. */
enum { WIDEST_VECTOR = 16 };

enum { MAX_DIMENSIONS = 4, NAME_SIZE = 48 };

/* A volatile in which threads see no more values than this is a flag, even if none waits for it. */
enum { FLAG_VALUES = 2 };

/* What a report says of an array or a variable. */
typedef struct {
    char name[NAME_SIZE];
    memory_kind kind;
    size_t bytes, element_size;
    int rank; /* 0 for a variable that is no array */
    size_t dimensions[MAX_DIMENSIONS];
    int argument;            /* its index among the family's arrays, or -1 */
    const dc_layout *layout; /* NULL without STRIDES */
    const bool *is_gap;      /* by element; NULL if there is no gap */
    bool is_dynamic, starts_unwritten, is_racy, holds_scalars;
    bool is_polled; /* a thread has spun on it */
    bool has_mbarrier;
    bool was_used;        /* in this pass */
    bool has_wide_access; /* one has covered several elements */

    /* The different values that volatile reads have seen. The count stops at one too many. */
    int value_count;
    uint64_t values[FLAG_VALUES];
} variable;

typedef struct {
    uintptr_t start;
    size_t bytes;
    memory_kind kind;

    /* A unit is the largest power of 2 that has divided the offset and size of every access. */
    unsigned unit_shift;
    uint32_t since;         /* as for is_ordered */
    uint32_t written_since; /* a unit has a value only if it was written at this time or later */
    history histories[ACCESS_KINDS]; /* NULLs until there is an access of that kind */

    size_t margin; /* an access this close to the region is taken to be out of its bounds */
    variable *about;
    uint64_t location; /* identifies its first byte among those of all blocks, for a channel */
} region;

/* The shared memory of another block in the running block's cluster. */
typedef struct {
    region *shared;
    const dc_block *block;
} neighbour;

/* The arguments and static variables; the running block's shared memory; and the running thread's
 * stack. */
extern struct regions {
    region *global, *shared;
    int global_count, shared_count;
    region stack;
    neighbour neighbours[DC_MAX_CLUSTER_BLOCKS];
    int neighbour_count;

    /* By thread, its call of dc_wait_for_previous_kernel. NULL unless the pass is DEPENDENT, and
     * some of the block's threads have yet to make that call. */
    const stamp *waits;
} regions;

region make_region(variable *about, const void *start, size_t margin);
void free_histories(region *one);

/* Prepares the histories for an access of this kind, whose offset and size, or-ed together, are
 * `bits`. Returns false if there is no memory. */
bool prepare_histories(region *one, size_t bits, access_kind kind);

/* Returns the region that holds the address, or NULL. */
region *region_holding(uintptr_t address);

/* Returns the region of a neighbour that holds the address, and sets *owner; or returns NULL. */
region *region_of_neighbour(uintptr_t address, const dc_block **owner);

/* Returns the nearest region whose margin holds the address, or NULL. */
region *region_near(uintptr_t address);

#endif
