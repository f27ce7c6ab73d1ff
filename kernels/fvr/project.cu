/* A counting sort, in which a block first counts its own particles. Specialized on REAL. */
#include "footprint.h"

DC_KERNEL
{
    __shared__ project_tally own;
    const int thread = (int)threadIdx.x;
    const int64_t p = (int64_t)blockIdx.x * PROJECT_THREADS + thread;
    if (thread < PROJECT_GROUPS)
        own.counts[thread] = own.exponents[thread] = 0;
    __syncthreads();

    footprint seen = FOOTPRINT_AT(min(p, count - 1));
    find_group(&seen, &view);
    const int group = p < count ? seen.group : -1;
    const int rank = group >= 0 ? atomicAdd(&own.counts[group], 1) : 0;
    if (group >= 0)
        atomicMax(&own.exponents[group], exponent_of(seen.mass));
    const int widened = __syncthreads_count(group >= 0 && seen.is_widened);
    const int on_edge = __syncthreads_count(group >= 0 && seen.is_on_edge);

    /* Each count becomes the rank of the block's first particle. */
    if (thread < PROJECT_GROUPS && own.counts[thread] > 0) {
        own.counts[thread] = atomicAdd(&tally->counts[thread], own.counts[thread]);
        atomicMax(&tally->exponents[thread], own.exponents[thread]);
    }
    if (thread == 0 && widened > 0)
        atomicAdd(&tally->widened, widened);
    if (thread == 0 && on_edge > 0)
        atomicAdd(&tally->on_edge, on_edge);
    __syncthreads();
    if (p < count)
        slots[p] = make_int2(group, group < 0 ? 0 : own.counts[group] + rank);
}

DC_PASS(sort)
{
    const int64_t p = (int64_t)blockIdx.x * PROJECT_THREADS + threadIdx.x;
    if (p >= count || slots[p].x < 0)
        return;
    const int2 slot = slots[p];
    int64_t to = slot.y;
    for (int before = slot.x < PROJECT_DOMAINS ? 0 : PROJECT_DOMAINS; before < slot.x; before++)
        to += tally->counts[before];
    if (slot.x >= PROJECT_DOMAINS)
        spots[to] = spot_of(FOOTPRINT_AT(p), &view);
    else
        store_term(FOOTPRINT_AT(p), slot.x, &view, tally->exponents[slot.x],
                   sorted_positions + 3 * to, sorted_masses + to, sorted_radii + to);
}
