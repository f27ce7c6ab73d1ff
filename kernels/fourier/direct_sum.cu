/* The direct sum on a GPU. Specialized on BASIS, REAL and RADIUS.
 *
 * A block takes one tile of the quadrant and one slice of the particles. The tile is 2 x 2
 * patches, a warp to each, and a thread keeps the sums of 4 x 2 points in registers. For every
 * batch of particles, the threads first share out the costly part: the sines and cosines along the
 * tile's edges, and a fit of K on each patch. What is left for each point is a few multiply-adds.
 */
#define ADD_TO atomicAdd

#include "bases.h"
#include "quadrant.h"

enum {
    TILE = FOURIER_TILE,
    PATCH = TILE / 2,
    SPAN_I = 4,
    SPAN_J = 2,
    POINTS = SPAN_I * SPAN_J, /* point k of a thread is at i + k / SPAN_J, j + k % SPAN_J */
    SUMS = POINTS * PRODUCTS,

    PARTS = 4,                   /* a tile has this many edges, and as many patches */
    BATCH = IS_DOUBLE ? 16 : 32, /* what fits in shared memory */
    BATCHES_PER_CARRY = 8,
    OCCUPANCY = IS_DOUBLE && RADIUS_VARIES ? 2 : 3
};

/* The edges: a phase along u or v, at the tile's indices i or j. Those at i carry the mass. */
enum { U_AT_I, V_AT_J, V_AT_I, U_AT_J };

/* Aligned, so that shared memory is read 16 bytes at a time. */
typedef struct {
    __align__(16) phasor at[2];
} pair;

typedef struct {
    pair pairs[TILE / 2];
    char bank_offset[16]; /* puts neighbouring threads' stores in different banks */
} edge;

typedef struct {
    __align__(16) REAL powers[NODES]; /* for BY_BASIS, the first is the radius */
    int method;
} fit;

typedef struct {
    edge edges[PARTS];
    fit fits[PARTS];
    char bank_offset[IS_DOUBLE ? 64 : 128]; /* neighbours lie half of the banks apart */
} staged_particle;

/* The points of one thread. */
typedef struct {
    int patch, i, j; /* within the tile */
    band range;
    REAL places[POINTS];
} point_set;

/* Fills an edge with amplitude times the phasors at first, first + 1 and so on. */
DC_INLINE void stage_edge(edge *staged, REAL amplitude, double rate, int first)
{
    phasor stride = turns(rate), next = turns(rate * first);
    next.cosine *= amplitude;
    next.sine *= amplitude;
    DC_UNROLL
    for (int p = 0; p < TILE / 2; p++) {
        pair values;
        DC_UNROLL
        for (int k = 0; k < 2; k++) {
            phasor now = values.at[k] = next;
            next.cosine = now.cosine * stride.cosine - now.sine * stride.sine;
            next.sine = now.cosine * stride.sine + now.sine * stride.cosine;
        }
        staged->pairs[p] = values;
    }
}

DC_INLINE fit fit_patch(band range, REAL radius)
{
    REAL values[NODES], chebyshev[NODES];
    DC_UNROLL
    for (int n = 0; n < NODES; n++)
        values[n] = BASIS(frequency_at(range, node(n)) * radius);
    to_chebyshev(values, chebyshev);

    fit result;
    result.method = choose_method(chebyshev, range.half_width * radius);
    to_powers(chebyshev, result.method, result.powers);
    if (result.method == BY_BASIS)
        result.powers[0] = radius;
    return result;
}

/* degree is a constant. The full one also stands for BY_BASIS. */
DC_INLINE void find_transforms(REAL *transforms, fit fitted, int degree, const point_set *own)
{
    if (degree < FULL_DEGREE || fitted.method == FULL_DEGREE) {
        DC_UNROLL
        for (int k = 0; k < POINTS; k++)
            transforms[k] = evaluate(fitted.powers, degree, own->places[k]);
    } else {
        DC_UNROLL
        for (int k = 0; k < POINTS; k++)
            transforms[k] = BASIS(frequency_at(own->range, own->places[k]) * fitted.powers[0]);
    }
}

DC_INLINE void accumulate(REAL *sums, const REAL *transforms, const edge *at_i, const edge *at_j,
                          const point_set *own)
{
    const pair firsts[] = {at_i->pairs[own->i / 2], at_i->pairs[own->i / 2 + 1]};
    const pair seconds = at_j->pairs[own->j / 2];
    DC_UNROLL
    for (int k = 0; k < POINTS; k++) {
        phasor first = firsts[k / SPAN_J / 2].at[k / SPAN_J % 2], second = seconds.at[k % SPAN_J];
        if (RADIUS_VARIES) {
            first.cosine *= transforms[k];
            first.sine *= transforms[k];
        }
        sums[k * PRODUCTS + COS_COS] += first.cosine * second.cosine;
        sums[k * PRODUCTS + COS_SIN] += first.cosine * second.sine;
        sums[k * PRODUCTS + SIN_SIN] += first.sine * second.sine;
        sums[k * PRODUCTS + SIN_COS] += first.sine * second.cosine;
    }
}

DC_INLINE void add_particle(REAL *sums, const staged_particle *particle, int degree,
                            const point_set *own, bool is_mirrored)
{
    const edge *edges = particle->edges;
    REAL transforms[POINTS] = {0};
    if (RADIUS_VARIES)
        find_transforms(transforms, particle->fits[own->patch], degree, own);
    accumulate(sums, transforms, &edges[U_AT_I], &edges[V_AT_J], own);
    if (is_mirrored)
        accumulate(sums + SUMS, transforms, &edges[V_AT_I], &edges[U_AT_J], own);
}

/* A vote finds the particles whose fits have this degree, so that they make a loop with no branch
 * in it. Unrolling it is slower. */
DC_INLINE void add_degree(REAL *sums, const staged_particle *batch, int degree,
                          const point_set *own, bool is_mirrored)
{
    const int lane = (int)threadIdx.x % warpSize;
    unsigned left = __ballot_sync(
        ~0U, lane < BATCH && min(batch[lane].fits[own->patch].method, (int)FULL_DEGREE) == degree);
    while (left) {
        const int p = 31 - __clz((int)left);
        left ^= 1U << p;
        add_particle(sums, &batch[p], degree, own, is_mirrored);
    }
}

DC_INLINE void add_batch(REAL *sums, const staged_particle *batch, const point_set *own,
                         bool is_mirrored)
{
    if (RADIUS_VARIES) {
        add_degree(sums, batch, LEAST_DEGREE, own, is_mirrored);
        add_degree(sums, batch, SHORT_DEGREE, own, is_mirrored);
        add_degree(sums, batch, FULL_DEGREE, own, is_mirrored);
    } else {
        for (int p = 0; p < BATCH; p++)
            add_particle(sums, &batch[p], 0, own, is_mirrored);
    }
}

/* Moves the sums into the totals. What rounding drops from a total stays in its sum, so the error
 * does not grow with the number of particles. */
DC_INLINE void carry(volatile REAL *totals, REAL *sums)
{
    DC_UNROLL
    for (int k = 0; k < 2 * SUMS; k++) {
        REAL before = totals[k], after = before + sums[k];
        totals[k] = after;
        sums[k] -= after - before;
    }
}

DC_INLINE band band_of_patch(int tile_i, int tile_j, int patch, fourier_step step)
{
    return band_of_square(tile_i + patch % 2 * PATCH, tile_j + patch / 2 * PATCH, PATCH, step);
}

DC_INLINE point_set choose_points(int tile_i, int tile_j, fourier_step step)
{
    const int lane = (int)threadIdx.x % warpSize, across = PATCH / SPAN_I;
    point_set own;
    own.patch = (int)threadIdx.x / warpSize;
    own.i = own.patch % 2 * PATCH + lane % across * SPAN_I;
    own.j = own.patch / 2 * PATCH + lane / across * SPAN_J;
    own.range = band_of_patch(tile_i, tile_j, own.patch, step);
    DC_UNROLL
    for (int k = 0; k < POINTS; k++)
        own.places[k] = place_in_band(own.range, tile_i + own.i + k / SPAN_J,
                                      tile_j + own.j + k % SPAN_J, step);
    return own;
}

DC_KERNEL_AT_OCCUPANCY(OCCUPANCY)
{
    __shared__ staged_particle staged[BATCH];

    const int tile_i = (int)blockIdx.x * TILE, tile_j = (int)blockIdx.y * TILE;
    const int images = images_of_square(tile_i, tile_j, step, cutoff);
    if (images == 0)
        return;
    const point_set own = choose_points(tile_i, tile_j, step);

    /* What this thread stages. In a short batch, half of the threads make edges and half fits. */
    const int thread = (int)threadIdx.x, slot = thread / PARTS % BATCH, part = thread % PARTS;
    const bool makes_edge = thread < BATCH * PARTS;
    const bool makes_fit = RADIUS_VARIES && thread >= FOURIER_THREADS - BATCH * PARTS;
    const bool along_u = part == U_AT_I || part == U_AT_J, at_i = part == U_AT_I || part == V_AT_I;
    const band staged_band = band_of_patch(tile_i, tile_j, part, step);

    /* The second half of each is for the mirror image. Being volatile keeps the totals, which are
     * seldom touched, out of the registers. */
    REAL sums[2 * SUMS] = {0};
    volatile REAL totals[2 * SUMS];
    for (int k = 0; k < 2 * SUMS; k++)
        totals[k] = 0;

    int until_carry = BATCHES_PER_CARRY;
    for (int64_t first = first_term + (int64_t)blockIdx.z * BATCH; first < end_term;
         first += (int64_t)gridDim.z * BATCH) {
        /* Past the end, the batch's first particle stands in, without its mass. */
        const bool exists = first + slot < end_term;
        const int64_t term = exists ? first + slot : first;
        const REAL mass = exists ? masses[term] : 0;
        const double rate = turns_per_step(positions + 3 * term, along_u ? u_axis : v_axis,
                                           along_u ? step.x : step.y);
        if (makes_fit)
            staged[slot].fits[part] = fit_patch(staged_band, radii[term]);
        if (makes_edge)
            stage_edge(&staged[slot].edges[part], at_i ? mass : 1, rate, at_i ? tile_i : tile_j);
        __syncthreads();

        if (images == 2)
            add_batch(sums, staged, &own, true);
        else
            add_batch(sums, staged, &own, false);
        if (--until_carry == 0) {
            carry(totals, sums);
            until_carry = BATCHES_PER_CARRY;
        }
        __syncthreads();
    }
    carry(totals, sums);

    for (int k = 0; k < images * POINTS; k++) {
        const int i = tile_i + own.i + k % POINTS / SPAN_J, j = tile_j + own.j + k % SPAN_J;
        const REAL common = RADIUS_VARIES ? 1 : BASIS((REAL)frequency(i, j, step) * radii[0]);
        REAL products[PRODUCTS];
        DC_UNROLL
        for (int c = 0; c < PRODUCTS; c++)
            products[c] = common * totals[k * PRODUCTS + c];
        add_point(spectrum, samples, cutoff, i, j, k >= POINTS, products);
    }
}
