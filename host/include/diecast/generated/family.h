/* The binary interface between a family's generated code and the runtime. Users do not include it.
 *
 * A built family must keep working with every later libdiecast.so.1, so the structs here, in
 * launch.h and in innards.h change only in these ways:
 *
 * - The runtime allocates each dc_call, and zeroes it. A new member goes at its end, and 0 must
 * mean what launches did before. This is how a launch gains an attribute: a newer binder sets the
 *   member, and an older binder leaves it at 0.
 * - The family allocates its dc_family, dc_variant and dc_innards structs. A new member goes at the
 *   end, and the runtime reads it only if the family's abi_version is high enough.
 * - Every other struct is frozen, since most are passed in arrays. More facts about each element go
 *   in a second array.
 *
 * Either addition raises DC_ABI_VERSION, and a runtime refuses a family of a later version than its
 * own. Diecast 0.1.0 does not make that check. So a family that 0.1.0 would misread must also use a
 * function that 0.1.0 does not export, which makes the dynamic linker refuse the pair. */
#ifndef DIECAST_FAMILY_H
#define DIECAST_FAMILY_H

#include <stdatomic.h>

#include "diecast/description.h"
#include "diecast/generated/launch.h"

/* Families that Diecast 0.1.0 built have version 0. Version 1 has the same layout. */
enum { DC_ABI_VERSION = 2 };

/* One value of an axis. */
typedef struct {
    const char *name;
    int number;       /* the value of its constant in the generated header */
    const char *text; /* what its macros expand to */
} dc_value;

/* A list of axes ends with a null name. */
typedef struct {
    const char *name;
    dc_axis_kind kind;
    int size;       /* how many values it has */
    int old_stride; /* before version 2, in place of the family's strides */
    const dc_value *values;
} dc_family_axis;

typedef struct {
    const char *name; /* NULL for the first pass */
    bool covers;      /* true for COVER, which gives the grid in threads; false for GRID */
} dc_pass;

/* An array argument. A list of arrays ends with a null name. */
typedef struct {
    const char *name;
    dc_access access;
    bool is_optional;
    void *parameter; /* the address of the pointer that the kernel will get */
    size_t element_size;
    int64_t length;
} dc_array;

/* An array's STRIDES, in elements. The rank is 0 if it has none. */
typedef struct {
    int rank;
    int64_t dimensions[DC_MOST_DIMENSIONS], strides[DC_MOST_DIMENSIONS];
} dc_layout;

/* The length of an array that has STRIDES. It is negative if a dimension is. */
DC_API int64_t dc_span(const dc_layout *layout);

enum { DC_MAX_MAP_RANK = 5 };

/* A TENSOR_MAP, which the back end writes to *map just before it launches. The dimensions are in
 * the manifest's order, so the last is contiguous. A list of these ends with a null name. */
typedef struct {
    const char *name;
    dc_tensor_map *map;
    const dc_array *array;
    const dc_layout *layout; /* NULL if the array has no STRIDES */
    int rank;
    int64_t dimensions[DC_MAX_MAP_RANK], box[DC_MAX_MAP_RANK];
    int64_t swizzle; /* in bytes, or 0 */
    bool is_wanted;  /* its condition holds */
} dc_map_request;

/* The instruction sets that a tuned CPU body can be compiled for. */
typedef enum { DC_ISA_portable, DC_ISA_avx2, DC_ISA_avx512, DC_ISA_COUNT } dc_isa;

/* The kind of processor that code is for. Several back ends may run the code of one target. These
 * values are unrelated to those of dc_backend, and a further target would take the next free bit.
 */
typedef enum {
    DC_TARGET_NONE = 0,
    DC_TARGET_CUDA = 1 << 0,
    DC_TARGET_CPU = 1 << 1,
    DC_TARGET_ANY = 1 << 2 /* only for a host function that runs on every back end */
} dc_target;

/* The output of one run of nvcc: the GPU code of a variant, or of a batch of variants. */
typedef struct {
    const char *fatbin; /* its first byte is 0 if every architecture of ARCHS is below min_arch */
    const char *digest;
    int min_arch;
    void *library; /* the CUlibrary, once the runtime has loaded it */
} dc_image;

typedef struct {
    dc_cpu_entry *entry;
    const char *digest;
} dc_cpu_code;

typedef struct {
    dc_target target; /* DC_TARGET_NONE if the variant is a kernel */
    dc_host_code (*code)(void);
    const char *digest;
    struct dc_host_state *states; /* the runtime's list, with a state for each context */
} dc_host_function;

typedef struct dc_call dc_call;

/* The code of a built variant. A pointer is NULL if that code was not built. */
typedef struct {
    /* The binder. It converts the arguments, evaluates the manifest's expressions, and calls
     * dc_proceed. */
    dc_status (*bind)(dc_call *call);
    const char *symbol; /* of the first pass's __global__ function */
    dc_image *image;
    dc_cpu_code cpu_kernel, cpu_bodies[DC_ISA_COUNT];
    dc_host_function host;
    _Atomic(struct dc_loaded_kernel *) loaded; /* one for each pass, after the first use on a GPU */

    /* From version 2. */
    const char *only_arch; /* such as "90a", or NULL */
    bool is_peer;
    bool has_entries; /* after its image's digest is a line for each pass, with its kernel's name */
} dc_variant;

/* One step of a condition, as m4/scripts/conditions.awk makes it. The operation is one of C's
 * binary operators, on the earlier nodes a and b, or else:
 *
 *   number     a
 *   position   the position of the value that the axis a has, where axes count from 1
 *   table      numbers[b + that position], all of which are from c to d
 *   fit        the node a, which must be from b to c
 *   ?          the node b if the node a is true, and otherwise the node c */
typedef struct {
    char operation[12];
    int a, b, c, d;
} dc_node;

/* The conditions of the REQUIRE statements. Each has the nodes after the previous one's root, up to
 * its own root, which is its value. */
typedef struct {
    const dc_node *nodes; /* from 1 */
    const int *numbers;
    const int *roots; /* ended by 0 */
} dc_conditions;

/* The arrays of a MAY_OVERLAP. A list of these ends with null names. */
typedef struct {
    const char *input, *output;
} dc_overlap;

/* A cell is the index of a combination of axis values: a mixed-radix number with a digit for each
 * axis. The variants are the cells that REQUIRE allows, or with a SEARCH some of those. Ids are in
 * order of cell. */
typedef struct {
    const char *name;
    const char *selector; /* the value of VARIANTS in the build */
    int count;            /* the number of ids, including id 0 */
    int abi_version;      /* in 0.1.0 these four bytes were padding, which compilers zero */
    const char **names; /* by id; may be NULL for an unbuilt variant until dc_family_name sets it */
    dc_variant *const *built; /* by id; NULL for a variant that is not built */
    int axis_count;
    const dc_family_axis *axes;
    int pass_count;
    const dc_pass *passes;

    /* These are NULL if the manifest has no REQUIRE. From version 2 the first two always are. */
    const int *old_cells; /* by id */
    const int *old_ids;   /* by cell; -n if the nth requirement excludes the cell */
    const char *const *requirements;

    bool has_cuda, has_cpu;
    const char *archs;

    const char *nvcc, *cc; /* each compiler with its version, as in "gcc-12.2.0" */
    const char *shape;     /* the manifest's types and geometry, which a variant's hash covers */
    const char *built_in_wisdom;         /* the text of the WISDOM file, or NULL */
    _Atomic(struct dc_wisdom *) *wisdom; /* where the runtime keeps the rows that it has read */

    /* From version 2. */
    const int64_t *strides; /* by axis: the distance between two cells that differ by one step */
    const int64_t *cells;   /* by id; NULL if each id is its cell plus 1 */
    const dc_conditions *conditions; /* NULL if the manifest has no REQUIRE */
    const bool *is_searched;         /* by axis; NULL if the manifest has no SEARCH */
    const dc_overlap *overlaps;      /* NULL if the manifest has no MAY_OVERLAP */
} dc_family;

_Static_assert(offsetof(dc_family, abi_version) % _Alignof(void *) != 0,
               "abi_version must lie in what was padding; Diecast needs 64-bit pointers");

/* A binder gives this as the size of a call to mean the sum of its arrays' lengths. */
#define DC_SIZE_OF_ARRAYS (-1)

/* One use of a variant, such as a launch. It passes from the runtime to the binder and back. */
struct dc_call {
    const dc_family *family;
    int id;
    const void *args;
    dc_status (*action)(const dc_call *call); /* what dc_proceed does with the call */
    void *context;                            /* for the action's own use */
    dc_where where;                           /* never DC_DEFAULT by the time of the action */

    /* The binder sets these. */
    dc_buffer scratch;
    double size; /* of the problem; the product of sizes, if there are any */
    void **parameters;
    const dc_array *arrays;
    const dc_geometry *passes; /* NULL for a host function */

    const struct dc_backend_table *backend; /* the operations of where.backend; for the runtime */

    /* The counts in SIZE, by which wisdom is looked up. Without them, size is the one count. */
    const double *sizes;
    int size_count;

    /* For the runtime, to keep NAME_best quick. */
    bool is_quiet;     /* dc_refuse sets no message */
    bool skips_checks; /* the action needs only the size */
    bool knows_device; /* device is what the back end's number_device has just given */
    int device;

    /* The binder sets these if the manifest has such statements. */
    const dc_attributes *attributes; /* by pass */
    const dc_map_request *maps;
    const dc_layout *layouts; /* by array */

    /* The two functions that count ask the back end that the arguments name, and not `backend`. */
    bool measures_args_where;
};

/* These give DC_MULTIPROCESSORS and DC_RESIDENT_BLOCKS. */
DC_API dc_status dc_count_multiprocessors(const dc_call *call, int *count);
DC_API dc_status dc_count_resident_blocks(const dc_call *call, int *count, int pass,
                                          dc_extent block, int64_t shared_bytes, dc_extent cluster);

/* Checks the arrays' lengths and the geometry, and then calls call->action. */
DC_API dc_status dc_proceed(dc_call *call, void **parameters, const dc_array *arrays,
                            dc_geometry *passes);

/* Returns DC_BAD_ARGUMENTS, with a message that starts with the variant's name. */
DC_API dc_status dc_refuse(const dc_call *call, const char *format, ...) DC_PRINTF(2, 3);

/* A scalar argument whose type depends on an axis. */
typedef struct {
    const char *name, *type;
    dc_number_kind carrier; /* its kind in the args struct */
    dc_number_kind kind;    /* its kind in the variant */
    size_t size;            /* its size in the variant */
} dc_scalar;

/* Converts a scalar from its type in the args struct to its type in the variant. If the value does
 * not fit, sets the message and returns false. */
DC_API bool dc_convert(const dc_call *call, const dc_scalar *scalar, const void *from, void *to);

/* A stage of a chain: one CHOICE. */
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

/* These implement the functions of a generated header, which docs/host.md describes. */
DC_API dc_status dc_family_launch(const dc_family *family, int id, const void *args);
DC_API dc_status dc_family_run(const dc_family *family, int id, const void *args);
DC_API dc_status dc_family_reference(const dc_family *family, int id, const void *args,
                                     dc_cpu_entry *const *references);
DC_API dc_status dc_family_prepare(const dc_family *family, int id, dc_where where);
DC_API bool dc_family_can_run(const dc_family *family, int id, const void *args);
DC_API dc_status dc_family_scratch_bytes(const dc_family *family, int id, const void *args,
                                         size_t *bytes);
DC_API dc_status dc_family_function(const dc_family *family, int id, const char *pass,
                                    void **function);
DC_API int dc_family_best(const dc_family *family, int id, const void *args);
DC_API int dc_family_find(const dc_family *family, const char *term);
DC_API int dc_family_id_of(const dc_family *family, const int *numbers);
DC_API int dc_family_value(const dc_family *family, int id, int axis);
DC_API const char *dc_family_name(const dc_family *family, int id);
DC_API bool dc_family_built(const dc_family *family, int id);
DC_API dc_where dc_family_where(const dc_family *family);

/* For the launcher that many unbuilt variants share. */
DC_API dc_status dc_family_refuse_unbuilt(const dc_family *family);

/* What families before version 2 call dc_family_id_of. Later ones use the new name so that Diecast
 * 0.1.0, which would misread them, cannot load them. */
DC_API int dc_family_id(const dc_family *family, const int *numbers);

#endif
