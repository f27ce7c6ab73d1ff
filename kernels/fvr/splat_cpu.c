/* Splatting on a CPU. Specialized on ORDER and FOOTPRINT, and built for each instruction set.
 *
 * After a counting sort by bin, a task sums a run of one bin's spots in float, on a patch that
 * stays in the cache and needs no clipping. It then adds the patch to the picture. */
#include "corners.h"
#include "locks.h"

enum { STEPS = 3, RUN = 256, TASK = 8 * RUN, SIDE = SPLAT_BIN + SPAN };

/* A thread's workspace. Initialize it to {0}. */
typedef struct {
    __align__(64) float at[SIDE][SIDE + LANES];
    corners under_way[STEPS + 1];
    int corner[2];       /* in the picture */
    int low[2], high[2]; /* of the part that is not 0 */
} patch;

/* Adds a spot LANES columns at a time. The centre's column has a part on each side of the centre,
 * and so has the centre's row. */
DC_INLINE void add_shares(patch *sums, const corners *all, float weight)
{
    const extent x = all->x, y = all->y;
    const int left = x.centre - x.before - sums->corner[0], columns = x.before + x.after + 1;
    const int bottom = y.centre - y.before - sums->corner[1], lines = y.before + y.after + 1;
    const vector none = {0};
    const flags two = (flags)(none + 2);
    for (int first = 0; first < columns; first += LANES) {
        const flags column = (flags){0, 1, 2, 3, 4, 5, 6, 7} + (first - x.before);
        const flags magnitude = (column <= x.after) & INT_MAX, has_right = column < x.after;
        const vector of_left = (vector)(two & (column > 0)) - 1;
        const vector of_right = (vector)(has_right & (flags)((vector)(two & (column < 0)) - 1));
        const vector of_axis = (vector)(two & (column == 0));
        vector below = none;
        for (int line = 0; line < lines; line++) {
            const float *edges = &all->masses[line][first];
            const vector strips = of_left * *(const vector *)edges +
                                  of_right * *(const vector *)(edges + 1) +
                                  of_axis * all->on_axis[line];
            *(vector *)&sums->at[bottom + line - (line > y.before)][left + first] +=
                weight * (vector)((flags)(strips - below) & magnitude);
            below = strips;
        }
        *(vector *)&sums->at[bottom + lines - 1][left + first] +=
            weight * (vector)((flags)below & magnitude);
    }
    sums->low[0] = min(sums->low[0], left);
    sums->high[0] = max(sums->high[0], left + columns);
    sums->low[1] = min(sums->low[1], bottom);
    sums->high[1] = max(sums->high[1], bottom + lines);
}

/* Three spots are under way at a time, each a step behind the next, so that no step waits for the
 * results of the one just before it. */
DC_INLINE void add_spots(patch *sums, const splat_spot *spots, int count, double unit,
                         const splat_profile *profile, float aspect)
{
    corners *under_way = sums->under_way;
    for (int k = 0; k < count + STEPS - 1; k++) {
        if (k < count)
            find_lines(&under_way[k & STEPS], profile, spots[k], aspect);
        if (k >= 1 && k <= count)
            find_masses(&under_way[(k - 1) & STEPS]);
        if (k >= 2)
            add_shares(sums, &under_way[(k - 2) & STEPS],
                       (float)(spots[k - 2].weight * (1 / unit)));
    }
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
               ? (int)((place + SPLAT_BORDER) / SPLAT_BIN)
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
    add_spots(sums, run, length, unit, profile, canvas.aspect);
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
        patch sums = {0};
#pragma omp for schedule(dynamic)
        for (int task = 0; task < starts[bins]; task += TASK)
            for (int first = task, end = min(task + TASK, starts[bins]); first < end;)
                first += draw_run(&sums, &locks, first, end, DC_PARAMETER_NAMES);
    }
    return DC_OK;
}
