#include "tracker/primitives.h"

#include <string.h>

#include "tracker/accesses.h"
#include "tracker/agents.h"
#include "tracker/yielding.h"

static block_operations *block;
static uint32_t global_proxy_fence; /* the time of the last, by any thread */

/* The operation whose accesses are being made. */
static struct {
    dc_engine engine;
    uintptr_t code;
    stamp self;
} operation;

static thread_operations *running(void) { return &block->threads[thread_of(present.now)]; }

void forget_operations(void)
{
    forget_agents();
    global_proxy_fence = 0;
}

void resume_operations(block_operations *of_block)
{
    block = of_block;
    regions.waits = block->early_threads > 0 ? block->waits : NULL;
}

void begin_operations(void)
{
    thread_operations *own = running();
    memset(own->group_counts, 0, sizeof own->group_counts);
    own->last_store = own->fence_count = 0;
    own->sums.count = 0;
    resume_sums(&own->sums);
}

/* Another block may get the shared memory as soon as this one has ended. */
void end_operations(void)
{
    if (running()->last_store)
        add_finding(
            (finding){UNWAITED_STORE, .first = running_party(running()->last_store_code, READ)});
}

static void begin(dc_engine engine, const void *caller, uint64_t channel)
{
    const stamp by = find_agent(engine, channel);
    const uint32_t time = engine == DC_THREAD ? time_of(present.now) : tick();
    judge_stores();
    operation.engine = engine;
    operation.code = (uintptr_t)caller;
    operation.self = (stamp)time << TIME_SHIFT | stamp_code(operation.code) | by;
    if (engine == DC_TMA_STORE_READER) {
        running()->last_store = time;
        running()->last_store_code = operation.code;
    }
    if (engine == DC_TMA_LOAD_ENGINE) {
        arrive_at(channel, DC_PUBLISHES_ALL);
        announce_agent(channel, by, time + 1);
    }
}

/* Whether a thread has had a proxy fence since this time, and before what the running thread does.
 * If its first fence since then has been forgotten, that one is taken to be early enough. */
static bool has_fenced(int thread, uint32_t since)
{
    const thread_operations *own = &block->threads[thread];
    uint32_t first = 0;
    for (unsigned age = 1; age <= own->fence_count; age++) {
        if (age > REMEMBERED_FENCES)
            return true;
        const uint32_t time = own->proxy_fences[(own->fence_count - age) % REMEMBERED_FENCES];
        if (time <= since)
            break;
        first = time;
    }
    return first && is_ordered((stamp)first << TIME_SHIFT | (stamp)thread, present.block->start);
}

/* In shared memory the fence may be the writer's, or that of the thread that starts the read. */
static bool lacks_proxy_fence(const region *in, stamp write)
{
    const uint32_t time = time_of(write);
    if (time < in->since || write & ASYNCHRONOUS)
        return false;
    const bool is_fenced = in->kind == SHARED_MEMORY ? has_fenced(thread_of(write), time) ||
                                                           time < running()->fenced_until ||
                                                           block_of(write) != present.block->index
                                                     : global_proxy_fence > time;
    return !is_fenced && is_ordered(write, in->since);
}

static void check_proxy_fence(const region *in, size_t offset, size_t bytes)
{
    for (size_t unit = offset >> in->unit_shift; unit < (offset + bytes) >> in->unit_shift;
         unit++) {
        const stamp write = in->histories[WRITE].newest[unit];
        if (lacks_proxy_fence(in, write))
            add_finding((finding){NO_PROXY_FENCE, party_of(write, WRITE),
                                  party_of(operation.self, READ), in->about,
                                  .offset = (ptrdiff_t)(unit << in->unit_shift)});
    }
}

/* The source and the target of a copy get codes of their own, so that each remembers its region. */
static void note_access(const void *address, size_t bytes, bool writes)
{
    const access_kind kind = writes ? WRITE : READ;
    launch_progress.countdown--; /* no other thread may run in the middle of an operation */
    region *in = region_for((uintptr_t)address, bytes, operation.code - writes, kind);
    if (in->kind <= INPUT_MEMORY || !in->about)
        return;
    const size_t offset = (uintptr_t)address - in->start;
    check_units(in, offset, bytes, operation.self, kind, !writes);
    condemn_stores();
    in->about->has_mbarrier |= operation.engine == DC_THREAD && bytes == sizeof(uint64_t);
    if (!writes && operation.engine != DC_THREAD && operation.engine != DC_CP_ASYNC_ENGINE)
        check_proxy_fence(in, offset, bytes);
}

static void commit(dc_queue queue)
{
    thread_operations *own = running();
    own->commits[queue][own->group_counts[queue]++ % REMEMBERED_GROUPS] = tick();
}

static void wait_in(dc_queue queue, int pending)
{
    static const dc_engine engines[] = {[DC_CP_ASYNCS] = DC_CP_ASYNC_ENGINE,
                                        [DC_WGMMAS] = DC_WGMMA_ENGINE,
                                        [DC_TMA_STORES] = DC_TMA_STORE_READER};
    thread_operations *own = running();
    const dc_queue groups = queue == DC_TMA_STORE_READS ? DC_TMA_STORES : queue;
    if (own->group_counts[groups] <= (unsigned)pending)
        return;
    const uint32_t time = own->commits[groups][(own->group_counts[groups] - 1 - (unsigned)pending) %
                                               REMEMBERED_GROUPS];
    learn_of_agent(find_agent(engines[groups], 0), time);
    if (queue == DC_TMA_STORES)
        learn_of_agent(find_agent(DC_TMA_STORE_WRITER, 0), time);
    if (groups == DC_TMA_STORES && own->last_store < time)
        own->last_store = 0;
    if (queue == DC_WGMMAS)
        release_sums(time);
}

/* A GPU counts whichever warps come, so each must know that the phase before is over. That is so if
 * it has heard of all the arrivals in that phase. */
static void join_phase(int id, uint32_t phase, const void *caller)
{
    const int own = thread_of(present.now) / DC_WARP_SIZE;
    const uint32_t start = present.block->start;
    stamp *current = block->named[id].arrivals[phase % 2];
    const stamp *previous = block->named[id].arrivals[!(phase % 2)];
    if (block->named[id].phase != phase)
        memset(current, 0, sizeof block->named[id].arrivals[0]);
    block->named[id].phase = phase;

    stamp rival = time_of(current[own]) >= start ? current[own] : 0;
    for (int warp = 0; warp < DC_MAX_WARPS && !rival; warp++)
        rival = is_ordered(previous[warp], start) ? 0 : previous[warp];
    if (rival)
        add_finding((finding){EARLY_ARRIVAL, party_of(rival, READ),
                              running_party((uintptr_t)caller, READ), .number = id});
    current[own] = present.now | stamp_code((uintptr_t)caller);
}

/* An endless loop of waits must reach the limit too. */
static void pass(uint64_t channel)
{
    pass_phase(channel);
    running()->last_pass = tick();
    count_access();
}

static void fence_proxy(bool is_global)
{
    thread_operations *own = running();
    const uint32_t time = tick();
    if (is_global) {
        global_proxy_fence = time;
        return;
    }
    own->proxy_fences[own->fence_count++ % REMEMBERED_FENCES] = time;

    /* The fence covers what the thread has heard of. An atomic may have told it of anything. */
    const uint32_t meetings[] = {present.barrier, present.warp_meeting, own->last_pass,
                                 yielding.has_atomics || present.block->has_split_warp ? time : 0};
    for (size_t i = 0; i < sizeof meetings / sizeof *meetings; i++)
        own->fenced_until = meetings[i] > own->fenced_until ? meetings[i] : own->fenced_until;
}

static void fence_inits(void) { order_fence(false); }

static void wait_for_previous_kernel(void)
{
    stamp *own = &block->waits[thread_of(present.now)];
    if (block->early_threads == 0 || time_of(*own) >= present.block->start)
        return;
    *own = present.now;
    block->early_threads--;
    resume_operations(block);
}

const dc_primitive_observer primitive_observer = {
    .begin = begin,
    .access = note_access,
    .hold_sums = hold_sums,
    .commit = commit,
    .wait = wait_in,
    .fence_proxy = fence_proxy,
    .fence_inits = fence_inits,
    .wait_for_previous_kernel = wait_for_previous_kernel,
    .arrive = arrive_at,
    .join_phase = join_phase,
    .complete = complete_phase,
    .pass = pass,
};
