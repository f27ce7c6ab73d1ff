/* For the families splat and splat_large: every image of every spot, on every pixel. */
#include "../fourier/reference.c"
#include "averages.h"

#ifdef FOOTPRINT
#define IS_SLICE false
#define IS_DRAWN(weight) true
#else
#define IS_SLICE SLICE
#define IS_DRAWN(weight) ((weight)*sign > 0)
#endif

static double value_of(const exact_kernel *kernel, splat_spot spot, double aspect, int x, int y)
{
    const double width = 1 / (double)spot.radius, height = width / aspect;
    const double u = (x - spot.x) * width, v = (y - spot.y) * height;
    if (!IS_SLICE)
        return spot.weight * exact_mass(kernel, u, width, v, height);
    const double distance = hypot(hypot(u + width / 2, v + height / 2), (double)spot.depth);
    return spot.weight * width * height * exact_density(kernel, distance);
}

DC_REFERENCE
{
    const double aspect = (double)canvas.aspect;
    exact_kernel kernel;
    open_exact(&kernel, DC_QUOTE(BASIS));
    for (const splat_spot *spot = spots; spot < spots + count; spot++) {
        const int reach = (int)((double)spot->radius * fmax(aspect, 1)) + 2;
        for (int y = (int)spot->y - reach; IS_DRAWN(spot->weight) && y < spot->y + reach; y++) {
            for (int x = (int)spot->x - reach; x < spot->x + reach; x++) {
                const int column = (x + 1000 * canvas.width) % canvas.width;
                const int row = (y + 1000 * canvas.height) % canvas.height;
                if (canvas.wraps || (column == x && row == y))
                    picture[row * canvas.width + column] += value_of(&kernel, *spot, aspect, x, y);
            }
        }
    }
}
