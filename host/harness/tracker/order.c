#include "tracker/order.h"

#include <stdlib.h>

#include "tracker/channels.h"

struct present present;

/* Keys of the vector clocks. Each block has a range for each scope, and one for its agents. That of
 * a scope has a key for each thread, each warp and the whole block. A thread's second key covers
 * only its atomics and volatiles, so that the write of a flag, which follows the fence, is passed
 * on too. That does not count for a volatile access, since the earlier one may have been to data
 * that lacks a fence.
 */
enum {
    STRONG_KEYS = DC_MAX_BLOCK_THREADS,
    WARP_KEYS = 2 * DC_MAX_BLOCK_THREADS,
    BLOCK_KEY = WARP_KEYS + DC_MAX_WARPS,
    RANGE_KEYS = 4 * DC_MAX_BLOCK_THREADS
};

/* The scopes say for whom a block's accesses have been published: for all, for the block's own
 * threads, or for those who overwrite what it has read. */
typedef enum { FOR_ALL, FOR_BLOCK, FOR_OVERWRITING, OF_AGENTS, RANGES } key_range;

static uint64_t first_key(int64_t block, key_range range)
{
    return (RANGES * (uint64_t)block + range) * RANGE_KEYS;
}

static uint64_t key_of_agent(int64_t block, stamp agent)
{
    return first_key(block, OF_AGENTS) + (agent & IN_SLOT ? DC_MAX_BLOCK_THREADS : 0) +
           (uint64_t)thread_of(agent);
}

typedef struct {
    uint32_t start;
    int64_t block;
} turn;

static turn *turns;
static size_t turn_count, turn_capacity;
static bool has_run_out;

bool is_order_known(void) { return !has_run_out && !clocks_are_incomplete && !(present.now >> 63); }

uint32_t tick(void) { return time_of(present.now += UINT64_C(1) << TIME_SHIFT); }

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
    if (access & ASYNCHRONOUS)
        return time < read_clock(own->of_thread[self].acquired, key_of_agent(block, access)) ||
               time < read_clock(own->of_all.acquired, key_of_agent(block, access));
    if (block == own->index &&
        (time < own->barrier || other == self ||
         ((other ^ self) < DC_WARP_SIZE &&
          (time < present.warp_meeting || time < own->lanes[self][other % DC_WARP_SIZE]))))
        return true;
    const bool counts[] = {true, block == own->index, present.is_overwriting};
    for (key_range scope = FOR_ALL; own->has_hearsay && scope <= FOR_OVERWRITING; scope++)
        if (counts[scope] &&
            (has_heard(own->of_thread[self].acquired, first_key(block, scope), access) ||
             has_heard(own->of_all.acquired, first_key(block, scope), access)))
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
    size_clocks(first_key(block_count, FOR_ALL));
}

void end_pass_order(void)
{
    close_channels();
    free(turns);
    turns = NULL;
    turn_count = turn_capacity = 0;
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

/* Adds to a clock all that the running thread has done, or has heard of. */
static void publish(vector_clock **fenced, key_range scope)
{
    block_order *own = present.block;
    const int self = thread_of(present.now), warp = self / DC_WARP_SIZE;
    const uint64_t first = first_key(own->index, scope);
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

static hearsay *running_hearsay(void)
{
    present.has_indirect_order = present.block->has_hearsay = true;
    return &present.block->of_thread[thread_of(present.now)];
}

void order_fence(bool is_for_block)
{
    publish(&running_hearsay()->fenced, is_for_block ? FOR_BLOCK : FOR_ALL);
}

/* After a lack of memory, which ends the launch, this gives a channel that nobody reads. */
static channel *channel_for(uint64_t location)
{
    static channel spare;
    channel *one = open_channel(location);
    has_run_out |= !one;
    spare = (channel){0};
    return one ? one : &spare;
}

void acquire_from(uint64_t location)
{
    const channel *one = find_channel(location);
    if (one && one->released) {
        present.may_depend_on_order = true;
        merge_clock(&running_hearsay()->acquired, one->released);
    }
}

void release_to(uint64_t location)
{
    const block_order *own = present.block;
    const int self = thread_of(present.now);
    if (!own->of_thread[self].fenced && !own->of_all.fenced)
        return;
    channel *one = channel_for(location);
    merge_clock(&one->released, own->of_all.fenced);
    merge_clock(&one->released, own->of_thread[self].fenced);
    advance_clock(&one->released, first_key(own->index, FOR_ALL) + STRONG_KEYS + (uint64_t)self,
                  tick());
}

/* Barriers that count arrivals, and agents */

void arrive_at(uint64_t location, dc_arrival arrival)
{
    if (arrival == DC_PUBLISHES_FENCED)
        release_to(location);
    else
        publish(&channel_for(location)->released,
                arrival == DC_PUBLISHES_READS ? FOR_OVERWRITING : FOR_ALL);
}

void complete_phase(uint64_t location)
{
    channel *one = channel_for(location);
    merge_clock(&one->completed, one->released);
}

void pass_phase(uint64_t location)
{
    const channel *one = find_channel(location);
    if (one && one->completed)
        merge_clock(&running_hearsay()->acquired, one->completed);
}

void learn_of_agent(stamp agent, uint32_t time)
{
    advance_clock(&running_hearsay()->acquired, key_of_agent(present.block->index, agent), time);
}

void announce_agent(uint64_t location, stamp agent, uint32_t time)
{
    advance_clock(&channel_for(location)->released, key_of_agent(present.block->index, agent),
                  time);
}
