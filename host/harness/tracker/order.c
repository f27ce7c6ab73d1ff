#include "tracker/order.h"

#include <stdlib.h>

struct present present;

/* Keys of the vector clocks. Each block has two ranges: one for what __threadfence has published,
 * and one for what __threadfence_block has, which counts only within the block. A range has a key
 * for each thread, each warp and the whole block. A thread's second key covers only its atomics and
 * volatiles, so that the write of a flag, which follows the fence, is passed on too. That does
 * not count for a volatile access, since the earlier one may have been to data that lacks a fence.
 */
enum {
    STRONG_KEYS = DC_MAX_BLOCK_THREADS,
    WARP_KEYS = 2 * DC_MAX_BLOCK_THREADS,
    BLOCK_KEY = WARP_KEYS + DC_MAX_WARPS,
    RANGE_KEYS = 4 * DC_MAX_BLOCK_THREADS
};

static uint64_t first_key(int64_t block, bool is_for_block)
{
    return (2 * (uint64_t)block + is_for_block) * RANGE_KEYS;
}

typedef struct {
    uint32_t start;
    int64_t block;
} turn;

/* A location that something was released to. */
typedef struct {
    uint64_t location;
    vector_clock *released;
} channel;

static turn *turns;
static size_t turn_count, turn_capacity;
static channel *channels; /* a hash table */
static size_t channel_count, channel_capacity;
static bool has_run_out;

bool is_order_known(void)
{
    return !has_run_out && !clocks_are_incomplete && time_of(present.now) < UINT32_MAX / 2;
}

static uint32_t tick(void) { return time_of(present.now += UINT64_C(1) << TIME_SHIFT); }

int64_t block_of(stamp access)
{
    size_t low = 0, high = turn_count;
    if (time_of(access) >= present.turn_start)
        return present.block->index;
    while (high - low > 1) {
        const size_t middle = low + (high - low) / 2;
        *(turns[middle].start <= time_of(access) ? &low : &high) = middle;
    }
    return turn_count ? turns[low].block : 0;
}

static bool has_heard(const vector_clock *clock, uint64_t first, stamp access)
{
    const uint32_t time = time_of(access), thread = (uint32_t)thread_of(access);
    return clock && (time < read_clock(clock, first + BLOCK_KEY) ||
                     time < read_clock(clock, first + thread) ||
                     time < read_clock(clock, first + WARP_KEYS + thread / DC_WARP_SIZE) ||
                     (access & STRONG && !present.is_volatile &&
                      time < read_clock(clock, first + STRONG_KEYS + thread)));
}

bool is_ordered_indirectly(stamp access)
{
    const block_order *own = present.block;
    const int self = thread_of(present.now), other = thread_of(access);
    const uint32_t time = time_of(access);
    if (time < own->start && !own->has_hearsay)
        return false;
    const int64_t block = block_of(access);
    if (block == own->index &&
        (time < own->barrier || other == self ||
         ((other ^ self) < DC_WARP_SIZE &&
          (time < present.warp_meeting || time < own->lanes[self][other % DC_WARP_SIZE]))))
        return true;
    for (int is_for_block = 0; own->has_hearsay && is_for_block <= (block == own->index);
         is_for_block++)
        if (has_heard(own->of_thread[self].acquired, first_key(block, is_for_block), access) ||
            has_heard(own->of_all.acquired, first_key(block, is_for_block), access))
            return true;
    return false;
}

/* Passes and blocks */

void begin_launch_order(void)
{
    present = (struct present){0};
    has_run_out = false;
}

void begin_pass_order(int64_t block_count)
{
    present.pass_start = tick();
    size_clocks(first_key(block_count, false));
}

void end_pass_order(void)
{
    for (size_t i = 0; i < channel_capacity; i++)
        clear_clock(&channels[i].released);
    free(channels);
    free(turns);
    channels = NULL;
    turns = NULL;
    channel_count = channel_capacity = turn_count = turn_capacity = 0;
}

static void clear_hearsay(hearsay *one)
{
    clear_clock(&one->acquired);
    clear_clock(&one->fenced);
}

static void merge_hearsay(hearsay *into, const hearsay *from)
{
    merge_clock(&into->acquired, from->acquired);
    merge_clock(&into->fenced, from->fenced);
}

void forget_hearsay(block_order *block)
{
    for (int thread = 0; block->has_hearsay && thread < DC_MAX_BLOCK_THREADS; thread++)
        if (block->of_thread[thread].acquired || block->of_thread[thread].fenced)
            clear_hearsay(&block->of_thread[thread]);
    clear_hearsay(&block->of_all);
    block->has_hearsay = false;
}

/* The times that an earlier block left behind are older than any access of this one. */
void begin_turn(block_order *block, int64_t index, bool is_new)
{
    present.block = block;
    present.turn_start = tick();
    if (is_new) {
        forget_hearsay(block);
        block->index = index;
        block->start = present.turn_start;
        block->has_split_warp = false;
    }
    present.barrier = block->barrier;
    present.has_indirect_order = !is_new;

    if (turn_count == turn_capacity) {
        turn *more = realloc(turns, (2 * turn_count + 64) * sizeof *more);
        has_run_out |= !more;
        if (!more)
            return;
        turns = more;
        turn_capacity = 2 * turn_count + 64;
    }
    turns[turn_count++] = (turn){present.turn_start, index};
}

/* Meetings. A thread that has returned counts as having arrived. */

void order_block(const dc_block *block)
{
    block_order *own = present.block;
    present.barrier = own->barrier = tick();
    own->has_split_warp = false;
    for (int thread = 0; own->has_hearsay && thread < block->thread_count; thread++) {
        merge_hearsay(&own->of_all, &own->of_thread[thread]);
        clear_hearsay(&own->of_thread[thread]);
    }
}

void order_lanes(const dc_block *block, int warp, uint32_t lanes)
{
    block_order *own = present.block;
    const int first = warp * DC_WARP_SIZE;
    const uint32_t all = block->warps[warp].all, time = tick();
    lanes |= block->fibers[first + __builtin_ctz(lanes)].mask & all;

    if (lanes == all) {
        own->warps[warp] = time;
    } else {
        uint32_t known[DC_WARP_SIZE] = {0};
        DC_EACH_LANE (lane, lanes) {
            for (int other = 0; other < DC_WARP_SIZE; other++) {
                const uint32_t heard = own->lanes[first + lane][other];
                known[other] = heard > known[other] ? heard : known[other];
            }
            known[lane] = time;
        }
        DC_EACH_LANE (lane, lanes)
            for (int other = 0; other < DC_WARP_SIZE; other++)
                own->lanes[first + lane][other] = known[other];
        present.has_indirect_order = own->has_split_warp = true;
    }

    hearsay common = {0};
    DC_EACH_LANE (lane, own->has_hearsay ? lanes : 0)
        merge_hearsay(&common, &own->of_thread[first + lane]);
    DC_EACH_LANE (lane, own->has_hearsay ? lanes : 0)
        merge_hearsay(&own->of_thread[first + lane], &common);
    clear_hearsay(&common);
}

/* Fences, and the locations that carry what they publish */

void order_fence(bool is_for_block)
{
    block_order *own = present.block;
    const int self = thread_of(present.now), warp = self / DC_WARP_SIZE;
    const uint64_t first = first_key(own->index, is_for_block);
    vector_clock **fenced = &own->of_thread[self].fenced;
    present.has_indirect_order = own->has_hearsay = true;
    merge_clock(fenced, own->of_all.acquired);
    merge_clock(fenced, own->of_thread[self].acquired);
    if (own->barrier > own->start)
        advance_clock(fenced, first + BLOCK_KEY, own->barrier);
    if (own->warps[warp] > own->barrier && own->warps[warp] > own->start)
        advance_clock(fenced, first + WARP_KEYS + (uint64_t)warp, own->warps[warp]);
    for (int lane = 0; own->has_split_warp && lane < DC_WARP_SIZE; lane++)
        advance_clock(fenced, first + (uint64_t)warp * DC_WARP_SIZE + lane, own->lanes[self][lane]);
    advance_clock(fenced, first + (uint64_t)self, tick());
}

/* Returns the location's entry, or the empty one that it would get. */
static channel *find_channel(channel *table, size_t capacity, uint64_t location)
{
    size_t at = (location * UINT64_C(0x9e3779b97f4a7c15)) >> 32 & (capacity - 1);
    while (table[at].location && table[at].location != location)
        at = (at + 1) & (capacity - 1);
    return &table[at];
}

static bool make_room_for_channel(void)
{
    if (2 * channel_count < channel_capacity)
        return true;
    const size_t capacity = channel_capacity ? 2 * channel_capacity : 64;
    channel *table = calloc(capacity, sizeof *table);
    has_run_out |= !table;
    if (!table)
        return false;
    for (size_t i = 0; i < channel_capacity; i++)
        if (channels[i].location)
            *find_channel(table, capacity, channels[i].location) = channels[i];
    free(channels);
    channels = table;
    channel_capacity = capacity;
    return true;
}

static vector_clock *passed_on_by(uint64_t location)
{
    return channels ? find_channel(channels, channel_capacity, location)->released : NULL;
}

void acquire_from(uint64_t location)
{
    vector_clock *released = passed_on_by(location);
    if (released) {
        present.may_depend_on_order = present.has_indirect_order = true;
        present.block->has_hearsay = true;
        merge_clock(&present.block->of_thread[thread_of(present.now)].acquired, released);
    }
}

void release_to(uint64_t location)
{
    const block_order *own = present.block;
    const int self = thread_of(present.now);
    if ((!own->of_thread[self].fenced && !own->of_all.fenced) || !make_room_for_channel())
        return;
    channel *one = find_channel(channels, channel_capacity, location);
    channel_count += !one->location;
    one->location = location;
    merge_clock(&one->released, own->of_all.fenced);
    merge_clock(&one->released, own->of_thread[self].fenced);
    advance_clock(&one->released, first_key(own->index, false) + STRONG_KEYS + (uint64_t)self,
                  tick());
}
