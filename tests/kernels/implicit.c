/* The family implicit. */
#include <png.h>

#include "implicit.h"
#include "support.h"

enum { WIDTH = 61, HEIGHT = 47, PIXELS = WIDTH * HEIGHT };

/* Skipping must not change the picture beyond rounding. */
START_TEST(every_pixel_matches_the_reference)
{
    static float want[PIXELS], skipped[PIXELS], stepped[PIXELS];
    for (int shape = IMPLICIT_SHAPE_GYROID; shape <= IMPLICIT_SHAPE_RINGS; shape++) {
        implicit_args args = {enter(_i), WIDTH, HEIGHT, {-1.1F, 0.7F}, want};
        assert_ok(implicit_reference(implicit_id(shape, IMPLICIT_SKIPS_SKIPPING), &args));
        args.picture = skipped;
        assert_ok(implicit_run(implicit_id(shape, IMPLICIT_SKIPS_SKIPPING), &args));
        args.picture = stepped;
        assert_ok(implicit_run(implicit_id(shape, IMPLICIT_SKIPS_STEPPING), &args));
        int covered = 0;
        for (int i = 0; i < PIXELS; i++) {
            assert_near(skipped[i], want[i], 1e-3, "shape %d, pixel %d", shape, i);
            assert_near(skipped[i], stepped[i], 1e-4, "shape %d, pixel %d", shape, i);
            covered += want[i] > 0;
        }
        ck_assert(covered > PIXELS / 5 && covered < PIXELS * 3 / 5);
    }
}
END_TEST

START_TEST(surface_writes_a_shaded_picture)
{
    static unsigned char greys[640][640];
    png_image image = {.version = PNG_IMAGE_VERSION};
    enter(_i);
    enter_scratch();
    assert_runs("\"$BIN/surface\" rings out.png");
    ck_assert(png_image_begin_read_from_file(&image, "out.png") && image.width == 640 &&
              image.height == 640);
    image.format = PNG_FORMAT_GRAY;
    ck_assert(png_image_finish_read(&image, NULL, greys, 0, NULL));
    ck_assert(greys[320][320] == 0 && greys[230][215] > 200 && greys[245][350] < 128 &&
              greys[245][350] > 0);
    assert_refused("cube", "\"$BIN/surface\" cube other.png");
    assert_refused("cannot write no/out.png",
                   "! test -e other.png && \"$BIN/surface\" rings no/out.png");
}
END_TEST

/* The whole kernel is compiled twice: as it is, and with distance_at calling implicit_plain.h. A
 * third time, with one sign changed, shows that the comparison can fail. */
START_TEST(the_float_instance_has_the_machine_code_of_plain_c)
{
    enter_scratch();
    write_project("implicit.m4");
    assert_runs(
        "cp \"$ROOT\"/kernels/implicit/* \"$ROOT/tests/kernels/implicit_plain.h\" . && "
        "code() { rm -rf kept && mkdir kept && make -s -j2 BACKENDS=cuda ARCHS=90 "
        "VARIANTS=skipping "
        "NVCCFLAGS='-keep -keep-dir kept' build/lib/libimplicit.a && for shape in gyroid rings; do "
        "readelf -x .text.implicit__${shape}_skipping kept/$shape*.cubin; done >$1; } && "
        "code formula && test $(wc -l <formula) -gt 1000 && "
        "sed -i '1i #include \"implicit_plain.h\"' implicit.cu && "
        "sed -i 's/DC_FORMULA(float, SHAPE)/DC_PASTE(plain_, SHAPE)/' implicit.cu && "
        "grep -q plain_ implicit.cu && code plain && cmp formula plain && "
        "sed -i 's/- 0.12F/+ 0.12F/' implicit_plain.h && code changed && ! cmp -s formula changed");
}
END_TEST

void add_tests(void)
{
    add_on(every_pixel_matches_the_reference, CPU_AND_GPU);
    add_on(surface_writes_a_shaded_picture, CPU_AND_GPU);
    add_with_nvcc(the_float_instance_has_the_machine_code_of_plain_c, 1);
}
