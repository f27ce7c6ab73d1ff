/* Splatting on a GPU. Specialized on ORDER and FOOTPRINT.
 *
 * A block sorts its spots by height. A warp then takes 32 of them, and lays their vertical grid
 * lines side by side. A lane walks along one line, outward from the centre, and differences with
 * its neighbour give the pixels between them. So lanes are busy whatever the spots' sizes, and
 * neighbouring lanes add to neighbouring pixels. */
#include "quadrant.h"

/* The first lanes repeat the previous round's last lines, for their neighbours. */
enum { LANES = 32, REPEATED = 2 };

typedef struct {
    extent x, y;
    double weight;
} staged_spot;

/* A spot's vertical lines are numbered from 1 - before to after + 2. Line 1 passes through the
 * centre, and the last is beyond the rim. Any but line 1 is the right edge of a column of pixels.
 */
typedef struct {
    grid_line line;
    float terms[SPLAT_LINE_TERMS];
    float of_own, of_left, of_second; /* how the column's mass follows from that beyond 3 lines */
} column;

DC_INLINE column column_of(extent x, int line, const splat_profile *profile)
{
    const float pixels = line < 1 ? x.offset - (float)line : (float)(line - 1) - x.offset;
    column own;
    own.line = line_at(line == 1 ? 0 : line > x.after + 1 ? 1 : pixels * x.pixel);
    DC_UNROLL
    for (int k = 0; k < SPLAT_LINE_TERMS / 4; k++) {
        const float4 *lines = (const float4 *)profile->lines[own.line.index] + k;
        const float4 low = lines[0], high = lines[SPLAT_LINE_TERMS / 4];
        float *terms = own.terms + 4 * (size_t)k;
        terms[0] = low.x + own.line.fraction * (high.x - low.x);
        terms[1] = low.y + own.line.fraction * (high.y - low.y);
        terms[2] = low.z + own.line.fraction * (high.z - low.z);
        terms[3] = low.w + own.line.fraction * (high.w - low.w);
    }

    /* The centre's column has a part on each side of line 1. */
    own.of_own = line < 1 ? 1 : -1;
    own.of_left = line == 1 - x.before ? 0 : line == 2 ? 2 : -own.of_own;
    own.of_second = line == 2 && x.before > 0 ? -1 : 0;
    return own;
}

/* The column's mass beyond this distance above or below the centre. Every lane must call it. */
DC_INLINE float column_beyond(const column *own, float along)
{
    const float v = sqrtf(positive(1 - along * own->line.stretch));
    const float mass = mass_beyond(own->terms, own->line.room, along, v);
    return own->of_own * mass + own->of_left * __shfl_up_sync(~0U, mass, 1) +
           own->of_second * __shfl_up_sync(~0U, mass, 2);
}

/* rows is the canvas's height, or 0 for a lane that adds nothing. */
DC_INLINE void add_share(double *pixels, int y, int rows, int width, double weight, float share)
{
    const int row = y * width;
    if (share > 0 && (unsigned)y < (unsigned)rows)
        atomicAdd(&pixels[row], weight * (double)share);
}

/* No spot in the warp has more than `steps` rows on either side of its centre's. */
DC_INLINE void add_column(staged_spot spot, int line, int steps, bool adds, splat_canvas canvas,
                          const splat_profile *profile, double *picture)
{
    const column own = column_of(spot.x, line, profile);
    const int place = spot.x.centre + line - (line < 1 ? 1 : 2);
    const int x = canvas.wraps ? wrapped(place, canvas.width) : place;
    const int rows = adds && line != 1 && (unsigned)x < (unsigned)canvas.width ? canvas.height : 0;
    const int period = canvas.wraps ? canvas.height : 0;
    double *pixels = picture + (rows > 0 ? x : 0);

    int above = canvas.wraps ? wrapped(spot.y.centre, period) : spot.y.centre, below = above;
    const float first_up = (1 - spot.y.offset) * spot.y.pixel,
                first_down = spot.y.offset * spot.y.pixel;
    float up = column_beyond(&own, first_up), down = column_beyond(&own, first_down);
    add_share(pixels, above, rows, canvas.width, spot.weight,
              2 * column_beyond(&own, 0) - up - down);
    DC_UNROLL_BY(1)
    for (int step = 1; step <= steps; step++) {
        const float further = (float)step * spot.y.pixel;
        float next_up = 0, next_down = 0;
        if (step < steps) {
            next_up = column_beyond(&own, first_up + further);
            next_down = column_beyond(&own, first_down + further);
        }
        above = above + 1 == period ? 0 : above + 1;
        below = (below == 0 ? period : below) - 1;
        add_share(pixels, above, rows, canvas.width, spot.weight, up - next_up);
        add_share(pixels, below, rows, canvas.width, spot.weight, down - next_down);
        up = next_up;
        down = next_down;
    }
}

DC_INLINE int steps_of(extent y) { return max(y.before, y.after); }

/* Returns the sum of this lane's value and the earlier lanes'. */
DC_INLINE int running_sum(int value, int lane)
{
    DC_UNROLL
    for (int step = 1; step < LANES; step *= 2) {
        const int before = __shfl_up_sync(~0U, value, step);
        value += lane >= step ? before : 0;
    }
    return value;
}

DC_KERNEL
{
    __shared__ staged_spot staged[SPLAT_THREADS];
    __shared__ int tallies[LANES];
    const int thread = (int)threadIdx.x, lane = thread % LANES;
    const int64_t first = (int64_t)blockIdx.x * SPLAT_THREADS;
    const int size = (int)min(count - first, (int64_t)SPLAT_THREADS);
    const splat_spot spot = spots[first + min(thread, size - 1)];
    const staged_spot own = {extent_of(spot.x, spot.radius),
                             extent_of(spot.y, spot.radius * canvas.aspect), spot.weight};
    if (thread < LANES)
        tallies[thread] = 0;
    __syncthreads();
    const int rank = thread < size ? atomicAdd(&tallies[steps_of(own.y)], 1) : 0;
    __syncthreads();
    const int start = running_sum(tallies[lane], lane) - tallies[lane];
    const int slot = __shfl_sync(~0U, start, steps_of(own.y)) + rank;
    if (thread < size)
        staged[slot] = own;
    __syncthreads();

    const extent x = staged[min(thread, size - 1)].x;
    const int end = running_sum(thread < size ? x.before + x.after + 2 : 0, lane);
    const int total = __shfl_sync(~0U, end, LANES - 1);
    for (int done = 0; done < total; done += LANES - REPEATED) {
        const int item = done + lane - REPEATED, held = min(max(item, 0), total - 1);
        int owner = 0;
        DC_UNROLL
        for (int step = LANES / 2; step > 0; step /= 2)
            owner += __shfl_sync(~0U, end, owner + step - 1) <= held ? step : 0;
        const staged_spot chosen = staged[thread - lane + owner];
        const int line = chosen.x.after + 3 - (__shfl_sync(~0U, end, owner) - held);
        add_column(chosen, line, __shfl_sync(~0U, steps_of(chosen.y), LANES - 1),
                   lane >= REPEATED && item < total, canvas, profile, picture);
    }
}
