/* What the fvr command shows: framing, quantities, colours and movies. */
#include <stdio.h>

#include "rendering.h"

static double pixels[129 * 129 + 1];

static void read_pixels(const char *path, int count)
{
    FILE *file = fopen(path, "rb");
    ck_assert(file && fseek(file, 128, SEEK_SET) == 0);
    ck_assert((int)fread(pixels, sizeof *pixels, (size_t)count + 1, file) == count);
    ck_assert_int_eq(fclose(file), 0);
}

static void assert_mass(double mass)
{
    assert_near(printed_after("\nmass       "), mass, 1e-5 * mass, "%.900s", output);
}

static void start(const char *table)
{
    enter(ON_PORTABLE);
    enter_scratch();
    write_file("in.csv", table);
}

START_TEST(a_small_particle_has_its_pixel_s_average)
{
    start("x,y,z,m,h\n0.5,0.5,0,1,1.25\n");
    assert_runs(FVR "in.csv --view -16,16,-16,16 --size 32 -o out.npy");
    assert_has(output, "method     splat for 1 particle\n");
    read_pixels("out.npy", 32 * 32);
    assert_near(pixels[16 * 32 + 16], 0.2653, 1e-3, "%s", "the peak");
    assert_runs(FVR "in.csv --view -16,16,-16,16 --size 32 --widen 5 -o out.npy");
    read_pixels("out.npy", 32 * 32);
    assert_near(pixels[16 * 32 + 16], 0.0763, 1e-4, "%s", "the widened peak");
}
END_TEST

START_TEST(the_mean_of_a_faint_halo_is_its_own)
{
    start("x,y,z,m,h,T [K]\n0,0,0,1,0.5,10\n0,0,0,0.01,12,1e6\n");
    assert_runs(FVR "in.csv --view -16,16,-16,16 --size 128 --quantity %s -o out.npy",
                _i ? "t" : "6");
    read_pixels("out.npy", 128 * 128);
    for (int k = 0; k < 128 * 128; k++) {
        const double r = hypot(k % 128 - 63.5, floor(k / 128.0) - 63.5) / 4;
        if (1.5 < r && r < 15)
            assert_near(pixels[k], 1e6, 1, "at %g", r);
    }
    assert_near(pixels[64 * 128 + 64], 30, 10, "%s", "the cold clump");
    assert_refused("there is no column U; give --quantity", FVR "in.csv --quantity U -o out.npy");
}
END_TEST

START_TEST(a_slice_and_a_slab_follow_the_rotation)
{
    start("x,y,z,m,h\n3,0,0,2,0.5\n-3,0,0,5,0.5\n");
    assert_runs(FVR "in.csv --rotate 0,90,0 --view -2,2,-2,2 --size 9 --slice -3 -o out.npy");
    read_pixels("out.npy", 81);
    assert_near(pixels[40], 2 / (M_PI * 0.125), 1e-4, "%s", "the density at the centre");
    assert_runs(FVR "in.csv --rotate 0,90,0 --view -2,2,-2,2 --size 9 --depth 0,9 -o out.npy");
    assert_mass(5);
    assert_runs(FVR
                "in.csv --rotate 0,90,0 --centre 3,0,0 --width 4 --size 9 --depth 1 -o out.npy");
    assert_mass(2);
}
END_TEST

START_TEST(an_object_is_framed_at_any_rotation)
{
    start("x,y,z,m,h\n50,60,70,3,0.5\n50.5,60,70,1,0.5\n");
    assert_runs(FVR "in.csv --centre 50,60,70 --width 8 --size 32x16 --rotate 10,50,90 -o out.npy");
    assert_has(output, "view       46,54,58,62\n");
    assert_mass(4);
    assert_runs(FVR "in.csv --width 8 --size 32 -o out.npy");
    assert_has(output, "view       46,54,56,64\n");
    assert_runs(FVR "in.csv --center 48,60,70 --size 64 --rotate 30,0,0 -o out.npy");
    assert_mass(4);
    assert_near(printed_after("view       "), 48 - 3.7, 0.3, "%s", "the left edge");
    assert_prints(FVR "in.csv --centre 50,60,70 --width 4 --size 32 --orbit 5 -o turn.npy | "
                      "grep -cE 'mass of (4,|4.0000|3.9999)'",
                  "5\n");
    assert_runs(FVR "in.csv --view 46,54,56,64 --rotate 0,0,90 --size 8 -o out.npy");
    assert_has(output, "give the object's position as --pivot, or frame it with --centre");
}
END_TEST

START_TEST(a_small_view_of_a_periodic_box_may_be_slanted)
{
    start("x,y,z,m,h\n1,50,51,3,0.5\n99,51,50,4,0.5\n-200.5,149,50,2,0.5\n30,50,50,9,0.5\n");
    const char *const common = "in.csv --periodic --box 100 --size 40 -o out.npy";
    assert_runs(FVR "%s --pivot 0,50,50 --rotate 0,0,40 --view -4,4,46,54", common);
    assert_mass(9);
    assert_prints(FVR "in.csv --periodic --box 100 --size 40 --centre 0,50,50 --width 8 --orbit 1 "
                      "-o turn.npy | grep -cE 'mass of (9,|9.0000|8.9999)'",
                  "1\n");
    assert_refused("a width of at most 70.6", FVR "%s --centre 0,50,50 --width 80 --rotate 0,0,40",
                   common);
    assert_refused("a width of at most 70.6", FVR "%s --centre 0,50,50 --width 80 --orbit 2",
                   common);
}
END_TEST

START_TEST(a_box_may_be_centred_on_the_origin)
{
    start(_i ? "x,y,z,m,h\n-0.3,0.4,0,1,0.1\n0.1,0.1,0,9,0.1\n"
             : "x,y,z,m,h\n0.7,0.4,0,1,0.1\n0.1,0.1,0,9,0.1\n");
    assert_runs(FVR "in.csv --periodic --box 1 --size 16 -o out.npy");
    assert_has(output, _i ? "view       -0.5,0.5,-0.5,0.5," : "view       0,1,0,1,");
    assert_mass(10);
}
END_TEST

START_TEST(the_colours_follow_the_data_and_the_png_records_them)
{
    start("");
    assert_runs(
        "awk 'BEGIN { print \"x,y,z,m,h,v\"; for (k = 0; k < 256; k++) { x = (k %% 16 + .5) / 16; "
        "print x \",\" (int(k / 16) + .5) / 16 \",0,\" (1 + .03 * sin(6.2832 * x)) / 256 "
        "\",.125,\" x - .5 } }' >in.csv && " FVR "in.csv --periodic --box 1 --size 64 -o out.png");
    assert_near(printed_after("log, from "), 0.973, 1e-3, "%s", "the darkest colour");
    assert_near(strtod(strstr(strstr(output, "log, from"), " to ") + 4, NULL), 1.027, 1e-3, "%s",
                "the lightest colour");
    assert_runs("tr '\\0' = <out.png | grep -aoE '(view|range|scale)=[-0-9.,log]{3,7}'");
    assert_has(output, "view=0,1,0,1\nrange=0.97");
    assert_has(output, "scale=log");
    assert_runs(FVR "in.csv --periodic --box 1 --size 64 --quantity v -o out.png");
    assert_has(output, "colours    linear, from -0.3");
}
END_TEST

START_TEST(snapshots_make_a_movie_with_one_view_and_one_scale)
{
    start("x,y,z,m,h\n0,0,0,1,1\n");
    write_file("later.csv", "x,y,z,m,h\n9,0,0,8,1\n");
    assert_runs(FVR "in.csv later.csv --size 65 -o film.png");
    assert_near(printed_after("film_0000.png, frame 1 of 2, with a mass of "), 1, 1e-5, "%d", 0);
    assert_near(printed_after("film_0001.png, frame 2 of 2, with a mass of "), 8, 1e-4, "%d", 1);
    assert_near(strtod(strstr(strstr(output, "log, from"), " to ") + 4, NULL), 8 * 1.5 / M_PI, 0.1,
                "%s", "the lightest colour");
    assert_prints(
        "cat film_*.png | tr '\\0' = | grep -aoE '(view|range)=[-0-9.]{6}' | sort -u | wc -l",
        "2\n");
    assert_refused("an orbit is of one", FVR "in.csv later.csv --orbit 2 -o out.png");
    assert_refused("standard input cannot be a frame", FVR "in.csv - -o out.png");
}
END_TEST

START_TEST(a_link_and_a_mode_are_kept)
{
    start("x,y,z,m,h\n0,0,0,1,1\n");
    assert_prints("mkdir far && echo old >far/real.npy && chmod 640 far/real.npy && "
                  "ln -s real.npy far/near.npy && ln -s far/near.npy out.npy && ln -s new.npy "
                  "dangling.npy && "
                  "for name in out dangling; do " FVR
                  "in.csv --size 4 -o $name.npy >/dev/null; done; "
                  "stat -c '%F' out.npy far/near.npy dangling.npy; stat -c '%a %s' far/real.npy; "
                  "stat -c %s new.npy",
                  "symbolic link\nsymbolic link\nsymbolic link\n640 256\n256\n");
    assert_refused("Too many levels of symbolic links",
                   "ln -s ring.npy ring.npy; " FVR "in.csv -o ring.npy");
}
END_TEST

START_TEST(tables_as_people_have_them)
{
    start("x,y,m,h\n0,0,1,1\n1,1,1,1\n");
    assert_runs(FVR "in.csv --size 64 --rotate 30,0,0 -o out.npy");
    assert_has(output, "there is no z, so it is taken to be 0");
    assert_mass(2);
    assert_refused("there is no column z", FVR "in.csv --rotate 0,0,30 -o out.npy");
    write_file("in.csv", "id,x,y,z,m,h\n1,0,0,0,1,1\n2,1,1,0,2,1\nTOTAL:,1,1,0,3,2\n");
    assert_refused("in.csv:4: \"TOTAL:\" looks like a summary", FVR "in.csv -o out.npy");

    write_file("in.csv", "# npart: gas\n# 3\n# x y z m h\n0 0 0 1 0.5\n");
    assert_runs(FVR "in.csv --view -2,2,-2,2 --size 129 --kernel Cubic -o out.npy");
    assert_has(output, "kernel     sph, as asked");
    assert_has(output, "the file has 1 rows, and its header counts 3");
    read_pixels("out.npy", 129 * 129);
    assert_near(pixels[129 * 64 + 64], 6 / M_PI, 1e-3, "%s", "the peak");
    assert_runs(FVR "in.csv --support 1 --size 8 --kernel wendland_c2+f64 -o out.npy");
    assert_has(output, "kernel     wendland, as asked");
    assert_has(output, "SPLASH has halved");
}
END_TEST

void add_tests(void)
{
    add_test(a_small_particle_has_its_pixel_s_average);
    add_loop(the_mean_of_a_faint_halo_is_its_own, 2);
    add_test(a_slice_and_a_slab_follow_the_rotation);
    add_test(an_object_is_framed_at_any_rotation);
    add_test(a_small_view_of_a_periodic_box_may_be_slanted);
    add_loop(a_box_may_be_centred_on_the_origin, 2);
    add_test(the_colours_follow_the_data_and_the_png_records_them);
    add_test(snapshots_make_a_movie_with_one_view_and_one_scale);
    add_test(a_link_and_a_mode_are_kept);
    add_test(tables_as_people_have_them);
}
