/* For the families splat and splat_large. Spots lie in and around the picture. */
#include "profile.h"

#ifdef FOOTPRINT
#define MOST_RADIUS FOOTPRINT
#define LEAST_RADIUS (FOOTPRINT == SPLAT_NARROW_BELOW ? 0.05 : SPLAT_NARROW_BELOW)
#else
#define MOST_RADIUS 100
#define LEAST_RADIUS (SLICE ? 8 : SPLAT_WIDE_BELOW)
#endif

DC_INPUTS
{
    const double margin = canvas.wraps ? 0 : 3;
    fill_profile(profile, DC_PASTE(BASIS, _shape), ORDER);
    for (int64_t p = 0; p < count; p++) {
        spots[p].x = (canvas.width + 2 * margin) * dc_random() - margin;
        spots[p].y = (canvas.height + 2 * margin) * dc_random() - margin;
        spots[p].weight = dc_random() - (p % 3 == 2);
        spots[p].radius = (float)(LEAST_RADIUS + (MOST_RADIUS - LEAST_RADIUS) * dc_random());
        spots[p].depth = (float)(0.8 * dc_random());
    }
}
