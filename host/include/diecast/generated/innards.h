/* The part of a dc_description that only the runtime reads. Not for users. */
#ifndef DIECAST_INNARDS_H
#define DIECAST_INNARDS_H

#include "diecast/generated/family.h"

/* One size expression of an array. Part 0 is the array's length. If the array has several
 * dimensions, or has STRIDES, its dimensions are parts 1, 2 and so on. Its strides follow them. */
typedef struct {
    const char *text;
    const int *scalars; /* the indices of the arguments that it uses, ended by -1 */
    bool varies;        /* true if it uses a macro that differs between variants */
} dc_part;

/* An argument, as a member of the args struct. */
typedef struct {
    size_t offset, size;
    dc_number_kind kind;
    const int *type_axes; /* the axes that an array's type depends on, ended by -1 */
    const dc_part *parts;
    bool has_plain_length; /* the length is safe to evaluate for any argument values */
    bool is_read_on_host;  /* an expression of the manifest reads its elements */
} dc_member;

/* Evaluates one part of an array. Does not check the preconditions. Until they have been checked,
 * call this only for an array that has_plain_length. */
typedef dc_status dc_length_of(dc_call *call, int argument, int part, int64_t *length);

typedef struct dc_innards {
    const dc_family *family;
    size_t args_size;
    const dc_member *members;
    dc_length_of *const *lengths; /* by id */
} dc_innards;

DC_API dc_status dc_described_term(const dc_description *family, const char *term, int *places);
DC_API dc_status dc_request_plan(dc_request *request);
DC_API dc_status dc_request_measure(dc_request *request);
DC_API dc_status dc_request_convert(dc_request *request, int argument, void *memory);
DC_API dc_status dc_request_launch(const dc_request *request);
DC_API dc_status dc_request_sync(const dc_request *request, void *stream);

/* Plans a request, and launches it in the same pass unless it has a list, or lacks an OUT array or
 * scratch memory. If it launches, it may leave the request as it was. For bindings that are linked
 * with the runtime's archive. */
dc_status dc_request_plan_or_launch(dc_request *request, bool *has_launched);

#endif
