/* Loads a variant's kernels at their first use on a GPU, and learns their limits on each device. */
#ifndef DIECAST_CUDA_KERNELS_H
#define DIECAST_CUDA_KERNELS_H

#include <string.h>

#include "cuda/driver.h"

/* Each is 0 until it is known. */
typedef struct {
    _Atomic int threads, shared_bytes;
    _Atomic int ptx_version; /* the architecture that its source was compiled for */

    /* The last count of resident blocks, without and with a cluster, and what it was for. */
    _Atomic uint64_t residents[2];
} dc_kernel_limits;

typedef struct dc_loaded_kernel {
    void *handle;
    dc_kernel_limits on[DC_REMEMBERED_DEVICES];
} dc_loaded_kernel;

/* One pass's kernel, on the current device. */
typedef struct {
    const dc_call *call;
    void *handle;
    int device;
    dc_kernel_limits *known;
    dc_kernel_limits unremembered;
} dc_kernel;

/* Readies the driver and the variant, and finds the current device. */
dc_status dc_enter_variant(const dc_call *call, int *device);

static inline void dc_open_kernel(dc_kernel *self, const dc_call *call, int pass, int device)
{
    dc_loaded_kernel *loaded = &call->family->built[call->id]->loaded[pass];
    self->call = call;
    self->handle = loaded->handle;
    self->device = device;
    self->known = device < DC_REMEMBERED_DEVICES
                      ? &loaded->on[device]
                      : memset(&self->unremembered, 0, sizeof self->unremembered);
}

/* Like dc_driver_check, but knows which architectures were built. */
dc_status dc_check_code(const dc_call *call, int result, const char *doing);

/* Refuses a block that has too many threads or too much shared memory. */
dc_status dc_check_block(const dc_kernel *self, const dc_geometry *geometry);

/* Makes the limit ptx_version known. */
dc_status dc_find_ptx_version(const dc_kernel *self);

/* Loads the kernel into the current context. */
dc_status dc_find_kernel_function(const dc_kernel *self, void **function);

#endif
