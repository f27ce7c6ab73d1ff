/* The Diecast runtime: statuses, back ends and memory. Every generated header includes this one. */
#ifndef DIECAST_H
#define DIECAST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "diecast/numbers.h"

#define DC_VERSION "0.1.0"

#ifdef __cplusplus
#define DC_BEGIN_DECLARATIONS extern "C" {
#define DC_END_DECLARATIONS }
#else
#define DC_BEGIN_DECLARATIONS
#define DC_END_DECLARATIONS
#endif

/* The chains that a thread of DC_SWEEP works on at once. */
#define DC_SWEEP_WIDTH 16

#define DC_API __attribute__((visibility("default")))
#define DC_UNUSED __attribute__((unused))
#define DC_PRINTF(text, first) __attribute__((format(printf, text, first)))

DC_BEGIN_DECLARATIONS

/* After any status but DC_OK, dc_error() has the cause and the remedy. */
typedef enum {
    DC_OK,
    DC_UNKNOWN_VARIANT, /* no variant has this name or id */
    DC_NOT_BUILT,       /* VARIANTS or BACKENDS left it out */
    DC_NO_CODE,         /* built, but not for this GPU or driver; or it lacks a library */
    DC_BAD_ARGUMENTS,   /* the arguments, or a DIECAST_ variable, do not fit */
    DC_OUT_OF_MEMORY,
    DC_DEVICE_FAULT, /* a kernel or the driver failed */
    DC_NO_DEVICE     /* CUDA was asked for, and there is no GPU or driver */
} dc_status;

typedef enum {
    DC_DEFAULT, /* DIECAST_BACKEND if set; else CUDA if built and present; else the CPU */
    DC_CUDA,
    DC_CPU,
    DC_EMULATE /* the GPU source on the CPU, even where there is a tuned CPU body */
} dc_backend;

/* Where to run. All zeros is the default back end and stream. */
typedef struct {
    dc_backend backend;
    void *stream; /* a CUstream or cudaStream_t; work on the CPU is done when the call returns */
} dc_where;

/* Memory that a caller lends to a launch. */
typedef struct {
    void *memory;
    size_t bytes;
} dc_buffer;

/* This thread's last message, valid until its next failure; "" if there has been none. */
DC_API const char *dc_error(void);

/* Sets this thread's message and returns status. The arguments may include dc_error(). */
DC_API dc_status dc_fail(dc_status status, const char *format, ...) DC_PRINTF(2, 3);

/* Memory for kernels, aligned to 256 bytes; NULL only on failure, even for 0 bytes. */
DC_API void *dc_alloc(dc_where where, size_t bytes);

/* dc_alloc, filled from host memory, which may be reused as soon as this returns. */
DC_API void *dc_upload(dc_where where, const void *host, size_t bytes);

/* Waits for the stream's earlier work, and copies to host memory. */
DC_API dc_status dc_download(dc_where where, void *host, const void *memory, size_t bytes);

/* Enqueues the zeroing of memory. */
DC_API dc_status dc_zero(dc_where where, void *memory, size_t bytes);

/* Waits for the stream. A GPU kernel's fault shows here, or in a later call. */
DC_API dc_status dc_sync(dc_where where);

/* Frees what dc_alloc or dc_upload gave for the same place. NULL is ignored. */
DC_API dc_status dc_free(dc_where where, void *memory);

/* How much more dc_alloc could give now. On the CPU it heeds this process's limits. */
DC_API dc_status dc_memory_left(dc_where where, size_t *bytes);

/* Such as "NVIDIA H100 80GB HBM3" or "CPU (avx2)"; NULL on failure. Valid until this thread's
 * next call. */
DC_API const char *dc_device_name(dc_where where);

/* Sets the function pointer at *function from a shared library, which stays open. libraries lists
 * its file names with blanks between. They are looked for as dlopen does, and then in the CUDA
 * toolkit of the build. Without the library or the function, the status is DC_NO_CODE. */
DC_API dc_status dc_find_function(const char *libraries, const char *name, void *function);

DC_END_DECLARATIONS

#endif
