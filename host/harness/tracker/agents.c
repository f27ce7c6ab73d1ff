#include "tracker/agents.h"

enum { SLOTS = 1 << THREAD_BITS };

static agent slots[SLOTS];
static int slot_count;

/* When the slots run out, agents share them, which can only hide a race. */
stamp find_agent(dc_engine engine, uint64_t barrier_channel)
{
    const int self = thread_of(present.now);
    if (engine == DC_THREAD || engine == DC_CP_ASYNC_ENGINE)
        return (engine == DC_THREAD ? 0 : ASYNCHRONOUS) | (stamp)self;
    const agent wanted = {
        engine, engine == DC_WGMMA_ENGINE ? self - self % DC_WARPGROUP_SIZE : self,
        barrier_channel ? barrier_channel - ((uint64_t)present.block->index << 32) : 0};
    int slot = 0;
    while (slot < slot_count &&
           (slots[slot].engine != engine || slots[slot].thread != wanted.thread ||
            slots[slot].barrier != wanted.barrier))
        slot++;
    if (slot == slot_count && slot < SLOTS)
        slots[slot_count++] = wanted;
    return ASYNCHRONOUS | IN_SLOT | (stamp)(slot < SLOTS ? slot : wanted.thread);
}

agent agent_of(stamp access)
{
    if (access & IN_SLOT)
        return slots[thread_of(access)];
    return (agent){access & ASYNCHRONOUS ? DC_CP_ASYNC_ENGINE : DC_THREAD, thread_of(access), 0};
}

void forget_agents(void) { slot_count = 0; }
