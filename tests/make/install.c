/* Diecast as others get it: installed from a tarball, or cloned; and used from C++ and CMake. */
#include "support.h"

#define USE_INSTALLED "export PKG_CONFIG_PATH=\"$PWD/prefix/lib/pkgconfig\" && "

/* Leaves blend in the current folder, Diecast in prefix, and nothing of its source. */
static void install_from_tarball(const char *goal)
{
    copy_unbuilt_blend();
    assert_runs("make -C \"$ROOT\" dist BUILD=\"$PWD/dist\" && mkdir source && "
                "tar -xzf dist/diecast-" DC_VERSION ".tar.gz -C source && "
                "make -C source/diecast-" DC_VERSION " -j2 %s "
                "VARIANTS='sph+f32+varied,spread:width8+f32+varied+tile16,splat*:sph' "
                "PREFIX=\"$PWD/prefix\" DESTDIR=\"$PWD/it's staged\" && test ! -e prefix && "
                "mv \"it's staged$PWD/prefix\" . && rm -r source dist && chmod -R a-w prefix/share",
                goal);
}

START_TEST(an_installed_tarball_builds_an_outside_project)
{
    enter(_i);
    install_from_tarball("install");
    assert_runs(USE_INSTALLED
                "sed -i 's|^include .*|include $(shell pkg-config --variable=makefile diecast)|' "
                "GNUmakefile && make -j2 V=1 VARIANTS=plus+f32 >log && ! grep -F \"$ROOT/\" log && "
                "./app && pkg-config --modversion diecast && chmod -R u+w prefix");
    ck_assert_str_eq(output, "12 24 36\n" DC_VERSION "\n");

    write_file("alone.c",
               "#include <diecast.h>\nint main(void) { return dc_sync((dc_where){0}); }\n");
    assert_runs(USE_INSTALLED "cc alone.c $(pkg-config --cflags --libs diecast) && "
                              "LD_LIBRARY_PATH=prefix/lib ./a.out && "
                              "prefix/bin/fvr --demo --size 16 -o demo.png");
}
END_TEST

/* test_pages.py covers the CMake package. */
START_TEST(the_cmake_example_of_version_0_1_0_builds_and_rebuilds)
{
    install_from_tarball("install-toolkit");
    assert_runs(
        USE_INSTALLED
        "chmod -R u+w prefix && cp \"$ROOT/tests/compatibility/0.1.0/blend/CMakeLists.txt\" . && "
        "cmake -B out -DVARIANTS=plus+f32+noclamp && cmake --build out && out/app && "
        "sed -i 's/a + b/a - b/' blend.cu && cmake --build out && out/app");
    assert_has(output, "12 24 36\n");
    assert_has(output, "-8 -16 -24\n");
}
END_TEST

START_TEST(a_clone_builds_an_outside_project)
{
    copy_unbuilt_blend();
    assert_runs("mkdir origin && cd \"$ROOT\" && "
                "cp -R .gitignore GNUmakefile m4 host kernels \"$OLDPWD/origin\" && "
                "cd \"$OLDPWD/origin\" && git init -q && git add -A && "
                "git -c user.name=test -c user.email=test@example.org commit -qm copy && cd .. && "
                "git clone -q \"file://$PWD/origin\" vendor/diecast && rm -rf origin");
    assert_runs("sed -i 's|^include .*|include vendor/diecast/m4/diecast.mk|' GNUmakefile && "
                "make -sj2 VARIANTS=plus+f32+noclamp && git -C vendor/diecast status --short && "
                "rm -rf vendor build && ./app");
    ck_assert_str_eq(output, "12 24 36\n");
}
END_TEST

/* Its header includes one that includes another, each of them twice, and one in a circle. */
START_TEST(an_installed_family_needs_nothing_of_its_project)
{
    enter_scratch();
    assert_runs("mkdir -p project/more");
    write_file("project/k.m4", "FAMILY(k, k.cu) HEADER(more/a.h) HEADER(b.h) ARG(pair, p) "
                               "OUT(int, out, 1) BLOCK(1) GRID(1)\n");
    write_file("project/k.cu", "DC_KERNEL { *out = p.first * p.second; }\n");
    write_file("project/more/a.h",
               "/* It's used so:\n#include \"../b.h\"\n*/\n#ifndef A_H\n#define A_H\n#include "
               "\"../b.h\" /* the pair,\nand more */\n#endif\n");
    write_file("project/b.h",
               "#pragma once /* a\nb */\n#include \"more/a.h\"\n#include \"diecast/vectors.h\"\n"
               "typedef struct { int first, second; } pair;\n");
    write_file("app.c", "#include <k.h>\nint main(void) { int out = 0;\n"
                        "return k_run(1, &(k_args){.p = {6, 7}, .out = &out}) || out != 42; }\n");
    assert_runs("make -s -j2 -C project -f \"$ROOT/m4/diecast.mk\" dc-install DC_MANIFESTS=k.m4 "
                "PREFIX=\"$PWD/prefix\" DESTDIR=\"$PWD/it's staged\" && "
                "mv \"it's staged$PWD/prefix\" . && " USE_INSTALLED
                "cc app.c $(pkg-config --cflags --libs k) && LD_LIBRARY_PATH=prefix/lib ./a.out");
    assert_refused(
        "PREFIX must be an absolute path",
        "make -C project -f \"$ROOT/m4/diecast.mk\" dc-install DC_MANIFESTS=k.m4 PREFIX=p");
    assert_runs(USE_INSTALLED "rm -r project prefix/lib/*.so* && "
                              "cc app.c $(pkg-config --static --cflags --libs k) && ./a.out");
}
END_TEST

START_TEST(generated_headers_work_from_cpp)
{
    enter_scratch();
    write_project(
        "$(addprefix $(ROOT)/,docs/examples/blend/blend.m4 kernels/reduce/reduce.m4 "
        "kernels/qmatvec/qmatvec.m4 kernels/chains/chains.m4 tests/runtime/families/numbers.m4 "
        "tests/runtime/families/staged.m4)");
    assert_runs("echo 'caller: $(DC_ARCHIVES); c++ -std=c++11 -Wall -Wextra -Wpedantic -Werror "
                "$(DC_CFLAGS) -o $@ $(ROOT)/tests/make/caller.cpp $(DC_LDLIBS)' >>GNUmakefile && "
                "make -sj2 caller BACKENDS=cpu VARIANTS=-*,plus+f32+noclamp,sum+f32+items4 && "
                "./caller");
    ck_assert_str_eq(output, "12 24 36 72\n");
}
END_TEST

void add_tests(void)
{
    add_on(an_installed_tarball_builds_an_outside_project, CPU_AND_GPU);
    add_loop(the_cmake_example_of_version_0_1_0_builds_and_rebuilds, quick_or_thorough(0, 1));
    add_test(a_clone_builds_an_outside_project);
    add_test(an_installed_family_needs_nothing_of_its_project);
    add_test(generated_headers_work_from_cpp);
}
