/* Joins the families survey, spread and weigh, and an FFT. */
#include "gridder.h"

#include <stdlib.h>

#include "fft.h"
#include "memory.h"
#include "spread.h"
#include "survey.h"
#include "weigh.h"

/* The window, the interpolation between layers and the cut each err by about half of the tolerance
 * at most, in any basis, and independently. Lengths are supports, in pixels. */
typedef struct {
    double tolerance;
    int width;
    double oversampling; /* cells for each frequency */
    double unit, band;   /* a band spans so much of log(1 + (support / unit)^2) */
    double cut;          /* in cycles per support; higher frequencies are left out */
    double faint;        /* likewise; from here on K is so small that the window may err more */
} preset;

static const preset presets[] = {{1e-2, 4, 1.5, 2, 1.1, 2.6, 2},
                                 {1e-3, 6, 1.5, 2, 1.15, 3.8, 2},
                                 {1e-4, 6, 1.75, 3, 0.6, 6.7, 2.7},
                                 {GRIDDER_TIGHTEST, 8, 1.5, 4, 0.56, 12, 2.7}};

/* The oversampling of a band whose cutoff is faint. */
static const double lean = 1.25;

/* Bands share one sort while their grids fit in so many bytes, or a quarter of what is free. */
static const size_t gpu_budget = (size_t)2 << 30, cpu_budget = (size_t)1 << 28;

/* Bands share an FFT, which fills a GPU better, up to so many bytes: cuFFT may need as many again.
 */
static const size_t batch_budget = (size_t)1 << 28;

struct gridder {
    gridder_settings settings;
    const preset *preset;
    gridded_window window;
    size_t budget;
    fft_plans plans;
    int spread_id;

    /* On the device. radii has those of each band's layers, over the scale's unit. */
    float *transform;
    char *radii;
    int *is_used;
    dc_buffer planes, scratch;
};

static const preset *preset_for(double tolerance)
{
    const preset *found = presets;
    while (found->tolerance > fmax(tolerance, GRIDDER_TIGHTEST))
        found++;
    return found;
}

static float beta_of(const preset *own)
{
    return (float)gridded_beta(own->width, own->oversampling);
}

static size_t real_size(const gridder *self)
{
    return self->settings.is_double ? sizeof(double) : sizeof(float);
}

static void *upload_radii(const gridder *self)
{
    enum { MOST = GRIDDED_BANDS * GRIDDED_WIDEST };
    const gridded_scale scale = {.unit = 1, .per_log = (float)(1 / self->preset->band)};
    const int layers = self->preset->width;
    double wide[MOST] = {0};
    float narrow[MOST] = {0};
    for (int k = 0; k < GRIDDED_BANDS * layers; k++) {
        const int band = k / layers;
        wide[k] = gridded_radius_at(scale, band + (self->window.nodes[k % layers] + 1.0) / 2);
        narrow[k] = (float)wide[k];
    }
    return dc_upload(self->settings.on, self->settings.is_double ? (void *)wide : narrow,
                     MOST * real_size(self));
}

dc_status open_gridder(const gridder_settings *settings, gridder **opened)
{
    const dc_where on = settings->on;
    size_t left = 0;
    gridder *self = *opened = calloc(1, sizeof *self);
    if (!self)
        return out_of_memory("the grids");
    self->settings = *settings;
    self->preset = preset_for(settings->tolerance);
    self->window = gridded_make_window(self->preset->width, beta_of(self->preset));

    dc_status status = dc_memory_left(on, &left);
    self->budget = on.backend == DC_CUDA ? gpu_budget : cpu_budget;
    self->budget = left / 4 < self->budget ? left / 4 : self->budget;
    if (status == DC_OK &&
        !((self->transform = dc_upload(on, settings->transform, WEIGH_ENTRIES * sizeof(float))) &&
          (self->radii = upload_radii(self)) &&
          (self->is_used = dc_alloc(on, GRIDDED_BANDS * sizeof(int)))))
        status = DC_OUT_OF_MEMORY;
    if (status != DC_OK) {
        close_gridder(self);
        *opened = NULL;
    }
    return status;
}

void close_gridder(gridder *self)
{
    if (!self)
        return;
    free_fft_plans(&self->plans);
    void *const arrays[] = {self->transform, self->radii, self->is_used, self->planes.memory,
                            self->scratch.memory};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        dc_free(self->settings.on, arrays[i]);
    free(self);
}

static int cells_for(double oversampling, int cutoff)
{
    return fft_size(fmax(2 * oversampling * cutoff, SPREAD_LEAST_CELLS));
}

double gridder_cells(double tolerance, fourier_size cutoff)
{
    const preset *own = preset_for(tolerance);
    return (double)own->width * cells_for(own->oversampling, cutoff.x) *
           cells_for(own->oversampling, cutoff.y);
}

double gridder_bands(double tolerance, double least, double most)
{
    const preset *own = preset_for(tolerance);
    const gridded_scale scale = {own->unit, (float)(1 / own->band), GRIDDED_BANDS - 1};
    if (least == most)
        return 2.0 / own->width;

    /* Past twice the cut, grids shrink quickly. */
    return 1 +
           fmaxf(gridded_place(scale, fmin(most, 3 * own->cut)) - gridded_place(scale, least), 0);
}

const char *gridder_variant(const gridder *self) { return spread_name(self->spread_id); }

/* The last band is the first that has only the frequency 0. */
static gridded_scale choose_scale(const gridder *self, const gridder_job *job)
{
    const double x = fabs(job->step.x), y = fabs(job->step.y), support = self->settings.support;
    const double pixel = 0.5 / fmax(job->cutoff.x * x, job->cutoff.y * y);
    gridded_scale scale = {self->preset->unit * pixel / support, (float)(1 / self->preset->band),
                           GRIDDED_BANDS - 2};
    if (job->least_radius > 0) {
        /* A smaller unit only narrows the bands. The margin keeps the band below empty. */
        const double least = 0.999 * job->least_radius;
        scale.unit *= least / gridded_radius_at(scale, ceilf(gridded_place(scale, least)));
    }
    scale.last = 1 + (int)gridded_place(scale, self->preset->cut / support / fmin(x, y));
    return scale;
}

/* Large particles need few frequencies, and so a small grid. */
static fourier_size cutoff_of_band(const gridder *self, const gridder_job *job, gridded_scale scale,
                                   int band)
{
    if (band == 0)
        return job->cutoff;
    const double top = self->preset->cut / self->settings.support / gridded_radius_at(scale, band);
    return (fourier_size){(int)fmin(job->cutoff.x, 1 + top / fabs(job->step.x)),
                          (int)fmin(job->cutoff.y, 1 + top / fabs(job->step.y))};
}

static fourier_size grid_of_band(const gridder *self, const gridder_job *job, gridded_scale scale,
                                 int band)
{
    const fourier_size cutoff = cutoff_of_band(self, job, scale, band);
    const double support = self->settings.support * gridded_radius_at(scale, band);
    const double faint = self->preset->faint, full = self->preset->oversampling;
    return (fourier_size){
        cells_for(cutoff.x * fabs(job->step.x) * support < faint ? full : lean, cutoff.x),
        cells_for(cutoff.y * fabs(job->step.y) * support < faint ? full : lean, cutoff.y)};
}

static dc_status find_bands(const gridder *self, const gridder_job *job, gridded_scale scale,
                            int is_used[GRIDDED_BANDS])
{
    const size_t bytes = GRIDDED_BANDS * sizeof *is_used;
    const survey_args args = {.dc = self->settings.on,
                              .count = job->count,
                              .radii = job->radii,
                              .scale = scale,
                              .is_used = self->is_used};
    const int id = self->settings.is_double ? SURVEY_ID_F64 : SURVEY_ID_F32;
    dc_status status = dc_zero(args.dc, self->is_used, bytes);
    if (status == DC_OK)
        status = survey_kernels[id](&args);
    return status == DC_OK ? dc_download(args.dc, is_used, self->is_used, bytes) : status;
}

static int layers_of(const gridder *self, const gridder_job *job)
{
    return job->has_one_radius ? 1 : self->preset->width;
}

/* Of the planes of the first so many bands. */
static size_t bytes_of(const gridder *self, const gridder_job *job, const spread_bands *bands,
                       int count)
{
    return (size_t)spread_cells(bands, count) * (size_t)((layers_of(self, job) + 1) / 2) *
           sizeof(float2);
}

static fourier_axis scaled(fourier_axis axis, double factor)
{
    return (fourier_axis){axis.x * factor, axis.y * factor, axis.z * factor};
}

static dc_status spread_bands_of(gridder *self, const gridder_job *job, gridded_scale scale,
                                 const spread_bands *bands)
{
    spread_args args = {.dc = self->settings.on,
                        .count = job->count,
                        .positions = job->positions,
                        .masses = job->masses,
                        .radii = job->radii,
                        .u_rate = scaled(job->u_axis, job->step.x),
                        .v_rate = scaled(job->v_axis, job->step.y),
                        .scale = scale,
                        .window = self->window,
                        .bands = *bands};
    const int id = spread_best(
        spread_id(self->preset->width, self->settings.is_double ? SPREAD_REAL_F64 : SPREAD_REAL_F32,
                  job->has_one_radius ? SPREAD_RADIUS_UNIFORM : SPREAD_RADIUS_VARIED,
                  job->has_one_radius ? 16 : 12),
        &args);
    size_t scratch_bytes = 0;
    self->spread_id = id;
    dc_status status = spread_scratch_bytes(id, &args, &scratch_bytes);
    if (status == DC_OK)
        status = reserve(args.dc, &self->scratch, scratch_bytes);
    if (status == DC_OK)
        status = reserve(args.dc, &self->planes, bytes_of(self, job, bands, bands->count));
    args.dc_scratch = self->scratch;
    args.planes = self->planes.memory;
    return status == DC_OK ? spread_kernels[id](&args) : status;
}

static bool is_same(fourier_size a, fourier_size b) { return a.x == b.x && a.y == b.y; }

/* How many bands from this one on are alike, and fit one FFT. */
static int batch_from(const gridder *self, const gridder_job *job, gridded_scale scale,
                      const spread_bands *bands, int index)
{
    const fourier_size cutoff = cutoff_of_band(self, job, scale, bands->first + index);
    const size_t limit = bytes_of(self, job, bands, index) + batch_budget;
    int end = index + 1;
    while (end < bands->count && is_same(bands->grids[end], bands->grids[index]) &&
           is_same(cutoff_of_band(self, job, scale, bands->first + end), cutoff) &&
           bytes_of(self, job, bands, end + 1) <= limit)
        end++;
    return end - index;
}

static dc_status weigh_batch(gridder *self, const gridder_job *job, gridded_scale scale,
                             const spread_bands *bands, int index, int count)
{
    const int band = bands->first + index, layers = count * layers_of(self, job);
    const double unit = self->settings.support * (job->has_one_radius ? 1 : scale.unit);
    void *planes = (char *)self->planes.memory + bytes_of(self, job, bands, index);
    const weigh_args args = {.dc = self->settings.on,
                             .layers = layers,
                             .radii = job->has_one_radius
                                          ? job->radii
                                          : self->radii + (size_t)(band * self->preset->width) *
                                                              real_size(self),
                             .planes = planes,
                             .grid = bands->grids[index],
                             .transform = self->transform,
                             .width = self->preset->width,
                             .beta = beta_of(self->preset),
                             .step = {job->step.x * unit, job->step.y * unit},
                             .cutoff = cutoff_of_band(self, job, scale, band),
                             .samples = job->samples,
                             .spectrum = job->spectrum};
    const fft_job forward = {FFT_FORWARD, args.grid, (layers + 1) / 2, args.cutoff.y};
    const dc_status status = fft(&self->plans, args.dc, forward, planes, planes);
    const int id = self->settings.is_double ? WEIGH_ID_F64 : WEIGH_ID_F32;
    return status == DC_OK ? weigh_kernels[id](&args) : status;
}

/* As many bands from a used one on as fit the budget, and at least that one. */
static spread_bands take_bands(const gridder *self, const gridder_job *job, gridded_scale scale,
                               const int *is_used, int first)
{
    spread_bands bands = {.first = first};
    for (int b = 0; b < SPREAD_MOST_BANDS && first + b < GRIDDED_BANDS; b++) {
        if (!is_used[first + b])
            continue;
        bands.grids[b] = grid_of_band(self, job, scale, first + b);
        if (b > 0 && bytes_of(self, job, &bands, b + 1) > self->budget)
            break;
        bands.count = b + 1;
    }
    return bands;
}

dc_status add_gridded(gridder *self, const gridder_job *job)
{
    if (job->count == 0 || job->cutoff.x == 0 || job->cutoff.y == 0)
        return DC_OK;
    const gridded_scale scale = choose_scale(self, job);
    int is_used[GRIDDED_BANDS] = {true};
    dc_status status = job->has_one_radius ? DC_OK : find_bands(self, job, scale, is_used);

    for (int first = 0; status == DC_OK && first < GRIDDED_BANDS; first++) {
        if (!is_used[first])
            continue;
        const spread_bands bands = take_bands(self, job, scale, is_used, first);
        status = spread_bands_of(self, job, scale, &bands);
        for (int b = 0, count; status == DC_OK && b < bands.count; b += count) {
            count = batch_from(self, job, scale, &bands, b);
            if (is_used[first + b])
                status = weigh_batch(self, job, scale, &bands, b, count);
        }
        first += bands.count - 1;
    }
    return status;
}
