/* Memory that the renderer keeps from one chunk of particles to the next. */
#ifndef FVR_MEMORY_H
#define FVR_MEMORY_H

#include "../common.h"

static const dc_where on_host = {.backend = DC_CPU};

/* Grows the buffer to at least this many bytes, which may lose its contents. Initialize a buffer to
 * {0} before its first use. */
static inline dc_status reserve(dc_where on, dc_buffer *buffer, size_t bytes)
{
    if (buffer->memory && buffer->bytes >= bytes)
        return DC_OK;
    dc_free(on, buffer->memory);
    buffer->memory = dc_alloc(on, bytes);
    buffer->bytes = buffer->memory ? bytes : 0;
    return buffer->memory ? DC_OK : DC_OUT_OF_MEMORY;
}

#endif
