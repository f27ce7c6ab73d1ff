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

static size_t history_bytes(const region *one, unsigned shift)
{
    return ((one->bytes >> shift) + 1) * sizeof(history);
}

/* Faults of small pages would take longer than the tracking itself. */
static history *allocate_histories(size_t bytes)
{
    if (bytes < HUGE_PAGE)
        return calloc(1, bytes);
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        return NULL;
    (void)madvise(memory, bytes, MADV_HUGEPAGE);
    return memory;
}

static void release_histories(history *all, size_t bytes)
{
    if (bytes < HUGE_PAGE)
        free(all);
    else if (all)
        munmap(all, bytes);
}

void free_histories(region *one)
{
    for (int kind = 0; kind < ACCESS_KINDS; kind++) {
        release_histories(one->histories[kind], history_bytes(one, one->unit_shift));
        one->histories[kind] = NULL;
    }
}

bool prepare_histories(region *one, size_t bits, access_kind kind)
{
    const unsigned shift = (unsigned)__builtin_ctzll(bits | (size_t)1 << one->unit_shift);
    if (shift < one->unit_shift) {
        region finer = *one;
        bool has_room = true;
        finer.unit_shift = shift;
        for (int k = 0; k < ACCESS_KINDS; k++) {
            const history *old = one->histories[k];
            history *all = old ? allocate_histories(history_bytes(one, shift)) : NULL;
            has_room &= all || !old;
            for (size_t unit = 0; all && unit < one->bytes >> shift; unit++)
                if (old[unit >> (one->unit_shift - shift)].newest)
                    all[unit] = old[unit >> (one->unit_shift - shift)];
            finer.histories[k] = all;
        }
        free_histories(one);
        *one = finer;
        if (!has_room)
            return false;
    }
    for (int k = 0; k < ACCESS_KINDS; k++)
        if ((k == WRITE || k == (int)kind) && !one->histories[k])
            one->histories[k] = allocate_histories(history_bytes(one, shift));
    return one->histories[WRITE] && one->histories[kind];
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
