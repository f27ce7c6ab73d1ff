/* Pictures that are drawn in real space, against exact averages over each pixel. */
#include "../../kernels/fvr/averages.h"
#include "fvr.h"
#include "scatter.h"
#include "support.h"

enum { MOST_PIXELS = 200 * 200, CROWD = 3000, FAST_PLACES = CPU_AND_GPU | 1 << ON_AVX2 };

static const char *const bases[] = {"sph",     "wendland", "wendland_c4", "wendland_c6",
                                    "quartic", "quintic",  "gaussian"};
static unsigned short seed[] = {2, 7, 1};

static double quantity[CROWD];
static double pixels[MOST_PIXELS], density[MOST_PIXELS], exact[MOST_PIXELS], weighted[MOST_PIXELS];
static exact_kernel kernel;
static fvr_report report;

/* With this support, h is the kernel's reach. */
static fvr_settings settings_for(const char *basis, int nx, int ny, fvr_method method)
{
    open_exact(&kernel, basis);
    return (fvr_settings){.kernel = basis,
                          .support = strcmp(basis, "gaussian") == 0 ? 0.75 : 1,
                          .size = {nx, ny},
                          .view = {0, nx, 0, ny},
                          .method = method};
}

static void draw(const fvr_settings *settings, int count, const double *averaged)
{
    fvr_scene *scene = NULL;
    assert_ok(
        fvr_open_scene(&(fvr_particles){count, positions[0], masses, lengths}, averaged, &scene));
    assert_ok(fvr_render_scene(scene, settings, pixels, density, &report));
    fvr_close_scene(scene);
}

/* Sets exact, and weighted to the same sum with the quantity. A periodic box gets 5 x 5 images. */
static void sum_exactly(const fvr_settings *settings, int count)
{
    const double *view = settings->view, *box = settings->box;
    const double width = (view[1] - view[0]) / settings->size[0];
    const double height = (view[3] - view[2]) / settings->size[1];
    const int across = settings->periodic ? 5 : 1;
#pragma omp parallel for schedule(dynamic, 16)
    for (int k = 0; k < pixel_count(settings); k++) {
        const int column = k % settings->size[0], row = k / settings->size[0];
        exact[k] = weighted[k] = 0;
        for (int n = 0; n < count * across * across; n++) {
            const int p = n % count, a = n / count % across - across / 2;
            const int b = n / count / across - across / 2;
            const double r = lengths[p], z = (settings->slice - positions[p][2]) / r;
            const double x = (view[0] + column * width - positions[p][0] - a * box[0]) / r;
            const double y = (view[2] + row * height - positions[p][1] - b * box[1]) / r;
            const double value =
                settings->has_slice
                    ? exact_density(&kernel,
                                    hypot(hypot(x + width / r / 2, y + height / r / 2), z)) /
                          pow(r, 3)
                    : exact_mass(&kernel, x, width / r, y, height / r) / (width * height);
            exact[k] += masses[p] * value;
            weighted[k] += masses[p] * value * quantity[p];
        }
    }
}

static double largest(const double *values, int count)
{
    double most = 0;
    for (int k = 0; k < count; k++)
        most = fmax(most, values[k]);
    return most;
}

/* Each pixel over this share of the peak must be within 1% of its own value. */
static void assert_faint_pixels(const fvr_settings *settings, double share)
{
    const double least = share * largest(exact, pixel_count(settings));
    ck_assert_double_gt(least, 0);
    for (int k = 0; k < pixel_count(settings); k++)
        assert_near(density[k], exact[k], exact[k] > 0 ? 0.01 * fmax(exact[k], least) : 0,
                    "%s, of reach %g, in pixel %d", settings->kernel, lengths[0], k);
}

START_TEST(a_particle_of_any_size_is_right_to_its_rim_and_nothing_beyond)
{
    static const double sizes[] = {1e-12, 0.3, 1.7, 7.9, 8.1, 23.9, 24.1, 49};
    enter(_i);
    for (int b = 0; b < COUNT(bases); b++) {
        fvr_settings settings = settings_for(bases[b], 0, 0, FVR_SPLAT);
        for (int s = 0; s < COUNT(sizes); s++) {
            const int side = (int)(2 * sizes[s]) + 4;
            settings.view[1] = settings.view[3] = settings.size[0] = settings.size[1] = side;
            scatter(1, side / 2.0 - 0.5, side / 2.0 + 0.5, sizes[s], sizes[s]);
            draw(&settings, 1, NULL);
            sum_exactly(&settings, 1);
            assert_faint_pixels(&settings, strcmp(bases[b], "gaussian") == 0 ? 1e-5 : 1e-10);
            assert_near(report.picture_mass / masses[0], 1, sizes[s] == 24.1 ? 3e-5 : 1e-5,
                        "%s, %g", bases[b], sizes[s]);
            ck_assert(report.splatted == 1 && report.direct + report.gridded == 0);
        }
    }
}
END_TEST

START_TEST(faint_particles_are_right_beside_bright_ones_on_any_pixels)
{
    static const int sizes[][2] = {{90, 70}, {90, 50}, {90, 9}, {13, 70}, {1, 1}};
    enter(_i);
    for (int s = 0; s < COUNT(sizes); s++) {
        fvr_settings settings = settings_for(bases[s], 90, 70, FVR_SPLAT);
        memcpy(settings.size, sizes[s], sizeof settings.size);
        scatter(16, -10, 100, 0.2, 70);
        for (int p = 0; p < 16; p++)
            masses[p] = 1e30 * pow(lengths[p], 2) * pow(10, -p * 10 / 15.0);
        draw(&settings, 16, NULL);
        sum_exactly(&settings, 16);
        assert_faint_pixels(&settings, 1e-10);
    }
}
END_TEST

/* In a crowd the pyramid accepts its coarse tiles, and at the crowd's rim it must not. */
START_TEST(a_crowd_of_large_particles_is_right_and_keeps_its_mass)
{
    enter(_i);
    fvr_settings settings = settings_for("sph", 190, 190, FVR_SPLAT);
    scatter(40, 75, 115, 24, 70);
    draw(&settings, 40, NULL);
    sum_exactly(&settings, 40);
    assert_faint_pixels(&settings, 1e-10);
    assert_near(report.picture_mass / report.mass, 1, 1e-5, "%s", "the mass");

    scatter(1, 0, 0, 1e25, 1e25);
    draw(&settings, 1, NULL);
    assert_near(pixels[77] / masses[0] * 1e50, 6 / M_PI, 4e-3, "%s", "a vast particle");
}
END_TEST

START_TEST(a_periodic_box_wraps_at_any_size)
{
    enter(_i);
    for (int v = 0; v < 2; v++) {
        fvr_settings settings = settings_for("wendland", 33, 20, FVR_SPLAT);
        settings.periodic = true;
        memcpy(settings.box, (double[]){v ? 25 : 33, 20, 9}, sizeof settings.box);
        scatter(7, 0, 20, 0.5, 30);
        lengths[0] = 35;
        positions[1][0] = positions[1][1] = 0;
        draw(&settings, 7, NULL);
        sum_exactly(&settings, 7);
        assert_faint_pixels(&settings, 1e-10);
    }
}
END_TEST

START_TEST(the_default_has_the_true_peak_and_mass_and_is_never_negative)
{
    enter(_i);
    for (int b = 0; b < COUNT(bases); b++) {
        const fvr_settings settings = settings_for(bases[b], 25, 25, FVR_AUTO);
        for (int step = 0; step < 24; step++) {
            const double reach = step < 4 ? 0.3 + step : 4 + step / 4.0;
            double wrong = 0, whole = 0;
            scatter(1, 12.5, step % 2 ? 13 : 12.5, reach, reach);
            draw(&settings, 1, NULL);
            sum_exactly(&settings, 1);
            for (int k = 0; k < pixel_count(&settings); k++) {
                ck_assert_msg(pixels[k] >= 0, "%s, of reach %g: %g", bases[b], reach, pixels[k]);
                wrong += pow(pixels[k] - exact[k], 2);
                whole += pow(exact[k], 2);
            }
            assert_near(largest(pixels, 625) / largest(exact, 625), 1, 0.05, "%s, %g", bases[b],
                        reach);
            assert_near(sqrt(wrong / whole), 0, 0.03, "%s, %g", bases[b], reach);
            assert_near(report.picture_mass / masses[0], 1, 1e-5, "%s, %g", bases[b], reach);
            ck_assert_int_eq(report.splatted + report.direct, 1);
        }
        ck_assert_int_eq(report.direct, 1);
    }
}
END_TEST

/* Taking the ringing out must not touch a faint particle far from it. */
START_TEST(a_resolved_picture_is_what_the_fourier_sum_gives)
{
    enter(_i);
    fvr_settings settings = settings_for("sph", 150, 90, FVR_GRIDDED);
    scatter(CROWD, 30, 60, 12, 25);
    positions[0][0] = 120;
    draw(&settings, CROWD, NULL);
    memcpy(exact, pixels, sizeof exact);
    settings.widen = 5;
    draw(&settings, CROWD, NULL);
    const double peak = largest(pixels, pixel_count(&settings));
    int negative = 0;
    for (int k = 0; k < pixel_count(&settings); k++) {
        assert_near(exact[k], pixels[k], 2e-6 * peak, "pixel %d", k);
        ck_assert_double_ge(exact[k], 0);
        negative += pixels[k] < 0;
    }
    ck_assert_int_gt(negative, 1000);
}
END_TEST

START_TEST(means_and_slices_are_right)
{
    enter(_i);
    for (int k = 0; k < 2 * COUNT(bases); k++) {
        fvr_settings settings = settings_for(bases[k / 2], 60, 45, FVR_AUTO);
        settings.has_slice = k % 2;
        settings.slice = 21.5;
        scatter(10, 10, 35, 2, 60);
        for (int p = 0; p < 10; p++)
            quantity[p] = k < 6 ? 2 * erand48(seed) - 1 : pow(1e6, erand48(seed));
        draw(&settings, 10, quantity);
        sum_exactly(&settings, 10);
        assert_faint_pixels(&settings, 1e-5);
        for (int n = 0; n < pixel_count(&settings); n++) {
            const double mean = exact[n] > 0 ? weighted[n] / exact[n] : 0;
            if (exact[n] == 0 || (k / 2 != 6 && exact[n] > 1e-12))
                assert_near(pixels[n], mean, 0.01 * (k < 6 && mean != 0 ? 1 : mean),
                            "way %d, pixel %d", k, n);
        }
    }
}
END_TEST

START_TEST(slabs_share_out_the_particles)
{
    enter(_i);
    fvr_settings settings = settings_for("sph", 40, 40, FVR_SPLAT);
    scatter(100, 10, 30, 0.5, 9);
    positions[0][2] = 20;
    double near_mass = 0;
    for (int p = 0; p < 100; p++)
        near_mass += positions[p][2] >= 20 ? masses[p] : 0;
    for (int half = 0; half < 2; half++) {
        settings.method = half ? FVR_AUTO : FVR_SPLAT;
        memcpy(settings.depth, (double[]){20 * half, 20 + 20 * half}, sizeof settings.depth);
        draw(&settings, 100, NULL);
        assert_near(report.picture_mass, half ? near_mass : report.mass - near_mass, 1e-3, "%d",
                    half);
    }

    /* The slab from -15 to 0 holds the images of the nearer half. */
    settings.periodic = true;
    memcpy(settings.box, (double[]){40, 40, 35}, sizeof settings.box);
    memcpy(settings.depth, (double[]){-15, 0}, sizeof settings.depth);
    draw(&settings, 100, NULL);
    assert_near(report.picture_mass, near_mass, 1e-3, "%s", "the periodic slab");
}
END_TEST

/* A lattice of large particles has the density 1 everywhere, to about 1e-3. */
START_TEST(a_uniform_box_is_uniform_on_any_plane_and_in_any_slab)
{
    static const struct {
        fvr_settings settings;
        double value;
    } views[] = {{{.has_slice = true, .slice = 1.5}, 1},
                 {{.has_slice = true, .slice = 9, .rotate = {10, 30, 50}}, 1},
                 {{.rotate = {45, 0, 0}}, 3},
                 {{.depth = {-3, 6}}, 9}};
    enter(_i);
    for (int p = 0; p < 27; p++) {
        memcpy(positions[p], (double[]){p % 3, floor(p / 3.0), floor(p / 9.0)}, sizeof *positions);
        masses[p] = 1;
        lengths[p] = 4;
    }
    for (int v = 0; v < COUNT(views); v++) {
        fvr_settings settings = views[v].settings;
        settings.periodic = settings.has_centre = true;
        settings.support = 1;
        settings.width = settings.box[0] = settings.box[1] = settings.box[2] = 3;
        settings.size[0] = settings.size[1] = 12;
        draw(&settings, 27, NULL);
        for (int k = 0; k < pixel_count(&settings); k++)
            assert_near(pixels[k] / views[v].value, 1, 3e-3, "view %d, pixel %d", v, k);
    }
}
END_TEST

START_TEST(a_scene_is_drawn_again_with_other_settings)
{
    enter(_i);
    fvr_scene *scene = NULL;
    scatter(200, 0, 40, 0.5, 12);
    const fvr_particles particles = {200, positions[0], masses, lengths};
    assert_ok(fvr_open_scene(&particles, NULL, &scene));
    for (int k = 0; k < 8; k++) {
        const fvr_settings settings = {.kernel = bases[k / 6],
                                       .size = {k < 4 ? 40 : 31, 40},
                                       .rotate = {0, 20.0 * k, 0},
                                       .method = k % 3 ? FVR_AUTO : FVR_SPLAT,
                                       .where.backend = k == 7 ? DC_CPU : DC_DEFAULT};
        assert_ok(fvr_render_scene(scene, &settings, pixels, NULL, NULL));
        assert_ok(fvr_render(&settings, &particles, exact, NULL));
        for (int n = 0; n < pixel_count(&settings); n++)
            assert_near(pixels[n], exact[n], 1e-5, "picture %d, pixel %d", k, n);
    }
    fvr_close_scene(scene);
}
END_TEST

/* What follows the structs of version 0.1.0 must be neither read nor written. */
START_TEST(a_program_of_the_first_release_keeps_working)
{
    fvr_settings settings = settings_for("sph", 8, 8, FVR_AUTO);
    scatter(1, 4, 4, 1, 1);
    settings.widen = NAN;
    report.splatted = -1;
    assert_ok((fvr_render)(&settings, &(fvr_particles){1, positions[0], masses, lengths}, pixels,
                           &report));
    assert_near(report.picture_mass, masses[0], 1e-5, "%s", "the mass");
    ck_assert_int_eq(report.splatted, -1);
}
END_TEST

void add_tests(void)
{
    add_on(a_particle_of_any_size_is_right_to_its_rim_and_nothing_beyond, FAST_PLACES);
    add_on(faint_particles_are_right_beside_bright_ones_on_any_pixels, FAST_PLACES);
    add_on(a_crowd_of_large_particles_is_right_and_keeps_its_mass, CPU_AND_GPU);
    add_on(a_periodic_box_wraps_at_any_size, FAST_PLACES | 1 << ON_EMULATOR);
    add_on(the_default_has_the_true_peak_and_mass_and_is_never_negative, CPU_AND_GPU);
    add_on(a_resolved_picture_is_what_the_fourier_sum_gives, CPU_AND_GPU);
    add_on(means_and_slices_are_right, CPU_AND_GPU);
    add_on(slabs_share_out_the_particles, CPU_AND_GPU);
    add_on(a_uniform_box_is_uniform_on_any_plane_and_in_any_slab, CPU_AND_GPU);
    add_on(a_scene_is_drawn_again_with_other_settings, CPU_AND_GPU);
    add_test(a_program_of_the_first_release_keeps_working);
}
