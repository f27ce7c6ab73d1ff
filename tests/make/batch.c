/* What BATCH refuses, since it would give one variant another's meaning. */
#include "support.h"

#define GUARDED(text) "#ifndef H\n#define H\n" text "#endif\n"
#define INCLUDE "#include \"h.h\"\n"
#define KERNEL "DC_KERNEL { *out = get(); }\n"
#define GET "DC_INLINE int get(void) { return SIZE; }\n"
#define PLAIN_GET "DC_INLINE int get(void) { return 1; }\n"

typedef struct {
    const char *own, *header, *source, *message;
} project;

static void write_batch(project files)
{
    enter_scratch();
    write_file("h.h", files.header);
    write_file("inner.h", GET);
    write_file("k.cu", files.source);
    write_file("types.h",
               GUARDED("typedef struct { int SIZE; } early;\n#define LATE SIZE\n#define FAST\n"));
    assert_runs("sed -i 's/ H$/ TYPES/' types.h && echo 'FAMILY(k, k.cu) HEADER(types.h) BATCH(%s) "
                "NVCC_FLAGS(-DFLAGGED=SIZE) AXIS(size, 1, 2) AXIS(word, a) OUT(int, out, 1) "
                "BLOCK(1) GRID(1)' >k.m4",
                files.own);
    write_project("k.m4");
}

static const project refused[] = {
    {"", GUARDED(GET), INCLUDE KERNEL,
     "h.h:3: error: SIZE differs between variants, but under BATCH this line is read only once"},
    {"", "\xef\xbb\xbf# pragma once\r\n" GET, INCLUDE KERNEL, "h.h:2: error: SIZE differs"},
    {"", "/* a\n */ #if !defined(H)\n#define H\n" GET "#endif\n", INCLUDE KERNEL, "h.h:4: error"},
    {"", GUARDED("DC_INLINE int get(void) { return DC_IS(a); }\n"), INCLUDE KERNEL,
     "h.h:3: error: DC_IS differs"},
    {"", GUARDED("#include \"inner.h\"\n"), INCLUDE KERNEL, "inner.h:1: error: SIZE differs"},
    {"", GUARDED("#define TWICE (2 * \\\nLATE)\nDC_INLINE int get(void) { return TWICE; }\n"),
     INCLUDE KERNEL, "h.h:5: error: TWICE differs"},
    {"", GUARDED("#if SIZE > 1\n#define get() 2\n#else\n#define get() 1\n#endif\n"), INCLUDE KERNEL,
     "h.h:3: error: SIZE differs"},
    {"get", GUARDED(PLAIN_GET), INCLUDE KERNEL, "h.h:3: error: get is named in BATCH"},
    {"", "", GUARDED("DC_KERNEL {}\n"), "k.cu:3: error: DC_KERNEL differs"},
    {"", GUARDED("#ifdef SMALL\n#endif\n"),
     "#if SIZE == 1\n#define SMALL\n#endif\n" INCLUDE "DC_KERNEL {}\n#undef SMALL\n",
     "h.h:3: error: SMALL differs"},
    {"", "", "#if SIZE == 1\n#define SMALL\n#endif\nDC_KERNEL {}\n",
     "k.cu:2: error: SMALL depends on SIZE, and under BATCH it would last into the next variant"},
    {"", "",
     "#ifndef T\n#define T 9\n#endif\n#if SIZE == 1\n#undef T\n#define T 7\n#endif\nDC_KERNEL {}\n",
     "k.cu:6: error: T depends on SIZE"},
    {"", "", "#if SIZE == 1\n#undef FAST\n#endif\nDC_KERNEL {}\n",
     "k.cu:2: error: FAST is from a HEADER"},
    {"", "#ifdef H\n#else\n#define H\n" GET "#endif\n", INCLUDE KERNEL,
     "h.h:4: error: SIZE differs"},
    {"", GUARDED("#define Q 1\n"), "#if SIZE == 1\n" INCLUDE "#endif\nDC_KERNEL {}\n#undef Q\n",
     "h.h:3: error: Q depends on SIZE, but under BATCH this line is read only once"},
    {"", GUARDED("#define Q 1\n"), INCLUDE "#if SIZE == 1\n#undef Q\n#endif\nDC_KERNEL {}\n",
     "k.cu:3: error: Q is defined behind an include guard"},
    {"", "", "static __device__ int\nget(int (*unused)[SIZE])\n{ return 1; }\nDC_KERNEL {}\n",
     "k.cu:3: error: the variants of a batch cannot all define get; name it in BATCH"},
};

START_TEST(text_that_is_read_once_cannot_vary_in_a_cpu_build)
{
    write_batch(refused[_i]);
    assert_refused(refused[_i].message, "make BACKENDS=cpu build/lib/libk.a >/dev/null 2>&1; "
                                        "make BACKENDS=cpu build/lib/libk.a");
}
END_TEST

/* Those that nvcc would compile without a word, and those that it would stumble on. */
START_TEST(text_that_is_read_once_cannot_vary_in_a_gpu_build)
{
    const project cases[] = {refused[0],
                             refused[6],
                             {"", GUARDED("DC_INLINE int get(void) { return FLAGGED; }\n"),
                              INCLUDE KERNEL, "h.h:3: error: FLAGGED differs"},
                             {"", "", "DC_KERNEL {}\n#undef FLAGGED\n",
                              "k.cu:2: error: FLAGGED is from a HEADER or a flag"}};
    write_batch(cases[_i]);
    assert_refused(cases[_i].message, "make BACKENDS=cuda ARCHS=80 build/lib/libk.a");
}
END_TEST

static const project accepted[] = {
    {"get", GET, INCLUDE KERNEL, NULL},
    {"pair", "for (int i = 0; i < SIZE; i++) { *out += (int)sizeof(pair); }\n",
     "#include <cuda_runtime.h>\ntypedef struct __align__(8) { int a[SIZE]; } pair;\nDC_KERNEL "
     "{\n" INCLUDE "}\n",
     NULL},
    {"", "",
     "#pragma push_macro(\"FAST\")\n#undef FAST\nDC_KERNEL {}\n#pragma pop_macro(\"FAST\")\n",
     NULL},
    {"", GUARDED("#define get() SIZE\n"), INCLUDE KERNEL, NULL},
    {"", GUARDED("/* SIZE\nSIZE */ // SIZE\nDC_INLINE int get(void) { return sizeof \"SIZE\"; }\n"),
     INCLUDE KERNEL, NULL},
    {"", GUARDED(PLAIN_GET), "#if SIZE == 2\n" INCLUDE "#endif\nDC_KERNEL {}\n", NULL},
    {"", "", "#include \"types.h\"\n#ifndef N\n#define N SIZE\n#endif\nDC_KERNEL { *out = N; }\n",
     NULL},
    {"", "", "#if SIZE == 1\n#define SMALL\n#endif\nDC_KERNEL {}\n#undef SMALL\n", NULL},
};

START_TEST(what_keeps_its_meaning_is_accepted)
{
    write_batch(accepted[_i]);
    assert_runs("make ARCHS=80 build/lib/libk.a");
}
END_TEST

static const project failing[] = {
    {"", "", "DC_KERNEL {\n#if SIZE == 2\noops;\n#endif\n}\n",
     "k: the variant size2+a failed to compile for cuda"},
    {"", "", "enum { N = SIZE };\nDC_KERNEL {}\n",
     "k: these variants compile alone, but not together; name in BATCH"},
};

START_TEST(a_batch_that_fails_names_the_variant_or_the_remedy)
{
    write_batch(failing[_i]);
    assert_refused(failing[_i].message, "make BACKENDS=cuda ARCHS=80 build/lib/libk.a");
    assert_has(output, _i == 0 ? "k.cu(3): error" : "k.cu(1): error");
}
END_TEST

void add_tests(void)
{
    add_loop(text_that_is_read_once_cannot_vary_in_a_cpu_build, COUNT(refused));
    add_with_nvcc(text_that_is_read_once_cannot_vary_in_a_gpu_build, 4);
    add_with_nvcc(what_keeps_its_meaning_is_accepted, COUNT(accepted));
    add_with_nvcc(a_batch_that_fails_names_the_variant_or_the_remedy, COUNT(failing));
}
