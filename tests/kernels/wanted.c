/* Which built-ins a family gets, and that they leave the family's own names alone. */
#include <stdio.h>

#include "support.h"

#define MAKE "make -s -j2 CFLAGS='-Wall -Wextra -Wshadow -Werror' NVCCFLAGS='-Werror all-warnings' "
#define SCAN                                                                    \
    "DC_FOLDER=. DC_FILES='f.m4 f.cu' awk -f \"$ROOT/m4/scripts/sources.awk\" " \
    "-f \"$ROOT/m4/scripts/builtins.awk\" </dev/null"
#define SETS SCAN " | tr ' ' '\\n' | sed 's/-DDC_\\(WANTS_\\)*//' | sort | xargs"
#define IN_KERNEL(statements) "DC_KERNEL\n{\n" statements "\n}\n"
#define HADD IN_KERNEL("half a = __hadd(b, c);")

/* A manifest, a source, and the sets that they get. */
static const char *const scans[][3] = {
    {"# __hadd", IN_KERNEL("/* __hadd(a, b) */ puts(\"__vadd4\"); float hexp = __expf(x);"), ""},
    {"", HADD, "half narrow"},
    {"", "#define __tanhf(x) tanhf(x)\n" IN_KERNEL("__tanhf(x);"), ""},
    {"", IN_KERNEL("dc_grid_sync(); dc_wgmma_fence(); dc_float_to_bits(1);"), "grids wgmma"},
    {"", "#include CHOSEN\n#define WAIT dc_mbarrier_wait\n", "barriers"},
    {"", IN_KERNEL("asm volatile(\"\"); atomicAdd(p, __activemask());"), "warps"},
    {"IN(dc_half, p, 1)", IN_KERNEL("atomicAdd(p, *p);"), "exchanges"},
    {"", IN_KERNEL("while (!*(volatile int *)p);"), "steps"},
    {"", IN_KERNEL("while (!__ldcv(p));"), "hints"},
    {"", "#define ADD __vadd4\n#define T half2\n", "half2 simd"},
    {"", IN_KERNEL("if (a) __trap(); else __stcs(p, b * hexp(c));"), "faults hints narrow"},
    {"", "enum { N = sizeof(half) };\n" IN_KERNEL("DC_DYNAMIC_SHARED(half2, s);"), "half half2"},
    {"", "DC_INLINE long2\nf(const half *p)\n{ return __frcp_rn(*p); }", "half nearest vectors"},
    {"AXIS(load, half = __ldcs, plain = __ldg)", "", "hints"},
    {"", "#include \"inner/a.h\"\n", "integers"},

    {"", IN_KERNEL("float half = 1; half2 a = __hadd2(b, c);"), "half2 narrow"},
    {"", IN_KERNEL("enum { whole, half }; f(half);"), ""},
    {"", "typedef struct {\n  float x, y;\n} half2\n;\n" IN_KERNEL("half2 a;"), ""},
    {"", "DEFINE_PAIR(half2, float)\n" IN_KERNEL("half2 a;"), ""},
    {"", "#define __ldcs(p) (*(p))\n" IN_KERNEL("__stcs(p, __ldcs(q));"), ""},
    {"", "static float *\n__ldcs (float **p) { return *p; }\n" IN_KERNEL("__ldcs(p);"), ""},
    {"", "#define MAKE(T) T __hadd(T a, T b)\n" HADD, "half"},
    {"CPU_FLAGS(-Dhalf=float)", HADD, "narrow"},
    {"CPU_FLAGS(-I inner)", "#include <own.h>\n" HADD, "narrow"},
    {"CPU_FLAGS(-include inner/own.h)", HADD, "narrow"},
    {"", "#include CHOSEN\n" HADD, ""},

    {"", "#include <math.h>\n" HADD, "half narrow"},
    {"", "#include <mma.h>\n" HADD, "HAS_UNREAD_HEADER half narrow"},
    {"", "#include <mma.h>\n#include \"diecast/builtins.h\"\n" HADD, "half narrow"},
    {"", "#include \"hosted.c\"\n" HADD, "half narrow"},
};

START_TEST(a_family_gets_the_sets_that_it_uses_and_does_not_define)
{
    enter_scratch();
    assert_runs("mkdir inner");
    write_file("inner/a.h", "#include \"b.h\"\n");
    write_file("inner/b.h", "#include \"a.h\"\n#define HIGH __mulhi\n");
    write_file("inner/own.h", "typedef float half;\n");
    write_file("hosted.c", "#include <cublas_v2.h>\nDC_HOST_FUNCTION {}\n");
    for (int i = 0; i < COUNT(scans); i++) {
        write_file("f.m4", scans[i][0]);
        write_file("f.cu", scans[i][1]);
        assert_runs("printf %%s \"$(" SETS ")\"");
        ck_assert_msg(strcmp(output, scans[i][2]) == 0, "got \"%s\" for:\n%s\n%s", output,
                      scans[i][0], scans[i][1]);
    }
}
END_TEST

/* Lists the names that each set adds on the CPU, and looks each up with the scan's patterns. */
START_TEST(the_scan_knows_every_name_of_every_set)
{
    enter_scratch();
    write_file("names.sh",
               "names() {\n"
               "    echo '#include \"diecast/unit.h\"' | cc -E -dD -P -D_DEFAULT_SOURCE \"$@\" \\\n"
               "        -I\"$ROOT/host/include\" -I\"$ROOT/kernels/include\" - |\n"
               "        sed -E 's/^(#define \\w+).*/\\1/' | grep -oE '\\<(__|h|make_)\\w+' |\n"
               "        grep -vxE 'high|__int128|__auto_type|__typeof__' | sort -u\n"
               "}\n"
               "names >usual && names -DDC_WANTS_nearest >with_nearest\n"
               "for set in narrow hints simd integers faults nearest directed vectors warps; do\n"
               "    base=usual && test $set = narrow && base=with_nearest\n"
               "    names -DDC_WANTS_$set | comm -23 - $base | sed \"s/^/$set /\"\n"
               "done\n");
    write_file("known.awk", "END {\n"
                            "    while ((getline <\"names\") > 0)\n"
                            "        if (++rows && set_of($2) != $1)\n"
                            "            print\n"
                            "    print (rows > 500 ? \"all\" : \"too few\")\n"
                            "}\n");
    write_file("f.m4", "");
    write_file("f.cu", "");
    assert_prints("sh names.sh >names && " SCAN " -f known.awk", "\nall\n");
}
END_TEST

static const char manifest[] = "FAMILY(f, f.cu)\nHEADER(f_types.h)\nIN(dc_half, x, 2)\n"
                               "OUT(float, y, 1)\nBLOCK(1)\nGRID(1)\n";

/* Each of these, a HEADER and a source, built with version 0.1.0. */
static const char *const released[][2] = {
    {"typedef struct { dc_half lo, hi; } half2;\n",
     "#ifndef __CUDACC__\n"
     "typedef struct { long x, y; } long2;\n"
     "static float __ldcs(const float *p) { return *p; }\n"
     "#define __vsub4(a, b) ((a) - (b))\n"
     "static void __nanosleep(unsigned time) { (void)time; }\n"
     "DC_INLINE int __float2int_rz(float a) { return (int)a; }\n"
     "#endif\n"
     "#define fmax fmaxf\n"
     "static const float half = 0.5F;\n"
     "DC_INLINE float __half2float(dc_half a) { return dc_half_to_float(a); }\n"
     "DC_KERNEL\n{\n"
     "    const half2 pair = {x[0], x[1]};\n"
     "    __nanosleep(1);\n"
     "    const long2 n = {__vsub4(2, 1), __float2int_rz(__ldcs(y))};\n"
     "    *y = fmax(half * __half2float(pair.hi), (float)(n.x + n.y));\n}\n"},
    {"#ifdef __CUDACC__\n#include <cuda_fp16.h>\n#endif\n",
     "DC_KERNEL\n{\n"
     "#ifdef __CUDACC__\n"
     "    *y = __half2float(__hadd(*(const half *)x, __float2half(1)));\n"
     "#else\n"
     "    *y = dc_half_to_float(*x) + 1;\n"
     "#endif\n}\n"},
};

static void write_kernel(const char *header, const char *source)
{
    enter_scratch();
    write_project("f.m4");
    write_file("f.m4", manifest);
    write_file("f_types.h", header);
    write_file("f.cu", source);
}

START_TEST(a_released_family_keeps_its_own_names)
{
    write_kernel(released[_i][0], released[_i][1]);
    assert_runs(MAKE "build/lib/libf.a build/dc/f/dc_description.o");
}
END_TEST

START_TEST(a_set_that_is_withheld_is_explained)
{
    write_kernel("", "#define __ldcs(p) (*(p))\n" IN_KERNEL("__stcs(y, __ldcs(y));"));
    assert_refused("f.cu:4: f: if __stcs is one of CUDA's", MAKE "BACKENDS=cpu build/lib/libf.a");
    write_file("f.cu", "#include <cuda_fp16.h>\n" IN_KERNEL(""));
    assert_refused("remove the #include", MAKE "BACKENDS=cpu build/lib/libf.a");
}
END_TEST

START_TEST(a_trap_and_a_false_assumption_stop_the_cpu)
{
    write_kernel("", IN_KERNEL("if (*y == 1)\n__trap();\n__builtin_assume(*y != 2);"));
    write_file("app.c",
               "#include <stdlib.h>\n#include \"f.h\"\nint main(int count, char **words)\n{\n"
               "    float y = atof(words[count - 1]);\n"
               "    return f_run(1, &(f_args){.x = (dc_half[2]){0}, .y = &y});\n}\n");
    assert_runs("make -s -j2 BACKENDS=cpu app && ./app 0");
    ck_assert_int_ne(shell("./app 1"), 0);
    assert_has(output, "f.cu:4: the kernel called __trap");
    ck_assert_int_ne(shell("./app 2"), 0);
    assert_has(output, "f.cu:5: __builtin_assume(*y != 2) is false");
}
END_TEST

START_TEST(a_pair_is_one_load_and_one_instruction)
{
    write_kernel("", IN_KERNEL("const half2 a = __ldcs((const half2 *)x);\n"
                               "*(half2 *)y = __hfma2(a, a, __hadd2(a, *(half2 *)y));"));
    assert_runs(MAKE "NVCCFLAGS=-keep ARCHS=80 build/lib/libf.a");
    assert_prints("grep -oE '\\<(ld|st)\\.global[.a-z0-9]*|[a-z.]*\\.f(16x2|16|32)\\>' *.ptx | "
                  "sed 's/\\.[bus]32$//' | xargs",
                  "ld.global.cs ld.global add.rn.f16x2 fma.rn.f16x2 st.global\n");
}
END_TEST

void add_tests(void)
{
    add_test(a_family_gets_the_sets_that_it_uses_and_does_not_define);
    add_test(the_scan_knows_every_name_of_every_set);
    add_loop(a_released_family_keeps_its_own_names, COUNT(released));
    add_test(a_set_that_is_withheld_is_explained);
    add_test(a_trap_and_a_false_assumption_stop_the_cpu);
    add_with_nvcc(a_pair_is_one_load_and_one_instruction, 1);
}
