/* What a second make does: no less than a change needs, and no more. */
#include "support.h"

#define ONE "VARIANTS=plus+f32+noclamp+threads128 "
#define REMAKE "make -j2 BACKENDS=cpu " ONE

/* Turns make's progress lines into a sorted line of the jobs that compile. */
#define JOBS                                                                \
    " >log && sed -nE 's/^  (cc|cpu|nvcc) +(\\[.*\\] )?/\\1:/p' log | sed " \
    "'s/diecast:.*/diecast/; "                                              \
    "s/:blend:/:/; s/+noclamp+threads128//' | sort -u | xargs"

START_TEST(changes_reach_the_program)
{
    copy_blend();
    assert_runs(REMAKE "&& sed -i 's/a + b/a + b + OFFSET/; 1i #include \"offset.h\"' blend.cu && "
                       "echo '#define OFFSET (1 + EXTRA)' >offset.h && " REMAKE
                       "CPPFLAGS=-DEXTRA=0 && ./app");
    assert_has(output, "13 25 37\n");
    assert_runs(REMAKE "CPPFLAGS=-DEXTRA=1 && ./app");
    assert_has(output, "14 26 38\n");
    assert_runs("echo '#define OFFSET 5' >offset.h && " REMAKE "CPPFLAGS=-DEXTRA=1 && ./app");
    assert_has(output, "17 29 41\n");
    assert_runs("sed -i 's/= op_plus/= op_times/' blend.m4 && " REMAKE
                "CPPFLAGS=-DEXTRA=1 && ./app");
    assert_has(output, "20 80 180\n");
    assert_runs("rm build/include/blend.h build/dc/blend/*.c && " REMAKE
                "CPPFLAGS=-DEXTRA=1 && ./app");
    assert_runs("printf 'clean:; rm -rf build\\n' >>GNUmakefile && make BACKENDS=cpu " ONE
                "CPPFLAGS=-DEXTRA=1 clean app && ./app");
}
END_TEST

/* Each change adds to those before it. */
static const char *const changes[][2] = {
    {":", ""},
    {"touch blend.m4", ""},
    {"echo '# a remark' >>blend.m4", ""},
    {"touch blend.cu", "cpu:plus+f32 nvcc:plus+f32"},
    {"echo 'export VARIANTS=$VARIANTS,plus+f64+noclamp+threads128' >>settings",
     "cc:blend cpu:plus+f64 nvcc:plus+f64"},
    {"sed -i 's/COVER(n)/COVER(n + 1)/' blend.m4", "cc:blend"},
    {"sed -i 's/= double/= float/' blend.m4", "cc:blend cpu:plus+f64 nvcc:plus+f64"},
    {"touch only_gpu.h", "nvcc:plus+f32 nvcc:plus+f64"},
    {"echo 'export ARCHS=90' >>settings", "cc:blend nvcc:plus+f32 nvcc:plus+f64"},
    {"echo 'export NVCCFLAGS=-lineinfo' >>settings", "nvcc:plus+f32 nvcc:plus+f64"},
    {"echo 'export DC_CPUFLAGS=-O1' >>settings", "cpu:plus+f32 cpu:plus+f64"},
    {"echo 2 >nvcc.version", "nvcc:plus+f32 nvcc:plus+f64"},
    {"echo 2 >cc.version", "cc:blend cc:diecast cpu:plus+f32 cpu:plus+f64"},
    {"echo 'NVCC_FLAGS(-DX, f64)' >>blend.m4", "nvcc:plus+f64"},
    {"echo 'CPU_FLAGS(-DX, f32)' >>blend.m4", "cpu:plus+f32"},
    {"sed -i '/only_gpu/d' blend.cu && rm only_gpu.h",
     "cpu:plus+f32 cpu:plus+f64 nvcc:plus+f32 nvcc:plus+f64"},
};

START_TEST(a_change_rebuilds_exactly_what_it_touches)
{
    copy_blend();
    write_file("settings", "export " ONE "ARCHS=80 CC='./wrap cc' NVCC=\"./wrap $NVCC\"\n");
    write_file("wrap", "#!/bin/sh\n[ \"$2\" != --version ] || exec cat \"${1##*/}.version\"\n"
                       "exec \"$@\"\n");
    assert_runs("chmod +x wrap && echo 1 | tee cc.version >nvcc.version && touch only_gpu.h && "
                "printf '#ifdef __CUDACC__\\n#include \"only_gpu.h\"\\n#endif\\n' >>blend.cu && "
                ". ./settings && make -j2 && ! grep cuda_runtime build/dc/blend/*.d");
    for (int i = 0; i < COUNT(changes); i++) {
        assert_runs("%s && . ./settings && make -j2" JOBS " | tr -d '\\n' && make -q",
                    changes[i][0]);
        ck_assert_msg(strcmp(output, changes[i][1]) == 0, "%s: %s", changes[i][0], output);
    }
}
END_TEST

/* Each gives the compilers the folder $at. */
static const char *const searches[] = {
    "make DC_CPUFLAGS=\"-isystem $at\" NVCCFLAGS=\"-isystem $at\"",
    "make CFLAGS=\"-idirafter $at\" NVCCFLAGS=\"--system-include $at\"",
    "CPATH=$at make",
    "C_INCLUDE_PATH=$at CPLUS_INCLUDE_PATH=$at make",
    "NVCC_APPEND_FLAGS=-I$at make DC_CPUFLAGS=-I$at",
};

START_TEST(a_header_is_watched_however_it_is_found)
{
#define LIBRARY " -j2 " ONE "ARCHS=80 build/lib/libblend.a"
    copy_unbuilt_blend();
    assert_runs("mkdir a b && touch a/c.h b/c.h && echo '#include <c.h>' >>blend.cu && at=a && "
                "%s" LIBRARY " && %s -q" LIBRARY,
                searches[_i], searches[_i]);
    for (int step = 0; step < 2; step++) {
        assert_runs("%s && %s" LIBRARY JOBS, step ? "at=b" : "at=a && touch a/c.h", searches[_i]);
        assert_has(output, "cpu:plus+f32 nvcc:plus+f32");
    }
#undef LIBRARY
}
END_TEST

START_TEST(another_wisdom_file_is_compiled_in_even_if_it_is_older)
{
    copy_unbuilt_blend();
    assert_prints(
        "for name in a b; do printf 'diecast wisdom 1\\n# mark %s\\n' $name >$name.wisdom; "
        "done; echo 'WISDOM(a.wisdom)' >>blend.m4 && " REMAKE "-s build/lib/libblend.a && "
        "sed -i s/a.wisdom/b.wisdom/ blend.m4 && " REMAKE "-s build/lib/libblend.a && "
        "grep -ao 'mark .' build/lib/libblend.a",
        "mark b\n");
}
END_TEST

START_TEST(only_the_batches_that_change_are_compiled)
{
#define IN_FOURS "make -j2 BACKENDS=cuda ARCHS=80 DC_BATCH_SIZE=4 "
    copy_unbuilt_blend();
    assert_runs("echo 'BATCH(op_plus, op_times)' >>blend.m4 && " IN_FOURS
                "VARIANTS=plus+f32,times+f64+clamp" JOBS);
    ck_assert_str_eq(output, "cc:blend cc:diecast nvcc:dc_batch1 nvcc:dc_batch4\n");
    assert_runs(IN_FOURS "VARIANTS=plus+f32,times+f64,plus+f64+clamp" JOBS);
    ck_assert_str_eq(output, "cc:blend nvcc:dc_batch2 nvcc:dc_batch4\n");
    assert_runs("grep -c blend__times_f64_clamp build/dc/blend/dc_batch4.fatbin && " IN_FOURS
                "VARIANTS=plus+f32" JOBS " && ! grep -c blend__times app build/lib/libblend.a");
    assert_has(output, "\ncc:blend\n");
#undef IN_FOURS
}
END_TEST

/* Runs a tool; but the nth to run then spoils what it wrote, and kills the whole build. */
static const char saboteur[] =
    "#!/bin/sh\n"
    "\"$@\" || exit\n"
    "case \"$*\" in *--version* | *--list-* | *-dumpmachine* | *'-o app'*) exit ;; esac\n"
    "echo >>runs\n"
    "[ $(wc -l <runs) = \"$NTH\" ] || exit 0\n"
    "for word; do\n"
    "    case \"$last $word\" in -o\\ * | -MF\\ * | qcs\\ * | --keep-global*)\n"
    "        truncate -s 9 \"$word\" ;; esac\n"
    "    last=$word\n"
    "done\n"
    "kill -KILL 0\n";

START_TEST(a_build_survives_being_killed_at_each_step)
{
#define SABOTAGED                                                                     \
    "setsid -w make -s " ONE "ARCHS=80 CC='./sabotage cc' NVCC=\"./sabotage $NVCC\" " \
    "AR='./sabotage ar' OBJCOPY='./sabotage objcopy' "
    copy_blend();
    write_file("sabotage", saboteur);
    assert_runs("chmod +x sabotage && " SABOTAGED "&& cp app clean_app");
    int nth = 1;
    for (; shell("rm -f runs && sed -i 's/^COVER/ &/' blend.m4 && touch blend.cu && "
                 "rm -f build/dc/blend/dc_family.o && NTH=%d " SABOTAGED,
                 nth) != 0;
         nth++) {
        ck_assert_msg(nth < 20, "%.1500s", output);
        assert_runs(SABOTAGED "&& cmp app clean_app");
    }
    ck_assert_int_gt(nth, 6);

    /* As the generator would leave things: it removes the plan before it writes anything. */
    assert_runs(
        "rm build/dc/plan.mk && truncate -s 200 build/dc/blend/*.c build/include/* && " SABOTAGED
        "&& cmp app clean_app");
#undef SABOTAGED
}
END_TEST

START_TEST(any_number_of_jobs_gives_the_same_library)
{
    copy_unbuilt_blend();
    assert_runs("make -j BACKENDS=cpu VARIANTS=f32 && mv app parallel && rm -r build && "
                "make BACKENDS=cpu VARIANTS=f32 && cmp app parallel");
    assert_has(output, "  cpu       [9/9] blend:times+f32+clamp+threads256\n");
    assert_runs("touch blend.cu && make BACKENDS=cpu V=1 " ONE);
    assert_has(output, "-std=c11");
}
END_TEST

/* The image is embedded by name, so a cache that missed its change would give the old code. */
START_TEST(ccache_can_wrap_the_compilers)
{
#define CACHED "make -j2 " ONE "ARCHS=80 CC='ccache cc' NVCC=\"ccache $NVCC\" "
    copy_blend();
    setenv("CCACHE_DIR", "cache", 1);
    unsetenv("CCACHE_DEPEND");
    unsetenv("CCACHE_SLOPPINESS");
    assert_runs(CACHED "&& cp build/dc/blend/*.cuda.o old.o && rm -r build && " CACHED
                       "&& ccache --print-stats | grep -E 'cache_hit.[1-9]' && "
                       "sed -i 's/a + b/a - b/' blend.cu && " CACHED
                       "&& ! cmp build/dc/blend/*.cuda.o old.o && DIECAST_BACKEND=cpu ./app");
    assert_has(output, "-8 -16 -24\n");
#undef CACHED
}
END_TEST

void add_tests(void)
{
    add_test(changes_reach_the_program);
    add_with_nvcc(a_change_rebuilds_exactly_what_it_touches, 1);
    add_with_nvcc(a_header_is_watched_however_it_is_found, quick_or_thorough(1, COUNT(searches)));
    add_test(another_wisdom_file_is_compiled_in_even_if_it_is_older);
    add_with_nvcc(only_the_batches_that_change_are_compiled, 1);
    add_with_nvcc(a_build_survives_being_killed_at_each_step, quick_or_thorough(0, 1));
    add_test(any_number_of_jobs_gives_the_same_library);
    add_with_nvcc(ccache_can_wrap_the_compilers, quick_or_thorough(0, 1));
}
