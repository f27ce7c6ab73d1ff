/* HOST_FUNCTION, from outside projects. */
#include "support.h"

static void enter_project(void)
{
    copy_project("runtime/hosted");
    setenv("BACKENDS", "cpu", 1);
}

START_TEST(a_host_function_sits_in_the_table)
{
    enter_project();
    assert_runs("make -sj2 app CFLAGS='-Wall -Wextra -Wpedantic -Werror' && ./app quick 3");
    ck_assert_str_eq(output, "6\n6\n");
    assert_refused("status 4: hosted: quick: 13 is unlucky", "./app quick 13");
    assert_refused("status 6: hosted: quick: its host function returned 1 without a message",
                   "./app quick 14");
    assert_refused("status 3: hosted: absent: the library of doubler cannot be opened (libabsent",
                   "./app absent 3");

    write_file("other.c", "void other(void) {}\n");
    assert_refused("has no doubler", "cc -shared -fPIC -o libabsent.so.1 other.c && "
                                     "LD_LIBRARY_PATH=. ./app absent 3");
    write_file("other.c", "void doubler(int n, const float *x, float *y) { y[n - 1] = 7; }\n");
    assert_runs("cc -shared -fPIC -o libabsent.so.1 other.c && LD_LIBRARY_PATH=. ./app absent 3");
    ck_assert_str_eq(output, "7\n7\n");
}
END_TEST

START_TEST(it_is_checked_timed_and_tuned_with_the_rest)
{
    enter_project();
    use_fake_clock("quick@*=0.125");
    assert_runs("make -sj2 dc-check");
    assert_has(output, "2 passed, 0 failed, 0 unchecked, 1 skipped");
    assert_refused("FAILED hosted: quick", "WRONG=1 make -s dc-check");
    assert_runs("make -s dc-bench dc-tune && jq -r '.. | .variant? // empty' build/bench.json");
    assert_has(output, "quick\n");
    assert_runs("grep -w quick wisdom");
}
END_TEST

START_TEST(an_edit_of_it_is_rebuilt_and_its_errors_are_its_own)
{
    enter_project();
    assert_runs("make -sj2 app && sed -i 's/= spare.i.;/= -spare[i];/' quick.c && make -s app && "
                "./app quick 3");
    ck_assert_str_eq(output, "-6\n-6\n");
    assert_refused("quick.c:", "echo 'int x = nothing;' >>quick.c && make -s app");
    assert_has(output, "the variant quick failed to compile");
    assert_refused("DC_HOST_FUNCTION", "echo 'int unused;' >quick.c && make -s app");
}
END_TEST

START_TEST(one_for_any_back_end_is_told_which)
{
    enter(_i);
    copy_project("runtime/hosted");
    write_file(
        "absent.c",
        "DC_HOST_FUNCTION { return dc_fail(DC_DEVICE_FAULT, \"on %s\", dc_device_name(dc)); }\n");
    assert_refused(
        _i == ON_GPU ? "absent: on NVIDIA" : "absent: on CPU",
        "sed -i 's/absent.c, cpu/absent.c, any/' hosted.m4 && make -sj2 app && ./app absent 1");
}
END_TEST

START_TEST(a_library_may_be_linked_instead)
{
    enter_project();
    write_file("absent.c", "#include <png.h>\n"
                           "DC_HOST_FUNCTION\n{\n"
                           "    y[0] = png_access_version_number() == PNG_LIBPNG_VER;\n"
                           "    return DC_OK;\n}\n");
    assert_runs("make -sj2 DC_LIBS=-lpng app build/lib/libhosted.so && ./app absent 1");
    ck_assert_str_eq(output, "1\n1\n");
}
END_TEST

/* outer launches middle, which launches inner. Each comes after the one that it needs. */
START_TEST(one_may_launch_other_families_however_it_is_linked)
{
    enter_scratch();
    setenv("BACKENDS", "cpu", 1);
    write_file("app.c", "#include <stdio.h>\n#include \"outer.h\"\nint main(void) { int y = 0;\n"
                        "outer_run(1, &(outer_args){.y = &y}); printf(\"%d\\n\", y); }\n");
    write_file("launch", "#include \"NEXT.h\"\nDC_HOST_FUNCTION\n"
                         "{ return NEXT_kernels[1](&(NEXT_args){.dc = dc, .y = y}); }\n");
    write_project("a/inner.m4 b/middle.m4 b/outer.m4");
    assert_runs("mkdir a b && rest='OUT(int, y, 1) BLOCK(1) GRID(1)' && touch a/types.h && "
                "echo \"FAMILY(inner, inner.cu) HEADER(types.h) $rest\" >a/inner.m4 && "
                "echo 'DC_KERNEL { *y = 7; }' >a/inner.cu && "
                "f() { echo \"FAMILY($1, $1.c) HOST_FUNCTION($1.c, any, 1) $rest\" >b/$1.m4 && "
                "sed s/NEXT/$2/g launch >b/$1.c; } && f middle inner && f outer middle");
    assert_prints("make -sj2 build/lib/libouter.so app && ./app && "
                  "! nm -D build/lib/libouter.so | grep -E 'inner|middle'",
                  "7\n");
    assert_prints(
        "make -sj2 dc-install PREFIX=\"$PWD/p\" && export PKG_CONFIG_PATH=p/lib/pkgconfig "
        "&& cc app.c $(pkg-config --cflags --libs outer) && LD_LIBRARY_PATH=p/lib ./a.out "
        "&& rm p/lib/*.so* && cc app.c $(pkg-config --cflags --libs --static outer) && "
        "./a.out",
        "7\n7\n");
}
END_TEST

/* As in conda's package, bin/nvcc has no folder include beside it. */
START_TEST(cudas_headers_are_found_under_targets)
{
    enter_project();
    write_file("absent.c", "#include <only_in_cuda.h>\nDC_HOST_FUNCTION { return DC_OK; }\n");
    assert_runs("at=env/targets/$(uname -m | sed s/aarch64/sbsa/)-linux/include && "
                "mkdir -p env/bin $at && touch $at/only_in_cuda.h && "
                "printf '#!/bin/sh\\nexec %%s \"$@\"\\n' \"$NVCC\" >env/bin/nvcc && "
                "chmod +x env/bin/nvcc && "
                "make NVCC=env/bin/nvcc BACKENDS=cuda,cpu build/dc/hosted/absent.host.o");
}
END_TEST

START_TEST(a_machine_without_cublas_runs_the_other_variants)
{
    enter(_i);
    enter_scratch();
    write_project("axpby.m4");
    use_fake_clock("");
    assert_runs("cp \"$ROOT\"/kernels/axpby/* . && sed -i s/libcublas/libnoblas/g cublas.c && "
                "make -sj\"$(nproc)\" dc-check dc-tune DC_CASES=small BACKENDS=cuda");
    assert_has(output, "libnoblas.so.13");
    assert_runs("grep -w kernel wisdom && ! grep -w cublas wisdom");
}
END_TEST

void add_tests(void)
{
    add_test(a_host_function_sits_in_the_table);
    add_test(it_is_checked_timed_and_tuned_with_the_rest);
    add_test(an_edit_of_it_is_rebuilt_and_its_errors_are_its_own);
    add_on(one_for_any_back_end_is_told_which, CPU_AND_GPU);
    add_test(a_library_may_be_linked_instead);
    add_test(one_may_launch_other_families_however_it_is_linked);
    add_with_nvcc(cudas_headers_are_found_under_targets, 1);
    add_on(a_machine_without_cublas_runs_the_other_variants, GPU_ONLY);
}
