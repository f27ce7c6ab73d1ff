/* What libNAME.so says of itself, for programs that were not compiled with NAME.h. They need only
 * this header and dlopen; docs/loading.md is the manual. Everything here lasts as long as the
 * library, and any thread may use it.
 *
 * A later version only adds members to the end of dc_description, and values to the enums. */
#ifndef DIECAST_DESCRIPTION_H
#define DIECAST_DESCRIPTION_H

#include "diecast.h"

/* dlsym gives the address of a dc_description. */
#define DC_DESCRIPTION_SYMBOL "dc_this_family"
#define DC_DESCRIPTION_VERSION 1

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
    DC_COMPLEX128
} dc_number_kind;

typedef struct {
    const char *name;
    dc_axis_kind kind;
    int count;
    const char *const *values; /* as in variants' names */
} dc_axis;

/* SCRATCH arrays are not among the arguments. */
typedef struct {
    const char *name;
    const char *type;   /* as in the manifest, such as REAL */
    const char *length; /* likewise, or the product of its dimensions; NULL unless it is an array */
    dc_access access;   /* DC_IN unless it is an array */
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

/* What the caller has for an argument. The numbers of a scalar or a list are int64_t, uint64_t,
 * double or dc_complex128. An array is never converted, and has no gaps. */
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
    } scalar;

    /* The dimensions, in items, of an array or list that has several; or else a rank of 0 or 1. For
     * an OUT array that was left out, plan sets them to the manifest's, in elements. */
    int rank;
    int64_t shape[DC_MOST_DIMENSIONS];
} dc_operand;

typedef struct dc_description dc_description;

/* Members that are not set must be zero. */
typedef struct {
    const dc_description *family;
    const char *term;     /* as for NAME_find; NULL leaves every axis out */
    dc_operand *operands; /* one for each argument */
    dc_where where;       /* a device array implies DC_CUDA */
    int device;           /* that of the device arrays; -1 for the current one */

    /* plan sets these. With scratch.memory left NULL, launch brings its own, and so waits. */
    int id;
    dc_buffer scratch;
} dc_request;

struct dc_description {
    int version;
    int count; /* of ids, with id 0, which is no variant */
    int axis_count, argument_count;
    const char *name;
    const char *const *variants; /* by id */
    const dc_axis *axes;
    const dc_argument *arguments;
    const dc_type *const *types; /* by id, then by argument; NULL for an id that is not built */

    const char *(*error)(void); /* dc_error */

    /* Gives, for each axis, the place among its values of the one that term names, or -1. */
    dc_status (*read_term)(const dc_description *family, const char *term, int *places);

    /* Chooses the variant, infers the integers that were left out, and checks the operands. The
     * caller then supplies each OUT array that was left out, and converts each list for an array.
     */
    dc_status (*plan)(dc_request *request);

    /* Writes a list into host memory, which takes its place as the operand. */
    dc_status (*convert)(dc_request *request, int argument, void *memory);

    /* Checks the operands again, and runs the variant request->id. If every array is on the device
     * it only enqueues. Otherwise it copies, waits and frees as need be. */
    dc_status (*launch)(const dc_request *request);

    /* Waits for a stream of the request's device. */
    dc_status (*sync)(const dc_request *request, void *stream);

    const struct dc_innards *innards; /* for the runtime */
};

DC_END_DECLARATIONS

#endif
