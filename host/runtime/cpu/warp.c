#include "cpu/warp.h"

/* A warp is divided into groups of width lanes. A lane whose source is out of range reads its own
 * value. */
int dc_source_of_shuffle(const dc_fiber *fiber, int lane)
{
    const int last = (int)((unsigned)fiber->width - 1) & (DC_WARP_SIZE - 1);
    const int operand = fiber->operand & (DC_WARP_SIZE - 1), first = lane & ~last;
    switch (fiber->function) {
    case DC_SHUFFLE_FROM:
        return first | (operand & last);
    case DC_SHUFFLE_UP:
        return lane - operand >= first ? lane - operand : lane;
    case DC_SHUFFLE_DOWN:
        return lane + operand <= first + last ? lane + operand : lane;
    default:
        return (lane ^ operand) <= first + last ? lane ^ operand : lane;
    }
}

static uint32_t lanes_that_gave(const dc_fiber *fibers, uint32_t lanes, uint64_t value)
{
    uint32_t found = 0;
    DC_EACH_LANE (lane, lanes)
        found |= (uint32_t)(fibers[lane].given == value) << lane;
    return found;
}

static uint64_t combine(dc_warp_function function, uint64_t a, uint64_t b)
{
    switch (function) {
    case DC_REDUCE_ADD:
        return a + b;
    case DC_REDUCE_MIN:
        return (int64_t)a < (int64_t)b ? a : b;
    case DC_REDUCE_MAX:
        return (int64_t)a > (int64_t)b ? a : b;
    case DC_REDUCE_AND:
        return a & b;
    case DC_REDUCE_OR:
        return a | b;
    default:
        return a ^ b;
    }
}

/* The result of any function but a shuffle. */
static uint64_t result_for(const dc_fiber *self, const dc_fiber *fibers, uint32_t lanes)
{
    switch (self->function) {
    case DC_SYNC_WARP:
    case DC_ACTIVE_MASK:
    case DC_WHOLE_WARP:
        return lanes;
    case DC_BALLOT:
        return lanes & ~lanes_that_gave(fibers, lanes, 0);
    case DC_MATCH_ANY:
        return lanes_that_gave(fibers, lanes, self->given);
    case DC_MATCH_ALL:
        return lanes_that_gave(fibers, lanes, self->given) == lanes ? lanes : 0;
    default:
        break;
    }
    uint64_t total = fibers[__builtin_ctz(lanes)].given;
    DC_EACH_LANE (lane, lanes & (lanes - 1))
        total = combine(self->function, total, fibers[lane].given);
    return total;
}

static void give_results(dc_fiber *fibers, uint32_t lanes)
{
    const dc_fiber *previous = NULL;
    DC_EACH_LANE (lane, lanes) {
        dc_fiber *self = &fibers[lane];
        if (dc_is_shuffle(self->function)) {
            const int source = dc_source_of_shuffle(self, (int)lane);
            self->taken = lanes & dc_lane_bit(source) ? fibers[source].given : self->given;
        } else if (previous && previous->function == self->function &&
                   self->function != DC_MATCH_ANY) {
            self->taken = previous->taken;
        } else {
            self->taken = result_for(self, fibers, lanes);
        }
        previous = self;
    }
}

/* The lanes that take part in a lane's call, or 0 if some have yet to come. __activemask waits for
 * nobody, and gives the lanes that are at the same call by then. */
static uint32_t partners_of(const dc_fiber *fibers, const dc_warp *warp, int lane)
{
    const dc_fiber *self = &fibers[lane];
    const bool takes_any = self->function == DC_ACTIVE_MASK;
    const uint32_t wanted = takes_any ? warp->in_call : self->mask & warp->live;
    if (wanted & ~warp->in_call || !(wanted & dc_lane_bit(lane)))
        return 0;
    uint32_t found = 0;
    DC_EACH_LANE (other, wanted)
        found |= (uint32_t)(takes_any ? dc_is_same_call(&fibers[other], self)
                                      : fibers[other].mask == self->mask)
                 << other;
    return takes_any || found == wanted ? found : 0;
}

void dc_complete_warp_calls(dc_block *block, int warp)
{
    dc_warp *sets = &block->warps[warp];
    dc_fiber *fibers = &block->fibers[(size_t)warp * DC_WARP_SIZE];
    for (uint32_t untried = sets->in_call; untried; untried &= (untried - 1) & sets->in_call) {
        const uint32_t lanes = partners_of(fibers, sets, __builtin_ctz(untried));
        if (!lanes)
            continue;
        give_results(fibers, lanes);
        if (block->observer)
            block->observer->complete_warp_call(block, warp, lanes);
        sets->in_call &= ~lanes;
        sets->ready |= lanes;
    }
}
