#include "tracker/primitives.h"

#include <string.h>

#include "tracker/accesses.h"
#include "tracker/agents.h"

static block_operations *block;

/* The operation whose accesses are being made. */
static struct {
    dc_engine engine;
    uintptr_t code;
    stamp self;
} operation;

static thread_operations *running(void) { return &block->threads[thread_of(present.now)]; }

void resume_operations(block_operations *of_block)
{
    block = of_block;
    regions.is_early = block->is_early;
}

void begin_operations(void)
{
    thread_operations *own = running();
    memset(own->group_counts, 0, sizeof own->group_counts);
    own->last_store = 0;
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

/* The fence may be the writer's, or that of the thread that starts the read. */
static void check_proxy_fence(const region *in, size_t offset, size_t bytes)
{
    for (size_t unit = offset >> in->unit_shift; unit < (offset + bytes) >> in->unit_shift;
         unit++) {
        const stamp write = in->histories[WRITE][unit].newest;
        const uint32_t time = time_of(write);
        if (time >= in->since && !(write & ASYNCHRONOUS) && running()->proxy_fence <= time &&
            block->threads[thread_of(write)].proxy_fence <= time && is_ordered(write, in->since) &&
            block_of(write) == present.block->index)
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
    if (in->kind <= INPUT_MEMORY)
        return;
    const size_t offset = (uintptr_t)address - in->start;
    check_units(in, offset, bytes, operation.self, kind, !writes);
    condemn_stores();
    if (operation.engine == DC_WGMMA_ENGINE || operation.engine == DC_TMA_STORE_READER)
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

/* An endless loop of waits must reach the limit too. */
static void pass(uint64_t channel)
{
    pass_phase(channel);
    count_access();
}

static void fence_proxy(void) { running()->proxy_fence = tick(); }
static void fence_inits(void) { order_fence(false); }
static void wait_for_previous_kernel(void) { regions.is_early = block->is_early = false; }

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
    .complete = complete_phase,
    .pass = pass,
};
