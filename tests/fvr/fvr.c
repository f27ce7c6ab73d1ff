/* The fvr command: its options, its messages and the files that it writes. */
#include <png.h>
#include <stdio.h>

#include "reference.h"
#include "rendering.h"

enum { MOST_PIXELS = 96 * 96, MOST_PARTICLES = 40, NPY_HEADER = 128 };

typedef struct {
    double x, y, z, m, h;
} row;

typedef struct {
    int nx, ny;
    double edges[4];
} frame;

static double pixels[MOST_PIXELS];

static void write_rows(const row *rows, int count)
{
    FILE *file = fopen("in.csv", "w");
    ck_assert(file && fputs("x,y,z,m,h\n", file) >= 0);
    for (const row *r = rows; r < rows + count; r++)
        (void)fprintf(file, "%.17g,%.17g,%.17g,%.17g,%.17g\n", r->x, r->y, r->z, r->m, r->h);
    ck_assert_int_eq(fclose(file), 0);
}

/* Renders in.csv into pixels. */
static void render(frame view, const char *options)
{
    char header[NPY_HEADER + 1] = "", shape[64];
    size_t count = (size_t)view.nx * (size_t)view.ny;
    assert_runs(FVR "in.csv -o out.npy --size %dx%d --view %.17g,%.17g,%.17g,%.17g %s", view.nx,
                view.ny, view.edges[0], view.edges[1], view.edges[2], view.edges[3], options);
    FILE *file = fopen("out.npy", "rb");
    ck_assert(file && fread(header, 1, NPY_HEADER, file) == NPY_HEADER);
    ck_assert(fread(pixels, sizeof *pixels, count, file) == count && fgetc(file) == EOF &&
              fclose(file) == 0);
    (void)snprintf(shape, sizeof shape, "'fortran_order': False, 'shape': (%d, %d)", view.ny,
                   view.nx);
    ck_assert_mem_eq(header, "\x93NUMPY\x01\x00\x76\x00{'descr': '", 21);
    assert_has(header + 10, shape);
}

static double column_at(frame view, int pixel, const char *basis, double radius_over_h,
                        const row *rows, int count)
{
    const reference_kernel *kernel = reference_kernel_of(basis);
    int across = pixel % view.nx, up = pixel / view.nx;
    double x = view.edges[0] + (across + 0.5) * (view.edges[1] - view.edges[0]) / view.nx;
    double y = view.edges[2] + (up + 0.5) * (view.edges[3] - view.edges[2]) / view.ny, sum = 0;
    for (const row *r = rows; r < rows + count; r++) {
        double radius = r->h * radius_over_h;
        sum +=
            r->m / radius / radius * reference_column(kernel, hypot(x - r->x, y - r->y) / radius);
    }
    return sum;
}

/* The tolerance is a share of the peak. */
static void assert_picture(frame view, const char *basis, double radius_over_h, const row *rows,
                           int count, double tolerance)
{
    static double want[MOST_PIXELS];
    double peak = 0;
#pragma omp parallel for schedule(dynamic) reduction(max : peak)
    for (int k = 0; k < view.nx * view.ny; k++)
        peak = fmax(peak, want[k] = column_at(view, k, basis, radius_over_h, rows, count));
    ck_assert_double_gt(peak, 0);
    for (int k = 0; k < view.nx * view.ny; k++)
        assert_near(pixels[k] / peak, want[k] / peak, tolerance, "%s at column %d, row %d", basis,
                    k % view.nx, k / view.nx);
}

START_TEST(each_kernel_gives_its_column_density_and_keeps_the_mass)
{
    static const char *const bases[] = {"sph",     "wendland", "wendland_c4", "wendland_c6",
                                        "quartic", "quintic",  "gaussian+f64"};
    static const double radius_over_h[] = {1, 2, 2, 2, 1, 1, 1};
    const row rows[] = {{0.3, 0.1, 5, 2, 0.25}, {-0.2, 0.4, -1, 1, 0.3}};
    const frame view = {64, 57, {-1.6, 1.6, -1.2, 1.65}};
    enter(_i);
    enter_scratch();
    write_rows(rows, COUNT(rows));
    for (int b = 0; b < COUNT(bases); b++) {
        char options[64];
        double sum = 0;
        (void)snprintf(options, sizeof options, "--kernel %s", bases[b]);
        render(view, options);
        assert_picture(view, bases[b], radius_over_h[b], rows, COUNT(rows), 5e-4);
        for (int k = 0; k < view.nx * view.ny; k++)
            sum += pixels[k];
        assert_near(sum * 0.05 * 0.05, 3, 3e-6, "the mass under %s", bases[b]);
        assert_near(printed_after("mass       "), 3, 3e-6, "the printed mass under %s", bases[b]);
    }
    assert_has(output, "direct for 2 particles, by gaussian+f64+varied+slices");
    assert_has(output, _i == ON_GPU ? "device     NVIDIA" : "device     CPU");
}
END_TEST

/* Particles from a tenth of the frame to a thousand frames, in and around it, all about as bright.
 */
START_TEST(nothing_folds_in_from_outside_the_frame)
{
    static const frame views[] = {{48, 48, {-1, 1, -1, 1}}, {75, 40, {-1, 1, -0.7, 0.9}}};
    unsigned short seed[] = {4, 5, 6};
    row rows[MOST_PARTICLES];
    enter(_i);
    enter_scratch();
    for (int p = 0; p < MOST_PARTICLES; p++) {
        double h = 0.25 * pow(1e4, pow(erand48(seed), 3)), spread = 2 + 4 * h;
        double x = spread * (erand48(seed) - 0.5), y = spread * (erand48(seed) - 0.5);
        rows[p] = (row){p ? x : 9, y, 0, h * h, p ? h : 1};
    }
    write_rows(rows, MOST_PARTICLES);
    for (int v = 0; v < COUNT(views); v++) {
        render(views[v], v ? "--method gridded" : "--method direct");
        assert_picture(views[v], "sph", 1, rows, MOST_PARTICLES, 2e-4);
        assert_has(output, "the frame crops");
    }
}
END_TEST

START_TEST(the_cropped_mass_is_reported)
{
    const row rows[] = {{1, 0, 0, 2, 0.2}, {50, 0, 0, 4, 0.2}, {0, 0, 0, 3, 0.2}};
    enter_scratch();
    write_rows(rows, COUNT(rows));
    render((frame){64, 64, {-1, 1, -1, 1}}, "");
    assert_has(output, "3: 1 outside the frame, 1 on its edge, 0 widened");
    assert_near(printed_after("mass       "), 4, 1e-3, "%s", "the mass shown");
    assert_near(printed_after("the frame crops "), 5, 1e-3, "%s", "the mass cropped");
    render((frame){8, 8, {10, 11, 10, 11}}, "");
    assert_has(output, "no particle is in this view");
}
END_TEST

START_TEST(a_tighter_tolerance_takes_the_direct_sum_in_double)
{
    enter_scratch();
    assert_runs(FVR "--demo --size 16 --widen 5 --tolerance 9e-6 -o out.npy");
    assert_has(output, "by sph+f64+");
    ck_assert_ptr_null(strstr(output, "gridded"));
}
END_TEST

START_TEST(only_small_particles_are_widened_and_they_do_not_ring)
{
    static const char *const kernels[] = {"sph",     "wendland", "wendland_c4", "wendland_c6",
                                          "quartic", "quintic",  "gaussian"};
    const frame view = {64, 64, {0, 64, 0, 64}};
    row rows[] = {{16.3, 16, 0, 1, 1e-9}, {44, 44, 0, 1, 4}};
    enter_scratch();
    write_rows(rows, COUNT(rows));
    for (int b = COUNT(kernels) - 1; b >= 0; b--) {
        char options[64];
        double least = 0, most = 0;
        (void)snprintf(options, sizeof options, "--widen 5 --kernel %s", kernels[b]);
        render(view, options);
        assert_has(output, " 1 widened to 5 pixels");
        for (int k = 0; k < view.nx * view.ny; k++) {
            least = fmin(least, pixels[k]);
            most = fmax(most, pixels[k]);
        }
        assert_near(least / most, 0, 1e-3, "the undershoot of %s", kernels[b]);
    }
    rows[0].h = 2.5;
    assert_picture(view, "sph", 1, rows, COUNT(rows), 3e-3);
}
END_TEST

/* The matrix is sarracen's for the same angles. */
START_TEST(rotation_pivot_and_support_are_applied)
{
    static const double matrix[2][3] = {{0.663413948, -0.383022222, 0.642787610},
                                        {0.747828071, 0.310468461, -0.586824089}};
    const frame view = {48, 48, {-1, 3, 0, 4}};
    const row before = {1.5, 1.3, 3.9, 1, 0.7};
    row after = before;
    after.x = 1 + 0.5 * matrix[0][0] - 0.7 * matrix[0][1] + 0.9 * matrix[0][2];
    after.y = 2 + 0.5 * matrix[1][0] - 0.7 * matrix[1][1] + 0.9 * matrix[1][2];
    enter_scratch();
    write_rows(&before, 1);
    render(view, "--rotate 30,40,50 --pivot 1,2,3 --support 1.5");
    assert_picture(view, "sph", 0.75, &after, 1, 5e-4);
}
END_TEST

START_TEST(any_units_and_any_origin_work)
{
    const double length = _i ? 3e21 : 1e-25, origin = 1e8 * length;
    const row rows[] = {{origin, -origin, 0, _i ? 2e45 : 1e-50, length}};
    const frame view = {
        48,
        48,
        {origin - 3 * length, origin + 3 * length, -origin - 2 * length, -origin + 4 * length}};
    enter_scratch();
    write_rows(rows, 1);
    render(view, "");
    assert_picture(view, "sph", 1, rows, 1, 2e-4);
}
END_TEST

START_TEST(the_default_view_ignores_outliers)
{
    row rows[MOST_PARTICLES] = {{1e9, 0, 0, 1, 1}, {0, -1e6, 0, 1, 1e5}};
    for (int p = 2; p < MOST_PARTICLES; p++)
        rows[p] = (row){100 + cos(p), 50 + sin(p), 0, 1, 0.1};
    enter_scratch();
    write_rows(rows, MOST_PARTICLES);
    assert_runs(FVR "in.csv --size 128 -o out.npy");
    assert_near(printed_after("mass       "), MOST_PARTICLES - 2, 1e-3, "%s", "the mass shown");
    assert_near(printed_after("view       "), 98.6, 0.3, "%s", "the left edge");
}
END_TEST

START_TEST(the_default_view_keeps_a_companion_and_what_widening_adds)
{
    row rows[MOST_PARTICLES];
    for (int p = 0; p < MOST_PARTICLES; p++)
        rows[p] = (row){(p % 5 ? 0 : 100) + cos(p), sin(p), 0, 1, 1e-3};
    enter_scratch();
    write_rows(rows, MOST_PARTICLES);
    assert_runs(FVR "in.csv --size 32 -o out.npy");
    assert_near(printed_after("mass       "), MOST_PARTICLES, 1e-3, "%s", "the mass shown");
    assert_refused("does not repeat across a slanted view",
                   FVR "in.csv --periodic --view 0,1,0,1 --rotate 30,0,0 -o out.npy");
}
END_TEST

START_TEST(a_point_or_no_mass_still_renders)
{
    enter_scratch();
    write_rows(&(row){7, 7, 7, _i, 1e-99}, 1);
    assert_runs(FVR "in.csv --size 32 -o out.png");
    assert_near(printed_after("mass       "), _i, 1e-6, "%s", "the mass shown");
}
END_TEST

static void read_png(const char *path, int nx, int ny, uint8_t *grey)
{
    png_image png = {.version = PNG_IMAGE_VERSION};
    ck_assert(png_image_begin_read_from_file(&png, path));
    ck_assert((int)png.width == nx && (int)png.height == ny);
    png.format = PNG_FORMAT_GRAY;
    ck_assert(png_image_finish_read(&png, NULL, grey, 0, NULL));
}

START_TEST(the_png_has_y_upward_and_is_lighter_where_denser)
{
    enum { NX = 64, NY = 48, PEAK_X = 20, PEAK_Y = 10 };
    uint8_t by_log[NY][NX], linear[NY][NX], ranged[NY][NX];
    enter_scratch();
    write_rows(&(row){PEAK_X + 0.5, NY - PEAK_Y - 0.5, 0, 1, 12}, 1);
    assert_runs("f() { " FVR
                "in.csv --size 64x48 --view 0,64,0,48 \"$@\"; }; umask 022; f -o log.PNG && "
                "f --scale linear -o linear.png && f --range 1e-9,1e-4 -o ranged.png && stat -c "
                "%%a log.PNG");
    assert_has(output, "\n644\n");
    read_png("log.PNG", NX, NY, by_log[0]);
    read_png("linear.png", NX, NY, linear[0]);
    read_png("ranged.png", NX, NY, ranged[0]);

    ck_assert(linear[PEAK_Y][PEAK_X] > 240 && linear[NY - 1][PEAK_X] < 10);
    for (int x = PEAK_X + 2; x < PEAK_X + 13; x++) {
        ck_assert_int_lt(linear[PEAK_Y][x + 1], linear[PEAK_Y][x]);
        ck_assert_int_gt(by_log[PEAK_Y][x], linear[PEAK_Y][x]);
    }
    ck_assert_int_eq(ranged[PEAK_Y][PEAK_X + 10], linear[PEAK_Y][PEAK_X]);
}
END_TEST

static const char *const wrong_commands[][2] = {
    {"", "give either an input file or --demo"},
    {"in.csv", "there is no output"},
    {"in.csv out.png", "add -o picture.png"},
    {"in.csv -o", "-o needs a value"},
    {"in.csv -o out.jpg", "end it in .png or .npy"},
    {"in.csv -o nowhere/out.png", "cannot write nowhere/out.png: No such file or directory"},
    {"in.csv -o out.png --colour", "--colour is not an option"},
    {"in.csv -o out.png --kernel cube",
     "no kernel is called \"cube\"; give one of sph, wendland, wendland_c4, wendland_c6, quartic, "
     "quintic, gaussian, and add +f64"},
    {"in.csv -o out.png --depth 2,1", "ZMIN below ZMAX"},
    {"in.csv -o out.png --centre 1,2", "--centre cannot be"},
    {"in.csv -o out.png --quantity 9", "there is no column 9 for the quantity"},
    {"in.csv -o out.png --quantity h --method gridded", "cannot draw a quantity"},
    {"--demo -o out.png --quantity h", "the built-in galaxy has no quantities"},
    {"in.csv -o out.png --kernel uniform", "one radius for all, but h differs"},
    {"in.csv -o out.png --size 0", "--size cannot be \"0\""},
    {"in.csv -o out.png --size 99999", "at most 16384 pixels on a side"},
    {"in.csv -o out.png --size 64x", "--size cannot be \"64x\""},
    {"in.csv -o out.png --view 1,0,0,1", "each minimum below its maximum"},
    {"in.csv -o out.png --view 0,1,0,nan", "--view cannot be"},
    {"in.csv -o out.png --view 0,1000,0,1", "give the size the shape of the view"},
    {"in.csv -o out.png --rotate 30", "three angles in degrees"},
    {"in.csv -o out.png --support 0", "a number over 0"},
    {"in.csv -o out.png --range 0,1", "a log scale cannot reach 0"},
    {"in.csv -o out.png --tolerance 1", "a number between 0 and 1"},
    {"in.csv -o out.png --tolerance 1e-6 --method gridded", "reaches a tolerance of 1e-05"},
    {"in.csv -o out.png --method fast", "direct, gridded, splat or auto"},
    {"in.csv -o out.png --columns w=1", "pairs such as x=posx,h=5"},
    {"in.csv -o out.png --columns x=0", "--columns cannot be"},
    {"in.csv -o out.png --columns x=9", "there is no column 9 for x, only 5"},
    {"in.csv -o out.png --type 2", "there is no column of types"},
    {"in.csv -o out.png --orbit 2.5", "a number of frames"},
    {"in.csv -o out.png --periodic", "needs its period"},
    {"in.csv -o out.png --box 1", "add --periodic"},
    {"in.csv -o out.png --box 1 --periodic --orbit 2", "leave out --orbit or --periodic"},
    {"in.csv -o out.png --size 64 48", "join an option's numbers with commas"},
};

START_TEST(a_wrong_command_gets_one_line_and_no_output)
{
    enter_scratch();
    write_rows((row[]){{0, 0, 0, 1, 1}, {0, 0, 0, 1, 2}}, 2);
    assert_refused(wrong_commands[_i][1], "DIECAST_BACKEND=cpu " FVR "%s", wrong_commands[_i][0]);
    ck_assert_ptr_eq(strchr(output, '\n'), output + strlen(output) - 1);
    assert_runs("ls -A");
    ck_assert_str_eq(output, "in.csv\n");
}
END_TEST

START_TEST(a_failed_write_keeps_the_old_picture)
{
    enter(ON_PORTABLE);
    enter_scratch();
    write_rows(&(row){0, 0, 0, 1, 1}, 1);
    assert_refused("cannot write out.npy: File too large",
                   "echo old >out.npy; ulimit -f 8; " FVR "in.csv -o out.npy");
    assert_runs("ls -A; cat out.npy");
    ck_assert_str_eq(output, "in.csv\nout.npy\nold\n");
}
END_TEST

void add_tests(void)
{
    add_on(each_kernel_gives_its_column_density_and_keeps_the_mass, CPU_AND_GPU | 1 << ON_EMULATOR);
    add_on(nothing_folds_in_from_outside_the_frame, CPU_AND_GPU);
    add_test(the_cropped_mass_is_reported);
    add_test(a_tighter_tolerance_takes_the_direct_sum_in_double);
    add_test(only_small_particles_are_widened_and_they_do_not_ring);
    add_test(rotation_pivot_and_support_are_applied);
    add_loop(any_units_and_any_origin_work, 2);
    add_test(the_default_view_ignores_outliers);
    add_test(the_default_view_keeps_a_companion_and_what_widening_adds);
    add_loop(a_point_or_no_mass_still_renders, 2);
    add_test(the_png_has_y_upward_and_is_lighter_where_denser);
    add_loop(a_wrong_command_gets_one_line_and_no_output, COUNT(wrong_commands));
    add_test(a_failed_write_keeps_the_old_picture);
}
