/* The part of a dc_description that only the runtime reads. Not for users. */
#ifndef DIECAST_INNARDS_H
#define DIECAST_INNARDS_H

#include "diecast/generated/family.h"

/* Part 0 of an array is its length. If it has several dimensions, those are the parts from 1. */
typedef struct {
    const char *text;
    const int *scalars; /* the arguments that it depends on, and then -1 */
    bool varies;        /* between variants */
} dc_part;

/* An argument, as a member of the args struct. */
typedef struct {
    size_t offset, size;
    dc_number_kind kind;
    const int *type_axes; /* those that an array's type depends on, and then -1 */
    const dc_part *parts;
    bool has_plain_length; /* it is safe to evaluate whatever they are */
    bool is_read_on_host;  /* an expression of the manifest reads its elements */
} dc_member;

/* A part of an array. It skips the preconditions, so until they have passed it serves plain
 * lengths alone. */
typedef dc_status dc_length_of(dc_call *call, int argument, int part, int64_t *length);

typedef struct dc_innards {
    const dc_family *family;
    size_t args_size;
    const dc_member *members;
    dc_length_of *const *lengths; /* by id */
} dc_innards;

DC_API dc_status dc_described_term(const dc_description *family, const char *term, int *places);
DC_API dc_status dc_request_plan(dc_request *request);
DC_API dc_status dc_request_convert(dc_request *request, int argument, void *memory);
DC_API dc_status dc_request_launch(const dc_request *request);
DC_API dc_status dc_request_sync(const dc_request *request, void *stream);

#endif
