/* The gridded method's spectra, against the reference's sum in double precision. */
#include <stdio.h>

#include "fourier.h"
#include "fvr/library/gridder.h"
#include "reference.h"
#include "support.h"

/* A period is 1 long, and has about 60 pixels. */
enum { CUT_X = 30, CUT_Y = 27, ROWS = 2 * CUT_X, COLUMNS = CUT_Y + 2 };
enum { POINTS = (2 * CUT_X - 1) * CUT_Y, MOST = 300 };

static const double pixel = 1.0 / ROWS, tolerances[] = {1e-5, 1e-4, 1e-3, 1e-2};
static const struct {
    const char *name;
    double support;
} bases[] = {{"sph", 2},       {"wendland", 1}, {"wendland_c4", 1}, {"wendland_c6", 1},
             {"quartic", 2.5}, {"quintic", 3},  {"gaussian", 3}};

typedef struct {
    int basis;
    size_t count, copies; /* the method gets each particle so many times */
    bool has_one_radius;
    double positions[3 * MOST], masses[MOST], radii[MOST];
    reference_point right[POINTS];
} scene;

static unsigned short seed[] = {7, 8, 9};

/* Supports are even in their logarithm, in pixels. Each number is one that a float can hold. */
static scene *make_scene(int basis, size_t count, double extent, double least, double most,
                         bool has_signs)
{
    static scene made;
    static reference_table tables[COUNT(bases)];
    made = (scene){.basis = basis, .count = count, .copies = 1, .has_one_radius = false};
    for (size_t p = 0; p < count; p++) {
        for (size_t c = 0; c < 3; c++)
            made.positions[3 * p + c] = (float)(-0.487 + extent * erand48(seed));
        made.masses[p] = (float)((has_signs && erand48(seed) < 0.5 ? -1 : 1) * (1 + erand48(seed)));
        made.radii[p] =
            (float)(least * pow(most / least, erand48(seed)) * pixel / bases[basis].support);
    }
    const reference_problem problem = {reference_kernel_of(bases[basis].name),
                                       count,
                                       made.positions,
                                       made.masses,
                                       made.radii,
                                       {0.6, 0, 0.8},
                                       {0, -1, 0},
                                       {1, 1.1}};
    for (int k = 0; k < POINTS; k++)
        made.right[k] = (reference_point){.i = k / CUT_Y + 1 - CUT_X, .j = k % CUT_Y};
    ck_assert(reference_spectrum_with(&tables[basis], &problem, made.right, POINTS));
    return &made;
}

static gridder *open_for(dc_where on, int basis, double tolerance, bool is_double)
{
    static double entries[WEIGH_ENTRIES][2];
    static float transform[WEIGH_ENTRIES];
    const double particle[] = {0, 0, 0, 1};
    char name[64];
    gridder *grids = NULL;
    (void)snprintf(name, sizeof name, "%s+f64", bases[basis].name);
    memset(entries, 0, sizeof entries);
    const fourier_args args = {.dc.backend = DC_CPU,
                               .positions = particle,
                               .masses = particle + 3,
                               .radii = particle + 3,
                               .end_term = 1,
                               .step.y = 1 / bases[basis].support / WEIGH_PER_CYCLE,
                               .cutoff = {1, WEIGH_ENTRIES},
                               .samples = {1, 2 * WEIGH_ENTRIES - 1},
                               .spectrum = entries};
    assert_ok(kernels[fourier_find(name)](&args));
    for (int n = 0; n < WEIGH_ENTRIES; n++)
        transform[n] = (float)entries[n][0];
    assert_ok(open_gridder(
        &(gridder_settings){on, tolerance, is_double, bases[basis].support, transform}, &grids));
    return grids;
}

static void *upload_reals(dc_where on, const double *values, size_t count, size_t copies,
                          bool is_double)
{
    double *wide = malloc(count * copies * sizeof *wide + 1);
    float *narrow = malloc(count * copies * sizeof *narrow + 1);
    ck_assert(wide && narrow);
    for (size_t k = 0; k < count * copies; k++)
        narrow[k] = (float)(wide[k] = values[k % count]);
    void *memory = is_double ? dc_upload(on, wide, count * copies * sizeof *wide)
                             : dc_upload(on, narrow, count * copies * sizeof *narrow);
    free(wide);
    free(narrow);
    return memory;
}

/* Relative L2. Entries beyond the cutoff must stay 0. */
static double error_of(gridder *grids, dc_where on, bool is_double, const scene *made)
{
    static double wide[ROWS][COLUMNS][2], zero;
    static float narrow[ROWS][COLUMNS][2];
    void *arrays[] = {upload_reals(on, made->positions, 3 * made->count, made->copies, is_double),
                      upload_reals(on, made->masses, made->count, made->copies, is_double),
                      upload_reals(on, made->radii, made->count, made->copies, is_double),
                      upload_reals(on, &zero, 1, sizeof wide / sizeof zero, is_double)};
    assert_ok(add_gridded(grids, &(gridder_job){(int64_t)(made->count * made->copies),
                                                arrays[0],
                                                arrays[1],
                                                arrays[2],
                                                made->has_one_radius,
                                                {0.6, 0, 0.8},
                                                {0, -1, 0},
                                                {1, 1.1},
                                                {CUT_X, CUT_Y},
                                                {ROWS, 2 * COLUMNS - 2},
                                                arrays[3],
                                                0}));
    assert_ok(is_double ? dc_download(on, wide, arrays[3], sizeof wide)
                        : dc_download(on, narrow, arrays[3], sizeof narrow));
    for (int a = 0; a < COUNT(arrays); a++)
        assert_ok(dc_free(on, arrays[a]));

    double wrong = 0, whole = 0;
    for (int k = 0; k < ROWS * COLUMNS * 2; k++) {
        const int row = k / 2 / COLUMNS, j = k / 2 % COLUMNS, i = row < CUT_X ? row : row - ROWS;
        const bool is_inside = i > -CUT_X && j < CUT_Y;
        const reference_point point =
            is_inside ? made->right[(i + CUT_X - 1) * CUT_Y + j] : (reference_point){0};
        const double want = (double)made->copies * (k % 2 ? point.imaginary : point.real);
        const double got = is_double ? wide[row][j][k % 2] : narrow[row][j][k % 2];
        if (!is_inside && got != 0)
            ck_abort_msg("(%d, %d) is beyond the cutoff, and was written", i, j);
        wrong += (got - want) * (got - want);
        whole += want * want;
    }
    return sqrt(wrong / whole);
}

START_TEST(every_basis_meets_every_tolerance)
{
    static const struct {
        const char *name;
        double extent, least, most;
    } kinds[] = {{"radii that span 10,000-fold", 3, 0.01, 100},
                 {"a tight cluster", 1e-4, 1e-3, 1e-2},
                 {"large radii", 1, 15, 60}};
    const dc_where on = enter(_i);
    for (int b = 0; b < (_i == ON_EMULATOR ? 1 : COUNT(bases)); b++) {
        gridder *grids[COUNT(tolerances)];
        for (int t = 0; t < COUNT(tolerances); t++)
            grids[t] = open_for(on, b, tolerances[t], b % 2);
        for (int k = 0; k < 2 * COUNT(kinds); k++) {
            const scene *made = make_scene(b, _i == ON_EMULATOR ? 41 : 201, kinds[k / 2].extent,
                                           kinds[k / 2].least, kinds[k / 2].most, k % 2);
            for (int t = 0; t < COUNT(tolerances); t++)
                assert_near(error_of(grids[t], on, b % 2, made), 0, tolerances[t], "%s, %s%s",
                            bases[b].name, kinds[k / 2].name, k % 2 ? ", signed" : "");
        }
        for (int t = 0; t < COUNT(tolerances); t++)
            close_gridder(grids[t]);
    }
}
END_TEST

/* Among many radii the errors average out, so one alone is the hardest case. */
START_TEST(a_lone_particle_of_any_size_meets_the_tolerance)
{
    const dc_where on = enter(_i);
    for (int b = 0; b < 2; b++) {
        gridder *grids[COUNT(tolerances)];
        for (int t = 0; t < COUNT(tolerances); t++)
            grids[t] = open_for(on, b, tolerances[t], false);
        for (int step = 0; step < 75; step++) {
            const double support = 0.5 * pow(1.07, step);
            scene *made = make_scene(b, 1, 1, support, support, false);
            for (int k = 0; k < 2 * COUNT(tolerances); k++) {
                made->has_one_radius = k % 2;
                assert_near(error_of(grids[k / 2], on, false, made), 0, tolerances[k / 2],
                            "%s of %g pixels%s", bases[b].name, support, k % 2 ? ", for all" : "");
            }
        }
        for (int t = 0; t < COUNT(tolerances); t++)
            close_gridder(grids[t]);
    }
}
END_TEST

/* Equal terms round the same way, so their errors add up where others' cancel. */
START_TEST(many_particles_at_one_point_meet_the_tolerance)
{
    static const size_t copies[] = {128, 8000, 30000, 1000000};
    static const double supports[] = {1e-3, 2, 5, 11};
    const dc_where on = enter(_i);
    gridder *grids = open_for(on, 0, 1e-5, false);
    for (int k = 0; k < 2 * (_i == ON_EMULATOR ? 1 : COUNT(supports)); k++) {
        scene *made = make_scene(0, 1, 1, supports[k / 2], supports[k / 2], false);
        made->has_one_radius = k % 2;
        for (int c = 0; c < COUNT(copies) - (_i == ON_EMULATOR); c++) {
            made->copies = copies[c];
            assert_near(error_of(grids, on, false, made), 0, 1e-5, "%zu of %g pixels", copies[c],
                        supports[k / 2]);
        }
    }
    close_gridder(grids);
}
END_TEST

START_TEST(what_is_not_a_number_spoils_the_spectrum_and_no_memory)
{
    const dc_where on = enter(_i);
    gridder *grids = open_for(on, 0, 1e-5, false);
    for (int k = 0; k < 4; k++) {
        scene *made = make_scene(0, 5, 1, 1, 2, false);
        double *const spoilt[] = {made->positions, made->positions + 1, made->masses, made->radii};
        *spoilt[k] = k == 1 ? INFINITY : NAN;
        ck_assert_double_nan(error_of(grids, on, false, made));
    }
    close_gridder(grids);
}
END_TEST

void add_tests(void)
{
    add_on(every_basis_meets_every_tolerance, EVERYWHERE & ~(1 << ON_AVX512));
    add_on(a_lone_particle_of_any_size_meets_the_tolerance, CPU_AND_GPU);
    add_on(many_particles_at_one_point_meet_the_tolerance, EVERYWHERE & ~(1 << ON_AVX512));
    add_on(what_is_not_a_number_spoils_the_spectrum_and_no_memory, CPU_AND_GPU | 1 << ON_EMULATOR);
}
