/* The operations of a back end. Each back end fills in one dc_backend_table. The rest of the
 * runtime calls through that table, and does not test which back end it has. */
#ifndef DIECAST_CORE_BACKEND_H
#define DIECAST_CORE_BACKEND_H

#include "diecast/generated/family.h"

/* X(constant, name) for each back end, in order of value, which is also the order of preference.
 * The name is its value of DIECAST_BACKEND, and its table is dc_NAME_backend. */
#define DC_BACKENDS(X) X(DC_CUDA, cuda) X(DC_CPU, cpu) X(DC_EMULATE, emulate)

enum { DC_DEVICE_SIZE = 160 };

/* The capture mode in which a thread may allocate memory while a stream is being captured. */
enum { DC_CAPTURE_RELAXED = 2 };

/* What a device knows of a pointer. */
typedef enum { DC_UNKNOWN_MEMORY, DC_DEVICE_MEMORY, DC_MEMORY_OF_BOTH } dc_residence;

/* What a back end needs in order to undo select_device. */
typedef struct {
    bool has_switched;
    void *context;
} dc_previous_device;

typedef struct dc_backend_table {
    dc_target target;        /* which of a family's code it runs */
    const char *device_kind; /* "GPU" or "CPU", for messages */
    bool is_asynchronous;    /* a launch returns before the work is done */
    bool has_own_memory;     /* it cannot access ordinary host memory */

    /* False if the machine has no such device. A device that fails to start counts as present. */
    bool (*is_present)(void);

    /* Makes the back end usable from this thread. The caller does this before
     * identify_context and the operations on memory. The other operations do it themselves. */
    dc_status (*enter)(void);

    /* The name for dc_device_name, and the name that wisdom is stored under. */
    dc_status (*name_device)(char name[DC_DEVICE_SIZE]);
    dc_status (*identify_device)(char name[DC_DEVICE_SIZE]);
    /* Quickly gives a number that differs whenever the name from identify_device could. */
    dc_status (*number_device)(int *number);
    /* An id of the current context that no other context will ever have; 0 if there are none. */
    dc_status (*identify_context)(unsigned long long *context);

    /* As in diecast.h. No pointer is NULL, but for allocate's host, and only allocate gets 0 bytes.
     */
    dc_status (*allocate)(void *stream, const void *host, size_t bytes, void **memory);
    dc_status (*download)(void *stream, void *host, const void *memory, size_t bytes);
    dc_status (*zero)(void *stream, void *memory, size_t bytes);
    dc_status (*sync)(void *stream);
    dc_status (*free)(void *memory);
    dc_status (*memory_left)(size_t *bytes);

    /* For a variant that is a kernel, and not a host function. prepare loads its code, and does not
     * read the call's arguments. check refuses a call that the device cannot run. launch checks
     * every pass, and then enqueues them. */
    dc_status (*prepare)(const dc_call *call);
    dc_status (*check)(const dc_call *call);
    dc_status (*launch)(const dc_call *call);

    /* For DC_MULTIPROCESSORS, and for DC_RESIDENT_BLOCKS, whose geometry has been checked. The
     * second count is at least one cluster. */
    dc_status (*count_multiprocessors)(int *count);
    dc_status (*count_resident_blocks)(const dc_call *call, int pass, const dc_geometry *geometry,
                                       dc_extent cluster, int *count);

    /* For wisdom: the digest of the code that launch would run, or NULL, and the compiler of that
     * code. */
    const char *(*digest_of)(const dc_variant *variant);
    const char *(*compiler_of)(const dc_family *family);

    /* The rest are NULL unless has_own_memory is true. */
    dc_status (*find_function)(const dc_call *call, int pass, void **function);
    dc_status (*locate)(const void *pointer, dc_residence *residence);
    /* Makes a device current in this thread, or does nothing if device is negative. Call
     * restore_device afterwards, even after a failure. */
    dc_status (*select_device)(int device, dc_previous_device *previous);
    void (*restore_device)(const dc_previous_device *previous);
    /* Exchanges this thread's capture mode with *mode, so that a second call restores it. */
    void (*swap_capture_mode)(int *mode);
} dc_backend_table;

#define DC_DECLARE_TABLE(constant, name) extern const dc_backend_table dc_##name##_backend;
DC_BACKENDS(DC_DECLARE_TABLE)
#undef DC_DECLARE_TABLE

#endif
