/* The values of one large spot on one tile, for the GPU and the CPU. Specialized on BASIS, ORDER
 * and SLICE. */
#ifndef SPLAT_SAMPLES_H
#define SPLAT_SAMPLES_H

enum { NODES = SPLAT_NODES, TILE_NODES = NODES * NODES };

/* A spot's outline in the picture. */
typedef struct {
    double x, y, peak;
    double pixel[2]; /* in the outline's radii */
    float room;      /* the outline's radius over the reach, squared */
    int home;
} disc;

/* One tile as a disc sees it, in the disc's radii and from its centre. */
typedef struct {
    int level, x, y;
    float low[2], side[2];
} tile_view;

DC_INLINE float value_at(const disc *own, const splat_profile *profile, float distance_squared)
{
    const float left = positive(1 - distance_squared);
    const float b = sqrtf(1 - (SLICE ? left * own->room : left)), d = 1 - b;
    if (SLICE)
        return left > 0 ? profile->density * DC_PASTE(BASIS, _shape)(d) : 0;

    /* Estrin's scheme, whose chain of dependent instructions is half as long as Horner's. */
    const float *terms = profile->column, t = 2 * b - 1, t2 = t * t;
    const float low = terms[0] + t * terms[1] + t2 * (terms[2] + t * terms[3]);
    const float high = terms[4] + t * terms[5] + t2 * (terms[6] + t * terms[7]);
    return raised(d, ORDER) * sqrtf(d) * raised(low + t2 * t2 * high, 8);
}

/* From 0 to the nearest and to the farthest point between low and low + side. */
DC_INLINE float gap_to(float low, float side) { return positive(low) + positive(-low - side); }
DC_INLINE float reach_to(float low, float side) { return fmaxf(-low, low + side); }

DC_INLINE float squared(float x, float y) { return x * x + y * y; }

DC_INLINE float gap_squared(const tile_view *tile)
{
    return squared(gap_to(tile->low[0], tile->side[0]), gap_to(tile->low[1], tile->side[1]));
}

/* A bound on the error of the tile's polynomial. That is small beside the tile's largest value; and
 * well inside the rim, beside its least value too. */
DC_INLINE float doubt_of(const disc *own, const tile_view *tile, const splat_profile *profile)
{
    const float side = fmaxf(tile->side[0], tile->side[1]), inner = positive(1 - side);
    const float clear = positive(1 - side * (float)(ORDER + 1) / 12);
    const float farthest =
        squared(reach_to(tile->low[0], tile->side[0]), reach_to(tile->low[1], tile->side[1]));
    const float largest = value_at(own, profile, fminf(gap_squared(tile), inner * inner));
    const bool is_clear = ORDER > 0 && side < 0.25F && farthest < clear * clear;
    return 2e-4F * (is_clear ? fminf(largest, 8 * value_at(own, profile, farthest)) : largest);
}

/* across and up are from 0 to 1 within the tile. */
DC_INLINE float sample_at(const disc *own, const tile_view *tile, const splat_profile *profile,
                          float across, float up)
{
    return value_at(
        own, profile,
        squared(tile->low[0] + across * tile->side[0], tile->low[1] + up * tile->side[1]));
}

/* The part of a pixel that the disc reaches, and its share of the pixel's area. */
typedef struct {
    float x, y, width, height, share;
} clipped;

/* Shrinks a pixel's side to the part that the disc reaches, given the gap along the other axis. */
DC_INLINE void clip_side(float *low, float *side, float other_gap)
{
    const float limit = sqrtf(positive(1 - other_gap * other_gap));
    const float cut = positive(-limit - *low);
    *side = positive(*side - cut - positive(*low + *side - limit));
    *low += cut;
}

DC_INLINE clipped clip_pixel(const tile_view *tile, int column, int row)
{
    const float width = tile->side[0] / NODES, height = tile->side[1] / NODES;
    clipped own = {tile->low[0] + (float)column * width, tile->low[1] + (float)row * height, width,
                   height, 0};
    const float gap_x = gap_to(own.x, width), gap_y = gap_to(own.y, height);
    clip_side(&own.x, &own.width, gap_y);
    clip_side(&own.y, &own.height, gap_x);
    own.share = own.width * (1 / width) * (own.height * (1 / height));
    return own;
}

/* A pixel is averaged by Gauss-Legendre's rule, of 2 x 2 points, or more near the rim.
 * Returns the points along a side for a row of the tile, or 0 if the disc misses the row. */
DC_INLINE int points_for(const tile_view *tile, int row)
{
    const float height = tile->side[1] / NODES, y = tile->low[1] + (float)row * height;
    const float clear = positive(1 - fmaxf(tile->side[0] / NODES, height) * (float)ORDER / 2);
    if (squared(gap_to(tile->low[0], tile->side[0]), gap_to(y, height)) >= 1)
        return 0;
    return squared(reach_to(tile->low[0], tile->side[0]), reach_to(y, height)) < clear * clear ? 2
           : ORDER == 3 || ORDER == 4                                                          ? 3
                                                                                               : 4;
}

/* The weighted value at one of a pixel's points. */
DC_INLINE float gauss_term(const disc *own, const splat_profile *profile, clipped pixel, int points,
                           int across, int up)
{
    static const float rules[3][2][4] = {
        {{0.21132487F, 0.78867513F}, {0.5F, 0.5F}},
        {{0.11270167F, 0.5F, 0.88729833F}, {0.27777778F, 0.44444444F, 0.27777778F}},
        {{0.06943184F, 0.33000948F, 0.66999052F, 0.93056816F},
         {0.17392742F, 0.32607258F, 0.32607258F, 0.17392742F}}};
    const float *places = rules[points - 2][0], *weights = rules[points - 2][1];
    return weights[across] * weights[up] * pixel.share *
           value_at(own, profile,
                    squared(pixel.x + places[across] * pixel.width,
                            pixel.y + places[up] * pixel.height));
}

#endif
