/* The description of a family that libNAME.so exports, for programs that were not compiled with
 * NAME.h. Such a program needs only this header and dlopen; docs/host.md is the manual. The
 * description is valid as long as the library is loaded, and any thread may use it.
 *
 * A later version only adds members to the end of dc_description, and values to the enums. */
#ifndef DIECAST_DESCRIPTION_H
#define DIECAST_DESCRIPTION_H

#include "diecast.h"

/* dlsym of this symbol returns the address of a dc_description. */
#define DC_DESCRIPTION_SYMBOL "dc_this_family"
#define DC_DESCRIPTION_VERSION 2

DC_BEGIN_DECLARATIONS

typedef enum { DC_AXIS, DC_FLAG, DC_TUNE } dc_axis_kind;

typedef enum { DC_SCRATCH, DC_IN = 1, DC_OUT = 2, DC_INOUT = DC_IN | DC_OUT } dc_access;

typedef enum {
    DC_NOT_A_NUMBER,
    DC_BOOL,
    DC_SIGNED,
    DC_UNSIGNED,
    DC_HALF,
    DC_BFLOAT16,
    DC_FLOAT,
    DC_DOUBLE,
    DC_COMPLEX64,
    DC_COMPLEX128,
    DC_FP8_E4M3,
    DC_FP8_E5M2
} dc_number_kind;

typedef struct {
    const char *name;
    dc_axis_kind kind;
    int count;
    const char *const *values; /* spelled as in the names of variants */
} dc_axis;

/* SCRATCH arrays are not among the arguments. */
typedef struct {
    const char *name;
    const char *type;   /* as in the manifest, such as REAL */
    const char *length; /* as in the manifest, with dimensions multiplied; NULL for a scalar */
    dc_access access;   /* DC_IN for a scalar */
    bool is_optional;
    int rank; /* how many dimensions the manifest gives it */
} dc_argument;

/* The type that a variant gives an argument, or an array's elements. A vector, or a struct with a
 * MADE_OF, holds size / number_size numbers. Any other struct is DC_NOT_A_NUMBER. */
typedef struct {
    const char *name; /* such as float4 */
    dc_number_kind kind;
    int number_size, size, alignment;
    bool is_struct;
} dc_type;

typedef enum {
    DC_LEFT_OUT,
    DC_NULL,   /* for an OPTIONAL array */
    DC_SCALAR, /* a number, to be converted */
    DC_LIST,   /* numbers, to be converted */
    DC_HOST_ARRAY,
    DC_DEVICE_ARRAY
} dc_operand_form;

enum { DC_MOST_DIMENSIONS = 8 };

/* The value that the caller supplies for one argument. The numbers of a scalar or a list are
 * int64_t, uint64_t, double or dc_complex128. An array is never converted, and must be contiguous
 * unless its argument has_strides. */
typedef struct {
    dc_operand_form form;
    dc_number_kind kind; /* of its items; DC_NOT_A_NUMBER for structs */
    int size;            /* of an item */
    bool is_read_only;
    void *data;
    int64_t count;  /* of items */
    int64_t length; /* plan sets this for an array: how many elements it must have */
    union {
        int64_t integer;
        uint64_t natural;
        double real, parts[2];

        /* For an array whose argument has_strides: one for each of its dimensions, in items, or
         * NULL if it is contiguous. */
        const int64_t *strides;
    } scalar;

    /* If an array or list has several dimensions, these give them, in items. Otherwise rank is 0 or
     * 1. For an OUT array that was left out, plan sets them, in elements: to the manifest's
     * dimensions, with the first unfolded if another array has it folded. */
    int rank;
    int64_t shape[DC_MOST_DIMENSIONS];
} dc_operand;

typedef struct dc_description dc_description;

/* Members that are not set must be zero. */
typedef struct {
    const dc_description *family;
    const char *term;     /* as for NAME_find; NULL specifies no axis */
    dc_operand *operands; /* one for each argument */
    dc_where where;       /* a device array implies DC_CUDA */
    int device;           /* the GPU that holds the device arrays; -1 for the current GPU */

    /* plan sets these. If scratch.memory is left NULL, launch allocates the scratch memory itself,
     * and must then wait for the kernel. */
    int id;
    dc_buffer scratch;
} dc_request;

struct dc_description {
    int version;
    int count; /* the number of ids, including id 0, which is not a variant */
    int axis_count, argument_count;
    const char *name;
    const char *const *variants; /* by id */
    const dc_axis *axes;
    const dc_argument *arguments;
    const dc_type *const *types; /* by id, then by argument; NULL for an id that is not built */

    const char *(*error)(void); /* dc_error */

    /* For each axis, sets places[axis] to the index of the value that term names, or to -1 if term
     * names no value of that axis. */
    dc_status (*read_term)(const dc_description *family, const char *term, int *places);

    /* Chooses the variant, infers the integer arguments that were left out, and checks the
     * operands. The caller must then supply each OUT array that was left out, and call convert for
     * each list that was given for an array. */
    dc_status (*plan)(dc_request *request);

    /* Converts a list into an array in host memory. That array replaces the list as the operand. */
    dc_status (*convert)(dc_request *request, int argument, void *memory);

    /* Checks the operands again, and runs the variant request->id. If every array is on the device,
     * this only enqueues the launch. Otherwise it also copies, waits and frees as needed. */
    dc_status (*launch)(const dc_request *request);

    /* Waits for a stream of the request's device. */
    dc_status (*sync)(const dc_request *request, void *stream);

    const struct dc_innards *innards; /* for the runtime */

    /* From version 2. */
    const bool *has_strides; /* by argument: whether the manifest gives it STRIDES */
    const bool *is_extent;   /* by argument: whether it is a scalar in a dimension or a stride */

    /* By id, then by argument: an array's dimensions as C text, with the variant's macros expanded.
     * Each is in parentheses, and followed by a comma. */
    const char *const *const *dimensions;

    /* Like plan, for arrays that have no memory yet. It ignores their data and their strides, uses
     * no device, and leaves some checks to plan. */
    dc_status (*measure)(dc_request *request);
};

DC_END_DECLARATIONS

#endif
