/* ARCHS, MIN_ARCH, ONLY_ARCH and GPU_ONLY: which GPUs get code, and what the build says of the
 * rest. */
#include "support.h"

#define MAKE "make -j2 "
#define ONE "VARIANTS=plus+f32+noclamp+threads128 BACKENDS=cuda "

/* Code for sm_75 reaches any later GPU as PTX. Code for sm_90a or sm_100a runs on that GPU alone.
 */
START_TEST(code_for_another_gpu_is_translated_or_refused)
{
    enter(_i);
    copy_blend();
    assert_runs(MAKE "VARIANTS=plus+f32+noclamp+threads128 ARCHS=75 >/dev/null && ./app");
    ck_assert_str_eq(output, "12 24 36\n");
    assert_runs("nvidia-smi --query-gpu=compute_cap --format=csv,noheader");
    assert_runs(MAKE "VARIANTS=plus+f32+noclamp+threads128 ARCHS=%s",
                *output == '9' ? "100a" : "90a");
    assert_refused("a; rebuild with ARCHS=", "./app");
    assert_prints(MAKE ONE "ARCHS=80,100a >/dev/null && ./app", "12 24 36\n");
}
END_TEST

/* The stand-in is sm_90, and would load anything. */
START_TEST(a_minimum_architecture_is_judged_by_the_image)
{
    copy_blend();
    assert_runs("printf '#if __CUDA_ARCH__ == 750\\n#error too old\\n#endif\\n' >>blend.cu && "
                "echo 'MIN_ARCH(80, f32)' >>blend.m4 && " BUILD_STAND_IN " && " MAKE ONE
                "ARCHS=75");
    assert_has(output, "blend: warning: the variants with MIN_ARCH(80), such as "
                       "plus+f32+noclamp+threads128, get no GPU code from ARCHS=75; build with "
                       "ARCHS=75,80\n");
    assert_has(output, "  skip ");
    assert_runs(MAKE ONE "ARCHS=75 dc-install PREFIX=\"$PWD/installed\"");
    assert_has(output, "get no GPU code");
    assert_refused("Stand-in is sm_90, and the code is for ARCHS=75, of which this variant takes "
                   "only sm_80 and later; rebuild with ARCHS=75,90",
                   "LD_LIBRARY_PATH=. ./app");
    assert_runs(MAKE ONE "ARCHS=75,90 && LD_LIBRARY_PATH=. ./app");
    ck_assert_ptr_null(strstr(output, "warning"));
}
END_TEST

/* With no ARCHS, the machine's GPU counts. */
START_TEST(only_one_architecture_is_built_in_any_spelling)
{
    copy_blend();
    assert_runs("echo 'ONLY_ARCH(90a, f32)' >>blend.m4 && printf '#if defined __CUDA_ARCH__ && "
                "!defined __CUDA_ARCH_FEAT_SM90_ALL\\n#error other\\n#endif\\n' >>blend.cu "
                "&& " BUILD_STAND_IN " && " MAKE ONE "ARCHS=80,100");
    assert_has(output, "the variants with ONLY_ARCH(90a), such as plus+f32+noclamp+threads128, get "
                       "no GPU code from ARCHS=80,100; build with ARCHS=80,100,90\n");
    assert_refused("takes only sm_90; rebuild with ARCHS=80,100,90", "LD_LIBRARY_PATH=. ./app");
    assert_runs(MAKE ONE "ARCHS=80,sm_90a && LD_LIBRARY_PATH=. ./app");
    assert_runs("printf '#!/bin/sh\\necho 9.0\\n' >nvidia-smi && chmod +x nvidia-smi && "
                "PATH=\"$PWD:$PATH\" " MAKE ONE "ARCHS= && LD_LIBRARY_PATH=. ./app");
    assert_has(output, "  nvcc ");
}
END_TEST

START_TEST(a_gpu_only_variant_is_unchecked_on_the_cpu)
{
    write_family(
        "OUT(float, y, n) CASE(a, n = 99) TUNE(way, ptx = 1, plain = 0) GPU_ONLY(way == ptx)",
        "\n#if WAY\nasm(\"add.f32 %0, %1, %1;\" : \"=f\"(y[i]) : \"f\"(x[i]))\n"
        "#else\ny[i] = 2 * x[i]\n#endif\n",
        "y[i] = 2 * x[i]");
    assert_runs(MAKE "BACKENDS=cpu dc-check");
    assert_has(output, "1 unchecked, such as ptx: it is GPU_ONLY, so it has no code for the CPU");
    assert_has(output, "1 passed, 0 failed, 1 unchecked");
    assert_refused("nothing was checked", MAKE "BACKENDS=cpu VARIANTS=ptx dc-check");

    write_file("app.c", "#include <stdio.h>\n#include \"f.h\"\nint main(void) { float v = 1; "
                        "const f_args args = {.n = 1, .x = &v, .y = &v}; "
                        "return printf(\"%d %s\", f_run(1, &args) == DC_NO_CODE, "
                        "f_name(f_best(1, &args))) < 0; }\n");
    assert_prints(MAKE "BACKENDS=cpu app >/dev/null && ./app", "1 plain");
    assert_runs(MAKE "BACKENDS=cpu dc-tune && grep -c 'f plain' wisdom");
}
END_TEST

/* ARCHS, and the code that nvcc is asked for. */
static const char *const codes[][2] = {
    {"80,90", "sm_80 sm_90 compute_90\n"},   {"80,90a", "sm_80 sm_90a compute_80\n"},
    {"90a,90", "sm_90 sm_90a compute_90\n"}, {"90a", "sm_90a compute_90a\n"},
    {"100,100f", "sm_100f compute_100\n"},   {"90,100f,103", "sm_90 sm_100f sm_103 compute_103\n"},
};

START_TEST(the_ptx_is_one_that_later_gpus_can_load)
{
    copy_unbuilt_blend();
    setenv("ARCHS", codes[_i][0], 1);
    assert_prints(MAKE ONE "V=1 build/lib/libblend.a >log && "
                           "sed -n 's/attempt ||.*//p' log | grep -o 'code=[a-z0-9_]*' | "
                           "cut -d= -f2 | xargs",
                  codes[_i][1]);
}
END_TEST

/* The compute capability of the machine's GPU, make's arguments, and the message. */
static const char *const unknown[][3] = {
    {"3.5", "", "the GPU of this machine is sm_35, and this nvcc knows only "},
    {"19.9", "dc-check", "the GPU of this machine is sm_199"},
    {"9.0", "ARCHS=80,199a", "ARCHS has sm_199, and this nvcc knows only "},
    {"9.0", "ARCHS=80a", "ARCHS=80a is not a list of GPU architectures"},
};

START_TEST(an_architecture_that_nvcc_lacks_is_not_blamed_on_a_variant)
{
    copy_blend();
    assert_refused(unknown[_i][2],
                   "printf '#!/bin/sh\\necho %s\\n' >nvidia-smi && chmod +x nvidia-smi && "
                   "PATH=\"$PWD:$PATH\" " MAKE ONE "%s",
                   unknown[_i][0], unknown[_i][1]);
    ck_assert_ptr_null(strstr(output, "failed to compile"));
}
END_TEST

START_TEST(a_type_must_have_one_size_on_the_host_and_the_gpu)
{
#define BUILD_F "make -s BACKENDS=cuda build/lib/libf.a "
    enter_scratch();
    write_project("f.m4");
    write_file("f.cu", "DC_KERNEL {}\n");
    write_file("types.h",
               "typedef struct { float a; char b; } pair;\n"
               "#ifdef WIDE\ntypedef double cell;\n#else\ntypedef float cell;\n#endif\n");
    write_file("f.m4",
               "FAMILY(f, f.cu) HEADER(types.h) AXIS(real, f32 = float, f80 = long double)\n"
               "ARG(pair, p)\nIN(REAL, x, 1)\nOUT(cell, y_2, 1)\nBLOCK(1) GRID(1)\n");
    assert_refused(
        "f.m4:3: error: the type of x has a size of 16 bytes on the host, and of 8 on the GPU",
        BUILD_F);
    ck_assert_int_eq(count_of(": error: "), 1);
    assert_runs(BUILD_F "VARIANTS=f32 && " BUILD_F "VARIANTS=f32 -q");
    assert_refused("f.m4:4: error: the type of y_2 has a size of 8 bytes on the host, and of 4",
                   "sed -i '1i #ifndef __CUDACC__\\n#define WIDE\\n#endif' types.h && " BUILD_F
                   "VARIANTS=f32");
#undef BUILD_F
}
END_TEST

void add_tests(void)
{
    add_with_nvcc(only_one_architecture_is_built_in_any_spelling, 1);
    add_test(a_gpu_only_variant_is_unchecked_on_the_cpu);
    add_with_nvcc(a_type_must_have_one_size_on_the_host_and_the_gpu, 1);
    add_on(code_for_another_gpu_is_translated_or_refused, GPU_ONLY);
    add_with_nvcc(a_minimum_architecture_is_judged_by_the_image, 1);
    add_with_nvcc(the_ptx_is_one_that_later_gpus_can_load, COUNT(codes));
    add_with_nvcc(an_architecture_that_nvcc_lacks_is_not_blamed_on_a_variant, COUNT(unknown));
}
