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

/* lookup.c */

/* The position of the value that variant id has on an axis. */
static inline int dc_position(const dc_axis *axis, int id)
{
    return (id - 1) / axis->stride % axis->size;
}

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

/* call.c */

/* Sends a request through the variant's binder to action. */
dc_status dc_bind(const dc_family *family, int id, const void *args,
                  dc_status (*action)(const dc_call *, void **, const dc_array *));

/* Starts a checked call on its back end. */
dc_status dc_start(const dc_call *call, void **parameters);

void *dc_array_pointer(const dc_array *array);

/* cuda_launch.c */

dc_status dc_cuda_launch(const dc_call *call, void **parameters);

/* For DIECAST_CHECK: refuses an array that the call's back end cannot reach. */
dc_status dc_check_residence(const dc_call *call, const dc_array *array);

/* memory.c */

/* dc_alloc and dc_upload with a status: host may be NULL. */
dc_status dc_allocate(dc_where where, const void *host, size_t bytes, void **memory);

#endif
