/* diecast.mk, used from projects outside the checkout. */
#include "support.h"

#define MAKE "make -j2 "
#define MAKE_FOR_CPU MAKE "BACKENDS=cpu "

/* The copy gets the renderer's objects from the main build, with their dates, so that make compiles
 * only what a test changes. Of the family fourier, it gets only the variants of sph. */
static void copy_checkout(void)
{
    enter_scratch();
    assert_runs("cd \"$ROOT\" && cp -a GNUmakefile m4 kernels host \"$OLDPWD\"");
    assert_runs(
        "mkdir build && cd \"$BIN/..\" && find include dc/*.cmd obj/*.cmd obj/host "
        "dc/diecast $(ls \"$ROOT/kernels/fvr\" | sed -n 's,.*,dc/&,; s,[.]m4$,,p') dc/fourier/dc_* "
        "dc/fourier/sph+* -ignore_readdir_race -regextype egrep "
        "-regex '.*[.](c|h|inc|def|cmd|o|o[.]d)' ! -regex '.*(/harness/|/mpi|reference).*' "
        "-exec cp -a --parents -t \"$OLDPWD/build\" {} +");
}

START_TEST(blend_works_outside_the_checkout)
{
    enter(_i);
    copy_unbuilt_blend();
    assert_runs("BUILD=elsewhere " MAKE "VARIANTS=plus+f32 >/dev/null && ./app");
    ck_assert_str_eq(output, "12 24 36\n");
    assert_runs("test -d build && make -q VARIANTS=plus+f32");
}
END_TEST

START_TEST(an_unbuilt_variant_names_a_remedy_that_works)
{
    copy_blend();
    assert_runs("sed -i 's/plus+f32/times+f32/' app.c && " MAKE_FOR_CPU "VARIANTS=plus+f32");
    assert_refused("blend: times+f32+noclamp+threads128 is not built; rebuild with "
                   "VARIANTS=plus+f32,blend:times+f32\n",
                   "./app");
    assert_runs(MAKE_FOR_CPU "VARIANTS=plus+f32,blend:times+f32 && ./app");
    assert_has(output, "20 80 180\n");
    ck_assert_ptr_null(strstr(output, "blend:plus"));

    /* An omitted TUNE is the first that is built, and what is no longer selected goes. */
    assert_runs(MAKE_FOR_CPU
                "VARIANTS=times+f32+threads256 && ./app && ! nm app | grep -i dc_cpu_blend__plus");
    assert_has(output, "20 80 180\n");
    assert_refused("is not built for the GPU; rebuild with BACKENDS=cuda,cpu",
                   "sed -i 's/\\.dc = on/.dc.backend = DC_CUDA/' app.c && " MAKE_FOR_CPU
                   "VARIANTS=times+f32 && ./app");
}
END_TEST

static const char *const faults[][3] = {
    {"sed -i 's/a + b/a + oops/' blend.cu",
     "blend.cu:1:", "blend: the variant plus+f32+noclamp+threads128 failed"},
    {"sed -i 's/COVER(n)/COVER(oops)/' blend.m4", "blend.m4:16:", "oops"},
    {"sed -i 's/^FLAG(/FLAGS(/' blend.m4", "blend.m4:7: error: FLAGS is not a statement", ""},
    {"sed -i 's/COVER(n)/COVER(oops(n))/' blend.m4",
     "blend.m4:16:", "implicit-function-declaration"},
    {"sed -i 's/^DC_KERNEL/__global__ void k(void)/' blend.cu", "blend.cu:4:", "write DC_KERNEL"},
    {"echo 'PASS(more) BLOCK(1) GRID(1)' >>blend.m4", "the source must define DC_PASS(more)", ""},
    {"sed -i 's/ARG(REAL, alpha)/AXIS(v, float2) ARG(V, beta) &/' blend.m4",
     "the type of beta depends on an axis, so it must be a number", "blend.m4:11:"},
    {"echo 'DC_PASS(more) {}' >>blend.cu", "the manifest has no PASS(more)", "blend.cu:12:"},
    {"sed -i 's/^{/{ DC_DYNAMIC_SHARED(int, s);/' blend.cu", "the manifest has no DYNAMIC_SHARED",
     "blend.cu:5:"},
    {"printf '#ifdef CLAMP\\n#endif\\n' >>blend.cu", "blend.cu:12: error: CLAMP is always defined",
     "write #if CLAMP"},
    {"printf '#if 1 && defined(CLAMP)\\n#endif\\n' >>blend.cu", "blend.cu:12: error: CLAMP is", ""},
    {"sed -i '1i #define THREADS 32' blend.cu",
     "blend.cu:1: error: the manifest gives each variant its THREADS", ""},
    {"sed -i 's/REAL v =/auto v =/' blend.cu", "blend.cu:8: blend: this is C++", "implicit-int"},
    {"sed -i 's/(int64_t)blockIdx.x/static_cast<int64_t>(blockIdx.x)/' blend.cu", "this is C++",
     ""},
    {"sed -i 's/^{/{ const int s = 4; __shared__ int a[s];/' blend.cu", "use an enum", ""},
    {"sed -i 's/^DC_KERNEL/DC_KERNEL(int n)/' blend.cu", "DC_KERNEL takes no parameters", ""},
    {"sed -i 's/CLAMP &&/plus \\&\\&/' blend.cu", "blend.cu:9: blend: plus is a", "DC_IS(plus)"},
    {"sed -i 's/CLAMP &&/DC_IS(plsu) \\&\\&/' blend.cu",
     "blend.cu:9: error: DC_IS(plsu) would never", "(plus times f32 f64)"},
    {"echo '#define ON(x) (DC_IS(fsat) + DC_IS(x))' >>blend.cu", "blend.cu:12: error: DC_IS(fsat)",
     ""},
    {"printf '#ifdef DC_INLINE\\nenum { A = DC_IS(plus) };\\n#endif\\n' >a.h && echo 'HEADER(a.h)' "
     ">>blend.m4",
     "a.h:2: error: a HEADER is the same for every variant", ""},
    {"sed -i 's/COVER(n)/COVER(DC_IS(plus))/' blend.m4", "DC_IS is not for the manifest", ""},
    {"touch a.h && sed -i 's/^BLOCK(THREADS)/HEADER(a.h) BLOCK(threads)/' blend.m4",
     "blend.m4:15: blend: in C, threads is the macro THREADS", ""},
    {"sed -i '/^include/{h;d}; $G' GNUmakefile", "does not depend on them", "below the include"},
    {"rm blend.m4", "blend.m4: error: there is no such manifest", "check DC_MANIFESTS"},
    {"export DC_BATCH_SIZE=0", "DC_BATCH_SIZE=0 is not a count", ""},
    {"export DC_MAX_VARIANTS=15", "the family has over 15 variants", "raise DC_MAX_VARIANTS"},
    {"export BACKENDS=gpu", "BACKENDS=gpu is not known", "write cuda, cpu or cuda,cpu"},
    {"export BACKENDS=cuda NVCC=absent", "there is no nvcc", "set NVCC"},
    {"export BACKENDS=cuda NVCC=true ARCHS=hopper", "ARCHS=hopper is not a list", "80,90"},
    {"export M4=absent", "Diecast needs GNU m4", "install the package m4"},
};

START_TEST(a_failed_build_points_at_the_cause_the_second_time_too)
{
    copy_blend();
    assert_refused(faults[_i][1],
                   "export BACKENDS=cpu VARIANTS=plus+f32; %s; make >/dev/null 2>&1; make",
                   faults[_i][0]);
    assert_has(output, faults[_i][2]);
}
END_TEST

START_TEST(values_may_start_with_digits_and_be_tested_by_name)
{
    enter_scratch();
    write_file("k.m4", "FAMILY(k, k.cu) BATCH() AXIS(dim, 2d, 3d) AXIS(bits, 8bit, 16bit)\n"
                       "AXIS(start, one = {.x = 1}) ARG(int, rows) OUT(int, out, rows, rows)\n"
                       "BLOCK(1) GRID(1)\n");
    write_file("k.cu", "#define HAS(word) DC_IS(word)\n"
                       "#if DC_IS(3d)\nDC_KERNEL { *out = 30 + HAS(16bit); }\n"
                       "#else\nDC_KERNEL { *out = 20 + DC_IS(\n16bit); }\n#endif\n");
    write_file("app.c", "#include <stdio.h>\n#include \"k.h\"\nint main(void) { int out = 0;\n"
                        "for (int id = 1; id < K_COUNT; id++)\n"
                        "if (!k_run(id, &(k_args){.rows = 1, .out = &out}))\n"
                        "printf(\"%s %d\\n\", k_name(id), out);\n"
                        "return !k_run(1, &(k_args){.rows = -1, .out = &out}); }\n");
    write_project("k.m4");
    assert_prints("echo 'export LDLIBS = $(DC_LDLIBS)' >>GNUmakefile && make -s -j2 && ./app",
                  "2d+8bit+one 20\n2d+16bit+one 21\n3d+8bit+one 30\n3d+16bit+one 31\n");
}
END_TEST

START_TEST(families_keep_their_own_headers)
{
    enter_scratch();
    write_file("k.m4", "FAMILY(NAME, k.cu)\nHEADER(types.h)\nARG(pair, p)\nOUT(int, out, "
                       "1)\nBLOCK(one())\nGRID(1)\n");
    write_file("app.c",
               "#include \"b.h\"\nint main(void) { int out = 0;\n"
               "return b_run(1, &(b_args){.p = {.v = 1, .w = 2}, .out = &out}) || out != 1; }\n");
    write_project("a/k.m4 b/k.m4");
    assert_runs("f() { mkdir $1 && sed s/NAME/$1/ k.m4 >$1/k.m4 && echo 'DC_KERNEL { *out = p.v; "
                "}' >$1/k.cu && "
                "echo \"typedef struct { int $2; } pair; static inline int one(void) { return 1; "
                "}\" >$1/types.h; }; "
                "f a v,w && f b w,v && " MAKE "&& ./app");
}
END_TEST

/* The helper has the name that a careless scheme would give the kernel, and so has the pass. The
 * block's size comes from a function, by way of a constant. */
START_TEST(names_that_run_together_stay_apart)
{
    enter_scratch();
    write_file("a.m4", "FAMILY(conv, k.cu) AXIS(job, bwd_x = 1)\n");
    write_file("b.m4", "FAMILY(conv_bwd, k.cu) AXIS(job, x = 2)\n");
    write_file("rest",
               "HEADER(one.h) BATCH(conv_bwd_x) CONSTANT(int, threads, one())\n"
               "OUT(int, out, 1) BLOCK(THREADS) GRID(1) PASS(conv_bwd_x) BLOCK(1) GRID(1)\n");
    write_file("one.h", "#pragma once\nDC_EVERYWHERE int one(void) { return 1; }\n");
    write_file("k.cu", "DC_INLINE int conv_bwd_x(void) { return JOB; }\nDC_KERNEL {}\n"
                       "DC_PASS(conv_bwd_x) { *out = conv_bwd_x(); }\n");
    write_file("app.c", "#include \"conv.h\"\n#include \"conv_bwd.h\"\nint main(void) { int a, b;\n"
                        "return conv_run(1, &(conv_args){.out = &a}) || a != 1 ||\n"
                        "conv_bwd_run(1, &(conv_bwd_args){.out = &b}) || b != 2; }\n");
    write_project("a.m4 b.m4");
    assert_runs(
        "cat rest | tee -a a.m4 >>b.m4 && mkdir other && echo '#error' >other/one.h && " MAKE
        "CPPFLAGS=-Iother && ./app");
}
END_TEST

START_TEST(a_slip_between_c_and_cuda_is_warned_of)
{
    copy_blend();
    assert_runs("sed -i 's/a + b/sin(a) + b/' blend.cu && " MAKE_FOR_CPU
                "VARIANTS=plus+f32 build/lib/libblend.a");
    assert_has(output, "blend.cu:1:");
    assert_has(output, "warning");
    assert_runs("printf '#if OP == op_times\\n#endif\\n' >>blend.cu && " MAKE_FOR_CPU
                "VARIANTS=plus+f32 build/lib/libblend.a");
    assert_has(output, "-Wundef");
}
END_TEST

START_TEST(the_singular_of_variants_is_warned_of)
{
    copy_blend();
    assert_runs("make dc-list VARIANT=plus");
    assert_has(output, "VARIANT does not select variants; write VARIANTS=plus\n");
    assert_runs("VARIANT=bookworm make dc-list");
    ck_assert_ptr_null(strstr(output, "VARIANT"));
}
END_TEST

START_TEST(a_helper_that_only_the_host_has_gets_a_remedy)
{
    copy_blend();
    assert_refused(
        "blend.cu:8: blend: put DC_INLINE before each function that a kernel calls",
        "sed -i 's/^DC_INLINE/static/' blend.cu && make BACKENDS=cuda VARIANTS=plus+f32");
}
END_TEST

START_TEST(a_plain_kernel_is_vectorized_and_threaded)
{
    const bool is_wide = _i == 1;
    copy_blend();
    assert_runs(MAKE_FOR_CPU "VARIANTS=plus+f32+clamp+threads128 CFLAGS='%s' build/lib/libblend.a",
                is_wide ? "-mavx512f -mprefer-vector-width=512" : "-mavx2");
    assert_runs("objdump -dr build/lib/libblend.a >code && grep -E 'v(fmadd...|mul)ps.*%s' code && "
                "grep -E 'GOMP_parallel|kmpc_fork' code",
                is_wide ? "zmm" : "ymm");
}
END_TEST

START_TEST(min_and_max_do_not_send_a_kernel_to_the_emulator)
{
    copy_blend();
    assert_runs("sed -i 's/^{/{ y[0] = min(1, max(n, 2));/' blend.cu && " MAKE_FOR_CPU
                "VARIANTS=plus+f32+clamp+threads128 build/lib/libblend.a && "
                "nm build/lib/libblend.a >symbols && grep -E 'GOMP_parallel|kmpc_fork' symbols");
    ck_assert_int_eq(shell("grep dc_emulate symbols"), 1);
}
END_TEST

START_TEST(a_shared_family_links_the_shared_runtime)
{
    copy_blend();
    assert_runs(
        MAKE_FOR_CPU
        "VARIANTS=plus+f32 build/lib/libblend.so build/lib/libdiecast.so >/dev/null && "
        "cc -Ibuild/include -I\"$ROOT/host/include\" app.c -Lbuild/lib -lblend -ldiecast && "
        "LD_LIBRARY_PATH=build/lib ./a.out && readelf -d build/lib/libblend.so");
    assert_has(output, "12 24 36\n");
    assert_has(output, "[libdiecast.so.1]");
}
END_TEST

START_TEST(nothing_needs_the_cpp_runtime_or_cuda_to_start)
{
    assert_runs("cd \"$BIN\" && ldd fvr spectrum ../lib/libfourier.so ../lib/libdiecast.so.1");
    assert_has(output, "libc.so");
    ck_assert_msg(!strstr(output, "c++") && !strstr(output, "libcuda") &&
                      !strstr(output, "libcufft"),
                  "%s", output);
}
END_TEST

START_TEST(nvcc_gets_the_macros_of_cppflags_and_can_link_a_caller)
{
    copy_blend();
    write_file("caller.cu", "#include <cuda_runtime.h>\n#include \"blend.h\"\n"
                            "int main() { return blend_find(\"times\") == BLEND_NONE; }\n");
    assert_runs("printf '#ifndef WANTED\\n#error\\n#endif\\n#ifndef THREADS\\n#define THREADS "
                "1\\n#endif\\n' >>blend.cu && "
                "echo 'caller: $(DC_ARCHIVES); $(NVCC) $(DC_CFLAGS_FOR_NVCC) -o $@ caller.cu "
                "$(DC_LDLIBS_FOR_NVCC)' >>GNUmakefile && " MAKE
                "caller CPPFLAGS='-Wdate-time -D WANTED' "
                "VARIANTS=plus+f32+noclamp+threads128 && ./caller");
}
END_TEST

START_TEST(the_emulator_finds_an_overrun_of_shared_memory)
{
    enter(ON_PORTABLE);
    copy_blend();
    assert_runs("sed -i 's/^{/{ DC_DYNAMIC_SHARED(int, s); s[threadIdx.x] = 0;/' blend.cu && "
                "echo 'DYNAMIC_SHARED(THREADS)' >>blend.m4 && " MAKE_FOR_CPU
                "VARIANTS=plus+f32+noclamp");
    assert_refused("the kernel wrote past its 128 bytes of dynamic shared memory", "./app");
}
END_TEST

/* Each of these brings a _longjmp that objects to a change of stacks. */
static const char *const hardening[] = {"CC='cc -fsanitize=address'",
                                        "CC='cc -D_FORTIFY_SOURCE=2 -static'"};

START_TEST(the_emulator_runs_in_a_hardened_program)
{
    enter(ON_PORTABLE);
    copy_blend();
    assert_runs("sed -i 's/^{/{ __syncthreads();/' blend.cu && " MAKE_FOR_CPU
                "VARIANTS=plus+f32+noclamp+threads128 %s",
                hardening[_i]);
    assert_prints("./app", "12 24 36\n");
}
END_TEST

START_TEST(launch_bounds_follow_from_the_block)
{
    copy_blend();
    assert_runs("sed -i 's/BLOCK(THREADS)/BLOCK(THREADS, 3)/' blend.m4 && mkdir kept && " MAKE
                "VARIANTS=plus+f32+noclamp+threads256 BACKENDS=cuda "
                "NVCCFLAGS='-keep -keep-dir kept' && grep maxntid kept/*.ptx");
    assert_has(output, ".maxntid 768");
}
END_TEST

START_TEST(listing_needs_no_compiler_and_writes_nothing)
{
    copy_unbuilt_blend();
    write_file("spy", "#!/bin/sh\ntouch ran\n");
    assert_runs("chmod +x spy && make dc-list CC=./spy NVCC=./spy VARIANTS='ti*+f64,-clamp' && "
                "test ! -e ran && test ! -e build");
    ck_assert_str_eq(output, "times+f64+noclamp+threads128\ntimes+f64+noclamp+threads256\n");
}
END_TEST

/* The flag does nothing, and the second pass must spill. */
START_TEST(the_report_gives_resources_and_finds_twins)
{
    enter_scratch();
    write_file("k.m4", "FAMILY(k, k.cu) BATCH() FLAG(idle) AXIS(size, 100, 200)\n"
                       "INOUT(float, a, 1) BLOCK(32) GRID(1) PASS(more) BLOCK(1024) GRID(1)\n");
    write_file("k.cu", "DC_KERNEL { __shared__ float s[SIZE]; s[threadIdx.x] = *a; "
                       "__syncthreads(); *a = s[(int)a[1]]; }\n"
                       "DC_PASS_AT_OCCUPANCY(more, 2) { volatile float *v = a; float r[64];\n"
                       "DC_UNROLL for (int i = 0; i < 64; i++) r[i] = v[i];\n"
                       "DC_UNROLL for (int i = 0; i < 64; i++) v[i] = r[63 - i] * SIZE; }\n");
    write_project("k.m4");
    assert_runs(MAKE "-s dc-report ARCHS=80 | tr -s ' ' | tee report");
    assert_has(output, "k arch registers shared spills code\n");
    assert_runs("grep -E '^noidle.size100 80 [1-9][0-9]? 400 0 [1-9][0-9]+$' report && "
                "grep -E '^noidle.size200/more 80 32 0 [1-9][0-9]+ [1-9][0-9]+$' report && "
                "grep -E '^idle.size200 80 .* 800 .* same code as noidle.size200$' report && "
                "test $(grep -c same report) = 2");
    assert_refused("dc-report describes GPU code", "make dc-report BACKENDS=cpu");
}
END_TEST

START_TEST(a_family_may_have_no_variant_built)
{
    enter_scratch();
    write_project("$(ROOT)/kernels/qmatvec/qmatvec.m4");
    write_file("app.c", "#include \"qmatvec.h\"\nint main(void) { return qmatvec_built(1); }\n");
    assert_runs(MAKE "VARIANTS=-all CFLAGS='-Wall -Wextra -Werror' app "
                     "build/lib/libqmatvec_reference.a && ./app");
}
END_TEST

START_TEST(an_unselected_basis_is_absent_and_says_so)
{
    copy_checkout();
    assert_runs(MAKE "VARIANTS=sph");
    /* The host keeps a launcher's stub, and the one-line shape that splatting fits its table to. */
    assert_runs("nm -a build/bin/fvr build/lib/libfourier.a >symbols && grep "
                "dc_cpu_fourier__sph_f64_uniform symbols && "
                "! grep -v -e dc_launch_ -e '_shape$' symbols | grep -i wendland && "
                "! ls build/dc/fourier | grep wendland");
    ck_assert_int_eq(shell("build/bin/fvr --demo --kernel wendland -o out.png"), 1);
    ck_assert_str_eq(output, "fvr: fourier: wendland+f32+varied+slices256 is not built; run: make "
                             "VARIANTS=wendland\n");
    assert_runs("test ! -e out.png");
}
END_TEST

START_TEST(the_example_prints_a_spectrum)
{
    enter(_i);
    assert_runs("\"$BIN/spectrum\" gaussian");
    assert_has(output, "F(0.00) =  2.0000\n");
    assert_has(output, "F(1.00) = -1.3477\n"); /* -2 exp(-(0.2 pi)^2) */
    assert_refused("no value is called \"spline\"", "\"$BIN/spectrum\" spline");
}
END_TEST

/* A ball of even density, whose transform at a = 0.2 is 0.850736. */
START_TEST(an_eighth_basis_takes_one_function_and_one_entry)
{
    enter(_i);
    copy_checkout();
    assert_runs("mkdir -p docs/examples && cp \"$ROOT/docs/examples/spectrum.c\" docs/examples && "
                "cd kernels/fourier && "
                "sed -i 's/^    gaussian)/    gaussian, ball)/' fourier.m4 && "
                "sed -i '$i DC_INLINE REAL ball(REAL a) { return spline(0, 2 * a); }' bases.h");
    assert_runs(MAKE "VARIANTS=ball+f32+varied all build/bin/spectrum && build/bin/spectrum ball");
    assert_has(output, "F(1.00) = -1.7015\n");
    assert_runs("build/bin/fvr --demo --size 32 --kernel ball --method gridded -o ball.png");
    assert_has(output, "method     gridded");
}
END_TEST

START_TEST(the_demo_works_without_nvcc)
{
    copy_checkout();
    assert_runs(MAKE "demo NVCC= VARIANTS=wendland+f32+varied && test -s build/demo_wendland.png");
    assert_has(output, "No nvcc, so this build is for the CPU. For a GPU, install");
    assert_has(output, "ms to render");
}
END_TEST

void add_tests(void)
{
    add_on(blend_works_outside_the_checkout, CPU_AND_GPU);
    add_test(an_unbuilt_variant_names_a_remedy_that_works);
    add_loop(a_failed_build_points_at_the_cause_the_second_time_too, COUNT(faults));
    add_test(values_may_start_with_digits_and_be_tested_by_name);
    add_test(families_keep_their_own_headers);
    add_test(names_that_run_together_stay_apart);
    add_test(a_slip_between_c_and_cuda_is_warned_of);
    add_test(the_singular_of_variants_is_warned_of);
    add_with_nvcc(a_helper_that_only_the_host_has_gets_a_remedy, 1);
#ifdef __x86_64__
    add_loop(a_plain_kernel_is_vectorized_and_threaded, 2);
#endif
    add_test(min_and_max_do_not_send_a_kernel_to_the_emulator);
    add_test(a_shared_family_links_the_shared_runtime);
    add_test(nothing_needs_the_cpp_runtime_or_cuda_to_start);
    add_with_nvcc(nvcc_gets_the_macros_of_cppflags_and_can_link_a_caller, 1);
    add_test(the_emulator_finds_an_overrun_of_shared_memory);
    add_loop(the_emulator_runs_in_a_hardened_program, quick_or_thorough(0, COUNT(hardening)));
    add_with_nvcc(launch_bounds_follow_from_the_block, 1);
    add_test(listing_needs_no_compiler_and_writes_nothing);
    add_with_nvcc(the_report_gives_resources_and_finds_twins, 1);
    add_test(a_family_may_have_no_variant_built);
    add_test(an_unselected_basis_is_absent_and_says_so);
    add_on(the_example_prints_a_spectrum, CPU_AND_GPU);
    add_on(an_eighth_basis_takes_one_function_and_one_entry, CPU_AND_GPU);
    add_test(the_demo_works_without_nvcc);
}
