/* The renderer as a library, and what every picture must be, by either method. */
#include <fftw3.h>
#include <pthread.h>
#include <stdio.h>

#include "fvr.h"
#include "reference.h"
#include "scatter.h"
#include "support.h"

enum { MOST_PIXELS = 1100 * 64 };

static const fvr_method methods[] = {FVR_DIRECT, FVR_GRIDDED};
static const char *const bases[] = {"sph",     "wendland", "wendland_c4", "wendland_c6",
                                    "quartic", "quintic",  "gaussian"};
static unsigned short seed[] = {3, 1, 4};

static double pixels[MOST_PIXELS], others[MOST_PIXELS];
static fvr_report report;

static fvr_particles first(int64_t count)
{
    return (fvr_particles){count, positions[0], masses, lengths};
}

static void render(const fvr_settings *settings, int64_t count, double *picture)
{
    const fvr_particles particles = first(count);
    assert_ok(fvr_render(settings, &particles, picture, &report));
}

/* Of pixels from others, in the L2 norm. */
static double difference(const fvr_settings *settings)
{
    double wrong = 0, whole = 0;
    for (int k = 0; k < pixel_count(settings); k++) {
        wrong += pow(pixels[k] - others[k], 2);
        whole += pow(others[k], 2);
    }
    return sqrt(wrong / whole);
}

/* Sets others in real space, for the cubic spline, with the copies up to so many boxes away. */
static void sum_columns(const fvr_settings *settings, int count, int boxes)
{
    const double *view = settings->view;
    const int nx = settings->size[0], across = 2 * boxes + 1;
#pragma omp parallel for schedule(dynamic, 8)
    for (int k = 0; k < pixel_count(settings); k++) {
        const int column = k % nx, row = k / nx;
        const double x = view[0] + (column + 0.5) * (view[1] - view[0]) / nx;
        const double y = view[2] + (row + 0.5) * (view[3] - view[2]) / settings->size[1];
        others[k] = 0;
        for (int n = 0; n < count * across * across; n++) {
            const int p = n % count, a = n / count % across - boxes, b = n / count / across - boxes;
            const double distance = hypot(positions[p][0] + a * settings->box[0] - x,
                                          positions[p][1] + b * settings->box[1] - y);
            others[k] += masses[p] / pow(lengths[p], 2) *
                         reference_column(reference_kernel_of("sph"), distance / lengths[p]);
        }
    }
}

/* Some kernels come within a hair of the edge. */
START_TEST(mass_is_conserved_however_small_the_particles)
{
    static const double tolerances[] = {1e-5, 1e-2, 1e-9};
    enter(_i);
    scatter(2000, 6.7, 54.3, 1e-9, 1.5);
    double mass = 0;
    for (int p = 0; p < 2000; p++)
        mass += masses[p];
    for (int k = 0; k < COUNT(bases) * 5; k++) {
        const fvr_settings settings = {.kernel = bases[k / 5],
                                       .size = {61, 64},
                                       .view = {0, 61, 0, 64},
                                       .method = methods[k % 5 % 2],
                                       .tolerance = tolerances[k % 5 / 2],
                                       .widen = 5};
        double sum = 0;
        render(&settings, 2000, pixels);
        for (int n = 0; n < pixel_count(&settings); n++)
            sum += pixels[n];
        assert_near(sum / mass, 1, 1e-5, "%s, way %d", bases[k / 5], k % 5);
        assert_near(report.picture_mass, sum, 1e-6, "%s", "the mass reported");
        assert_near(report.mass, mass, 1e-6, "%s", "the particles' mass");
        ck_assert(report.widened == 2000 && report.on_edge == 0 && report.outside == 0);
        ck_assert_int_eq(k % 5 % 2 ? report.gridded : report.direct, 2000);
    }
}
END_TEST

START_TEST(a_sub_pixel_particle_lands_in_its_place_and_does_not_ring)
{
    enter(_i);
    for (int k = 0; k < COUNT(bases) * 8; k++) {
        const int nx = 48 + k / 2 % 4, ny = 37 + k / 2 % 2;
        const fvr_settings settings = {.kernel = bases[k / 8],
                                       .size = {nx, ny},
                                       .view = {0, nx, 0, ny},
                                       .method = methods[k % 2],
                                       .widen = 5};
        double moments[2] = {0, 0}, least = 0, most = 0;
        scatter(1, 7, 30, 1e-3, 0.1);
        render(&settings, 1, pixels);
        for (int n = 0; n < nx * ny; n++) {
            const int row = n / nx;
            moments[0] += pixels[n] * (n % nx + 0.5) / masses[0];
            moments[1] += pixels[n] * (row + 0.5) / masses[0];
            least = fmin(least, pixels[n]);
            most = fmax(most, pixels[n]);
        }
        for (int axis = 0; axis < 2; axis++)
            assert_near(moments[axis], positions[0][axis], 0.01, "the centre of %s", bases[k / 8]);
        assert_near(least / most, 0, 1e-3, "the undershoot of %s", bases[k / 8]);
    }
}
END_TEST

START_TEST(a_bright_point_leaves_the_rest_of_the_picture_dark)
{
    enum { SIDE = 255 };
    enter(_i);
    for (int k = 0; k < COUNT(bases) * 2; k++) {
        const fvr_settings settings = {.kernel = bases[k / 2],
                                       .size = {SIDE, SIDE},
                                       .view = {0, SIDE, 0, SIDE},
                                       .method = methods[k % 2],
                                       .widen = 5};
        double peak = 0;
        scatter(1, 127, 128, 1e-3, 0.1);
        render(&settings, 1, pixels);
        for (int n = 0; n < SIDE * SIDE; n++)
            peak = fmax(peak, pixels[n]);
        for (int n = 0; n < SIDE * SIDE; n++) {
            const int distance = (int)hypot(n % SIDE - 127, floor(n / (double)SIDE) - 127);
            if (distance > 40)
                assert_near(pixels[n] / peak, 0, distance > 100 ? 1e-6 : 1e-5, "%s, %d pixels away",
                            bases[k / 2], distance);
        }
    }
}
END_TEST

START_TEST(a_kernel_over_the_edge_gives_its_part_whatever_its_size)
{
    static const double sizes[] = {0.3, 1, 3, 30, 1e4, 1e12, 1e25};
    enter(_i);
    for (int k = 0; k < 2 * COUNT(sizes); k++) {
        const fvr_settings settings = {
            .size = {53, 31}, .view = {-1, 1, -0.5, 0.7}, .method = methods[k % 2]};
        scatter(1, 0, 0, sizes[k / 2], sizes[k / 2]);
        positions[0][0] = 1 + 0.7 * lengths[0];
        render(&settings, 1, pixels);
        sum_columns(&settings, 1, 0);
        assert_near(difference(&settings), 0, 5e-4, "h = %g", lengths[0]);
        ck_assert_int_eq(report.on_edge, 1);

        positions[0][0] = 1 + 2.0001 * lengths[0];
        render(&settings, 1, pixels);
        for (int n = 0; n < pixel_count(&settings); n++)
            assert_near(pixels[n], 0, 0, "beside h = %g", lengths[0]);
        ck_assert_int_eq(report.outside, 1);
    }
}
END_TEST

START_TEST(any_count_of_pixels_is_exact)
{
    static const int sizes[][2] = {{37, 41}, {97, 13}, {1, 1}, {2, 59}, {1031, 11}, {64, 63}};
    enter(_i);
    for (int k = 0; k < 2 * COUNT(sizes); k++) {
        const int nx = sizes[k / 2][0], ny = sizes[k / 2][1];
        const fvr_settings settings = {
            .size = {nx, ny}, .view = {0, nx, 0, 1.5 * ny}, .method = methods[k % 2]};
        scatter(6, 0, fmin(nx, ny), 9, 20);
        pixels[pixel_count(&settings)] = -1;
        render(&settings, 6, pixels);
        sum_columns(&settings, 6, 0);
        assert_near(difference(&settings), 0, 1e-4, "%d x %d", nx, ny);
        ck_assert_double_eq(pixels[pixel_count(&settings)], -1);
    }
}
END_TEST

/* The units are powers of 2, and the places few enough bits, for both inputs to be exact. */
START_TEST(large_numbers_and_a_far_origin_lose_nothing)
{
    const double length = 0x1p37, mass = 0x1p90, origin = 0x1p30;
    enter(_i);
    for (int k = 0; k < 4; k++) {
        fvr_settings settings = {
            .size = {k < 2 ? 48 : 1031, 40}, .view = {-1, 1, -1, 1}, .tolerance = 1e-9};
        scatter(300, -1.2, 1.2, 0.01, 0.5);
        for (int n = 0; n < 3 * 300; n++)
            positions[n / 3][n % 3] = round(positions[n / 3][n % 3] * 0x1p20) / 0x1p20;
        render(&settings, 300, others);
        for (int p = 0; p < 300; p++) {
            for (int c = 0; c < 3; c++)
                positions[p][c] = (positions[p][c] + origin) * length;
            masses[p] *= mass;
            lengths[p] *= length;
        }
        for (int edge = 0; edge < 4; edge++)
            settings.view[edge] = (settings.view[edge] + origin) * length;
        settings.method = methods[k % 2];
        settings.tolerance = 0;
        render(&settings, 300, pixels);
        for (int n = 0; n < pixel_count(&settings); n++)
            pixels[n] *= length * length / mass;
        assert_near(difference(&settings), 0, 1e-5, "way %d", k);
    }
}
END_TEST

START_TEST(a_periodic_box_wraps_in_any_view)
{
    static const double views[][4] = {
        {0, 2, 0, 3}, {-0.7, 1.3, 4, 7}, {1.5, 2.5, -0.5, 0.5}, {-1, 3, 0, 4}};
    enter(_i);
    for (int k = 0; k < 2 * COUNT(views); k++) {
        fvr_settings settings = {
            .size = {40, 45}, .periodic = true, .box = {2, 3, 5}, .method = methods[k % 2]};
        memcpy(settings.view, views[k / 2], sizeof settings.view);
        scatter(4, 0, 2, 0.6, 1.4);
        render(&settings, 4, pixels);
        sum_columns(&settings, 4, 4);
        assert_near(difference(&settings), 0, 1e-4, "view %d", k / 2);

        memcpy(others, pixels, sizeof pixels);
        for (int p = 0; p < 4; p++)
            for (int c = 0; c < 3; c++)
                positions[p][c] += settings.box[c] * (1000 * p - 7 * c - 1);
        if (k / 2 == 1) /* the view is the period */
            memset(settings.box, 0, sizeof settings.box);
        if (k / 2 == 0) /* the box is the view */
            memset(settings.view, 0, sizeof settings.view);
        render(&settings, 4, pixels);
        assert_near(difference(&settings), 0, 1e-6, "view %d, after a shift", k / 2);
    }
}
END_TEST

START_TEST(a_turned_box_keeps_its_periods)
{
    fvr_settings settings = {
        .size = {50, 30}, .periodic = true, .box = {2, 3, 5}, .rotate = {0, 90, 0}};
    scatter(1, 0, 2, 1e30, 1e30);
    render(&settings, 1, pixels);
    ck_assert_mem_eq(report.view, ((double[]){0, 5, 0, 3}), sizeof report.view);
    for (int n = 0; n < pixel_count(&settings); n++)
        assert_near(pixels[n], masses[0] / 15, 1e-7, "pixel %d", n);
}
END_TEST

START_TEST(the_tolerance_holds_for_the_picture_and_the_faster_method_is_taken)
{
    enter(_i);
    fvr_settings settings = {.size = {120, 100}, .view = {0, 120, 0, 100}, .tolerance = 1e-8};
    scatter(MOST, -10, 130, 1.5, 10);
    for (int p = 0; p < MOST; p += 2)
        masses[p] = -masses[p];
    render(&settings, MOST, others);
    ck_assert(report.gridded == 0 && report.direct + report.splatted == MOST - report.outside);
    for (int digits = 2; digits <= 5; digits++) {
        settings.tolerance = 1.001 * pow(10, -digits);
        settings.method = _i == ON_GPU ? FVR_GRIDDED : FVR_AUTO;
        render(&settings, MOST, pixels);
        assert_near(difference(&settings), 0, settings.tolerance, "%d digits", digits);
        ck_assert_int_gt(report.gridded, MOST / 4);
    }
    settings.method = FVR_AUTO;
    render(&settings, 20, pixels);
    ck_assert(report.gridded == 0 && report.direct > 0);
}
END_TEST

START_TEST(parts_add_up_and_a_refused_one_changes_nothing)
{
    enter(_i);
    const fvr_settings settings = {.size = {64, 48}, .view = {0, 8, 0, 6}};
    fvr_renderer *renderer = NULL;
    scatter(100, -1, 9, 0.1, 2);
    lengths[3] = 0;
    lengths[70] = -1;
    render(&settings, 100, others);
    assert_ok(fvr_open(&settings, &renderer));
    for (int p = 0; p < 100; p += 25)
        assert_ok(fvr_add(renderer, &(fvr_particles){25, positions[p], masses + p, lengths + p}));
    assert_ok(fvr_add(renderer, &(fvr_particles){0}));
    positions[41][1] = NAN;
    const fvr_particles spoilt = first(100);
    assert_fails(fvr_add(renderer, &spoilt), DC_BAD_ARGUMENTS, "y is nan at index 41");
    assert_ok(fvr_read(renderer, pixels, &report));
    fvr_close(renderer);
    assert_near(difference(&settings), 0, 1e-6, "%s", "the parts");
    ck_assert(report.particles == 100 && report.skipped == 2);
}
END_TEST

static const struct {
    fvr_settings settings;
    const char *cause;
} wrong_settings[] = {
    {{.kernel = "cube"}, "no kernel is called \"cube\""},
    {{.widen = -1}, "widen cannot be -1"},
    {{.width = NAN}, "the width cannot be"},
    {{.depth = {1, 1}}, "the slab is empty"},
    {{.has_slice = true, .depth = {0, 1}}, "a slice has no depth"},
    {{.has_slice = true, .method = FVR_DIRECT}, "cannot draw a slice"},
    {{.has_centre = true, .pivot = {1}}, "the centre is the pivot too"},
    {{.has_centre = true, .centre = {1e30}, .width = 1}, "too narrow to tell its edges apart"},
    {{.width = 1, .view = {0, 1, 0, 1}}, "give one or the other"},
    {{.support = -1}, "the support cannot be -1"},
    {{.size = {5, 0}}, "the size cannot be 5 x 0"},
    {{.size = {20000, 10}}, "at most 16384 pixels on a side; the size "},
    {{.view = {1, 0, 0, 1}}, "the view is empty"},
    {{.rotate = {NAN}}, "not finite"},
    {{.periodic = true}, "needs its period"},
    {{.periodic = true, .box = {1, 1, 0}}, "the box has a side"},
    {{.periodic = true, .box = {1, 1, 1}, .rotate = {30}}, "multiples of 90 degrees"},
    {{.periodic = true, .box = {1, 1, 1}, .size = {8, 8}, .view = {0, 99, 0, 99}},
     "over 4096 periodic boxes"},
    {{.tolerance = NAN}, "the tolerance cannot be"},
    {{.tolerance = 1e-6, .method = FVR_GRIDDED}, "reaches a tolerance of 1e-05"},
    {{.method = 7}, "7 is not a method"}};

START_TEST(wrong_settings_are_refused_and_the_picture_is_kept)
{
    const fvr_particles particles = first(1);
    scatter(1, 0, 1, 1, 1);
    pixels[0] = -1;
    ck_assert_int_ne(fvr_render(&wrong_settings[_i].settings, &particles, pixels, NULL), DC_OK);
    assert_has(dc_error(), wrong_settings[_i].cause);
    ck_assert_double_eq(pixels[0], -1);
}
END_TEST

START_TEST(null_pointers_are_refused)
{
    const fvr_settings settings = {.size = {8, 8}};
    fvr_renderer *renderer = NULL;
    assert_fails(fvr_render(NULL, &(fvr_particles){0}, pixels, NULL), DC_BAD_ARGUMENTS,
                 "settings is NULL");
    assert_fails(fvr_render(&settings, NULL, pixels, NULL), DC_BAD_ARGUMENTS, "particles is NULL");
    assert_fails(fvr_render(&settings, &(fvr_particles){.count = 1}, pixels, NULL),
                 DC_BAD_ARGUMENTS, "an array");
    assert_fails(fvr_render(&settings, &(fvr_particles){0}, NULL, NULL), DC_BAD_ARGUMENTS,
                 "picture is NULL");
    assert_fails(fvr_open(&settings, &renderer), DC_BAD_ARGUMENTS, "cannot choose a view");
    assert_fails(fvr_add(renderer, &(fvr_particles){0}), DC_BAD_ARGUMENTS, "renderer is NULL");
}
END_TEST

/* A particle's peak is 6 / pi times its mass over its support squared. */
START_TEST(the_example_runs_on_a_library_that_shows_only_its_own_names)
{
    assert_runs(
        "\"$BIN/picture\" && nm -D --defined-only \"$BIN/../lib/libfvr.so\" | cut -d' ' -f3");
    ck_assert_str_eq(output, "0.0 7.6 0.0 15.3 0.0 \nmass 300\n"
                             "fvr_add\nfvr_close\nfvr_close_scene\nfvr_open\n"
                             "fvr_open_scene\nfvr_open_sized\nfvr_read\nfvr_read_sized\n"
                             "fvr_render\nfvr_render_scene_sized\nfvr_render_sized\n");
}
END_TEST

static _Atomic bool has_rendered;

static void *plan_until_rendered(void *unused DC_UNUSED)
{
    static fftw_complex doubles[256];
    static fftwf_complex floats[256];
    for (int n = 0; !has_rendered; n++) {
        fftw_destroy_plan(fftw_plan_dft_1d(n % 255 + 2, doubles, doubles, 1, FFTW_ESTIMATE));
        fftwf_destroy_plan(fftwf_plan_dft_1d(n % 255 + 2, floats, floats, 1, FFTW_ESTIMATE));
    }
    return NULL;
}

START_TEST(the_program_may_plan_its_own_transforms_meanwhile)
{
    pthread_t thread;
    const dc_where on = enter(ON_PORTABLE);
    scatter(1, 0, 0, 1, 1);
    ck_assert_int_eq(pthread_create(&thread, NULL, plan_until_rendered, NULL), 0);
    for (int n = 0; n < 200; n++) {
        render(&(fvr_settings){.size = {16 + n % 50, 16 + n / 4},
                               .view = {-4, 4, -4, 4},
                               .method = methods[n % 2],
                               .where = on},
               1, pixels);
        assert_near(report.picture_mass, masses[0], 1e-3, "picture %d", n);
    }
    has_rendered = true;
    pthread_join(thread, NULL);
}
END_TEST

void add_tests(void)
{
    add_on(mass_is_conserved_however_small_the_particles, CPU_AND_GPU);
    add_on(a_sub_pixel_particle_lands_in_its_place_and_does_not_ring, CPU_AND_GPU);
    add_on(a_bright_point_leaves_the_rest_of_the_picture_dark, CPU_AND_GPU);
    add_on(a_kernel_over_the_edge_gives_its_part_whatever_its_size, CPU_AND_GPU);
    add_on(any_count_of_pixels_is_exact, CPU_AND_GPU);
    add_on(large_numbers_and_a_far_origin_lose_nothing, CPU_AND_GPU);
    add_on(a_periodic_box_wraps_in_any_view, CPU_AND_GPU);
    add_test(a_turned_box_keeps_its_periods);
    add_on(the_tolerance_holds_for_the_picture_and_the_faster_method_is_taken, CPU_AND_GPU);
    add_on(parts_add_up_and_a_refused_one_changes_nothing, CPU_AND_GPU);
    add_loop(wrong_settings_are_refused_and_the_picture_is_kept, COUNT(wrong_settings));
    add_test(the_program_may_plan_its_own_transforms_meanwhile);
    add_test(null_pointers_are_refused);
    add_test(the_example_runs_on_a_library_that_shows_only_its_own_names);
}
