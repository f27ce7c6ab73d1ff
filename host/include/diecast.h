/* The Diecast runtime: statuses, back ends and memory. Every generated header includes this one. */
#ifndef DIECAST_H
#define DIECAST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "diecast/numbers.h"

#define DC_VERSION "0.2.0"

#ifdef __cplusplus
#define DC_BEGIN_DECLARATIONS extern "C" {
#define DC_END_DECLARATIONS }
#else
#define DC_BEGIN_DECLARATIONS
#define DC_END_DECLARATIONS
#endif

/* How many chains each thread of a DC_SWEEP evaluates at once. */
#define DC_SWEEP_WIDTH 16

#define DC_API __attribute__((visibility("default")))
#define DC_UNUSED __attribute__((unused))
#define DC_PRINTF(text, first) __attribute__((format(printf, text, first)))

DC_BEGIN_DECLARATIONS

/* After any status but DC_OK, dc_error() has the cause and the remedy. */
typedef enum {
    DC_OK,
    DC_UNKNOWN_VARIANT, /* no variant has this name or id */
    DC_NOT_BUILT,       /* VARIANTS or BACKENDS left the variant out of the build */
    DC_NO_CODE,         /* built, but not for this GPU or driver; or a library is missing */
    DC_BAD_ARGUMENTS,   /* an argument or a DIECAST_ environment variable is invalid */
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

/* Memory that the caller owns and a launch may use. */
typedef struct {
    void *memory;
    size_t bytes;
} dc_buffer;

/* Returns this thread's last error message, or "" if there has been none. The string is valid until
 * the thread's next failure. */
DC_API const char *dc_error(void);

/* Sets this thread's message and returns status. The arguments may include dc_error(). */
DC_API dc_status dc_fail(dc_status status, const char *format, ...) DC_PRINTF(2, 3);

/* Allocates memory for kernels, aligned to 256 bytes. Returns NULL only on failure, even for 0
 * bytes. */
DC_API void *dc_alloc(dc_where where, size_t bytes);

/* Allocates as dc_alloc does, and copies from host memory. The host memory may be reused as soon as
 * this returns. */
DC_API void *dc_upload(dc_where where, const void *host, size_t bytes);

/* Waits for the stream's earlier work, and copies to host memory. */
DC_API dc_status dc_download(dc_where where, void *host, const void *memory, size_t bytes);

/* Enqueues the zeroing of memory. */
DC_API dc_status dc_zero(dc_where where, void *memory, size_t bytes);

/* Waits for the stream. A fault in a GPU kernel is reported here, or by a later call. */
DC_API dc_status dc_sync(dc_where where);

/* Frees memory that dc_alloc or dc_upload returned for the same dc_where. NULL is ignored. */
DC_API dc_status dc_free(dc_where where, void *memory);

/* Sets *bytes to how much more memory dc_alloc could allocate now. On the CPU, this takes the
 * process's memory limits into account. */
DC_API dc_status dc_memory_left(dc_where where, size_t *bytes);

/* Returns a name such as "NVIDIA H100 80GB HBM3" or "CPU (avx2)", or NULL on failure. The string is
 * valid until this thread's next call. */
DC_API const char *dc_device_name(dc_where where);

/* Looks up name in a shared library, and stores its address in the function pointer at *function.
 * The library stays open. libraries lists the library's possible file names, separated by blanks.
 * Each is searched for as dlopen does, and then in the CUDA toolkit of the build. Returns
 * DC_NO_CODE if the library or the function is missing. */
DC_API dc_status dc_find_function(const char *libraries, const char *name, void *function);

DC_END_DECLARATIONS

#include "diecast/per_thread.h"

#endif
