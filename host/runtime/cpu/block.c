/* Every thread of a block is a coroutine, which runs until it returns or waits, and then chooses
 * the next. A round takes the warps in order, and runs each for as long as it can go on alone. */
#include "cpu/block.h"

#include <string.h>

#include "cpu/warp.h"

/* A step weighs as much as many updates. */
enum { STEP_WEIGHT = 64, WEIGHT_PER_YIELD = 256 * STEP_WEIGHT };

static _Thread_local dc_block *current;

static int first_warp(const dc_block *block)
{
    return block->is_reversed ? block->warp_count - 1 : 0;
}

static void pass_barrier(dc_block *block)
{
    if (block->observer)
        block->observer->pass_barrier(block);
    block->passed_votes = block->votes;
    block->votes = 0;
    for (dc_warp *warp = block->warps; warp < block->warps + block->warp_count; warp++) {
        warp->ready = warp->at_barrier;
        warp->at_barrier = 0;
    }
}

static uint32_t wake_watchers(dc_block *block, dc_warp *warp)
{
    const dc_fiber *fibers = &block->fibers[(warp - block->warps) * DC_WARP_SIZE];
    uint32_t woken = 0;
    DC_EACH_LANE (lane, warp->watching)
        if (block->gives_up ||
            (*fibers[lane].watched & fibers[lane].watched_bits) != fibers[lane].seen_bits)
            woken |= dc_lane_bit((int)lane);
    warp->watching &= ~woken;
    return woken;
}

/* Makes threads ready for another round. Returns false, with the outcome, to leave the block. */
static bool start_round(dc_block *block)
{
    uint32_t yielded = 0, woken = 0, watching = 0, in_call = 0, at_barrier = 0;
    block->current_warp = first_warp(block);
    for (dc_warp *warp = block->warps; warp < block->warps + block->warp_count; warp++) {
        yielded |= warp->ready = warp->yielded;
        warp->yielded = 0;
        if (warp->watching)
            woken |= warp->ready |= wake_watchers(block, warp);
        watching |= warp->watching;
        in_call |= warp->in_call;
        at_barrier |= warp->at_barrier;
    }
    block->has_moved |= woken != 0;
    block->outcome = yielded                  ? DC_STALLED
                     : block->complaint_count ? DC_FAULTED
                     : watching               ? DC_WAITING
                     : in_call                ? DC_DEADLOCKED
                                              : DC_FINISHED;
    if (yielded)
        return ++block->yielding_rounds % DC_ROUNDS_PER_STALL != 0;
    if (woken || block->outcome != DC_FINISHED || !at_barrier)
        return woken;
    pass_barrier(block);
    return true;
}

static bool find_ready_warp(dc_block *block)
{
    for (;;) {
        const dc_warp *warp = &block->warps[block->current_warp];
        if (!warp->ready && warp->in_call)
            dc_complete_warp_calls(block, block->current_warp);
        if (warp->ready)
            return true;
        block->current_warp += block->is_reversed ? -1 : 1;
        if ((unsigned)block->current_warp >= (unsigned)block->warp_count && !start_round(block))
            return false;
    }
}

typedef enum { NO_THREAD, NEW_THREAD, WAITING_THREAD } choice;

/* Makes the next ready thread the running one. */
static inline choice choose_thread(dc_block *block)
{
    if (!block->warps[block->current_warp].ready && !find_ready_warp(block))
        return NO_THREAD;
    dc_warp *warp = &block->warps[block->current_warp];
    const int lane = __builtin_expect(block->is_reversed, 0)
                         ? DC_WARP_SIZE - 1 - __builtin_clz(warp->ready)
                         : __builtin_ctz(warp->ready);
    const int thread = block->current_warp * DC_WARP_SIZE + lane;
    const bool is_new = !(warp->started & dc_lane_bit(lane));
    warp->ready &= ~dc_lane_bit(lane);
    warp->started |= block->running_lane = dc_lane_bit(lane);
    block->running = &block->fibers[thread];
    memcpy(block->thread_index, block->running->index, sizeof block->running->index);
    if (block->observer)
        block->observer->resume_thread(thread);
    return is_new ? NEW_THREAD : WAITING_THREAD;
}

/* What a stack does: it runs new threads, until the next one to run has a stack of its own. */
static dc_context *run_threads(void)
{
    dc_block *block = current;
    dc_stack *stack = block->entered_stack;
    choice next = NEW_THREAD;
    for (; next == NEW_THREAD; next = choose_thread(block)) {
        block->code->run_thread(block->parameters);
        block->warps[block->current_warp].live &= ~block->running_lane;
    }
    block->idle_stacks[block->idle_count++] = stack;
    return next == NO_THREAD ? &block->home : &block->running->context;
}

static dc_context *take_stack(dc_block *block)
{
    if (block->idle_count > 0) {
        block->entered_stack = block->idle_stacks[--block->idle_count];
    } else if (dc_make_stack(&block->stacks[block->stack_count], run_threads)) {
        block->entered_stack = &block->stacks[block->stack_count++];
    } else {
        block->outcome = DC_NO_STACK;
        return &block->home;
    }
    return &block->entered_stack->start;
}

static inline void switch_to_next(dc_block *block, dc_context *from)
{
    const choice next = choose_thread(block);
    dc_context *to = next == WAITING_THREAD ? &block->running->context
                     : next == NEW_THREAD   ? take_stack(block)
                                            : &block->home;
    if (to != from)
        dc_switch_context(from, to);
}

int dc_meet_block(int site, bool vote)
{
    dc_block *block = current;
    dc_fiber *self = block->running;
    self->site = site;
    self->caller = __builtin_return_address(0);
    block->votes += vote;
    block->warps[block->current_warp].at_barrier |= block->running_lane;
    switch_to_next(block, &self->context);
    return block->passed_votes;
}

static inline uint64_t meet_warp(int site, const void *caller, dc_warp_function function,
                                 uint32_t mask, uint64_t value, int operand, int width)
{
    dc_block *block = current;
    dc_fiber *self = block->running;
    self->site = site;
    self->caller = caller;
    self->function = function;
    self->mask = mask;
    self->given = value;
    self->operand = operand;
    self->width = width;
    block->warps[block->current_warp].in_call |= block->running_lane;
    switch_to_next(block, &self->context);
    return self->taken;
}

uint64_t dc_meet_warp(int site, dc_warp_function function, uint32_t mask, uint64_t value,
                      int operand, int width)
{
    return meet_warp(site, __builtin_return_address(0), function, mask, value, operand, width);
}

uint32_t dc_meet_whole_warp(int site, const void *caller, const void *operands)
{
    return (uint32_t)meet_warp(site, caller, DC_WHOLE_WARP, ~0U, (uintptr_t)operands, 0, 0);
}

bool dc_watch(const uint32_t *word, uint32_t bits, uint32_t seen)
{
    dc_block *block = current;
    dc_fiber *self = block->running;
    self->watched = word;
    self->watched_bits = bits;
    self->seen_bits = seen;
    while ((*word & bits) == seen && !block->gives_up) {
        block->warps[block->current_warp].watching |= block->running_lane;
        switch_to_next(block, &self->context);
    }
    return (*word & bits) != seen;
}

void dc_stop_thread(void) { switch_to_next(current, &current->running->context); }

dc_block *dc_current_block(void) { return current; }

void dc_yield(void)
{
    dc_block *block = current;
    if (!block)
        return;
    block->warps[block->current_warp].yielded |= block->running_lane;
    switch_to_next(block, &block->running->context);
}

static inline void add_weight(unsigned weight)
{
    if (current && (current->weight += weight) % WEIGHT_PER_YIELD < weight)
        dc_yield();
}

void dc_count_step(void) { add_weight(STEP_WEIGHT); }
void dc_count_update(void) { add_weight(1); }

void dc_leave_block(dc_block_outcome outcome)
{
    current->outcome = outcome;
    dc_switch_context(&current->running->context, &current->home);
}

void dc_shape_block(dc_block *block, dc_extent size)
{
    block->thread_count = (int)dc_volume(size);
    block->warp_count = (block->thread_count + DC_WARP_SIZE - 1) / DC_WARP_SIZE;
    memset(block->warps, 0, sizeof block->warps);
    int thread = 0;
    for (uint32_t z = 0; z < size.z; z++) {
        for (uint32_t y = 0; y < size.y; y++) {
            for (uint32_t x = 0; x < size.x; x++, thread++) {
                memcpy(block->fibers[thread].index, (uint32_t[]){x, y, z}, 3 * sizeof x);
                block->warps[thread / DC_WARP_SIZE].all |= dc_lane_bit(thread);
            }
        }
    }
}

void dc_reset_block(dc_block *block)
{
    for (dc_warp *warp = block->warps; warp < block->warps + block->warp_count; warp++)
        *warp = (dc_warp){.all = warp->all, .live = warp->all, .ready = warp->all};
    block->current_warp = first_warp(block);
    block->votes = block->complaint_count = 0;
    block->weight = block->yielding_rounds = block->spare_registers = 0;
    block->has_started = block->has_finished = block->gives_up = false;
    memset(block->named_barriers, 0, sizeof block->named_barriers);
    memset(block->warpgroups, 0, sizeof block->warpgroups);
}

dc_block_outcome dc_run_block(dc_block *block)
{
    current = block;
    block->has_moved = !block->has_started || block->outcome == DC_STALLED;
    block->has_started = true;
    switch_to_next(block, &block->home);
    block->has_finished = block->outcome == DC_FINISHED;
    current = NULL;
    return block->outcome;
}

void dc_free_stacks(dc_block *block)
{
    for (int i = 0; i < block->stack_count; i++)
        dc_free_stack(&block->stacks[i]);
    block->stack_count = block->idle_count = 0;
}
