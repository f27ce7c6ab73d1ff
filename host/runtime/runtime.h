/* What the parts of the runtime share. */
#ifndef DIECAST_RUNTIME_H
#define DIECAST_RUNTIME_H

#include "diecast/family.h"

/* error.c */

enum { DC_MESSAGE_SIZE = 2048 };

/* Text that is cut short, never overrun. Start from {0}. */
typedef struct {
    char text[DC_MESSAGE_SIZE];
    size_t length;
} dc_message;

void dc_append(dc_message *message, const char *format, ...) DC_PRINTF(2, 3);

/* Puts the variant's name before this thread's message, unless status is DC_OK; returns status. */
dc_status dc_blame(const dc_call *call, dc_status status);

/* The same, with the name of the pass unless it is the first. */
dc_status dc_blame_pass(const dc_call *call, int pass, dc_status status);

/* lookup.c */

/* Whether two variants differ in TUNE values at most. */
bool dc_are_siblings(const dc_family *family, int id, int other);

/* DC_OK if id is a built variant, or else why not. */
dc_status dc_require_built(const dc_family *family, int id);

/* backend.c */

typedef struct {
    dc_backend backend;  /* DIECAST_BACKEND */
    dc_isa isa;          /* the CPU's best, or DIECAST_ISA */
    bool check_pointers; /* DIECAST_CHECK */
} dc_settings;

/* Valid once dc_resolve has succeeded. */
const dc_settings *dc_get_settings(void);

/* Replaces DC_DEFAULT by a back end, for code that was built for the given ones. */
dc_status dc_resolve(dc_where *where, bool has_cuda, bool has_cpu);

/* dc_resolve for the back ends that the runtime itself was built with. */
dc_status dc_resolve_alone(dc_where *where);

/* geometry.c */

/* Checks a pass's geometry, and turns the count of a COVER into blocks. */
dc_status dc_settle_geometry(const dc_pass *pass, dc_geometry *geometry);

/* arrays.c */

void *dc_array_pointer(const dc_array *array);
void dc_point_array(const dc_array *array, void *pointer);

/* Refuses a length that is negative or too large for memory. The sizes below rely on it. */
dc_status dc_check_lengths(const dc_call *call);
size_t dc_array_bytes(const dc_array *array);
size_t dc_scratch_bytes(const dc_call *call);

/* Refuses NULL for an array that is needed. */
dc_status dc_check_pointers(const dc_call *call);

/* Points the SCRATCH arrays into buffer, if it will do. */
dc_status dc_place_scratch(const dc_call *call, dc_buffer buffer);

/* call.c */

/* Sends a call, which has its family, id, args and action, through the variant's binder. */
dc_status dc_bind(dc_call *call);

/* The same, for an action that needs no back end. It never touches CUDA. */
dc_status dc_bind_on_host(dc_call *call);

/* Starts a checked call on its back end. */
dc_status dc_start(const dc_call *call);

/* cuda_launch.c */

/* Loads the variant into the current context. It needs no arguments. */
dc_status dc_cuda_prepare(const dc_call *call);

/* Whether the current device has the code and the room for every pass. */
dc_status dc_cuda_check(const dc_call *call);

/* Enqueues the passes, once they have all passed dc_cuda_check. */
dc_status dc_cuda_launch(const dc_call *call);

/* For DIECAST_CHECK: refuses an array that the call's back end cannot reach. */
dc_status dc_check_residence(const dc_call *call, const dc_array *array);

/* memory.c */

/* dc_alloc and dc_upload with a status: host may be NULL. */
dc_status dc_allocate(dc_where where, const void *host, size_t bytes, void **memory);

#endif
