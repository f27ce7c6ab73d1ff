/* The types of the arguments of the families splat and splat_large. docs/fvr-methods.md explains
 * both. */
#ifndef SPLAT_TYPES_H
#define SPLAT_TYPES_H

#include <math.h>
#include <stdbool.h>

#include "diecast/numbers.h"

/* A spot is a particle as the picture sees it. Lengths are in pixels, from the picture's corner. */
typedef struct {
    double x, y;
    double weight; /* mass over a pixel's area; in a slice, divided by the reach as well */
    float depth;   /* in a slice, the distance from the plane, in reaches */
    float radius;  /* the smoothing kernel's reach along x */
} splat_spot;

typedef struct {
    int width, height;
    float aspect; /* a pixel's width over its height */
    bool wraps;   /* the picture is periodic, and every spot's centre lies in it */
} splat_canvas;

/* A spot's footprint is narrow, wide or large, by the larger of its radii along x and y. Beyond
 * the wide ones, the rounding of float would be 1% of a pixel's share. */
enum { SPLAT_NARROW, SPLAT_WIDE, SPLAT_LARGE, SPLAT_FOOTPRINTS };
enum { SPLAT_NARROW_BELOW = 8, SPLAT_WIDE_BELOW = 24 };

enum { SPLAT_LINES = 128, SPLAT_LINE_TERMS = 8, SPLAT_COLUMN_TERMS = 8, SPLAT_NODES = 8 };

/* What the 16 nodes across a tile's children are. */
enum { SPLAT_TO_NODES, SPLAT_TO_AVERAGES, SPLAT_TO_CENTRES, SPLAT_CHILD_KINDS };

/* Tables for one smoothing kernel of unit mass and unit reach, which profile.h fills. Each
 * polynomial P fits what is left after the kernel's fall to its rim is taken out. n is the kernel's
 * order; see shapes.h. */
typedef struct {
    /* The mass in the quadrant beyond (x, y) is
     *
     *     (1 - x^2 - y^2)^(n + 2 - k) ((1 - y^2) v^2)^k v / P(1 - v)^m
     *
     * where v^2 = 1 - x / sqrt(1 - y^2). The division lets it lose half a power where the rim meets
     * an axis. These are the terms of P for y = 0, 1 / SPLAT_LINES, and so on. */
    float lines[SPLAT_LINES + 1][SPLAT_LINE_TERMS];

    /* The column density at a distance b is (1 - b)^(n + 0.5) P(2 b - 1)^8. */
    float column[SPLAT_COLUMN_TERMS];
    float density; /* over the kernel's shape */

    float nodes[SPLAT_NODES]; /* Gauss-Legendre's, from 0 to 1 */
    double children[SPLAT_CHILD_KINDS][2 * SPLAT_NODES][SPLAT_NODES]; /* from a tile's nodes */
} splat_profile;

/* The rest of this file is for the manifests and the kernels. */

enum { SPLAT_THREADS = 128, SPLAT_MOST_LEVELS = 16, SPLAT_LONGEST_SIDE = 1 << 15 };

static inline bool splat_canvas_is_valid(splat_canvas canvas)
{
    return 0 < canvas.width && canvas.width <= SPLAT_LONGEST_SIDE && 0 < canvas.height &&
           canvas.height <= SPLAT_LONGEST_SIDE && canvas.aspect > 0;
}

/* On a CPU, spots are sorted into square bins, which reach this far beyond the picture. */
enum { SPLAT_BIN = 32, SPLAT_BORDER = SPLAT_BIN };

static inline int splat_bins_along(int pixels)
{
    return (pixels + 2 * SPLAT_BORDER) / SPLAT_BIN + 1;
}

/* A tile of level k is SPLAT_NODES << k pixels wide. One tile of the top level covers the picture.
 * The tiles from level 1 on are numbered level by level, and row by row. */
typedef struct {
    int top, tiles;
    int across[SPLAT_MOST_LEVELS], up[SPLAT_MOST_LEVELS], first[SPLAT_MOST_LEVELS];
} splat_pyramid;

static inline splat_pyramid splat_plan_pyramid(splat_canvas canvas)
{
    splat_pyramid all = {0, 0, {0}, {0}, {0}};
    for (int level = 0; level < SPLAT_MOST_LEVELS && all.top == 0; level++) {
        all.across[level] = (canvas.width - 1) / (SPLAT_NODES << level) + 1;
        all.up[level] = (canvas.height - 1) / (SPLAT_NODES << level) + 1;
        all.first[level] = all.tiles;
        all.tiles += level > 0 ? all.across[level] * all.up[level] : 0;
        all.top = all.across[level] * all.up[level] == 1 ? level : 0;
    }
    return all;
}

#endif
