/* ENTRY and DEFINE: sources that were written without Diecast. The folder existing has some. */
#include <stdio.h>

#include "support.h"

#define LIBRARY "build/lib/libf.a"
#define COVERS "BLOCK(32) COVER(n) CHECK_CASE(some, n = 20)"
#define EACH "int i = blockIdx.x * 32 + threadIdx.x; if (i < n) "

static void copy_existing(void)
{
    copy_project("make/existing");
    write_project("existing.m4 reverse.m4 scale.m4");
}

/* Moves to a new project with the family f. */
static void write_entry(const char *statements, const char *source)
{
    char text[1024];
    enter_scratch();
    write_project("f.m4");
    (void)snprintf(text, sizeof text, "FAMILY(f, f.cu)\n%s\n", statements);
    write_file("f.m4", text);
    write_file("f.cu", source);
}

START_TEST(unedited_sources_pass_their_checks)
{
    enter(_i);
    copy_existing();
    assert_runs("make -s -j2 dc-check");
    assert_has(output, _i == ON_GPU ? "9 passed, 0 failed, 0 unchecked"
                                    : "5 passed, 0 failed, 4 unchecked");
    ck_assert_msg(!strstr(output, "arning"), "%s", output);
    assert_runs("make -q build/bin/dc-harness");

    assert_runs("make -s -j2 build/lib/libscale.so && ! readelf -dsW build/lib/libscale.so | "
                "grep -E 'stdc\\+\\+|UND (_Z|__cxa_guard|__gxx)'");
}
END_TEST

START_TEST(clang_compiles_them_too)
{
    copy_existing();
    assert_runs("make -s -j2 build/dc/existing/positive+threads32.cpu.o CC=clang BACKENDS=cpu");
    assert_refused("parameter 4 of row_sums is unsigned int, and columns is int",
                   "sed -i s/uint32_t,/int,/ existing.m4 && "
                   "make -s build/dc/existing/positive+threads32.cpu.o CC=clang BACKENDS=cpu");
}
END_TEST

START_TEST(faults_are_reported_at_the_lines_of_the_source_and_its_headers)
{
    copy_project("make/existing");
    setenv("BACKENDS", "cpu", 1);
    assert_refused("sums.cu:43", "sed -i '40s/.*//' sums.cu && make -s -j2 dc-check");
    assert_has(output, "partial[");
    ck_assert_msg(!strstr(output, "dc_tail.h"), "%s", output);
    assert_refused("helpers.cuh:14:",
                   "sed -i '14s/offset)/ofset)/' helpers.cuh && make -s dc-check");
    assert_has(output, "add GPU_ONLY() to the manifest");
}
END_TEST

START_TEST(a_template_has_the_machine_code_of_its_own_instantiation)
{
    copy_existing();
    write_file("own.cu", "#include <cuda_fp16.h>\n#include \"templates.cu\"\n"
                         "void run() { ops::scale<__half, 4><<<1, 128>>>(0, 0, 1, 0); }\n");
    assert_runs("make -s ARCHS=90 VARIANTS=-*,scale:f16+width4 dc-report NVCCFLAGS=--no-compress");
    ck_assert_msg(has_line("^f16\\+width4 +90 +[0-9]+ ") && count_of("\n") == 2, "%s", output);
    assert_runs(
        "code() { readelf -x .text._ZN3ops5scaleI6__halfLi4EEEvPKT_PS2_fm $1 2>&1 | "
        "grep '^  0x'; } && " TESTED_NVCC " -cubin -arch=sm_90 own.cu && "
        "image=build/dc/scale/f16+width4.fatbin && "
        "tail -c +$(($(grep -aboP '\\x7fELF' $image | head -n 1 | cut -d: -f1) + 1)) $image "
        ">ours.cubin && code own.cubin >own.code && code ours.cubin | cmp - own.code");
}
END_TEST

/* The function's parameters, the manifest's, and a part of the error, or "" if they match. */
/* NOLINTBEGIN(bugprone-suspicious-missing-comma): long texts are joined on purpose */
static const char *const signatures[][3] = {
    {"float x[], const int n, void *v, char *c, long long *l, unsigned long long u, float (*m)[4], "
     "enum mode e, float2 *z, volatile int *flag, bool b",
     "IN(float, x, n) ARG(int, n) OUT(double, v, n) IN(uint8_t, c, n) OUT(int64_t, l, n) "
     "ARG(size_t, u) IN(float, m, n, 4) ARG(int, e) IN(dc_complex64, z, n) INOUT(int, flag, 1) "
     "ARG(bool, b) LAUNCH_ARG(int, more)",
     ""},
    {"int n, long long twice", "ARG(int, n) DERIVED(int64_t, twice, 2 * n)", ""},
    {"int n, float *x", "ARG(int, n)",
     "f.m4:2: error: in default, k takes 2 parameters (int, float *)"},
    {"long n", "\nARG(int, n)", "f.m4:4: error: in default, parameter 1 of k is long"},
    {"int n, float a", "ARG(int, n) ARG(double, a)", "parameter 2 of k is float, and a is double"},
    {"int n, float a", "ARG(int, n) ARG(int, a)", "is float, and a is int"},
    {"float *x, int n", "ARG(int, n) OUT(float, x, n)",
     "parameter 1 of k is float *, and n is int"},
    {"int n, const float *x", "ARG(int, n) OUT(float, x, n)", "const float *, and x is written"},
    {"int n, float4 *x", "ARG(int, n) OUT(int4, x, n)", "is float4 *, and x is int4 *"},
    {"int n, float **x", "ARG(int, n) OUT(float, x, n)", "is float **, and x is float *"},
    {"int n, struct three t", "HEADER(two.h) ARG(int, n) ARG(two, t)",
     "is three (12 bytes), and t is two (8 bytes)"},
};
/* NOLINTEND(bugprone-suspicious-missing-comma) */

static void check_signature(const char *const *row, const char *backend)
{
    char statements[512], source[512];
    (void)snprintf(statements, sizeof statements, "ENTRY(k)\n%s " COVERS, row[1]);
    (void)snprintf(source, sizeof source,
                   "enum mode { A, B };\nstruct three { int i[3]; };\n__global__ void k(%s) {}\n",
                   row[0]);
    write_entry(statements, source);
    write_file("two.h", "typedef struct { int i[2]; } two;\n");
    if (*row[2])
        assert_refused(row[2], "make -s BACKENDS=%s " LIBRARY, backend);
    else
        assert_runs("make -s BACKENDS=%s " LIBRARY, backend);
    assert_prints("ls build/dc/f | grep -c '\\.o\\.......' || :", "0\n");
}

START_TEST(the_c_compiler_checks_the_parameters) { check_signature(signatures[_i], "cpu"); }
END_TEST

START_TEST(nvcc_checks_the_parameters) { check_signature(signatures[_i], "cuda"); }
END_TEST

START_TEST(a_manifest_that_probably_means_something_else_gets_a_warning)
{
    write_entry("ENTRY(k) DEFINE(blocksize, 32)\nARG(int, n) ARG(int, m) " COVERS
                "\nTUNE(item, 1) # item\nTUNE(step, 1) TUNE(pad, 1) DYNAMIC_SHARED(PAD) "
                "TUNE(tile, 1) HEADER(h.h)",
                "#if !defined block_size && STEP\n#endif\n__global__ void k(int m,\nint n) {}\n");
    write_file("h.h", "#define ROWS (2 * TILE)\n");
    assert_runs("make -s BACKENDS=cpu " LIBRARY);
    assert_has(output, "f.cu never mentions blocksize");
    assert_has(output, "f.m4:3: warning: k takes m before n");
    assert_has(output, "f.m4:4: warning: neither ./f.cu nor the manifest uses ITEM,");
    ck_assert_int_eq(count_of("warning"), 3);
}
END_TEST

START_TEST(the_casts_of_cpp_have_their_meanings_on_the_cpu)
{
    write_entry(
        "ENTRY(k) REFERENCE(r.c) ARG(int, n) OUT(float, y, n, 4) " COVERS,
        "#define HALF(x) (float(x) / 2)\n"
        "typedef float(op)(float);\n__device__ float(same)(float a) { return a; }\n"
        "constexpr int TWO = static_cast<int>(2.5);\n"
        "float on_host = static_cast<float>(1);\n"
        "__global__ void k(int n, float *y) {\n"
        "    __shared__ float unused[TWO];\n"
        "    const auto i = static_cast<int>(blockIdx.x * 32 + threadIdx.x);\n"
        "    if (i >= n || y == nullptr) return;\n"
        "    float(*rows)[4] = (float(*)[4])y;\n"
        "    auto const *text = \"int(\"; text += 3;\n"
        "    reinterpret_cast<float2 &>(rows[i][0]) = make_float2(HALF(i), float(int(i / 4.0)));\n"
        "    auto *last = &reinterpret_cast<float2 *>(\n const_cast<float *>(y))[2 * i + 1];\n"
        "    last->x = static_cast<unsigned char>(static_cast<int>(i + 250));\n"
        "    last->y = *text * TWO;\n"
        "}\n");
    write_file("r.c", "DC_REFERENCE { for (int i = 0; i < n; i++, y += 4)\n"
                      "y[0] = i * 0.5f, y[1] = i / 4, y[2] = (i + 250) % 256, y[3] = 80; }\n");
    assert_runs("make -s -j2 dc-check");
    assert_has(output, "1 passed, 0 failed, 0 unchecked");
    assert_refused("add GPU_ONLY()",
                   "sed -i 's/.text . TWO/static_cast<const float \\&>(i)/' f.cu && "
                   "make -s BACKENDS=cpu " LIBRARY);
}
END_TEST

START_TEST(a_wrong_name_in_the_manifest_is_not_blamed_on_cpp)
{
    write_entry("ENTRY(k) ARG(int, n) OUT(float, y, taps) " COVERS,
                "const int taps = 9;\n__global__ void k(int n, float *y) {}\nvoid run() {}\n");
    assert_refused("the manifest knows no taps, and cannot see the names of the kernel's source",
                   "make -s BACKENDS=cpu " LIBRARY);
    assert_refused("ENTRY names run, and the __global__ functions here are k",
                   "sed -i 's/taps/9/; s/(k)/(run)/' f.m4 && make -s BACKENDS=cpu " LIBRARY);
    ck_assert_msg(!strstr(output, "GPU_ONLY"), "%s", output);
}
END_TEST

START_TEST(an_entry_must_be_one_kernel)
{
    write_entry("ENTRY(k) ARG(int, n) " COVERS,
                _i ? "__device__ void k(int n) {}\n"
                   : "template <int N> __global__ void k(int n) {}\n");
    assert_refused(_i ? "k is not __global__" : "ENTRY must name exactly one function",
                   "make -s BACKENDS=cuda " LIBRARY);
}
END_TEST

/* Statements and a source, which must set each y[i] to 2. */
static const char *const spellings[][2] = {
    {"ENTRY(k)", "\xef\xbb\xbf"
                 "extern \"C\"\r\n{\r\n__global__ void k(int n, \\\r\nint *y) { " EACH
                 "y[i] = sizeof \"}\"; }\r\n}"},
    {"ENTRY(y) DYNAMIC_SHARED(128)",
     "extern __shared__ volatile int s[][2];\n__global__ void y(int n, int *out) { " EACH
     "{ s[i / 2][i % 2] = 2; out[i] = s[i / 2][i % 2]; } }"},
    {"ENTRY(k_int)",
     "#define API extern \"C\" __global__\n#define MAKE(T) API void k_##T(int n, T *y) { " EACH
     "y[i] = 2; }\nMAKE(int)\nvoid host() { k_int<<<1, 1>>>(0, 0); }\n"},
    {"ENTRY(k)", "#ifdef OLD\n__global__ void k(int *y) {\n#else\n__global__ void k(int n, int *y) "
                 "{\n#endif\n" EACH "y[i] = 2; }\nint main() { k<<<1, 1>>>(0, 0); }\n"},
    {"ENTRY(k)",
     "__global__ void k(int n, int *y) {\n#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 700\n" EACH
     "y[i] = (int)(4 * abs(-0.5f));\n#endif\n}\n"},
    {"ENTRY(k)",
     "typedef struct { cudaEvent_t start; } timer;\ncudaDeviceProp device;\nstatic dim3 grid = "
     "dim3(4);\n"
     "static void run() {}\nstatic void (*table[])() = { run };\nenum mode { A, B };\n"
     "template <typename T> __global__ void other(T *p) { *p = 1; }\nconstexpr float one = 1;\n"
     "const unsigned W = 16;\n__global__ void k(int n, int *y) {\nconst int V = 2 * W;\n"
     "__shared__ int s[V];\nmode m = B; " EACH
     "{ s[i] = sizeof s / 128; y[i] = s[i] + m * (int)one; } }\n"},
    {"ENTRY(k) HEADER(pair.h)",
     "#include \"pair.h\"\n__device__ int table[] = {1, 2};\n"
     "__global__ void k(int n, int *y) { pair p = {table[1]}; " EACH "y[i] = p.first; }"},
    {"TUNE(version, a = slow, b = fast) ENTRY(VERSION)",
     "__global__ void slow(int n, int *y) { " EACH "y[i] = 2; }\n"
     "__global__ void fast(int n, int *y) { " EACH "y[i] = 1 + 1; }\n"},
    {"ENTRY(first) BLOCK(32) COVER(n) PASS(more) ENTRY(second)",
     "__global__ void second(int n, int *y) { " EACH "y[i] *= 2; }\n"
     "__global__ void first(int n, int *y) { " EACH "y[i] = 1; }\n"},
    {"ENTRY(k) FLAG(wide) REQUIRE(wide) DEFINE(WIDE, 7, wide) DEFINE(NARROW, WIDE + 1)",
     "#ifdef WIDE\n__global__ void k(int n, int *y) { " EACH
     "y[i] = WIDE == 7 ? NARROW * 1 : 0; }\n#endif\n"},
    {"TUNE(step, 1, 2) DEFINE(twice, STEP + STEP) BATCH()",
     "DC_KERNEL { " EACH "y[i] = twice / STEP; }"},
};

static void check_spelling(const char *const *row)
{
    char statements[512];
    (void)snprintf(statements, sizeof statements,
                   "%s\nREFERENCE(r.c) ARG(int, n) OUT(int, y, n) " COVERS, row[0]);
    write_entry(statements, row[1]);
    write_file("r.c", "DC_REFERENCE { for (int i = 0; i < n; i++) y[i] = 2; }\n");
    write_file("pair.h", "#pragma once\ntypedef struct { int first; } pair;\n");
    assert_runs("make -s -j2 dc-check");
    assert_has(output, " passed, 0 failed, 0 unchecked, 0 skipped");
}

START_TEST(sources_may_be_spelled_in_many_ways)
{
    setenv("BACKENDS", "cpu", 1);
    check_spelling(spellings[_i]);
}
END_TEST

START_TEST(those_sources_run_on_the_gpu)
{
    enter(_i);
    for (int i = 0; i < COUNT(spellings); i++)
        check_spelling(spellings[i]);
}
END_TEST

#define KERNEL "__global__ void __launch_bounds__(32)\nk(int n) {}\n"

/* Statements, a source, and a part of the error. */
static const char *const mistakes[][3] = {
    {"", "#include <iostream>\nextern \"C\" " KERNEL,
     "f.cu:2: f: to use this __global__ function as it is, add ENTRY(k) to the manifest"},
    {"ENTRY(kk)", KERNEL, "ENTRY names kk, and the __global__ functions here are k"},
    {"ENTRY(k) TUNE(t, 1, 2) DEFINE(tile, T)", "\n#define tile 4\n" KERNEL,
     "f.cu:2: error: the manifest gives each variant its tile; remove this #define, put it under"},
    {"ENTRY(k) FLAG(fast) DEFINE(QUICK, FAST)", "#ifdef QUICK\n#endif\n" KERNEL,
     "f.cu:1: error: QUICK is always defined, as 0 or 1; write #if QUICK, or give the manifest "
     "DEFINE(QUICK, 1, condition)"},
};

static void check_mistake(const char *const *row, const char *backend)
{
    char statements[256];
    (void)snprintf(statements, sizeof statements, "%s ARG(int, n) " COVERS, row[0]);
    write_entry(statements, row[1]);
    assert_refused(row[2], "make -s BACKENDS=%s " LIBRARY, backend);
}

START_TEST(a_mistake_gets_its_remedy) { check_mistake(mistakes[_i], "cpu"); }
END_TEST

START_TEST(a_mistake_gets_its_remedy_from_nvcc) { check_mistake(mistakes[_i], "cuda"); }
END_TEST

START_TEST(a_block_must_keep_to_the_launch_bound)
{
    enter(_i);
    write_entry("ENTRY(k) ARG(int, n) BLOCK(64) COVER(n) CHECK_CASE(some, n = 1)", KERNEL);
    assert_refused(_i == ON_GPU ? "the kernel's launch bound"
                                : "the 32 threads that __launch_bounds__ allows",
                   "make -s -j2 dc-check");
}
END_TEST

START_TEST(a_search_builds_candidates_and_a_changed_define_makes_their_wisdom_stale)
{
    copy_project("make/existing");
    setenv("BACKENDS", "cpu", 1);
    setenv("DIECAST_WISDOM", "wisdom", 1);
    use_fake_clock("*threads64@*=0.125");
    assert_runs(
        "sed -i 's/TUNE(threads, 32,/SEARCH(threads, 32, 64,/; s/CHECK_CASE/CASE/' existing.m4 && "
        "make -s -j2 dc-tune VARIANTS=positive >log && grep -c '^existing positive+threads64' "
        "wisdom");
    ck_assert_str_eq(output, "1\n");
    assert_runs("hash() { make -s -j2 dc-bench VARIANTS=positive >log && jq -r '.results[0].code' "
                "build/bench.json; } && "
                "first=$(hash) && sed -i 's/DEFINE(POSITIVE, 1/DEFINE(POSITIVE, 2/' existing.m4 && "
                "second=$(hash) && [ \"$first\" != \"$second\" ]");
}
END_TEST

void add_tests(void)
{
    add_test(a_manifest_that_probably_means_something_else_gets_a_warning);
    add_test(the_casts_of_cpp_have_their_meanings_on_the_cpu);
    add_test(a_wrong_name_in_the_manifest_is_not_blamed_on_cpp);
    add_with_nvcc(an_entry_must_be_one_kernel, 2);
    add_on(unedited_sources_pass_their_checks, CPU_AND_GPU);
    add_with_clang(clang_compiles_them_too);
    add_test(faults_are_reported_at_the_lines_of_the_source_and_its_headers);
    add_with_nvcc(a_template_has_the_machine_code_of_its_own_instantiation, 1);
    add_loop(the_c_compiler_checks_the_parameters, COUNT(signatures));
    add_with_nvcc(nvcc_checks_the_parameters, quick_or_thorough(3, COUNT(signatures)));
    add_loop(sources_may_be_spelled_in_many_ways, COUNT(spellings));
    add_on(those_sources_run_on_the_gpu, GPU_ONLY);
    add_loop(a_mistake_gets_its_remedy, COUNT(mistakes));
    add_with_nvcc(a_mistake_gets_its_remedy_from_nvcc, COUNT(mistakes));
    add_on(a_block_must_keep_to_the_launch_bound, CPU_AND_GPU);
    add_test(a_search_builds_candidates_and_a_changed_define_makes_their_wisdom_stale);
}
