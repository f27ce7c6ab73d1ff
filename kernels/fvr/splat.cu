/* Splatting on a GPU. Specialized on ORDER and FOOTPRINT.
 *
 * A warp takes 32 spots, and lays their vertical grid lines side by side. A lane takes one line and
 * walks up it, and differences with its neighbour give the pixels between them. So lanes are busy
 * whatever the spots' widths, and neighbouring lanes add to neighbouring pixels. */
#include "quadrant.h"

/* The first lanes repeat the previous round's last lines, for their neighbours. */
enum { LANES = 32, REPEATED = 2 };

typedef struct {
    extent x, y;
    double weight;
} staged_spot;

/* A spot's lines along an axis are numbered from 1 - before to after + 2. Line 1 passes through
 * the centre, and the last is beyond the rim. Any other ends a pixel. */
DC_INLINE float distance_of(extent own, int line)
{
    const float pixels = line < 1 ? own.offset - (float)line : (float)(line - 1) - own.offset;
    return line == 1 ? 0 : line > own.after + 1 ? 1 : pixels * own.pixel;
}

/* Adds the column of pixels that this line ends. Every lane must call it. */
DC_INLINE void add_column(staged_spot spot, int line, bool adds, DC_PARAMETERS)
{
    const grid_line own = line_at(distance_of(spot.x, line));
    float terms[SPLAT_LINE_TERMS], previous = 0, carried = 0;
    DC_UNROLL
    for (int term = 0; term < SPLAT_LINE_TERMS; term++) {
        const float low = profile->lines[own.index][term];
        terms[term] = low + own.fraction * (profile->lines[own.index + 1][term] - low);
    }

    /* The centre's pixel has a part on each side of line 1. */
    const bool is_first = line == 1 - spot.x.before;
    const float of_own = line < 1 ? 1 : -1;
    const float of_left = is_first ? 0 : line == 2 ? 2 : -of_own;
    const float of_second = line == 2 && spot.x.before > 0 ? -1 : 0;

    int x = spot.x.centre + line - (line < 1 ? 1 : 2), y = spot.y.centre - spot.y.before;
    if (canvas.wraps) {
        x = wrapped(x, canvas.width);
        y = wrapped(y, canvas.height);
    }
    adds = adds && line != 1 && (unsigned)x < (unsigned)canvas.width;

    for (int step = 1 - spot.y.before; __any_sync(~0U, step <= spot.y.after + 2); step++) {
        const float along = distance_of(spot.y, step), square = positive(1 - along * own.stretch);
        const float beyond = mass_beyond(terms, own.room, along, square * rsqrtf(square + 1e-30F));
        const float strip = of_own * beyond + of_left * __shfl_up_sync(~0U, beyond, 1) +
                            of_second * __shfl_up_sync(~0U, beyond, 2);
        const float share = carried + (step <= 1 ? strip - previous : previous - strip);
        previous = strip;
        carried = step == 1 ? share : 0;
        if (step == 1)
            continue;
        if (adds && share > 0 && (unsigned)y < (unsigned)canvas.height)
            atomicAdd(&picture[y * canvas.width + x], spot.weight * (double)share);
        y = canvas.wraps && y + 1 == canvas.height ? 0 : y + 1;
    }
}

DC_KERNEL
{
    __shared__ staged_spot staged[SPLAT_THREADS];
    const int lane = (int)threadIdx.x % LANES;
    const int64_t p = (int64_t)blockIdx.x * SPLAT_THREADS + threadIdx.x;
    const splat_spot spot = spots[min(p, count - 1)];
    const staged_spot own = {extent_of(spot.x, spot.radius),
                             extent_of(spot.y, spot.radius * canvas.aspect), spot.weight};
    staged[threadIdx.x] = own;

    /* The number of lines of this lane's spot and the earlier ones. */
    int end = p < count ? own.x.before + own.x.after + 2 : 0;
    for (int step = 1; step < LANES; step *= 2) {
        const int before = __shfl_up_sync(~0U, end, step);
        end += lane >= step ? before : 0;
    }
    const int total = __shfl_sync(~0U, end, LANES - 1);
    __syncwarp();

    for (int done = 0; done < total; done += LANES - REPEATED) {
        const int item = done + lane - REPEATED, held = min(max(item, 0), total - 1);
        int owner = 0;
        for (int step = LANES / 2; step > 0; step /= 2)
            owner += __shfl_sync(~0U, end, owner + step - 1) <= held ? step : 0;
        const staged_spot chosen = staged[(int)threadIdx.x - lane + owner];
        const int line = chosen.x.after + 3 - (__shfl_sync(~0U, end, owner) - held);
        add_column(chosen, line, lane >= REPEATED && item < total, DC_PARAMETER_NAMES);
    }
}
