/* From values to colours. */
#include "command.h"

/* Linear sRGB from Björn Ottosson's Oklab. False if the colour is outside the gamut. */
static bool from_oklab(double lightness, double chroma, double hue, double rgb[3])
{
    const double a = chroma * cos(hue), b = chroma * sin(hue);
    const double l = pow(lightness + 0.3963377774 * a + 0.2158037573 * b, 3);
    const double m = pow(lightness - 0.1055613458 * a - 0.0638541728 * b, 3);
    const double s = pow(lightness - 0.0894841775 * a - 1.2914855480 * b, 3);
    rgb[0] = 4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s;
    rgb[1] = -1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s;
    rgb[2] = -0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s;
    return fmin(fmin(rgb[0], rgb[1]), rgb[2]) >= 0 && fmax(fmax(rgb[0], rgb[1]), rgb[2]) <= 1;
}

/* Lightness rises evenly, while the hue goes from blue through red to yellow. */
void make_palette(uint8_t palette[COLOURS][3])
{
    for (int k = 0; k < COLOURS; k++) {
        const double t = k / (COLOURS - 1.0), hue = (265 + 200 * t) * (M_PI / 180);
        double chroma = 0.03 + 0.15 * sin(M_PI * t), rgb[3];
        while (!from_oklab(0.08 + 0.9 * t, chroma, hue, rgb))
            chroma *= 0.99;
        for (int c = 0; c < 3; c++)
            palette[k][c] =
                (uint8_t)lround(255 * (rgb[c] <= 0.0031308 ? 12.92 * rgb[c]
                                                           : 1.055 * pow(rgb[c], 1 / 2.4) - 0.055));
    }
}

/* Far enough down to show 99.8% of the mass, but above any ringing, whose size shows in the most
 * negative pixel. That is from one decade to six below the peak. */
static double faintest_density(const double *pixels, size_t count, value_range own)
{
    enum { BINS_PER_DECADE = 20, BINS = 6 * BINS_PER_DECADE };
    double total = 0, masses[BINS] = {0};
    for (size_t k = 0; k < count; k++) {
        const double depth = pixels[k] > 0 ? BINS_PER_DECADE * log10(own.most / pixels[k]) : BINS;
        total += pixels[k];
        if (depth < BINS)
            masses[(int)depth] += pixels[k];
    }
    int bins = 0;
    for (double shown = 0; bins < BINS && shown < 0.998 * total; bins++)
        shown += masses[bins];
    const double low = fmax(own.most * pow(10, -(double)bins / BINS_PER_DECADE), -2 * own.least);
    return fmax(fmin(low, own.most / 10), own.least);
}

/* A mean has no value where there is no mass. */
static bool has_value(const fvr_renderer *image, size_t pixel)
{
    return !image->plan.has_quantity || image->density[pixel] != 0;
}

void measure_picture(const fvr_renderer *image, value_range *range)
{
    const size_t count = pixel_count(&image->plan.view);
    value_range own = {false, INFINITY, -INFINITY, INFINITY};
    for (size_t k = 0; k < count; k++) {
        const double value = image->picture[k];
        if (has_value(image, k))
            own = (value_range){own.has_any || image->density[k] > 0, fmin(own.least, value),
                                fmax(own.most, value),
                                value > 0 ? fmin(own.faintest, value) : own.faintest};
    }
    if (own.has_any && !image->plan.has_quantity) {
        own.faintest = faintest_density(image->picture, count, own);
        own.least = fmax(own.least, 0);
    }
    if (own.has_any)
        *range = !range->has_any ? own
                                 : (value_range){true, fmin(range->least, own.least),
                                                 fmax(range->most, own.most),
                                                 fmin(range->faintest, own.faintest)};
}

/* The scale is never so narrow that it shows rounding errors. */
void fit_scale(value_range range, bool may_be_linear, colour_scale *scale)
{
    const double narrowest = 1e-3;
    scale->is_linear |= may_be_linear && range.has_any && range.least <= 0;
    scale->low = scale->is_linear ? range.least : range.faintest;
    scale->high = range.most;
    if (!range.has_any ||
        (scale->is_linear ? range.least == 0 && range.most == 0 : range.most <= 0))
        *scale = (colour_scale){scale->is_linear, scale->is_linear ? 0 : 0.1, 1};
    const double lacking = narrowest * fabs(scale->high) - (scale->high - scale->low);
    scale->low -= fmax(lacking, 0) / 2;
    scale->high += fmax(lacking, 0) / 2;
}

uint8_t colour_of(const fvr_renderer *image, size_t pixel, const colour_scale *scale)
{
    const double value = image->picture[pixel];
    if (!(value > scale->low) || !has_value(image, pixel))
        return 0;
    double share = scale->is_linear ? (value - scale->low) / (scale->high - scale->low)
                                    : log(value / scale->low) / log(scale->high / scale->low);
    return (uint8_t)lround((COLOURS - 1) * fmin(share, 1));
}
