/* From particles to a picture.
 *
 * A sum of Fourier modes is periodic, so the period must exceed the frame by enough that no copy
 * of a particle reaches into it. One large particle would make that period huge for all. The
 * particles are therefore sorted into layers by the padding that they need. Layer 0 has nearly
 * all of them, and every frequency that the pixels can show. The others hold only large, smooth
 * particles, and need few frequencies. */
#include <omp.h>
#include <stdlib.h>

#include "fvr.h"

/* Each layer has twice the padding of the one before; this many span all that LARGEST_NUMBER
 * allows. */
enum { LAYERS = 1024, CULLED = LAYERS };

/* Cutting the spectrum at so many cycles per support changes a particle by 3e-5 of its peak. */
static const double cycles_per_support = 12;

typedef struct {
    size_t count;
    double padding[2]; /* in pixels */
    double least_size, most_mass;
} layer;

typedef struct {
    int id;
    const basis_shape *shape;
    const particle_list *list;
    uint16_t *layer_of; /* for each particle */
    layer layers[LAYERS];
    picture *image;
} scene;

/* How far, in pixels, a particle reaches past the frame along an axis; negative if it does not
 * touch the frame at all. */
static double overhang(const view *frame, int axis, double centre, double reach)
{
    if (centre + reach <= frame->low[axis] || centre - reach >= frame->high[axis])
        return -1;
    double beyond = fmax(frame->low[axis] - (centre - reach), centre + reach - frame->high[axis]);
    return fmax(beyond, 0) / pixel_size(frame, axis);
}

static uint16_t place_in_layer(scene *all, particle *item)
{
    picture *image = all->image;
    const view *frame = &image->frame;
    const double least_size = LEAST_SUPPORT * fmax(pixel_size(frame, X), pixel_size(frame, Y));
    const double size = fmax(item->size, least_size), reach = size * all->shape->reach;
    const double padding[] = {overhang(frame, X, item->position[X], reach),
                              overhang(frame, Y, item->position[Y], reach)};
    if (padding[X] < 0 || padding[Y] < 0) {
        image->culled++;
        return CULLED;
    }
    image->widened += size > item->size;
    image->cut += padding[X] > 0 || padding[Y] > 0;
    item->size = size;

    const double first_padding = fmax(32, fmax(frame->pixels[X], frame->pixels[Y]) / 8);
    const double excess = fmax(padding[X], padding[Y]) / first_padding;
    const int index = excess < 1 ? 0 : 1 + ilogb(excess);
    layer *own = &all->layers[index];
    own->least_size = own->count++ ? fmin(own->least_size, size) : size;
    own->most_mass = fmax(own->most_mass, item->mass);
    for (int axis = X; axis <= Y; axis++)
        own->padding[axis] = fmax(own->padding[axis], padding[axis]);
    return (uint16_t)index;
}

/* The least size from wanted up that has no prime factor over 7. */
static int fft_size(double wanted)
{
    for (int size = (int)ceil(wanted);; size++) {
        int rest = size;
        for (int factor = 2; factor <= 7; factor++)
            while (rest % factor == 0)
                rest /= factor;
        if (rest == 1)
            return size;
    }
}

/* The height of a pixel over its width. Rounding must not hide that pixels are square. */
static double pixel_aspect(const view *frame)
{
    double aspect = pixel_size(frame, Y) / pixel_size(frame, X);
    return fabs(aspect - 1) < 1e-12 ? 1 : aspect;
}

static void choose_grid(const scene *all, int index, half_spectrum *spectrum)
{
    const view *frame = &all->image->frame;
    const layer *own = &all->layers[index];
    double *period = spectrum->period;
    int samples[2];
    for (int axis = X; axis <= Y; axis++)
        period[axis] = frame->pixels[axis] + own->padding[axis];

    /* Equal steps save the sum a fifth of its work, which pays for some more padding. */
    double longer = fmax(period[X], period[Y]);
    if (pixel_aspect(frame) == 1 && longer < 1.2 * fmin(period[X], period[Y]))
        period[X] = period[Y] = longer;

    for (int axis = X; axis <= Y; axis++) {
        double cycles_per_pixel = cycles_per_support * pixel_size(frame, axis) / own->least_size;
        if (index == 0)
            period[axis] = samples[axis] = fft_size(period[axis]);
        else
            samples[axis] = 2 * (int)ceil(period[axis] * fmin(cycles_per_pixel, 0.5)) + 1;
    }
    spectrum->samples = (fourier_size){samples[X], samples[Y]};
    spectrum->scale =
        own->most_mass / (period[X] * pixel_size(frame, X) * period[Y] * pixel_size(frame, Y));
}

static void store(void *array, bool is_double, size_t index, double value)
{
    if (is_double)
        ((double *)array)[index] = value;
    else
        ((float *)array)[index] = (float)value;
}

/* Writes a layer's positions, then its masses, then its radii. Lengths are in units of the period
 * along x and masses in units of the largest, so that a float serves any file's units. */
static void pack_layer(const scene *all, int index, const half_spectrum *spectrum, void *reals)
{
    const view *frame = &all->image->frame;
    const layer *own = &all->layers[index];
    const double unit = spectrum->period[X] * pixel_size(frame, X);
    size_t next = 0;
    for (size_t p = 0; p < all->list->count; p++) {
        const particle *item = &all->list->items[p];
        if (all->layer_of[p] != index)
            continue;
        for (int axis = X; axis <= Y; axis++) {
            int centre_pixel = frame->pixels[axis] / 2;
            double origin = (centre_pixel + 0.5) * pixel_size(frame, axis);
            store(reals, spectrum->is_double, 3 * next + (size_t)axis,
                  (item->position[axis] - frame->low[axis] - origin) / unit);
        }
        store(reals, spectrum->is_double, 3 * next + Z, 0);
        store(reals, spectrum->is_double, 3 * own->count + next, item->mass / own->most_mass);
        store(reals, spectrum->is_double, 4 * own->count + next++,
              item->size / all->shape->support_in_radii / unit);
    }
}

static dc_status sum_layer(const scene *all, size_t count, const char *reals,
                           const half_spectrum *spectrum)
{
    const size_t real_size = real_size_of(spectrum);
    const double height =
        spectrum->period[Y] * pixel_aspect(&all->image->frame) / spectrum->period[X];
    const fourier_args args = {
        .dc = spectrum->on,
        .positions = reals,
        .masses = reals + 3 * count * real_size,
        .radii = reals + 4 * count * real_size,
        .end_term = (int64_t)count,
        .u_axis = {1, 0, 0},
        .v_axis = {0, 1, 0},
        .step = {1, 1 / height},
        .cutoff = {(spectrum->samples.x + 1) / 2, (spectrum->samples.y + 1) / 2},
        .samples = spectrum->samples,
        .spectrum = spectrum->entries,
    };
    const double start = omp_get_wtime();
    const int id = fourier_best(all->id, &args);
    dc_status status = kernels[id](&args);
    if (status == DC_OK)
        status = dc_sync(spectrum->on);
    all->image->variant = id;
    all->image->sum_seconds += omp_get_wtime() - start;
    return status;
}

static dc_status render_layer(const scene *all, int index)
{
    half_spectrum spectrum = {.on = fourier_where(),
                              .is_double = fourier_real_of(all->id) == FOURIER_REAL_F64};
    choose_grid(all, index, &spectrum);
    const size_t count = all->layers[index].count;
    const size_t real_size = real_size_of(&spectrum);
    const size_t spectrum_bytes = (size_t)fourier_spectrum_length(spectrum.samples) * real_size;

    void *packed = malloc(5 * count * real_size);
    if (!packed)
        return out_of_memory("the particles");
    pack_layer(all, index, &spectrum, packed);
    void *reals = dc_upload(spectrum.on, packed, 5 * count * real_size);
    free(packed);
    spectrum.entries = reals ? dc_alloc(spectrum.on, spectrum_bytes) : NULL;

    dc_status status = spectrum.entries ? dc_zero(spectrum.on, spectrum.entries, spectrum_bytes)
                                        : DC_OUT_OF_MEMORY;
    if (status == DC_OK)
        status = sum_layer(all, count, reals, &spectrum);
    if (status == DC_OK)
        status = (index == 0 ? add_by_fft : add_by_series)(&spectrum, all->image);
    dc_free(spectrum.on, reals);
    dc_free(spectrum.on, spectrum.entries);
    return status;
}

static dc_status check_sizes_agree(int id, const particle_list *list)
{
    for (size_t p = 1; fourier_radius_of(id) == FOURIER_RADIUS_UNIFORM && p < list->count; p++)
        if (list->items[p].size != list->items[0].size)
            return dc_fail(DC_BAD_ARGUMENTS,
                           "%s has one radius for all, but h differs between "
                           "particles 1 and %zu; leave uniform out of --kernel",
                           fourier_name(id), p + 1);
    return DC_OK;
}

dc_status render(int id, particle_list *list, picture *image)
{
    dc_status status = check_sizes_agree(id, list);
    if (status != DC_OK)
        return status;
    scene all = {.id = id, .shape = shape_of_variant(id), .list = list, .image = image};
    all.layer_of = calloc(list->count + 1, sizeof *all.layer_of);
    image->values = calloc((size_t)image->frame.pixels[X] * (size_t)image->frame.pixels[Y],
                           sizeof *image->values);
    if (!all.layer_of || !image->values)
        status = out_of_memory("the picture");

    for (size_t p = 0; status == DC_OK && p < list->count; p++)
        all.layer_of[p] = place_in_layer(&all, &list->items[p]);
    for (int index = 0; status == DC_OK && index < LAYERS; index++)
        if (all.layers[index].count > 0 && all.layers[index].most_mass > 0)
            status = render_layer(&all, index);
    free(all.layer_of);
    return status;
}

double picture_mass(const picture *image)
{
    const view *frame = &image->frame;
    double sum = 0;
    for (size_t k = 0; k < (size_t)frame->pixels[X] * (size_t)frame->pixels[Y]; k++)
        sum += image->values[k];
    return sum * pixel_size(frame, X) * pixel_size(frame, Y);
}
