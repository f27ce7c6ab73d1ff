/* The pyramid of splat_large, for the GPU and the CPU. Specialized on BASIS, ORDER and SLICE.
 *
 * A tile above level 0 holds a polynomial, as its values at 8 x 8 nodes. The nodes of level 0 are
 * the pixels. Levels are drawn from the top down. A spot is first drawn at its home level, where a
 * tile is about half of its radius, and adds a bound on its error there to the tile's doubt. A
 * tile whose doubt is not small beside its least value is rejected: its spots are drawn again on
 * its children. That happens only where rims are much of what is there to see. */
#ifndef SPLAT_TILES_H
#define SPLAT_TILES_H

#include "samples.h"

/* A tile is accepted if its doubt is under this share of its least value. */
#define ERROR_ALLOWED 4e-3

/* The doubt that marks a rejected tile. */
#define REJECTED (-1.0)

/* The GPU and the CPU each define this. It adds the disc's values and its doubt to the tile. */
DC_INLINE void add_to_tile(const disc *own, const tile_view *tile, void *context, DC_PARAMETERS);

DC_INLINE int64_t index_of(const splat_pyramid *pyramid, int level, int x, int y)
{
    return pyramid->first[level] + y * pyramid->across[level] + x;
}

DC_INLINE tile_view view_of(const disc *own, int level, int x, int y)
{
    const double side = NODES << level;
    const tile_view tile = {level,
                            x,
                            y,
                            {(float)((x * side - own->x) * own->pixel[0]),
                             (float)((y * side - own->y) * own->pixel[1])},
                            {(float)(side * own->pixel[0]), (float)(side * own->pixel[1])}};
    return tile;
}

/* Walks from a tile of the home level down through rejected tiles, and draws those of this level.
 */
DC_INLINE void descend(const disc *own, int level, int x, int y, void *context, DC_PARAMETERS)
{
    for (int at = own->home;;) {
        if (x < pyramid.across[at] && y < pyramid.up[at] &&
            (at == level || doubts[index_of(&pyramid, at, x, y)] == REJECTED)) {
            const tile_view tile = view_of(own, at, x, y);
            if (gap_squared(&tile) < 1 && at > level) {
                at--, x *= 2, y *= 2;
                continue;
            }
            if (gap_squared(&tile) < 1)
                add_to_tile(own, &tile, context, DC_PARAMETER_NAMES);
        }
        while (at < own->home && x & y & 1)
            at++, x /= 2, y /= 2;
        if (at == own->home)
            return;
        y += x & 1;
        x ^= 1;
    }
}

DC_INLINE int tile_at(double place, int level, int count)
{
    const double tile = place / (NODES << level);
    return tile < 0 ? 0 : tile < count ? (int)tile : count - 1;
}

/* The least radius of a spot whose home is this level or above. */
DC_INLINE float least_radius(int level)
{
    return (float)(level < 2 ? SPLAT_WIDE_BELOW * level : 16 << level);
}

/* Draws a spot on one level. Of its rows of home tiles, takes those that are part modulo parts. */
DC_INLINE void draw_spot(splat_spot spot, int level, int part, int parts, void *context,
                         DC_PARAMETERS)
{
    const float room = SLICE ? (1 - spot.depth) * (1 + spot.depth) : 1;
    const float radius = spot.radius * sqrtf(room), smaller = radius * min(canvas.aspect, 1.0F);
    if (!(spot.weight * sign > 0 && radius > 0) || smaller < least_radius(level))
        return;
    const double radii[] = {(double)radius, (double)radius * (double)canvas.aspect};
    const double area = (double)spot.radius * (double)spot.radius * (double)canvas.aspect;
    disc own = {0, 0, spot.weight / area, {1 / radii[0], 1 / radii[1]}, room, level};
    while (own.home < pyramid.top && smaller >= least_radius(own.home + 1))
        own.home++;

    const int images_x = canvas.wraps ? (int)(radii[0] / canvas.width) + 1 : 0;
    const int images_y = canvas.wraps ? (int)(radii[1] / canvas.height) + 1 : 0;
    const int across = pyramid.across[own.home], up = pyramid.up[own.home];
    for (int image = 0; image < (2 * images_x + 1) * (2 * images_y + 1); image++) {
        const int right = image % (2 * images_x + 1) - images_x;
        const int above = image / (2 * images_x + 1) - images_y;
        own.x = spot.x + (double)right * canvas.width;
        own.y = spot.y + (double)above * canvas.height;
        if (own.x + radii[0] < 0 || own.x - radii[0] > canvas.width || own.y + radii[1] < 0 ||
            own.y - radii[1] > canvas.height)
            continue;
        const int first_x = tile_at(own.x - radii[0], own.home, across);
        const int last_x = tile_at(own.x + radii[0], own.home, across);
        const int last_y = tile_at(own.y + radii[1], own.home, up);
        for (int y = tile_at(own.y - radii[1], own.home, up) + part; y <= last_y; y += parts)
            for (int x = first_x; x <= last_x; x++)
                descend(&own, level, x, y, context, DC_PARAMETER_NAMES);
    }
}

/* Interpolates the parent's polynomial at a tile's nodes. */
DC_INLINE void inherit(double values[TILE_NODES], int level, int x, int y, DC_PARAMETERS)
{
    const int kind = level > 0 ? SPLAT_TO_NODES : SLICE ? SPLAT_TO_CENTRES : SPLAT_TO_AVERAGES;
    const double *parent = tiles + TILE_NODES * index_of(&pyramid, level + 1, x / 2, y / 2);
    for (int row = 0; row < NODES; row++) {
        double line[NODES] = {0};
        for (int k = 0; k < NODES; k++)
            for (int column = 0; column < NODES; column++)
                line[column] +=
                    profile->children[kind][y % 2 * NODES + row][k] * parent[k * NODES + column];
        for (int column = 0; column < NODES; column++)
            for (int k = 0; k < NODES; k++)
                values[row * NODES + column] +=
                    profile->children[kind][x % 2 * NODES + column][k] * line[k];
    }
}

/* Once a level has been drawn, leaves in a tile what it inherits, and its own sums if it is
 * accepted. At level 0, where the sums are in the picture already, adds what it inherits there. */
DC_INLINE void settle_tile(int level, int number, DC_PARAMETERS)
{
    const int x = number % pyramid.across[level], y = number / pyramid.across[level];
    double inherited[TILE_NODES] = {0}, least = DBL_MAX;
    if (level < pyramid.top)
        inherit(inherited, level, x, y, DC_PARAMETER_NAMES);
    if (level == 0) {
        for (int row = 0; row < min(NODES, canvas.height - y * NODES); row++)
            for (int column = 0; column < min(NODES, canvas.width - x * NODES); column++)
                picture[(y * NODES + row) * canvas.width + x * NODES + column] +=
                    inherited[row * NODES + column];
        return;
    }
    const int64_t index = index_of(&pyramid, level, x, y);
    double *sums = tiles + TILE_NODES * index;
    for (int node = 0; node < TILE_NODES; node++)
        least = min(least, fabs(inherited[node] + sums[node]));
    const bool is_accepted = doubts[index] <= ERROR_ALLOWED * least;
    for (int node = 0; node < TILE_NODES; node++)
        sums[node] = inherited[node] + (is_accepted ? sums[node] : 0);
    if (!is_accepted)
        doubts[index] = REJECTED;
}

#endif
