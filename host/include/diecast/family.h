/* How generated code describes a family to the runtime. Not for users. */
#ifndef DIECAST_FAMILY_H
#define DIECAST_FAMILY_H

#include <stdatomic.h>

#include "diecast/launch.h"

typedef enum { DC_AXIS, DC_FLAG, DC_TUNE } dc_axis_kind;

typedef struct {
    const char *name;
    int number; /* what its constant equals */
} dc_value;

typedef struct {
    const char *name;
    dc_axis_kind kind;
    int size;
    int stride; /* the distance between ids that differ by one step of this axis */
    const dc_value *values;
} dc_axis;

typedef enum { DC_IN = 1, DC_OUT = 2, DC_INOUT = DC_IN | DC_OUT } dc_access;

/* An array argument. A list of them ends with a null name. */
typedef struct {
    const char *name;
    dc_access access;
    void *parameter; /* the address of the pointer that the kernel will get */
    size_t element_size;
    int64_t length;
} dc_array;

typedef enum { DC_ISA_portable, DC_ISA_avx2, DC_ISA_avx512, DC_ISA_COUNT } dc_isa;

typedef struct dc_call dc_call;

/* The code of a built variant. Each piece is NULL if it was not built. */
typedef struct {
    /* Converts the arguments, evaluates the manifest's expressions and calls dc_proceed. */
    dc_status (*bind)(dc_call *call);
    const char *symbol;
    const void *image;
    dc_cpu_entry *cpu_kernel;
    dc_cpu_entry *cpu_bodies[DC_ISA_COUNT];

    /* Set at the first launch on a GPU. */
    _Atomic(void *) cuda_kernel;
    _Atomic uint64_t devices_with_large_shared;
} dc_variant;

typedef struct {
    const char *name;
    const char *selector; /* VARIANTS, as built */
    int count;            /* of ids, with id 0 */
    const char *const *names;
    dc_variant *const *built;
    int axis_count;
    const dc_axis *axes;
    bool grid_counts_threads; /* COVER, not GRID */
    bool has_cuda, has_cpu;
    const char *archs;
} dc_family;

/* One request, on its way through a variant's binder. */
struct dc_call {
    const dc_family *family;
    int id;
    const void *args;
    dc_where where;
    dc_geometry geometry;
    dc_status (*action)(const dc_call *call, void **parameters, const dc_array *arrays);
};

/* Checks the geometry and the arrays, and does what the call was made for. */
DC_API dc_status dc_proceed(dc_call *call, void **parameters, const dc_array *arrays);

/* Fails with DC_BAD_ARGUMENTS and a message that starts with the variant's name. */
DC_API dc_status dc_refuse(const dc_call *call, const char *format, ...) DC_PRINTF(2, 3);

/* A scalar on its way from the args struct to a variant's integer type. */
typedef struct {
    const char *name, *type;
    long double value;
    bool came_as_double;
    int bits;
    bool is_signed;
} dc_integer;

/* Whether it arrives exactly. If not, this sets the message. */
DC_API bool dc_check_integer(const dc_call *call, const dc_integer *scalar);

/* The functions behind a generated header; docs/host.md describes them. */
DC_API dc_status dc_family_launch(const dc_family *family, int id, const void *args);
DC_API dc_status dc_family_run(const dc_family *family, int id, const void *args);
DC_API int dc_family_best(const dc_family *family, int id, const void *args);
DC_API int dc_family_find(const dc_family *family, const char *term);
DC_API int dc_family_id(const dc_family *family, const int *numbers);
DC_API int dc_family_value(const dc_family *family, int id, int axis);
DC_API const char *dc_family_name(const dc_family *family, int id);
DC_API bool dc_family_built(const dc_family *family, int id);
DC_API dc_where dc_family_where(const dc_family *family);

/* The macros below are for dc_binder.inc and dc_family.c. diecast.mk defines DC_WITH_CUDA,
 * DC_WITH_CPU and DC_ARCHS. */

#define DC_FIRST(first, ...) first
#define DC_EXTENT(x, y, z) ((dc_extent){(int64_t)(x), (int64_t)(y), (int64_t)(z)})

#define DC_ARRAY(name, access, length)                            \
    {                                                             \
#name, access, &(name), sizeof *(name), (int64_t)(length) \
    }

/* Only an integer type changes 0.5, and only bool makes 2 into 1. */
#define DC_CHECK_HOLDS(type, name)                                                               \
    if ((double)(type)0.5 != 0.5 &&                                                              \
        !dc_check_integer(dc_this, &(dc_integer){#name, DC_QUOTE(type), dc_args->name,           \
                                                 _Generic(dc_args->name, double                  \
                                                          : true, default                        \
                                                          : false),                              \
                                                 (type)2 == (type)1 ? 1 : 8 * (int)sizeof(type), \
                                                 (type)-1 < (type)1}))                           \
    return DC_BAD_ARGUMENTS

#define DC_LAUNCHER(args_type, id)                         \
    static dc_status dc_launch_##id(const args_type *args) \
    {                                                      \
        return dc_family_launch(&dc_self, id, args);       \
    }

#if defined(DC_WITH_CUDA) && DC_WITH_CUDA
#define DC_IF_CUDA(code) (code)
#else
#define DC_IF_CUDA(code) NULL
#endif

#if defined(DC_WITH_CPU) && DC_WITH_CPU
#define DC_IF_CPU(code) (code)
#else
#define DC_IF_CPU(code) NULL
#endif

#define DC_IF_portable DC_IF_CPU
#ifdef __x86_64__
#define DC_IF_avx2 DC_IF_CPU
#else
#define DC_IF_avx2(code) NULL
#endif
#define DC_IF_avx512 DC_IF_avx2

#define DC_DECLARE_CODE                    \
    extern const char DC_OWN(dc_image_)[]; \
    dc_cpu_entry DC_OWN(dc_cpu_);
#define DC_DECLARE_BODY(isa) dc_cpu_entry DC_OWN(dc_##isa##_);

#define DC_CODE                                              \
    .bind = DC_OWN(dc_bind_), .symbol = DC_QUOTE(DC_SYMBOL), \
    .image = DC_IF_CUDA(DC_OWN(dc_image_)), .cpu_kernel = DC_IF_CPU(DC_OWN(dc_cpu_)),
#define DC_BODY(isa) .cpu_bodies[DC_ISA_##isa] = DC_IF_##isa(DC_OWN(dc_##isa##_)),

#define DC_BUILD_OPTIONS .has_cuda = DC_WITH_CUDA, .has_cpu = DC_WITH_CPU, .archs = DC_ARCHS

#endif
