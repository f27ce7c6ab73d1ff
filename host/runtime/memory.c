/* Memory and waiting, on whichever back end a dc_where names. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "driver.h"
#include "runtime.h"

enum { ALIGNMENT = 256, HUGE_PAGE = 2 << 20 };

/* Resolves where, and readies the driver if it is needed. */
static dc_status enter(dc_where *where)
{
    dc_status status = dc_resolve_alone(where);
    return status == DC_OK && where->backend == DC_CUDA ? dc_driver_enter() : status;
}

static dc_status refuse_null(const char *function, size_t bytes)
{
    return dc_fail(DC_BAD_ARGUMENTS, "%s got NULL for %zu bytes; pass an array of that size",
                   function, bytes);
}

static dc_status allocate_on_gpu(dc_where where, const void *host, size_t bytes, void **memory)
{
    char doing[64];
    (void)snprintf(doing, sizeof doing, "allocating %zu bytes", bytes);
    dc_status status = dc_driver_check(dc_driver.cuMemAlloc(memory, bytes ? bytes : 1), doing);
    if (status != DC_OK || !host || bytes == 0)
        return status;

    int result = dc_driver.cuMemcpyHtoDAsync(*memory, host, bytes, where.stream);
    if (result == 0)
        result = dc_driver.cuStreamSynchronize(where.stream);
    if (result != 0)
        dc_driver.cuMemFree(*memory);
    return dc_driver_check(result, "copying to the device");
}

/* In small pages, the first touch of a large array can cost more than a kernel. */
static dc_status allocate_on_cpu(const void *host, size_t bytes, void **memory)
{
    const bool is_large = bytes / HUGE_PAGE >= 2;
    if (posix_memalign(memory, is_large ? HUGE_PAGE : ALIGNMENT, bytes ? bytes : 1) != 0)
        return dc_fail(DC_OUT_OF_MEMORY,
                       "there is no room for %zu bytes of host memory; free "
                       "some, or work in smaller pieces",
                       bytes);
    if (is_large)
        (void)madvise(*memory, bytes, MADV_HUGEPAGE);
    if (host)
        memcpy(*memory, host, bytes);
    return DC_OK;
}

dc_status dc_allocate(dc_where where, const void *host, size_t bytes, void **memory)
{
    dc_status status = enter(&where);
    if (status == DC_OK)
        status = where.backend == DC_CUDA ? allocate_on_gpu(where, host, bytes, memory)
                                          : allocate_on_cpu(host, bytes, memory);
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
    dc_status status = enter(&where);
    if (status != DC_OK)
        return status;
    if (where.backend != DC_CUDA) {
        memmove(host, memory, bytes);
        return DC_OK;
    }
    int result = dc_driver.cuMemcpyDtoHAsync(host, memory, bytes, where.stream);
    if (result == 0)
        result = dc_driver.cuStreamSynchronize(where.stream);
    return dc_driver_check(result, "copying from the device");
}

dc_status dc_zero(dc_where where, void *memory, size_t bytes)
{
    dc_status status = enter(&where);
    if (status != DC_OK || bytes == 0)
        return status;
    if (!memory)
        return refuse_null("dc_zero", bytes);
    if (where.backend == DC_CUDA)
        return dc_driver_check(dc_driver.cuMemsetD8Async(memory, 0, bytes, where.stream),
                               "zeroing memory");
    memset(memory, 0, bytes);
    return DC_OK;
}

dc_status dc_sync(dc_where where)
{
    dc_status status = enter(&where);
    if (status != DC_OK || where.backend != DC_CUDA)
        return status;
    return dc_driver_check(dc_driver.cuStreamSynchronize(where.stream), "waiting for the device");
}

dc_status dc_memory_left(dc_where where, size_t *bytes)
{
    size_t total = 0;
    if (!bytes)
        return dc_fail(DC_BAD_ARGUMENTS, "dc_memory_left got NULL; pass the address of a size_t");
    dc_status status = enter(&where);
    if (status != DC_OK)
        return status;
    if (where.backend == DC_CUDA)
        return dc_driver_check(dc_driver.cuMemGetInfo(bytes, &total), "asking for free memory");
    *bytes = dc_host_memory_left("");
    return DC_OK;
}

/* Programs free on their way out of a failure, so a second failure keeps the first message. */
dc_status dc_free(dc_where where, void *memory)
{
    if (!memory)
        return DC_OK;
    dc_status status = enter(&where);
    if (status != DC_OK)
        return status;
    if (where.backend != DC_CUDA) {
        free(memory);
        return DC_OK;
    }
    int result = dc_driver.cuMemFree(memory);
    if (result == 0 || result == DC_CU_INVALID_VALUE || !*dc_error())
        return dc_driver_check(result, "freeing memory");
    return DC_DEVICE_FAULT;
}
