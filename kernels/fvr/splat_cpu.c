/* Splatting on a CPU. Specialized on ORDER and FOOTPRINT, and built for each instruction set.
 *
 * After a counting sort by bin, a task sums a run of one bin's spots in float, on a patch that
 * stays in the cache and needs no clipping. It then adds the patch to the picture. */
#include "locks.h"
#include "quadrant.h"

enum { LANES = 8, RUN = 256, TASK = 8 * RUN };
enum { SPAN = (2 * MOST_RADIUS + 2 + LANES) / LANES * LANES, SIDE = SPLAT_BIN + SPAN };

typedef float vector __attribute__((vector_size(LANES * sizeof(float)), aligned(4), may_alias));
typedef int flags __attribute__((vector_size(sizeof(vector))));

typedef struct {
    __align__(64) float at[SIDE][SIDE + LANES];
    int corner[2];       /* in the picture */
    int low[2], high[2]; /* of the part that is not 0 */
} patch;

/* The mass beyond each of a spot's corners, negated to the left of the centre. The first row is
 * the line through the centre. The lines above it follow, and then those below, each outward. */
typedef struct {
    float at[SPAN][SPAN + LANES];
    float on_axis[SPAN];
} corners;

DC_INLINE void find_corners(corners *all, const splat_profile *profile, extent x, extent y)
{
    const int rows = y.before + y.after + 1, columns = x.before + x.after + 1;
    float heights[SPAN], scales[SPAN], stretches[SPAN], fractions[SPAN];
    float terms[SPAN][SPLAT_LINE_TERMS];
    int indices[SPAN];
    for (int first = 0; first < rows; first += LANES) {
#pragma omp simd
        for (int lane = 0; lane < LANES; lane++) {
            const int row = first + lane;
            const float pixels = row > y.after ? (float)(row - y.after - 1) + y.offset
                                               : positive((float)row - y.offset);
            const grid_line line = line_at(pixels * y.pixel);
            all->on_axis[row] = line.scale * bend(line.distance, 1, ORDER);
            heights[row] = line.distance;
            scales[row] = line.scale;
            stretches[row] = line.stretch;
            fractions[row] = line.fraction;
            indices[row] = line.index;
        }
    }
    for (int row = 0; row < rows; row++) {
        const vector *lines = (const vector *)profile->lines[indices[row]];
        *(vector *)terms[row] = lines[0] + fractions[row] * (lines[1] - lines[0]);
        all->on_axis[row] *= raised(terms[row][0], 8);
        all->at[row][0] = 0;
    }
    for (int first = 0; first < columns; first += LANES) {
        float distances[LANES], signs[LANES];
#pragma omp simd
        for (int lane = 0; lane < LANES; lane++) {
            const int line = first + lane + 1 - x.before;
            distances[lane] = fabsf((float)line - x.offset) * x.pixel;
            signs[lane] = line > x.after ? 0.0F : line > 0 ? 1.0F : -1.0F;
        }
        for (int row = 0; row < rows; row++) {
#pragma omp simd
            for (int lane = 0; lane < LANES; lane++)
                all->at[row][first + lane + 1] = signs[lane] * scales[row] *
                                                 tail_at(terms[row], heights[row], distances[lane] * stretches[row]);
        }
    }
}

/* The mass in these columns that lies beyond a row's line. The centre's column has two parts. */
DC_INLINE void find_strips(vector *strips, const corners *all, int row, int first,
                           const vector *twice_at_centre)
{
    const float *left = &all->at[row][first];
    *strips =
        *(const vector *)left - *(const vector *)(left + 1) + *twice_at_centre * all->on_axis[row];
}

DC_INLINE void add_shares(float *pixels, const vector *inner, const vector *outer, float weight)
{
    const vector shares = *inner - *outer;
    *(vector *)pixels += weight * (vector)((flags)shares & (shares > 0));
}

DC_INLINE void add_spot(patch *sums, const splat_profile *profile, extent x, extent y, float weight)
{
    const flags lanes = {0, 1, 2, 3, 4, 5, 6, 7};
    const vector none = {0};
    const int left = x.centre - x.before - sums->corner[0], centre = y.centre - sums->corner[1];
    corners all;
    find_corners(&all, profile, x, y);
    for (int first = 0; first <= x.before + x.after; first += LANES) {
        const vector twice_at_centre = (vector)((flags)(none + 2) & (lanes == x.before - first));
        DC_UNROLL
        for (int way = 1; way >= -1; way -= 2) {
            const int lines = way > 0 ? y.after : y.before, skipped = way > 0 ? 0 : y.after;
            vector inner, outer;
            find_strips(&inner, &all, 0, first, &twice_at_centre);
            for (int k = 0; k < lines; k++, inner = outer) {
                find_strips(&outer, &all, skipped + k + 1, first, &twice_at_centre);
                add_shares(&sums->at[centre + way * k][left + first], &inner, &outer, weight);
            }
            add_shares(&sums->at[centre + way * lines][left + first], &inner, &none, weight);
        }
    }
    sums->low[0] = min(sums->low[0], left);
    sums->high[0] = max(sums->high[0], left + x.before + x.after + 1);
    sums->low[1] = min(sums->low[1], centre - y.before);
    sums->high[1] = max(sums->high[1], centre + y.after + 1);
}

static void add_row(double *pixels, splat_canvas canvas, const float *values, int x, int count,
                    double unit)
{
    for (int done = canvas.wraps ? 0 : max(-x, 0), length = 1; done < count && length > 0;
         done += length) {
        const int start = canvas.wraps ? wrapped(x + done, canvas.width) : x + done;
        length = min(count - done, canvas.width - start);
        for (int k = 0; k < length; k++)
            pixels[start + k] += unit * (double)values[done + k];
    }
}

/* Leaves the patch empty. */
static void add_patch(double *picture, splat_canvas canvas, patch *sums, double unit,
                      lock_set *locks)
{
    const int count = sums->high[0] - sums->low[0];
    for (int row = sums->low[1]; row < sums->high[1]; row++) {
        const int place = sums->corner[1] + row;
        const int y = canvas.wraps ? wrapped(place, canvas.height) : place;
        float *values = &sums->at[row][sums->low[0]];
        if (0 <= y && y < canvas.height) {
            lock(locks, y);
            add_row(picture + (int64_t)y * canvas.width, canvas, values,
                    sums->corner[0] + sums->low[0], count, unit);
            unlock(locks, y);
        }
        memset(values, 0, (size_t)count * sizeof *values);
    }
}

/* -1 for a spot that is too far away to reach the picture. */
DC_INLINE int bin_along(double place, int pixels)
{
    return place > -SPLAT_BORDER && place < pixels + SPLAT_BORDER
               ? ((int)floor(place) + SPLAT_BORDER) / SPLAT_BIN
               : -1;
}

DC_INLINE int bin_of(const splat_spot *spot, splat_canvas canvas)
{
    const int x = bin_along(spot->x, canvas.width), y = bin_along(spot->y, canvas.height);
    return x < 0 || y < 0 ? -1 : y * splat_bins_along(canvas.width) + x;
}

/* Draws the spots from sorted[first] on that share its bin. Returns how many it drew. */
static int draw_run(patch *sums, lock_set *locks, int first, int end, DC_PARAMETERS)
{
    const int bin = bin_of(&spots[sorted[first]], canvas), across = splat_bins_along(canvas.width);
    const int length = min(min(end, starts[bin]) - first, RUN);
    splat_spot run[RUN];
    double unit = DBL_MIN;
    for (int k = 0; k < length; k++) {
        run[k] = spots[sorted[first + k]];
        unit = fabs(run[k].weight) > unit ? fabs(run[k].weight) : unit;
    }
    for (int axis = 0; axis < 2; axis++) {
        sums->corner[axis] =
            (axis ? bin / across : bin % across) * SPLAT_BIN - SPLAT_BORDER - MOST_RADIUS;
        sums->low[axis] = SIDE;
        sums->high[axis] = 0;
    }
    for (int k = 0; k < length; k++)
        add_spot(sums, profile, extent_of(run[k].x, run[k].radius),
                 extent_of(run[k].y, run[k].radius * canvas.aspect),
                 (float)(run[k].weight * (1 / unit)));
    add_patch(picture, canvas, sums, unit, locks);
    return length;
}

DC_CPU_BODY
{
    const int bins = splat_bins_along(canvas.width) * splat_bins_along(canvas.height);
    lock_set locks = {0};

    /* Afterwards, starts has the end of each bin. */
    memset(starts, 0, (size_t)(bins + 1) * sizeof *starts);
    for (int p = 0; p < count; p++)
        starts[bin_of(&spots[p], canvas) + 1]++;
    starts[0] = 0;
    for (int bin = 0; bin < bins; bin++)
        starts[bin + 1] += starts[bin];
    for (int p = 0; p < count; p++) {
        const int bin = bin_of(&spots[p], canvas);
        if (bin >= 0)
            sorted[starts[bin]++] = p;
    }

#pragma omp parallel
    {
        patch sums = {{{0}}, {0}, {0}, {0}};
#pragma omp for schedule(dynamic)
        for (int task = 0; task < starts[bins]; task += TASK)
            for (int first = task, end = min(task + TASK, starts[bins]); first < end;)
                first += draw_run(&sums, &locks, first, end, DC_PARAMETER_NAMES);
    }
    return DC_OK;
}
