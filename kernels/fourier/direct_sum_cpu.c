/* The direct sum on a CPU. Specialized on BASIS, REAL and RADIUS, and built for each instruction
 * set.
 *
 * A task is one tile of the quadrant and one slice of the particles. For each batch it tabulates
 * sines and cosines along the tile's edges. On each patch it then tabulates K, from fits where
 * they hold, and adds up the products a vector of points at a time. */
#ifdef _OPENMP
#include <omp.h>
#else
#define omp_get_max_threads() 1
#define omp_get_thread_num() 0
#endif

#define ADD_TO(address, value) (*(address) += (value))

#include "bases.h"
#include "quadrant.h"

#if defined(__AVX512F__)
enum { VECTOR_BYTES = 64 };
#elif defined(__AVX2__)
enum { VECTOR_BYTES = 32 };
#else
enum { VECTOR_BYTES = 16 };
#endif

enum {
    LANES = VECTOR_BYTES / sizeof(REAL),
    PATCH = 16,
    POINTS = PATCH * PATCH, /* point k of a patch is at i = k % PATCH, j = k / PATCH */
    TILE = 64,
    PATCHES = TILE / PATCH * (TILE / PATCH),
    BATCH = 16,
    BATCHES_PER_CARRY = 8
};

typedef REAL vector __attribute__((vector_size(VECTOR_BYTES), may_alias));

typedef struct {
    const REAL *positions, *masses, *radii;
    fourier_axis u_axis, v_axis;
    fourier_step step;
    fourier_size cutoff, samples;
    REAL *spectrum;
} job;

/* The phasors of one particle along one edge of a tile. */
typedef struct {
    REAL cosines[TILE], sines[TILE];
    char cache_offset[64]; /* puts the particles of a batch in different cache sets */
} edge;

/* The first index of each array of sums is 1 for the mirror image. */
typedef struct {
    __align__(64) REAL places[POINTS];
    REAL sums[2][PRODUCTS][POINTS];
    double totals[2][PRODUCTS][POINTS];
    band range;
    int i, j, images;
} patch;

typedef struct {
    patch patches[PATCHES];
    edge at_i[2][BATCH], at_j[2][BATCH]; /* those at i carry the mass */
    REAL transforms[BATCH][POINTS + 64 / sizeof(REAL)];
} workspace;

/* Returns how many images the tile sums: 0, 1, or 2 if any patch is mirrored. */
static int start_tile(workspace *work, const job *sum, int tile_i, int tile_j)
{
    int images = 0;
    for (int p = 0; p < PATCHES; p++) {
        patch *own = &work->patches[p];
        own->i = tile_i + p * PATCH % TILE;
        own->j = tile_j + p * PATCH / TILE * PATCH;
        own->images = images_of_square(own->i, own->j, sum->step, sum->cutoff);
        if (own->images == 0)
            continue;
        images = max(images, own->images);
        own->range = band_of_square(own->i, own->j, PATCH, sum->step);
        for (int k = 0; k < POINTS; k++)
            own->places[k] =
                place_in_band(own->range, own->i + k % PATCH, own->j + k / PATCH, sum->step);
        memset(own->sums, 0, sizeof own->sums);
        memset(own->totals, 0, sizeof own->totals);
    }
    return images;
}

/* Each phasor is the product of one for its patch and one for its place in the patch. */
static void stage_edge(edge *staged, REAL amplitude, double rate, int first)
{
    REAL cosines[PATCH], sines[PATCH], start_cosines[PATCH], start_sines[PATCH];
    for (int k = 0; k < PATCH; k++) {
        phasor offset = turns(rate * k), start = turns(rate * (first + (double)k * PATCH));
        cosines[k] = offset.cosine;
        sines[k] = offset.sine;
        start_cosines[k] = amplitude * start.cosine;
        start_sines[k] = amplitude * start.sine;
    }
    for (int p = 0; p < TILE / PATCH; p++) {
#pragma omp simd
        for (int k = 0; k < PATCH; k++) {
            staged->cosines[p * PATCH + k] =
                start_cosines[p] * cosines[k] - start_sines[p] * sines[k];
            staged->sines[p * PATCH + k] =
                start_cosines[p] * sines[k] + start_sines[p] * cosines[k];
        }
    }
}

static void tabulate_transforms(workspace *work, const patch *own, const REAL *radii, int count)
{
    const band range = own->range;
    REAL values[NODES][BATCH], powers[NODES][BATCH];
    int methods[BATCH];

    /* The fits are vectorized across the batch. */
    for (int n = 0; n < NODES; n++) {
        REAL at = frequency_at(range, node(n));
        for (int p = 0; p < BATCH; p++)
            values[n][p] = BASIS(at * radii[p]);
    }
    for (int p = 0; p < BATCH; p++) {
        REAL column[NODES], chebyshev[NODES];
        DC_UNROLL
        for (int n = 0; n < NODES; n++)
            column[n] = values[n][p];
        to_chebyshev(column, chebyshev);
        methods[p] = choose_method(chebyshev, range.half_width * radii[p]);
        to_powers(chebyshev, FULL_DEGREE, column);
        DC_UNROLL
        for (int n = 0; n < NODES; n++)
            powers[n][p] = column[n];
    }

    for (int p = 0; p < count; p++) {
        REAL *restrict transforms = work->transforms[p], column[NODES], radius = radii[p];
        for (int n = 0; n < NODES; n++)
            column[n] = powers[n][p];
        if (methods[p] == BY_BASIS)
            for (int k = 0; k < POINTS; k++)
                transforms[k] = BASIS(frequency_at(range, own->places[k]) * radius);
        else
            for (int k = 0; k < POINTS; k++)
                transforms[k] = evaluate(column, FULL_DEGREE, own->places[k]);
    }
}

DC_INLINE void accumulate(const workspace *work, patch *own, int images, int count)
{
    for (int k = 0; k < POINTS; k += LANES) {
        int i = own->i % TILE + k % PATCH, j = own->j % TILE + k / PATCH;
        vector sums[2][PRODUCTS] = {0};
        for (int p = 0; p < count; p++) {
            DC_UNROLL
            for (int image = 0; image < images; image++) {
                const edge *at_i = &work->at_i[image][p], *at_j = &work->at_j[image][p];
                vector cosines = *(const vector *)&at_i->cosines[i];
                vector sines = *(const vector *)&at_i->sines[i];
                if (RADIUS_VARIES) {
                    cosines *= *(const vector *)&work->transforms[p][k];
                    sines *= *(const vector *)&work->transforms[p][k];
                }
                sums[image][COS_COS] += cosines * at_j->cosines[j];
                sums[image][COS_SIN] += cosines * at_j->sines[j];
                sums[image][SIN_COS] += sines * at_j->cosines[j];
                sums[image][SIN_SIN] += sines * at_j->sines[j];
            }
        }
        DC_UNROLL
        for (int c = 0; c < images * PRODUCTS; c++)
            *(vector *)&own->sums[c / PRODUCTS][c % PRODUCTS][k] +=
                sums[c / PRODUCTS][c % PRODUCTS];
    }
}

static void add_batch(workspace *work, const job *sum, int images, int64_t first, int count)
{
    const int tile_i = work->patches[0].i, tile_j = work->patches[0].j;
    REAL radii[BATCH] = {0};
    for (int p = 0; p < count; p++) {
        const REAL *position = sum->positions + 3 * (first + p);
        double rates[] = {turns_per_step(position, sum->u_axis, sum->step.x),
                          turns_per_step(position, sum->v_axis, sum->step.y)};
        for (int image = 0; image < images; image++) {
            stage_edge(&work->at_i[image][p], sum->masses[first + p], rates[image], tile_i);
            stage_edge(&work->at_j[image][p], 1, rates[!image], tile_j);
        }
        if (RADIUS_VARIES)
            radii[p] = sum->radii[first + p];
    }
    for (patch *own = work->patches; own < work->patches + PATCHES; own++) {
        if (own->images > 0 && RADIUS_VARIES)
            tabulate_transforms(work, own, radii, count);
        if (own->images == 2)
            accumulate(work, own, 2, count);
        else if (own->images == 1)
            accumulate(work, own, 1, count);
    }
}

static void carry(patch *own)
{
    for (int image = 0; image < own->images; image++) {
        for (int c = 0; c < PRODUCTS; c++) {
            for (int k = 0; k < POINTS; k++) {
                own->totals[image][c][k] += (double)own->sums[image][c][k];
                own->sums[image][c][k] = 0;
            }
        }
    }
}

static void apply_common_transform(patch *own, const job *sum)
{
    for (int k = 0; own->images > 0 && k < POINTS; k++) {
        REAL r = (REAL)frequency(own->i + k % PATCH, own->j + k / PATCH, sum->step);
        double transform = (double)BASIS(r * *sum->radii);
        for (int c = 0; c < 2 * PRODUCTS; c++)
            own->totals[c / PRODUCTS][c % PRODUCTS][k] *= transform;
    }
}

static void add_patch(const patch *own, const job *sum)
{
    for (int image = 0; image < own->images; image++) {
        for (int k = 0; k < POINTS; k++) {
            REAL products[PRODUCTS];
            for (int c = 0; c < PRODUCTS; c++)
                products[c] = (REAL)own->totals[image][c][k];
            add_point(sum->spectrum, sum->samples, sum->cutoff, own->i + k % PATCH,
                      own->j + k / PATCH, image, products);
        }
    }
}

static void finish_tile(workspace *work, const job *sum)
{
    for (int p = 0; !RADIUS_VARIES && p < PATCHES; p++)
        apply_common_transform(&work->patches[p], sum);
#pragma omp critical(fourier_spectrum)
    for (int p = 0; p < PATCHES; p++)
        add_patch(&work->patches[p], sum);
}

static void add_slice(workspace *work, const job *sum, int images, int64_t first, int64_t end)
{
    while (first < end) {
        for (int batch = 0; batch < BATCHES_PER_CARRY && first < end; batch++, first += BATCH)
            add_batch(work, sum, images, first, (int)min(end - first, BATCH));
        for (int p = 0; p < PATCHES; p++)
            carry(&work->patches[p]);
    }
}

DC_CPU_BODY
{
    const job sum = {positions, masses, radii, u_axis, v_axis, step, cutoff, samples, spectrum};
    const int64_t tiles_i = (cutoff.x + TILE - 1) / TILE, tiles_j = (cutoff.y + TILE - 1) / TILE;
    const int64_t slices = fourier_slices(end_term - first_term, SLICES);
    const int64_t slice_size = (end_term - first_term - 1) / slices + 1;
    const int64_t tasks = tiles_i * tiles_j * slices;
    const int threads = (int)min(omp_get_max_threads(), tasks);

    workspace *workspaces = aligned_alloc(_Alignof(workspace), (size_t)threads * sizeof(workspace));
    if (!workspaces)
        return dc_fail(DC_OUT_OF_MEMORY, "there is no memory for %d threads; lower OMP_NUM_THREADS",
                       threads);

#pragma omp parallel num_threads(threads)
    {
        /* A thread's totals go to the spectrum only when its next task is on another tile. */
        workspace *work = &workspaces[omp_get_thread_num()];
        int64_t tile = -1;
        int images = 0;
#pragma omp for schedule(dynamic) nowait
        for (int64_t task = 0; task < tasks; task++) {
            if (task / slices != tile) {
                if (images > 0)
                    finish_tile(work, &sum);
                tile = task / slices;
                images = start_tile(work, &sum, (int)(tile % tiles_i) * TILE,
                                    (int)(tile / tiles_i) * TILE);
            }
            int64_t first = first_term + task % slices * slice_size;
            if (images > 0)
                add_slice(work, &sum, images, first, min(first + slice_size, end_term));
        }
        if (images > 0)
            finish_tile(work, &sum);
    }
    free(workspaces);
    return DC_OK;
}
