/* A counting sort, in which a block first counts its own particles. Specialized on REAL. */
#include "footprint.h"

DC_KERNEL
{
    __shared__ project_tally own;
    const int thread = (int)threadIdx.x;
    const int64_t p = (int64_t)blockIdx.x * PROJECT_THREADS + thread;
    if (thread < PROJECT_DOMAINS)
        own.counts[thread] = own.exponents[thread] = 0;
    __syncthreads();

    int domain = -1, rank = 0;
    if (p < count && lengths[p] > 0) {
        const footprint seen = footprint_of(positions + 3 * p, masses[p], lengths[p], &view);
        domain = domain_of(seen, &view);
        if (domain >= 0) {
            rank = atomicAdd(&own.counts[domain], 1);
            atomicMax(&own.exponents[domain], exponent_of(seen.mass));
        }
    }
    const int widened =
        __syncthreads_count(domain >= 0 && lengths[p] * view.support < view.least_support);

    /* Each count becomes the rank of the block's first particle. */
    if (thread < PROJECT_DOMAINS && own.counts[thread] > 0) {
        own.counts[thread] = atomicAdd(&tally->counts[thread], own.counts[thread]);
        atomicMax(&tally->exponents[thread], own.exponents[thread]);
    }
    if (thread == 0 && widened > 0)
        atomicAdd(&tally->widened, widened);
    __syncthreads();
    if (p < count)
        slots[p] = make_int2(domain, domain < 0 ? 0 : own.counts[domain] + rank);
}

DC_PASS(sort)
{
    const int64_t p = (int64_t)blockIdx.x * PROJECT_THREADS + threadIdx.x;
    if (p >= count || slots[p].x < 0)
        return;
    int64_t to = slots[p].y;
    for (int before = 0; before < slots[p].x; before++)
        to += tally->counts[before];
    store(footprint_of(positions + 3 * p, masses[p], lengths[p], &view), slots[p].x, &view,
          tally->exponents[slots[p].x], sorted_positions + 3 * to, sorted_masses + to,
          sorted_radii + to);
}
