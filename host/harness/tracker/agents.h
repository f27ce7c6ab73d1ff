/* An agent makes asynchronous accesses for a thread, and finishes them in order. They are ordered
 * after what the thread had done when it started them. But no barrier orders anything after them,
 * unless some thread has first waited for the agent.
 *
 * Each thread has an agent for cp.async. The other agents take slots, which are the same in every
 * block: one for a warpgroup's wgmma, two for a thread's TMA stores, and one for each mbarrier that
 * a thread's TMA loads complete on. */
#ifndef DIECAST_TRACKER_AGENTS_H
#define DIECAST_TRACKER_AGENTS_H

#include "tracker/order.h"

typedef struct {
    dc_engine engine;
    int thread;
    uint64_t barrier; /* its channel, relative to that of the block's first byte; or 0 */
} agent;

/* The bits of a stamp that name an agent of the running thread, or that thread itself. */
stamp find_agent(dc_engine engine, uint64_t barrier_channel);

/* Who has made an access in this pass. */
agent agent_of(stamp access);

void forget_agents(void);

#endif
