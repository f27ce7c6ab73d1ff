/* The direct sum on a GPU. Specialized on BASIS, REAL and RADIUS.
 *
 * A block takes one tile of the quadrant and one slice of the particles. The tile is 2 x 2
 * patches, and each thread keeps the sums of SPAN x SPAN points in registers. For every batch of
 * particles, the threads first share out the costly part: the sines and cosines along the tile's
 * edges, and a fit of K on each patch. What is left for each point is a few multiply-adds. */
#define ADD_TO atomicAdd

#include "bases.h"
#include "quadrant.h"

enum {
    TILE = FOURIER_TILE(REAL),
    PATCH = TILE / 2,
    SPAN = TILE / 8,
    POINTS = SPAN * SPAN,
    SUMS = POINTS * PRODUCTS,

    /* Each particle of a batch is staged by this many threads, with an edge and a patch each. */
    PARTS = 4,
    BATCH = FOURIER_THREADS / PARTS,
    BATCHES_PER_CARRY = 8
};

/* The edges: a phase along u or v, at the tile's indices i or j. Those at i carry the mass. */
enum { U_AT_I, V_AT_J, V_AT_I, U_AT_J };

typedef struct __align__(16) {
    phasor at[SPAN];
} span;

typedef struct __align__(16) {
    span spans[TILE / SPAN];
    char bank_offset[16]; /* puts neighbouring threads' stores in different banks */
} edge;

typedef struct __align__(16) {
    REAL powers[NODES]; /* for BY_BASIS, the first is the radius */
    int method;
} fit;

/* Fills an edge with amplitude times the phasors at first, first + 1 and so on. */
DC_INLINE void stage_edge(edge *staged, REAL amplitude, double rate, int first)
{
    phasor stride = turns(rate), next = turns(rate * first);
    next.cosine *= amplitude;
    next.sine *= amplitude;
    DC_UNROLL
    for (int s = 0; s < TILE / SPAN; s++) {
        span values;
        DC_UNROLL
        for (int k = 0; k < SPAN; k++) {
            phasor now = values.at[k] = next;
            next.cosine = now.cosine * stride.cosine - now.sine * stride.sine;
            next.sine = now.cosine * stride.sine + now.sine * stride.cosine;
        }
        staged->spans[s] = values;
    }
}

DC_INLINE fit fit_patch(band range, REAL radius)
{
    REAL values[NODES], chebyshev[NODES];
    DC_UNROLL
    for (int n = 0; n < NODES; n++)
        values[n] = BASIS(frequency_at(range, node(n)) * radius);
    to_chebyshev(values, chebyshev);

    /* A warp sums two patches, and would diverge unless both used one method. */
    fit result;
    int own = choose_method(chebyshev, range.half_width * radius);
    int neighbour = __shfl_xor_sync(0xffffffff, own, 1);
    result.method = own > neighbour ? own : neighbour;
    to_powers(chebyshev, result.method, result.powers);
    if (result.method == BY_BASIS)
        result.powers[0] = radius;
    return result;
}

DC_INLINE void find_transforms(REAL *transforms, fit fitted, band range, const REAL *places)
{
    if (fitted.method == BY_SHORT_FIT) {
        DC_UNROLL
        for (int k = 0; k < POINTS; k++)
            transforms[k] = evaluate(fitted.powers, SHORT_DEGREE, places[k]);
    } else if (fitted.method == BY_FULL_FIT) {
        DC_UNROLL
        for (int k = 0; k < POINTS; k++)
            transforms[k] = evaluate(fitted.powers, FULL_DEGREE, places[k]);
    } else {
        DC_UNROLL
        for (int k = 0; k < POINTS; k++)
            transforms[k] = BASIS(frequency_at(range, places[k]) * fitted.powers[0]);
    }
}

DC_INLINE void accumulate(REAL *sums, const REAL *transforms, span at_i, span at_j)
{
    DC_UNROLL
    for (int k = 0; k < POINTS; k++) {
        phasor first = at_i.at[k / SPAN], second = at_j.at[k % SPAN];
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

DC_KERNEL
{
    __shared__ edge edges[BATCH][PARTS];
    __shared__ fit fits[BATCH][PARTS];

    const int tile_i = (int)blockIdx.x * TILE, tile_j = (int)blockIdx.y * TILE;
    const square_role role = role_of_square(tile_i, tile_j, step, cutoff);
    if (role == SQUARE_SKIPPED)
        return;

    /* What this thread stages. */
    const int thread = (int)threadIdx.x, slot = thread / PARTS, part = thread % PARTS;
    const bool along_u = part == U_AT_I || part == U_AT_J, at_i = part == U_AT_I || part == V_AT_I;
    const band staged_band =
        band_of_square(tile_i + part % 2 * PATCH, tile_j + part / 2 * PATCH, PATCH, step);

    /* What it sums. */
    const int patch = thread / 16;
    const int span_i = patch % 2 * 4 + thread % 4, span_j = patch / 2 * 4 + thread / 4 % 4;
    const int i = tile_i + span_i * SPAN, j = tile_j + span_j * SPAN;
    const band own_band = band_of_square(i - i % PATCH, j - j % PATCH, PATCH, step);
    REAL places[POINTS];
    DC_UNROLL
    for (int k = 0; k < POINTS; k++)
        places[k] = place_in_band(own_band, i + k / SPAN, j + k % SPAN, step);

    /* The second half of each is for the mirror image. Being volatile keeps the totals, which are
     * seldom touched, out of the registers. */
    REAL sums[2 * SUMS] = {0};
    volatile REAL totals[2 * SUMS];
    for (int k = 0; k < 2 * SUMS; k++)
        totals[k] = 0;

    const int64_t batches = (end_term - first_term + BATCH - 1) / BATCH;
    int until_carry = BATCHES_PER_CARRY;
    for (int64_t batch = blockIdx.z; batch < batches; batch += gridDim.z) {
        /* Past the end, the last particle stands in, without its mass. */
        const int64_t wanted = first_term + batch * BATCH + slot;
        const int64_t term = wanted < end_term ? wanted : end_term - 1;
        const REAL amplitude = !at_i ? 1 : term == wanted ? masses[term] : 0;
        const double rate = along_u ? turns_per_step(positions + 3 * term, u_axis, step.x)
                                    : turns_per_step(positions + 3 * term, v_axis, step.y);
        if (RADIUS_VARIES)
            fits[slot][part] = fit_patch(staged_band, radii[term]);
        stage_edge(&edges[slot][part], amplitude, rate, at_i ? tile_i : tile_j);
        __syncthreads();

        for (int p = 0; p < BATCH; p++) {
            const edge *own = edges[p];
            REAL transforms[POINTS] = {0};
            if (RADIUS_VARIES)
                find_transforms(transforms, fits[p][patch], own_band, places);
            accumulate(sums, transforms, own[U_AT_I].spans[span_i], own[V_AT_J].spans[span_j]);
            if (role == SQUARE_MIRRORED)
                accumulate(sums + SUMS, transforms, own[V_AT_I].spans[span_i],
                           own[U_AT_J].spans[span_j]);
        }
        if (--until_carry == 0) {
            carry(totals, sums);
            until_carry = BATCHES_PER_CARRY;
        }
        __syncthreads();
    }
    carry(totals, sums);

    for (int k = 0; k < (role == SQUARE_MIRRORED ? 2 : 1) * POINTS; k++) {
        const int point_i = i + k % POINTS / SPAN, point_j = j + k % SPAN;
        const REAL common =
            RADIUS_VARIES ? 1 : BASIS((REAL)frequency(point_i, point_j, step) * radii[0]);
        REAL products[PRODUCTS];
        DC_UNROLL
        for (int c = 0; c < PRODUCTS; c++)
            products[c] = common * totals[k * PRODUCTS + c];
        add_point(spectrum, samples, cutoff, point_i, point_j, k >= POINTS, products);
    }
}
