/* How generated code describes a family to the runtime. Not for users. */
#ifndef DIECAST_FAMILY_H
#define DIECAST_FAMILY_H

#include <stdatomic.h>

#include "diecast/description.h"
#include "diecast/launch.h"

typedef struct {
    const char *name;
    int number;       /* what its constant equals */
    const char *text; /* what its macros expand to */
} dc_value;

typedef struct {
    const char *name;
    dc_axis_kind kind;
    int size;
    int stride; /* the distance between cells that differ by one step of this axis */
    const dc_value *values;
} dc_family_axis;

typedef struct {
    const char *name; /* NULL for the first */
    bool covers;      /* its grid is given in threads: COVER, not GRID */
} dc_pass;

/* An array argument. A list of them ends with a null name. */
typedef struct {
    const char *name;
    dc_access access;
    bool is_optional;
    void *parameter; /* the address of the pointer that the kernel will get */
    size_t element_size;
    int64_t length;
} dc_array;

typedef enum { DC_ISA_portable, DC_ISA_avx2, DC_ISA_avx512, DC_ISA_COUNT } dc_isa;

/* What one run of nvcc made: the code of a variant, or of a batch. */
typedef struct {
    const char *fatbin; /* starts with 0 if ARCHS had nothing from min_arch up */
    const char *digest;
    int min_arch;
    void *library; /* once loaded */
} dc_image;

typedef struct {
    dc_cpu_entry *entry;
    const char *digest;
} dc_cpu_code;

enum { DC_ANY = DC_EMULATE + 1 };

typedef struct {
    int backend; /* DC_CUDA, DC_CPU or DC_ANY; DC_DEFAULT if the variant is a kernel instead */
    dc_host_code (*code)(void);
    const char *digest;
    struct dc_host_state *states; /* one for each context that has used it */
} dc_host_function;

typedef struct dc_call dc_call;

/* The code of a built variant. Each piece is NULL if it was not built. */
typedef struct {
    /* Converts the arguments, evaluates the manifest's expressions and calls dc_proceed. */
    dc_status (*bind)(dc_call *call);
    const char *symbol;
    dc_image *image;
    dc_cpu_code cpu_kernel, cpu_bodies[DC_ISA_COUNT];
    dc_host_function host;
    _Atomic(struct dc_loaded_kernel *) loaded; /* one for each pass, after first use on a GPU */
} dc_variant;

/* Each combination of values has a cell: a mixed-radix number with a digit for each axis. */
typedef struct {
    const char *name;
    const char *selector; /* VARIANTS, as built */
    int count;            /* of ids, with id 0 */
    const char *const *names;
    dc_variant *const *built;
    int axis_count;
    const dc_family_axis *axes;
    int pass_count;
    const dc_pass *passes;

    /* NULL without a REQUIRE, when each id is its cell plus 1. */
    const int *cells; /* by id */
    const int *ids;   /* by cell; -n where the nth requirement rules the cell out */
    const char *const *requirements;

    bool has_cuda, has_cpu;
    const char *archs;

    const char *nvcc, *cc;       /* with their versions, as one word */
    const char *shape;           /* the manifest's types and geometry, for the hash of a variant */
    const char *built_in_wisdom; /* the text of the WISDOM file, or NULL */
    _Atomic(struct dc_wisdom *) *wisdom; /* once it has been read */
} dc_family;

/* As the size of a call: the sum of its arrays' lengths. */
#define DC_SIZE_OF_ARRAYS (-1)

/* One request, on its way through a variant's binder. */
struct dc_call {
    const dc_family *family;
    int id;
    const void *args;
    dc_status (*action)(const dc_call *call);
    void *context; /* for the action */
    dc_where where;

    /* The binder gives these. */
    dc_buffer scratch;
    double size; /* of the problem, by which wisdom is looked up */
    void **parameters;
    const dc_array *arrays;
    const dc_geometry *passes; /* NULL for a host function */
};

/* Checks the lengths and the geometry, and does what the call was made for. */
DC_API dc_status dc_proceed(dc_call *call, void **parameters, const dc_array *arrays,
                            dc_geometry *passes);

/* Fails with DC_BAD_ARGUMENTS and a message that starts with the variant's name. */
DC_API dc_status dc_refuse(const dc_call *call, const char *format, ...) DC_PRINTF(2, 3);

/* A scalar whose type depends on an axis. */
typedef struct {
    const char *name, *type;
    dc_number_kind carrier, kind; /* in the args struct, and in the variant */
    size_t size;                  /* in the variant */
} dc_scalar;

/* Takes it from the args struct to the variant's type. If it cannot, it sets the message. */
DC_API bool dc_convert(const dc_call *call, const dc_scalar *scalar, const void *from, void *to);

/* A choice, as a stage of a chain. */
typedef struct {
    const char *name;
    uint32_t size;
    const char *const *functions;
} dc_stage;

/* A CHAIN, or a CHOICE as a chain of one stage. */
typedef struct {
    const dc_family *family;
    const char *name;
    uint64_t count;
    size_t stage_count;
    const dc_stage *stages;
} dc_chain;

DC_API dc_status dc_chain_name(const dc_chain *chain, uint64_t nonce, char *names, size_t size);
DC_API dc_status dc_chain_find(const dc_chain *chain, const char *names, uint64_t *nonce);

/* The functions behind a generated header; docs/host.md describes them. */
DC_API dc_status dc_family_launch(const dc_family *family, int id, const void *args);
DC_API dc_status dc_family_run(const dc_family *family, int id, const void *args);
DC_API dc_status dc_family_reference(const dc_family *family, int id, const void *args,
                                     dc_cpu_entry *const *references);
DC_API dc_status dc_family_prepare(const dc_family *family, int id, dc_where where);
DC_API bool dc_family_can_run(const dc_family *family, int id, const void *args);
DC_API dc_status dc_family_scratch_bytes(const dc_family *family, int id, const void *args,
                                         size_t *bytes);
DC_API int dc_family_best(const dc_family *family, int id, const void *args);
DC_API int dc_family_find(const dc_family *family, const char *term);
DC_API int dc_family_id(const dc_family *family, const int *numbers);
DC_API int dc_family_value(const dc_family *family, int id, int axis);
DC_API const char *dc_family_name(const dc_family *family, int id);
DC_API bool dc_family_built(const dc_family *family, int id);
DC_API dc_where dc_family_where(const dc_family *family);

#endif
