/* Usage: race [cuda | cpu] [small | medium | large]...
 *
 * Times every built variant of fourier beside the baselines, and measures its error.
 * docs/benchmarks.md has the method. Exits with 1 if a variant's error is over the bound. */
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "baseline.h"
#include "fourier.h"
#include "median.h"
#include "workload.h"

static const workload_size sizes[] = {
    {"small", 1 << 16, 128}, {"medium", 1 << 20, 512}, {"large", 10 << 20, 1024}};

enum { SMALL, MEDIUM, LARGE, SIZES };
enum { FEWEST_RUNS = 3, MOST_RUNS = 101 };

static const double seconds_wanted = 0.5, float_bound = 1e-5, double_bound = 1e-11;

/* A workload's arrays on the device, in one precision. */
typedef struct {
    dc_where on;
    size_t real_size, spectrum_bytes;
    void *positions, *masses[SIGN_MODES], *radii, *spectrum;
} arrays;

typedef struct {
    bool is_baseline;
    int id;
} runner;

typedef struct {
    double seconds, errors[SIGN_MODES];
} result;

static void *upload(const arrays *device, const double *values, size_t count)
{
    if (device->real_size == sizeof(double))
        return dc_upload(device->on, values, count * sizeof *values);
    dc_where host = {.backend = DC_CPU};
    float *narrow = dc_alloc(host, count * sizeof *narrow);
    if (!narrow)
        return NULL;
    for (size_t i = 0; i < count; i++)
        narrow[i] = (float)values[i];
    void *memory = dc_upload(device->on, narrow, count * sizeof *narrow);
    dc_free(host, narrow);
    return memory;
}

static bool fill_arrays(arrays *device, const workload *work)
{
    size_t count = (size_t)work->size.particles;
    device->spectrum_bytes = (size_t)fourier_spectrum_length(work->samples) * device->real_size;
    device->positions = upload(device, work->positions, 3 * count);
    device->masses[PLAIN] = upload(device, work->masses[PLAIN], count);
    device->masses[SIGNED] = upload(device, work->masses[SIGNED], count);
    device->radii = upload(device, work->radii, count);
    device->spectrum = dc_alloc(device->on, device->spectrum_bytes);
    return device->positions && device->masses[PLAIN] && device->masses[SIGNED] && device->radii &&
           device->spectrum;
}

static void free_arrays(const arrays *device)
{
    dc_free(device->on, device->positions);
    dc_free(device->on, device->masses[PLAIN]);
    dc_free(device->on, device->masses[SIGNED]);
    dc_free(device->on, device->radii);
    dc_free(device->on, device->spectrum);
}

#define SHARED_ARGUMENTS                                                                        \
    .dc = device->on, .positions = device->positions, .masses = device->masses[sign_mode],      \
    .radii = device->radii, .u_axis = work->u_axis, .v_axis = work->v_axis, .step = work->step, \
    .cutoff = work->cutoff, .samples = work->samples, .spectrum = device->spectrum

static bool run(runner who, const workload *work, const arrays *device, int sign_mode,
                int64_t terms)
{
    baseline_args for_baseline = {SHARED_ARGUMENTS, .terms = terms};
    fourier_args for_fourier = {SHARED_ARGUMENTS, .end_term = terms};
    return dc_zero(device->on, device->spectrum, device->spectrum_bytes) == DC_OK &&
           (who.is_baseline ? baseline_kernels[who.id](&for_baseline)
                            : fourier_kernels[who.id](&for_fourier)) == DC_OK &&
           dc_sync(device->on) == DC_OK;
}

/* A short launch loads the code. The first two timed runs give the errors too. */
static bool measure(runner who, const workload *work, const arrays *device, result *measured)
{
    dc_where host = {.backend = DC_CPU};
    void *spectrum = dc_alloc(host, device->spectrum_bytes);
    double times[MOST_RUNS], total = 0;
    int runs = 0;
    bool ok = spectrum && run(who, work, device, PLAIN, 1024);

    for (; ok && runs < MOST_RUNS && (runs < FEWEST_RUNS || total < seconds_wanted); runs++) {
        double start = omp_get_wtime();
        ok = run(who, work, device, runs == SIGNED ? SIGNED : PLAIN, work->size.particles);
        total += times[runs] = omp_get_wtime() - start;
        if (ok && runs < SIGN_MODES) {
            ok = dc_download(device->on, spectrum, device->spectrum, device->spectrum_bytes) ==
                 DC_OK;
            measured->errors[runs] = workload_error(work, runs, spectrum, device->real_size);
        }
    }
    dc_free(host, spectrum);
    if (ok)
        measured->seconds = median(times, runs);
    return ok;
}

static void print_row(const char *name, const workload *work, result measured, double baseline)
{
    double terms = (double)work->size.particles * (2 * work->cutoff.x - 1) * work->cutoff.y;
    printf("  %-28s %11.3f %10.2e %8.1fx %9.1e %9.1e\n", name, 1e3 * measured.seconds,
           terms / measured.seconds, baseline / measured.seconds, measured.errors[PLAIN],
           measured.errors[SIGNED]);
    (void)fflush(stdout);
}

/* Gives the time of the first baseline, which the speed-ups refer to. */
static bool race_baselines(workload *work, const arrays *device, double *seconds)
{
    static const char *const names[] = {"straightforward, K inlined", "  K through a switch",
                                        "  K through a pointer"};
    bool on_gpu = device->on.backend == DC_CUDA;
    int count = on_gpu && work->size.particles < sizes[LARGE].particles ? 3 : 1;
    if (workload_solve(work, reference_kernel_of("sph"), false) != DC_OK)
        return false;
    for (int call = 0; call < count; call++) {
        result measured = {0};
        if (!measure((runner){true, baseline_id(call)}, work, device, &measured))
            return false;
        if (call == 0)
            *seconds = measured.seconds;
        print_row(on_gpu ? names[call] : "scalar libm loop", work, measured, *seconds);
    }
    return true;
}

static bool race_variant(int id, workload *work, const arrays *device, double baseline,
                         int *inaccurate)
{
    const reference_kernel *kernel = reference_kernel_of(fourier_name(id));
    double bound = device->real_size == sizeof(float) ? float_bound : double_bound;
    result measured = {0};
    if (!kernel) {
        printf("  %-28s has no reference; add its shape to reference.c\n", fourier_name(id));
        return true;
    }
    if (workload_solve(work, kernel, fourier_radius_of(id) == FOURIER_RADIUS_UNIFORM) != DC_OK ||
        !measure((runner){false, id}, work, device, &measured))
        return false;
    print_row(fourier_name(id), work, measured, baseline);
    *inaccurate += !(measured.errors[PLAIN] <= bound && measured.errors[SIGNED] <= bound);
    return true;
}

static bool race(dc_where on, workload_size size, int *inaccurate)
{
    static workload work;
    const char *device = dc_device_name(on);
    if (!device)
        return false;
    printf("\n%s on %s", size.name, device);
    if (on.backend != DC_CUDA)
        printf(", %d threads", omp_get_max_threads());
    printf(": %lld particles, %d x %d frequencies\n  %-28s %11s %10s %9s %9s %9s\n",
           (long long)size.particles, size.picture, size.picture / 2, "", "ms", "terms/s",
           "speed-up", "error", "signed");

    arrays in[] = {[FOURIER_REAL_F32] = {.on = on, .real_size = sizeof(float)},
                   [FOURIER_REAL_F64] = {.on = on, .real_size = sizeof(double)}};
    double baseline = 0;
    bool ok = workload_make(&work, size) == DC_OK && fill_arrays(&in[0], &work) &&
              fill_arrays(&in[1], &work) && race_baselines(&work, &in[FOURIER_REAL_F32], &baseline);

    /* In this order both precisions use one reference. */
    for (int radius = FOURIER_RADIUS_VARIED; radius <= FOURIER_RADIUS_UNIFORM; radius++)
        for (int id = 1; ok && id < FOURIER_COUNT; id++)
            if (fourier_built(id) && fourier_radius_of(id) == radius)
                ok = race_variant(id, &work, &in[fourier_real_of(id)], baseline, inaccurate);
    free_arrays(&in[0]);
    free_arrays(&in[1]);
    workload_free(&work);
    return ok;
}

static bool read_word(const char *word, dc_where *on, bool *chosen)
{
    if (strcmp(word, "cuda") == 0 || strcmp(word, "cpu") == 0) {
        on->backend = word[1] == 'u' ? DC_CUDA : DC_CPU;
        return true;
    }
    for (int size = 0; size < SIZES; size++)
        if (strcmp(word, sizes[size].name) == 0)
            return chosen[size] = true;
    dc_fail(DC_BAD_ARGUMENTS, "\"%s\" is not known; write cuda, cpu, small, medium or large", word);
    return false;
}

int main(int argc, char **argv)
{
    dc_where on = fourier_where();
    bool chosen[SIZES] = {false}, ok = true;
    int inaccurate = 0;
    for (int i = 1; ok && i < argc; i++)
        ok = read_word(argv[i], &on, chosen);
    if (ok && on.backend == DC_EMULATE)
        ok = dc_fail(DC_BAD_ARGUMENTS, "emulation is for checking, not timing; unset "
                                       "DIECAST_BACKEND") == DC_OK;
    if (!chosen[SMALL] && !chosen[MEDIUM] && !chosen[LARGE]) {
        chosen[SMALL] = true;
        chosen[MEDIUM] = chosen[LARGE] = on.backend == DC_CUDA;
    }
    for (int size = 0; ok && size < SIZES; size++)
        ok = !chosen[size] || race(on, sizes[size], &inaccurate);

    if (!ok)
        (void)fprintf(stderr, "race: %s\n", dc_error());
    else if (inaccurate)
        (void)fprintf(stderr, "race: %d rows have an error over %g in f32 or %g in f64\n",
                      inaccurate, float_bound, double_bound);
    return !ok || inaccurate;
}
