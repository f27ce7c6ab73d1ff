/* The part of a dc_description that only the runtime reads. Not for users. */
#ifndef DIECAST_INNARDS_H
#define DIECAST_INNARDS_H

#include "diecast/family.h"

/* An argument, as a member of the args struct. Each list ends with -1. */
typedef struct {
    size_t offset, size;
    dc_number_kind kind;
    const int *type_axes;      /* those that an array's type depends on */
    const int *length_scalars; /* the arguments that its length depends on */
    bool has_plain_length;     /* it is safe to evaluate whatever they are */
    bool is_read_on_host;      /* an expression of the manifest reads its elements */
} dc_member;

/* The length of an array. It skips the preconditions, so it serves plain lengths alone. */
typedef dc_status dc_length_of(dc_call *call, int argument, int64_t *length);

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
