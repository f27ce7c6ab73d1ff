/* The fourier family against quadrature and a plain sum. */
#include "fourier.h"
#include "reference.h"
#include "support.h"

enum { GUARD = 64 };

/* A launch on doubles that floats can hold, whatever the variant's precision. */
typedef struct {
    fourier_args args;
    double *positions, *masses, *radii, *spectrum;
    size_t length; /* of the spectrum */
} trial;

static bool is_double(int id) { return fourier_real_of(id) == FOURIER_REAL_F64; }
static bool is_uniform(int id) { return fourier_radius_of(id) == FOURIER_RADIUS_UNIFORM; }

/* Seeded by the count. Radii span two decades below largest_radius, and masses have both signs. */
static trial make_trial(fourier_args args, double largest_radius)
{
    size_t count = (size_t)args.end_term, length = (size_t)fourier_spectrum_length(args.samples);
    unsigned short seed[] = {(unsigned short)count, 2, 3};
    double *memory = calloc(5 * count + length + GUARD, sizeof *memory);
    ck_assert_ptr_nonnull(memory);
    trial made = {args, memory, memory + 3 * count, memory + 4 * count, memory + 5 * count, length};
    for (size_t k = 0; k < 4 * count; k++)
        memory[k] = (float)(4 * erand48(seed) - 2);
    for (size_t p = 0; p < count; p++)
        made.radii[p] = (float)(largest_radius * pow(0.01, erand48(seed)));
    return made;
}

static void *upload_as(int id, dc_where on, const double *values, size_t count)
{
    float *narrow = calloc(count + 1, sizeof *narrow);
    for (size_t k = 0; k < count; k++)
        narrow[k] = (float)values[k];
    void *memory = is_double(id) ? dc_upload(on, values, count * sizeof *values)
                                 : dc_upload(on, narrow, count * sizeof *narrow);
    free(narrow);
    ck_assert_msg(memory, "%s", dc_error());
    return memory;
}

/* Adds to the trial's spectrum, with the guard entries after it. */
static void launch(int id, const trial *test)
{
    fourier_args args = test->args;
    size_t count = (size_t)args.end_term, length = test->length + GUARD;
    void *memory[] = {upload_as(id, args.dc, test->positions, 3 * count),
                      upload_as(id, args.dc, test->masses, count),
                      upload_as(id, args.dc, test->radii, is_uniform(id) ? count > 0 : count),
                      upload_as(id, args.dc, test->spectrum, length)};
    args.positions = memory[0];
    args.masses = memory[1];
    args.radii = memory[2];
    args.spectrum = memory[3];
    assert_ok(kernels[id](&args));

    float *narrow = calloc(length + 1, sizeof *narrow);
    if (is_double(id))
        assert_ok(dc_download(args.dc, test->spectrum, args.spectrum, length * sizeof(double)));
    else
        assert_ok(dc_download(args.dc, narrow, args.spectrum, length * sizeof *narrow));
    for (size_t k = 0; !is_double(id) && k < length; k++)
        test->spectrum[k] = narrow[k];
    free(narrow);
    for (int k = 0; k < COUNT(memory); k++)
        dc_free(args.dc, memory[k]);
}

static size_t entry_of(const trial *test, int i, int j)
{
    fourier_size samples = test->args.samples;
    return 2 * ((size_t)((i + samples.x) % samples.x) * (size_t)(samples.y / 2 + 1) + (size_t)j);
}

/* Adds the reference's answer to want, which is laid out like the spectrum. */
static void add_reference(int id, const trial *test, double *want)
{
    const fourier_args *args = &test->args;
    const int64_t first = args->first_term;
    size_t count = 0;
    ck_assert_msg(reference_kernel_of(fourier_name(id)),
                  "%s has no reference; add its shape to kernels/fourier/reference.c",
                  fourier_name(id));
    for (int64_t p = 0; is_uniform(id) && p < args->end_term; p++)
        test->radii[p] = test->radii[0];
    reference_problem problem = {reference_kernel_of(fourier_name(id)),
                                 (size_t)(args->end_term - first),
                                 test->positions + 3 * first,
                                 test->masses + first,
                                 test->radii + first,
                                 args->u_axis,
                                 args->v_axis,
                                 args->step};
    reference_point *points = calloc(test->length, sizeof *points);
    for (int i = 1 - args->cutoff.x; i < args->cutoff.x; i++)
        for (int j = 0; j < args->cutoff.y; j++)
            points[count++] = (reference_point){.i = i, .j = j};
    ck_assert(reference_spectrum(&problem, points, count));
    for (size_t k = 0; k < count; k++) {
        want[entry_of(test, points[k].i, points[k].j)] += points[k].real;
        want[entry_of(test, points[k].i, points[k].j) + 1] += points[k].imaginary;
    }
    free(points);
}

/* The spectrum starts at 1, so that this sees both an entry that is set rather than added to, and
 * one outside the cutoffs that is touched. Frees the trial. */
static void compare(int id, trial test)
{
    double *want = calloc(test.length + GUARD, sizeof *want), squares = 0;
    add_reference(id, &test, want);
    for (size_t k = 0; k < test.length + GUARD; k++)
        test.spectrum[k] = 1;
    for (int64_t p = test.args.first_term; p < test.args.end_term; p++)
        squares += test.masses[p] * test.masses[p];
    launch(id, &test);

    double tolerance = (is_double(id) ? 2e-12 : 5e-6) * (1 + sqrt(squares));
    for (size_t k = 0; k < test.length + GUARD; k++)
        assert_near(test.spectrum[k], 1 + want[k], want[k] == 0 ? 0 : tolerance,
                    "%s, %d terms, cutoff %d x %d, real %zu", fourier_name(id),
                    (int)test.args.end_term, test.args.cutoff.x, test.args.cutoff.y, k);
    free(want);
    free(test.positions);
}

static fourier_args square_view(int where, int64_t count, int cutoff)
{
    return (fourier_args){.dc = enter(where),
                          .end_term = count,
                          .u_axis = {1, 0, 0},
                          .v_axis = {0, 1, 0},
                          .step = {0.125, 0.125},
                          .cutoff = {cutoff, cutoff},
                          .samples = {2 * cutoff + 4, 2 * cutoff + 2}};
}

/* A unit mass at the origin has K itself as its spectrum. Fine steps go through the fits, coarse
 * ones through the basis, and the coarsest reach a = 30. */
START_TEST(each_transform_matches_quadrature)
{
    static const double radii[] = {1e-6, 0.004, 0.011, 0.02, 0.031, 0.047, 0.09, 0.21, 0.4, 1.3};
    enum { CUTOFF = 192, ROWS = 3 };
    static const int rows[ROWS] = {0, 7, 15};
    fourier_args args = square_view(_i, 1, CUTOFF);
    args.cutoff.y = 16;
    for (int basis = FOURIER_BASIS_SPH; basis <= FOURIER_BASIS_GAUSSIAN; basis++) {
        for (int r = 0; r < COUNT(radii); r++) {
            double want[ROWS][CUTOFF], radius = (float)radii[r];
            const reference_kernel *kernel =
                reference_kernel_of(fourier_name(fourier_id(basis, 0, 0, FOURIER_SLICES_256)));
#pragma omp parallel for schedule(dynamic)
            for (int k = 0; k < ROWS * CUTOFF; k++)
                want[k % ROWS][k / ROWS] = reference_transform(
                    kernel, hypot((int)(k / ROWS), rows[k % ROWS]) * args.step.x * radius);

            for (int variant = 0; variant < 4; variant++) {
                int id = fourier_id(basis, variant / 2, variant % 2, FOURIER_SLICES_256);
                trial test = make_trial(args, 1);
                memset(test.positions, 0, 3 * sizeof *test.positions);
                *test.masses = 1;
                *test.radii = radius;
                launch(id, &test);
                for (int row = 0; row < ROWS; row++)
                    for (int i = 0; i < CUTOFF; i++)
                        assert_near(test.spectrum[entry_of(&test, i, rows[row])], want[row][i],
                                    is_double(id) ? 1e-12 : 1e-6, "%s, radius %g, at (%d, %d)",
                                    fourier_name(id), radius, i, rows[row]);
                free(test.positions);
            }
        }
    }
}
END_TEST

START_TEST(every_variant_matches_the_plain_sum)
{
    for (int id = 1; id < FOURIER_COUNT; id++)
        compare(id, make_trial(square_view(_i, 37, 41), 0.3));
}
END_TEST

static const int sph_variants[] = {
    FOURIER_ID_SPH_F32_VARIED_SLICES256, FOURIER_ID_SPH_F32_UNIFORM_SLICES256,
    FOURIER_ID_SPH_F64_VARIED_SLICES256, FOURIER_ID_SPH_F64_UNIFORM_SLICES256};

START_TEST(any_number_of_particles_works)
{
    static const int counts[] = {0, 1, 2, 15, 16, 17, 31, 32, 33, 127, 128, 129, 257, 1500};
    for (int v = 0; v < COUNT(sph_variants); v++)
        for (int c = 0; c < COUNT(counts); c++)
            compare(sph_variants[v], make_trial(square_view(_i, counts[c], 9), 0.5));
}
END_TEST

static const struct {
    fourier_size cutoff, samples;
    fourier_step step;
} shapes[] = {
    {{0, 3}, {4, 4}, {0.1, 0.1}},       {{1, 1}, {1, 1}, {0.1, 0.1}},
    {{7, 5}, {32, 20}, {0.1, 0.23}},    {{8, 8}, {15, 15}, {0.1, 0.1}},
    {{16, 17}, {32, 32}, {0.1, 0.1}},   {{67, 35}, {140, 80}, {0.1, 0.1}},
    {{35, 99}, {70, 201}, {0.1, -0.1}}, {{69, 33}, {150, 70}, {0.03, 0.11}},
    {{33, 3}, {66, 6}, {0, 0}},
};

START_TEST(any_cutoffs_steps_and_axes_work)
{
    for (int v = 0; v < COUNT(sph_variants); v++) {
        for (int s = 0; s < COUNT(shapes); s++) {
            fourier_args args = {.dc = enter(_i),
                                 .first_term = 3,
                                 .end_term = 40,
                                 .u_axis = {0.6, -0.48, 0.64},
                                 .v_axis = {0.3, 0.9, -0.7},
                                 .step = shapes[s].step,
                                 .cutoff = shapes[s].cutoff,
                                 .samples = shapes[s].samples};
            compare(sph_variants[v], make_trial(args, 0.3));
        }
    }
}
END_TEST

START_TEST(two_ranges_equal_one)
{
    for (int v = 0; v < COUNT(sph_variants); v++) {
        const int id = sph_variants[v];
        trial whole = make_trial(square_view(_i, 300, 35), 0.3),
              parts = make_trial(whole.args, 0.3);
        launch(id, &whole);
        parts.args.first_term = 111;
        launch(id, &parts);
        parts.args.first_term = 0;
        parts.args.end_term = 111;
        launch(id, &parts);
        ck_assert_double_gt(fabs(whole.spectrum[0]), 1);
        for (size_t k = 0; k < whole.length; k++)
            assert_near(parts.spectrum[k], whole.spectrum[k], is_double(id) ? 1e-12 : 3e-5,
                        "%s, real %zu", fourier_name(id), k);
        free(whole.positions);
        free(parts.positions);
    }
}
END_TEST

/* A plain float sum of these is off by 2e-3. The emulator's share is enough for a carry. */
START_TEST(many_equal_masses_add_up)
{
    const int count = _i == ON_EMULATOR ? 80000 : 1000000;
    trial test = make_trial(square_view(_i, count, 1), 0.1);
    for (int p = 0; p < count; p++)
        test.masses[p] = 0.3F;
    launch(FOURIER_ID_SPH_F32_VARIED_SLICES256, &test);
    assert_near(test.spectrum[0] / count, 0.3F, 1e-6, "%d masses", count);
    free(test.positions);
}
END_TEST

START_TEST(distant_particles_keep_their_phase)
{
    trial test = make_trial(square_view(_i, 20, 70), 0.02);
    for (int k = 0; k < 3 * 20; k++)
        test.positions[k] = (float)(test.positions[k] * 1000);
    compare(FOURIER_ID_SPH_F32_VARIED_SLICES256, test);
}
END_TEST

START_TEST(a_nan_is_not_hidden)
{
    trial test = make_trial(square_view(_i, 20, 9), 0.1);
    test.radii[7] = NAN;
    launch(FOURIER_ID_SPH_F32_VARIED_SLICES256, &test);
    ck_assert_double_nan(test.spectrum[entry_of(&test, 3, 4)]);
    free(test.positions);
}
END_TEST

START_TEST(wrong_arguments_are_explained)
{
    float spectrum[2 * 8 * 5];
    const fourier_args good = {
        .dc = enter(ON_PORTABLE), .cutoff = {4, 5}, .samples = {8, 8}, .spectrum = spectrum};
    fourier_args bad[] = {good, good, good, good, good, good};
    const char *const causes[] = {"first_term <= end_term", "samples is not positive",
                                  "cutoff.x does not fit",  "cutoff.y does not fit",
                                  "is not finite",          "positions is NULL"};
    bad[0].first_term = 1;
    bad[1].samples.y = 0;
    bad[2].cutoff.x = 5;
    bad[3].cutoff.y = 6;
    bad[4].step.y = NAN;
    bad[5].end_term = 1;
    assert_ok(kernels[1](&good));
    for (int k = 0; k < COUNT(bad); k++)
        assert_fails(kernels[1](&bad[k]), DC_BAD_ARGUMENTS, causes[k]);
}
END_TEST

/* libMeshlessVis multiplies a weight by the transform of the unnormalised shape. A mass of the
 * weight times that transform's K(0) must give the same here. */
START_TEST(weights_of_libmeshlessvis_convert_to_masses)
{
    const int id = fourier_find(_i ? "wendland+f64" : "sph+f64");
    const reference_kernel *kernel = reference_kernel_of(fourier_name(id));
    const double weight = 1.7, its_k_at_zero = _i ? 2 * M_PI / 21 : M_PI;
    trial test = make_trial(square_view(ON_PORTABLE, 1, 9), 1);
    memset(test.positions, 0, 3 * sizeof *test.positions);
    *test.masses = weight * its_k_at_zero;
    *test.radii = 1;
    launch(id, &test);
    for (int i = 0; i < 9; i++)
        assert_near(test.spectrum[entry_of(&test, i, 0)],
                    weight * reference_volume(kernel) *
                        reference_transform(kernel, i * test.args.step.x),
                    1e-12, "at %d", i);
    free(test.positions);
}
END_TEST

/* The central column density of each kernel, times pi and its support squared, from the literature.
 */
START_TEST(the_reference_has_the_known_columns)
{
    static const char *const names[] = {"sph",         "quartic",     "quintic", "wendland",
                                        "wendland_c4", "wendland_c6", "gaussian"};
    static const double columns[] = {6, 7.5, 9, 7, 55.0 / 6, 91.0 / 8, 6.5 * 6.5};
    for (int k = 0; k < COUNT(names); k++) {
        const reference_kernel *kernel = reference_kernel_of(names[k]);
        assert_near(reference_column(kernel, 0) * M_PI * pow(kernel->support, 2), columns[k], 1e-12,
                    "%s", names[k]);
    }
}
END_TEST

void add_tests(void)
{
    add_on(each_transform_matches_quadrature, EVERYWHERE);
    add_on(every_variant_matches_the_plain_sum, EVERYWHERE);
    add_on(any_number_of_particles_works, EVERYWHERE);
    add_on(any_cutoffs_steps_and_axes_work, EVERYWHERE);
    add_on(two_ranges_equal_one, EVERYWHERE);
    add_on(many_equal_masses_add_up, EVERYWHERE);
    add_on(distant_particles_keep_their_phase, EVERYWHERE);
    add_on(a_nan_is_not_hidden, EVERYWHERE);
    add_test(wrong_arguments_are_explained);
    add_loop(weights_of_libmeshlessvis_convert_to_masses, 2);
    add_test(the_reference_has_the_known_columns);
}
