/* The CUDA driver, opened at first use. The declarations are our own, so that the runtime builds
 * without a CUDA toolkit. Handles are void *, and every function returns a CUresult. */
#ifndef DIECAST_CUDA_DRIVER_H
#define DIECAST_CUDA_DRIVER_H

#include "core/backend.h"

/* The driver gives each function with the signature that it had in this version of CUDA. */
enum { DC_DRIVER_ABI = 12000 };

/* What is known of any further devices is asked for again at each launch. */
enum { DC_REMEMBERED_DEVICES = 64 };

/* A CUlaunchAttribute. */
typedef struct {
    int id;
    _Alignas(8) unsigned values[16];
} dc_cu_attribute;

/* A CUlaunchConfig. */
typedef struct {
    unsigned grid[3], block[3], shared_bytes;
    void *stream;
    dc_cu_attribute *attributes;
    unsigned attribute_count;
} dc_cu_launch;

#define DC_DRIVER_FUNCTIONS(F)                                                                    \
    F(cuInit, (unsigned flags))                                                                   \
    F(cuGetErrorString, (int result, const char **text))                                          \
    F(cuDeviceGet, (int *device, int ordinal))                                                    \
    F(cuDeviceGetName, (char *name, int size, int device))                                        \
    F(cuDeviceGetAttribute, (int *value, int attribute, int device))                              \
    F(cuDevicePrimaryCtxRetain, (void **context, int device))                                     \
    F(cuDevicePrimaryCtxRelease, (int device))                                                    \
    F(cuCtxGetCurrent, (void **context))                                                          \
    F(cuCtxSetCurrent, (void *context))                                                           \
    F(cuCtxGetDevice, (int *device))                                                              \
    F(cuCtxGetId, (void *context, unsigned long long *id))                                        \
    F(cuMemAlloc, (void **memory, size_t bytes))                                                  \
    F(cuMemGetInfo, (size_t * available, size_t * total))                                         \
    F(cuMemFree, (void *memory))                                                                  \
    F(cuMemcpyHtoDAsync, (void *to, const void *from, size_t bytes, void *stream))                \
    F(cuMemcpyDtoHAsync, (void *to, const void *from, size_t bytes, void *stream))                \
    F(cuMemsetD8Async, (void *memory, unsigned char value, size_t bytes, void *stream))           \
    F(cuPointerGetAttributes, (unsigned count, int *attributes, void **values, const void *at))   \
    F(cuStreamSynchronize, (void *stream))                                                        \
    F(cuThreadExchangeStreamCaptureMode, (int *mode))                                             \
    F(cuLibraryLoadData, (void **library, const void *image, void *jit_options, void *jit_values, \
                          unsigned jit_count, void *options, void *values, unsigned count))       \
    F(cuLibraryGetKernel, (void **kernel, void *library, const char *name))                       \
    F(cuKernelGetFunction, (void **function, void *kernel))                                       \
    F(cuKernelGetAttribute, (int *value, int attribute, void *kernel, int device))                \
    F(cuKernelSetAttribute, (int attribute, int value, void *kernel, int device))                 \
    F(cuOccupancyMaxActiveBlocksPerMultiprocessor,                                                \
      (int *count, void *function, int threads, size_t shared_bytes))                             \
    F(cuOccupancyMaxActiveClusters, (int *count, void *function, const dc_cu_launch *launch))     \
    F(cuTensorMapEncodeTiled,                                                                     \
      (dc_tensor_map * map, int type, unsigned rank, void *array, const uint64_t *dimensions,     \
       const uint64_t *strides, const uint32_t *box, const uint32_t *steps, int interleave,       \
       int swizzle, int promotion, int fill))                                                     \
    F(cuLaunchKernelEx,                                                                           \
      (const dc_cu_launch *launch, void *kernel, void **parameters, void **extra))                \
    F(cuLaunchKernel, (void *kernel, unsigned grid_x, unsigned grid_y, unsigned grid_z,           \
                       unsigned block_x, unsigned block_y, unsigned block_z,                      \
                       unsigned shared_bytes, void *stream, void **parameters, void **extra))

typedef struct {
/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define DC_MEMBER(name, parameters) int(*name) parameters;
    DC_DRIVER_FUNCTIONS(DC_MEMBER)
#undef DC_MEMBER
} dc_driver_functions;

/* Callable once dc_driver_enter has succeeded. */
extern dc_driver_functions dc_driver;

/* The values of cuda.h's CUDA_ERROR_ and CU_ constants that we use. */
enum {
    DC_CU_INVALID_VALUE = 1,
    DC_CU_STUB_LIBRARY = 34,
    DC_CU_NO_DEVICE = 100,
    DC_CU_INVALID_CONTEXT = 201,
    DC_CU_NO_BINARY_FOR_GPU = 209,
    DC_CU_CONTEXT_IS_DESTROYED = 709,
    DC_CU_INVALID_CLUSTER_SIZE = 912,

    DC_CU_DEVICE_MULTIPROCESSORS = 16,
    DC_CU_DEVICE_CAPABILITY_MAJOR = 75,
    DC_CU_DEVICE_CAPABILITY_MINOR = 76,
    DC_CU_DEVICE_MAX_SHARED_OPT_IN = 97,
    DC_CU_KERNEL_MAX_THREADS = 0,
    DC_CU_KERNEL_STATIC_SHARED = 1,
    DC_CU_KERNEL_PTX_VERSION = 5,
    DC_CU_KERNEL_MAX_DYNAMIC_SHARED = 8,
    DC_CU_KERNEL_ALLOWS_LARGE_CLUSTERS = 14,
    DC_CU_LAUNCH_COOPERATIVE = 2,
    DC_CU_LAUNCH_CLUSTER = 4,
    DC_CU_LAUNCH_MAY_START_EARLY = 6,
    DC_CU_MAP_UINT8 = 0,
    DC_CU_MAP_UINT16 = 1,
    DC_CU_MAP_UINT32 = 2,
    DC_CU_MAP_UINT64 = 4,
    DC_CU_MAP_PROMOTE_TO_256_BYTES = 3,
    DC_CU_POINTER_MEMORY_TYPE = 2,
    DC_CU_POINTER_IS_MANAGED = 8,
    DC_CU_MEMORY_TYPE_DEVICE = 2
};

static inline dc_cu_attribute dc_cluster_attribute(dc_extent size)
{
    return (dc_cu_attribute){DC_CU_LAUNCH_CLUSTER,
                             {(unsigned)size.x, (unsigned)size.y, (unsigned)size.z}};
}

static inline dc_cu_launch dc_describe_launch(const dc_geometry *geometry, void *stream,
                                              dc_cu_attribute *attributes, unsigned count)
{
    const dc_extent grid = geometry->grid, block = geometry->block;
    return (dc_cu_launch){{(unsigned)grid.x, (unsigned)grid.y, (unsigned)grid.z},
                          {(unsigned)block.x, (unsigned)block.y, (unsigned)block.z},
                          (unsigned)geometry->shared_bytes,
                          stream,
                          attributes,
                          count};
}

typedef struct {
    char name[128];
    int architecture; /* 90 for sm_90 */
} dc_gpu;

/* False only if there is no driver or no device. A GPU that fails to start counts as seen. */
bool dc_driver_sees_gpu(void);

/* Opens the driver, and gives the thread a context if it has none. If the thread has a primary
 * context that was reset or released for the last time, this starts it again. */
dc_status dc_driver_enter(void);

/* Like dc_driver_enter, and gives the context's device. For speed, it leaves a destroyed context as
 * it is. */
dc_status dc_driver_enter_device(int *device);

/* The operations select_device and restore_device of core/backend.h. The thread gets the device's
 * primary context, unless its current context is already on that device. */
dc_status dc_driver_select_device(int device, dc_previous_device *previous);
void dc_driver_restore_device(const dc_previous_device *previous);

/* Looks up a function that is not in the table. The driver must be open. Returns a CUresult; a
 * function that the driver lacks counts as an invalid value. */
int dc_driver_find(const char *name, void *function);

/* Describes the current context's device. */
dc_status dc_driver_describe(dc_gpu *gpu);

/* Turns a CUresult into a status and a message. doing completes "CUDA failed while ...". */
dc_status dc_driver_check(int result, const char *doing);

#endif
