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

/* A log scale goes down far enough to show 99.8% of the mass, but stays above the ringing, whose
 * size shows in the most negative pixel. It spans from one decade to six. */
bool fit_scale(const fvr_renderer *image, colour_scale *scale)
{
    enum { BINS_PER_DECADE = 20, BINS = 6 * BINS_PER_DECADE };
    const size_t count = pixel_count(&image->plan.view);
    double peak = 0, ringing = 0, total = 0, masses[BINS] = {0};
    for (size_t k = 0; k < count; k++) {
        peak = fmax(peak, image->picture[k]);
        ringing = fmax(ringing, -image->picture[k]);
        total += image->picture[k];
    }
    scale->low = 0;
    scale->high = peak > 0 ? peak : 1;
    if (scale->is_linear)
        return peak > 0;

    for (size_t k = 0; k < count; k++) {
        double depth =
            image->picture[k] > 0 ? BINS_PER_DECADE * log10(peak / image->picture[k]) : BINS;
        if (depth < BINS)
            masses[(int)depth] += image->picture[k];
    }
    int bins = 0;
    for (double shown = 0; bins < BINS && shown < 0.998 * total; bins++)
        shown += masses[bins];
    scale->low = fmax(scale->high * pow(10, -(double)bins / BINS_PER_DECADE), 2 * ringing);
    scale->low = fmin(scale->low, scale->high / 10);
    return peak > 0;
}

uint8_t colour_of(double value, const colour_scale *scale)
{
    if (!(value > scale->low))
        return 0;
    double share = scale->is_linear ? (value - scale->low) / (scale->high - scale->low)
                                    : log(value / scale->low) / log(scale->high / scale->low);
    return (uint8_t)lround((COLOURS - 1) * fmin(share, 1));
}
