/* diecast.mk among the files, paths, dates and other makes of a user's machine. */
#include "support.h"

#define ONE "VARIANTS=plus+f32+noclamp+threads128 "
#define MAKE "make -sj2 BACKENDS=cpu " ONE

START_TEST(no_file_of_the_users_is_taken_for_one_of_the_toolkits)
{
    copy_blend();
    assert_runs("for file in $(cd \"$ROOT/m4/generator\" && ls) $(for part in host kernels; do "
                "cd \"$ROOT/$part/include\" && find diecast* -type f; done); do "
                "mkdir -p $(dirname $file) && printf '#error\\nm4_m4exit(9)' >$file; done");
    assert_prints("M4PATH=. make -sj2 " ONE
                  "app build/lib/libblend.so && DIECAST_BACKEND=cpu ./app",
                  "12 24 36\n");
}
END_TEST

static const char *const lookalikes[] = {"host/include/diecast/mine.h", "mine.unit.c",
                                         "mine/dc_head.h", "flags"};

/* Wisdom is stale when the digest changes, and the digest leaves out the toolkit's files. */
START_TEST(a_file_that_is_named_like_the_toolkits_is_hashed)
{
#define DIGEST MAKE "build/lib/libblend.a && objcopy -O binary -j dc_digest build/dc/blend/*.cpu.o "
    copy_unbuilt_blend();
    setenv("file", lookalikes[_i], 1);
    assert_runs("mkdir -p $(dirname $file) && echo '#define A 1' >$file && "
                "echo \"#include \\\"$file\\\"\" >>blend.cu && " DIGEST "before && "
                "echo '#define A 2' >$file && " DIGEST "after && ! cmp before after");
#undef DIGEST
}
END_TEST

static const char *const dated[] = {"blend.m4", "toolkit/m4/generator/axes.m4", "a.wisdom",
                                    "build/dc/generate.cmd"};

START_TEST(a_file_dated_in_the_future_is_read_once_and_its_edits_count)
{
#define HEADERS \
    "make -f toolkit/m4/diecast.mk DC_MANIFESTS=blend.m4 BACKENDS=cpu build/include/blend.h"
    copy_unbuilt_blend();
    write_file("counted", "#!/bin/sh\necho >>runs; [ $(wc -l <runs) -lt 5 ] && exec m4 \"$@\"\n");
    setenv("M4", "./counted", 1);
    assert_runs("chmod +x counted && mkdir toolkit && cp -r \"$ROOT/m4\" toolkit && "
                "ln -s \"$ROOT/host\" toolkit && touch a.wisdom && "
                "echo 'WISDOM(a.wisdom)' >>blend.m4 && " HEADERS " && rm runs && "
                "touch -d '+1 hour' %s && " HEADERS " && test $(wc -l <runs) = 1 && "
                "echo 'ARG(int, more)' >>blend.m4 && " HEADERS
                " && grep more build/include/blend.h",
                dated[_i]);
#undef HEADERS
}
END_TEST

START_TEST(every_variable_may_be_exported)
{
    copy_blend();
    assert_runs("sed -i '1i %s' GNUmakefile", _i ? ".EXPORT_ALL_VARIABLES:" : "export");
    write_file("tool.c", "int main(void) { return 0; }\n");
    assert_prints("make -sj2 " ONE "PREFIX=relative app tool && DIECAST_BACKEND=cpu ./app",
                  "12 24 36\n");
}
END_TEST

START_TEST(the_manifests_may_be_given_by_a_pattern)
{
    copy_blend();
    assert_prints(MAKE "'DC_MANIFESTS=*.m4' && ./app", "12 24 36\n");
}
END_TEST

START_TEST(the_toolkit_may_move_or_be_replaced_by_older_files)
{
    copy_unbuilt_blend();
    assert_runs(
        "mkdir old && (cd \"$ROOT\" && cp -r --parents $(cat m4/toolkit.txt) \"$OLDPWD/old\")"
        " && sed -i 's|^include .*|include $(AT)/m4/diecast.mk|' GNUmakefile && " MAKE
        "CFLAGS=-O0 AT=old");
    assert_prints("mv old 'new,v2' && " MAKE "CFLAGS=-O0 AT=new,v2 app build/lib/libblend.so && "
                  "./app",
                  "12 24 36\n");
    assert_runs("mv 'new,v2' new && " MAKE "CFLAGS=-O0 AT=new && "
                "sed -i 's/define DC_VERSION \"/&9/' new/host/include/diecast.h && "
                "touch -d 2001-01-01 new/host/include/diecast.h && ! " MAKE "-q CFLAGS=-O0 AT=new");
}
END_TEST

START_TEST(two_makes_may_run_in_one_folder)
{
#define BOTH MAKE "build/lib/libblend.a build/lib/libblend.so build/bin/dc-harness"
    copy_blend();
    assert_prints("for i in 1 2 3 4; do echo \"ARG(int, a$i)\" >>blend.m4; " BOTH " & " BOTH
                  " && wait $! || exit; done; " MAKE "&& ./app",
                  "12 24 36\n");
#undef BOTH
}
END_TEST

START_TEST(no_temporary_file_outlives_a_build)
{
    copy_blend();
    assert_runs("make -sj2 " ONE "app build/lib/libblend.so && find build | sort >before && "
                "echo oops >>blend.cu && ! make -sk " ONE "&& find build | sort | diff before -");
}
END_TEST

static const char *const bad_paths[][2] = {
    {"make 'BUILD=a&touch,ran'", "BUILD is \"a&touch,ran\", and make cannot use a path that has &"},
    {"make 'BUILD=a;b' dc-list", "a path that has ;"},
    {"make 'BUILD=a$$b'", "a path that has $"},
    {"make 'BUILD=a(1)'", "a path that has ("},
    {"make 'BUILD=a:b'", "a path that has :"},
    {"make 'BUILD=a%'", "a path that has %"},
    {"make 'BUILD=a#b'", "a path that has #"},
    {"make 'BUILD=a,b'", "a path that has ,"},
    {"make 'BUILD=a[1]'", "a path that has ["},
    {"make BUILD=./-a", "write the full path"},
    {"make 'BUILD=~/a'", "write the full path"},
    {"make 'DC_MANIFESTS=a&b.m4'", "a manifest's path is \"a&b.m4\""},
    {"ln -s \"$ROOT\" 'R&D' && make -f 'R&D/m4/diecast.mk' DC_MANIFESTS=blend.m4 dc-list",
     "the folder of Diecast is \"R&D/\", and make cannot use a path that has &"},
    {"ln -s \"$ROOT\" 'my tools' && make -f 'my tools/m4/diecast.mk' DC_MANIFESTS=blend.m4",
     "the folder of Diecast has a blank in its path"},
};

START_TEST(a_path_that_make_cannot_use_is_refused_by_name)
{
    copy_unbuilt_blend();
    assert_refused(bad_paths[_i][1], "%s", bad_paths[_i][0]);
    assert_runs("test ! -e build && test ! -e a");
}
END_TEST

/* The names have over 400 characters. */
static void write_long_names(const char *statements)
{
    enter_scratch();
    write_file("f.m4", statements);
    write_file("f.cu", "DC_KERNEL { *y = LAST; }\n");
    write_file("r.c", "DC_REFERENCE { *y = LAST; }\n");
    write_project("f.m4");
    assert_runs("for i in $(seq 17); do echo \"TUNE(a_descriptive_name_${i}_of, 1)\"; done >>f.m4");
}

#define LONG_NAMES                                                                           \
    "FAMILY(f, f.cu) REFERENCE(r.c) OUT(int, y, 1) BLOCK(1) GRID(1) CASE(c) TUNE(t, 1, 2)\n" \
    "AXIS(last, 1, 2) CPU_FLAGS(-DX, last == 2)\n"

START_TEST(a_variant_may_have_a_longer_name_than_a_file_can)
{
    enter(_i);
    write_long_names(LONG_NAMES);
    use_fake_clock("");
    assert_runs("make -sj2 dc-check dc-tune && grep -c '17_of1 ' wisdom");
    assert_has(output, "4 passed");
    assert_refused("17_of1 failed to compile", "echo oops >>f.cu && make -s dc-check");
    assert_refused("f.m4:1: error: the name of a variant would have over 1000 characters",
                   "for i in $(seq 40); do echo \"TUNE(another_name_${i}_of, 1)\"; done "
                   ">>f.m4 && make -s dc-check");
}
END_TEST

START_TEST(a_batch_of_long_names_is_reported_and_blamed_by_them)
{
    write_long_names(LONG_NAMES "BATCH()\n");
    assert_prints("make -s dc-report ARCHS=80 | grep -c '^t2+last2+.*17_of1  *80 '", "1\n");
    assert_refused("17_of1 failed to compile for cuda",
                   "echo oops >>f.cu && make -s dc-report ARCHS=80");
}
END_TEST

void add_tests(void)
{
    add_test(no_file_of_the_users_is_taken_for_one_of_the_toolkits);
    add_loop(a_file_that_is_named_like_the_toolkits_is_hashed, COUNT(lookalikes));
    add_loop(a_file_dated_in_the_future_is_read_once_and_its_edits_count, COUNT(dated));
    add_loop(every_variable_may_be_exported, 2);
    add_test(the_manifests_may_be_given_by_a_pattern);
    add_test(the_toolkit_may_move_or_be_replaced_by_older_files);
    add_test(two_makes_may_run_in_one_folder);
    add_test(no_temporary_file_outlives_a_build);
    add_loop(a_path_that_make_cannot_use_is_refused_by_name, COUNT(bad_paths));
    add_on(a_variant_may_have_a_longer_name_than_a_file_can, CPU_AND_GPU);
    add_with_nvcc(a_batch_of_long_names_is_reported_and_blamed_by_them, 1);
}
