#include "core/memory.h"

#include "core/resolve.h"

static dc_status refuse_null(const char *function, size_t bytes)
{
    return dc_fail(DC_BAD_ARGUMENTS, "%s got NULL for %zu bytes; pass an array of that size",
                   function, bytes);
}

dc_status dc_allocate(dc_where where, const void *host, size_t bytes, void **memory)
{
    const dc_backend_table *table = NULL;
    dc_status status = dc_enter(&where, &table);
    if (status == DC_OK)
        status = table->allocate(where.stream, host, bytes, memory);
    if (status != DC_OK)
        *memory = NULL;
    return status;
}

void *dc_alloc(dc_where where, size_t bytes)
{
    void *memory = NULL;
    dc_allocate(where, NULL, bytes, &memory);
    return memory;
}

void *dc_upload(dc_where where, const void *host, size_t bytes)
{
    void *memory = NULL;
    if (!host && bytes > 0)
        refuse_null("dc_upload", bytes);
    else
        dc_allocate(where, host, bytes, &memory);
    return memory;
}

dc_status dc_download(dc_where where, void *host, const void *memory, size_t bytes)
{
    if (bytes == 0)
        return dc_sync(where);
    if (!host || !memory)
        return refuse_null("dc_download", bytes);
    const dc_backend_table *table = NULL;
    const dc_status status = dc_enter(&where, &table);
    return status == DC_OK ? table->download(where.stream, host, memory, bytes) : status;
}

dc_status dc_zero(dc_where where, void *memory, size_t bytes)
{
    const dc_backend_table *table = NULL;
    const dc_status status = dc_enter(&where, &table);
    if (status != DC_OK || bytes == 0)
        return status;
    return memory ? table->zero(where.stream, memory, bytes) : refuse_null("dc_zero", bytes);
}

dc_status dc_sync(dc_where where)
{
    const dc_backend_table *table = NULL;
    const dc_status status = dc_enter(&where, &table);
    return status == DC_OK ? table->sync(where.stream) : status;
}

dc_status dc_memory_left(dc_where where, size_t *bytes)
{
    if (!bytes)
        return dc_fail(DC_BAD_ARGUMENTS, "dc_memory_left got NULL; pass the address of a size_t");
    const dc_backend_table *table = NULL;
    const dc_status status = dc_enter(&where, &table);
    return status == DC_OK ? table->memory_left(bytes) : status;
}

dc_status dc_free(dc_where where, void *memory)
{
    if (!memory)
        return DC_OK;
    const dc_backend_table *table = NULL;
    const dc_status status = dc_enter(&where, &table);
    return status == DC_OK ? table->free(memory) : status;
}
