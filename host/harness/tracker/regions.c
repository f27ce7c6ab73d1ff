#include "tracker/regions.h"

#include <stdlib.h>
#include <sys/mman.h>

enum { WIDEST_UNIT_SHIFT = 4, HUGE_PAGE = 2 << 20 };

struct regions regions;

region make_region(variable *about, const void *start, size_t margin)
{
    return (region){(uintptr_t)start,
                    about->bytes,
                    about->kind,
                    WIDEST_UNIT_SHIFT,
                    .written_since = about->starts_unwritten,
                    .margin = margin,
                    .about = about,
                    .location = (uintptr_t)start};
}

static size_t stamp_bytes(const region *one)
{
    return ((one->bytes >> one->unit_shift) + 1) * sizeof(stamp);
}

/* Faults of small pages would take longer than the tracking itself. */
static stamp *allocate_stamps(size_t bytes)
{
    if (bytes < HUGE_PAGE)
        return calloc(1, bytes);
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        return NULL;
    (void)madvise(memory, bytes, MADV_HUGEPAGE);
    return memory;
}

static void release_stamps(stamp *all, size_t bytes)
{
    if (bytes < HUGE_PAGE)
        free(all);
    else if (all)
        munmap(all, bytes);
}

static void close_history(region *one, int kind)
{
    release_stamps(one->histories[kind].newest, stamp_bytes(one));
    release_stamps(one->histories[kind].other, stamp_bytes(one));
    one->histories[kind] = (history){0};
}

/* Returns false if there is no memory. */
static bool open_history(region *one, int kind)
{
    history *own = &one->histories[kind];
    if (!own->newest)
        *own = (history){allocate_stamps(stamp_bytes(one)), allocate_stamps(stamp_bytes(one))};
    if (!own->newest || !own->other)
        close_history(one, kind);
    return own->newest;
}

void free_histories(region *one)
{
    for (int kind = 0; kind < ACCESS_KINDS; kind++)
        close_history(one, kind);
}

/* Leaves alone the pages that would get only zeros. */
static void spread_stamps(stamp *to, const stamp *from, size_t units, unsigned shift)
{
    for (size_t unit = 0; unit < units; unit++)
        if (from[unit >> shift])
            to[unit] = from[unit >> shift];
}

/* Returns false if there is no memory. */
static bool split_units(region *one, unsigned shift)
{
    region coarse = *one;
    const size_t units = one->bytes >> shift;
    bool has_room = true;
    one->unit_shift = shift;
    for (int kind = 0; kind < ACCESS_KINDS; kind++) {
        const history old = coarse.histories[kind];
        history *own = &one->histories[kind];
        *own = (history){0};
        if (!old.newest || !(has_room = has_room && open_history(one, kind)))
            continue;
        spread_stamps(own->newest, old.newest, units, coarse.unit_shift - shift);
        spread_stamps(own->other, old.other, units, coarse.unit_shift - shift);
    }
    free_histories(&coarse);
    return has_room;
}

bool prepare_histories(region *one, size_t bits, access_kind kind)
{
    const unsigned shift = (unsigned)__builtin_ctzll(bits | (size_t)1 << one->unit_shift);
    return (shift == one->unit_shift || split_units(one, shift)) && open_history(one, WRITE) &&
           open_history(one, kind);
}

static region *region_number(int index)
{
    return index < regions.shared_count ? &regions.shared[index]
                                        : &regions.global[index - regions.shared_count];
}

region *region_holding(uintptr_t address)
{
    if (address - regions.stack.start < regions.stack.bytes)
        return &regions.stack;
    for (int i = 0; i < regions.shared_count + regions.global_count; i++)
        if (address - region_number(i)->start < region_number(i)->bytes)
            return region_number(i);
    return NULL;
}

region *region_of_neighbour(uintptr_t address, const dc_block **owner)
{
    for (const neighbour *one = regions.neighbours;
         one < regions.neighbours + regions.neighbour_count; one++) {
        *owner = one->block;
        for (int i = 0; i < regions.shared_count; i++)
            if (address - one->shared[i].start < one->shared[i].bytes)
                return &one->shared[i];
    }
    return NULL;
}

region *region_near(uintptr_t address)
{
    region *nearest = NULL;
    size_t least = SIZE_MAX;
    for (int i = 0; i < regions.shared_count + regions.global_count; i++) {
        region *one = region_number(i);
        const size_t gap =
            address < one->start ? one->start - address - 1 : address - one->start - one->bytes;
        if (gap < one->margin && gap < least) {
            nearest = one;
            least = gap;
        }
    }
    return nearest;
}
