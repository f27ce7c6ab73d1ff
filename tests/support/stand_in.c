#include "stand_in.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* From cuda.h, and on purpose not from the runtime's own header. */
enum { INVALID_VALUE = 1, INVALID_CONTEXT = 201, DESTROYED = 709 };
enum { DEFAULT_SHARED_LIMIT = 48 << 10 };
enum { MAJOR = 75, MINOR = 76, MAX_SHARED_OPT_IN = 97, MAX_THREADS = 0, MAX_DYNAMIC_SHARED = 8 };
enum { MULTIPROCESSORS = 16, PTX_VERSION = 5, LARGE_CLUSTERS = 14 };
enum { COOPERATIVE = 2, CLUSTER = 4, EARLY = 6 };

typedef struct {
    unsigned grid[3], block[3], shared_bytes;
    void *stream;
    struct {
        int id, padding;
        unsigned values[16];
    } * attributes;
    unsigned attribute_count;
} launch_config;

typedef struct {
    char name[128];
    int shared_limits[STAND_IN_DEVICES];
} kernel;

typedef struct {
    int device;
    _Atomic bool is_destroyed;
} context;

static context primaries[STAND_IN_DEVICES] = {{.device = 0}, {.device = 1}}, other;
static _Thread_local context *current;
static _Thread_local int capture_mode;

static void set_device(int device) { current = &primaries[device]; }

static void destroy_context(bool is_primary)
{
    current = is_primary ? &primaries[0] : &other;
    current->is_destroyed = true;
}

stand_in controls = {.architecture = 90,
                     .max_threads = 1024,
                     .max_shared = {200000, 100000},
                     .set_device = set_device,
                     .destroy_context = destroy_context};

/* Relaxed, so that the stand-in orders nothing for the runtime, and hides no race from it. */
#define ADD(counter, amount) __atomic_add_fetch(&controls.counter, amount, __ATOMIC_RELAXED)

static int injected(const char *function)
{
    /* dc_free asks for the context, and has no one to tell if that fails. */
    const int call = strcmp(function, "cuCtxGetCurrent") == 0 || strcmp(function, "cuCtxGetId") == 0
                         ? -1
                         : ADD(calls, 1);
    const char *failing = controls.failing_function;
    return call == controls.failing_call || (failing && strcmp(function, failing) == 0)
               ? controls.failure
               : 0;
}

/* Defines a function that does its work unless a failure is due. */
#define DRIVER(name, parameters, work) \
    static int name parameters         \
    {                                  \
        int result = injected(#name);  \
        if (result == 0) {             \
            work;                      \
        }                              \
        return result;                 \
    }
#define IN_CONTEXT(work)        \
    if (!current)               \
        return INVALID_CONTEXT; \
    work
#define IN_LIVE_CONTEXT(work) IN_CONTEXT(if (current->is_destroyed) return DESTROYED; work)

static kernel *new_kernel(const char *name)
{
    kernel *self = calloc(1, sizeof *self);
    (void)snprintf(self->name, sizeof self->name, "%s", name);
    for (int device = 0; device < STAND_IN_DEVICES; device++)
        self->shared_limits[device] = DEFAULT_SHARED_LIMIT;
    return self;
}

static int device_attribute(int attribute, int device)
{
    return attribute == MAJOR               ? controls.architecture / 10
           : attribute == MINOR             ? controls.architecture % 10
           : attribute == MULTIPROCESSORS   ? 10
           : attribute == MAX_SHARED_OPT_IN ? controls.max_shared[device]
                                            : -1;
}

static int set_attribute(int attribute, int value, kernel *self, int device)
{
    if (attribute == LARGE_CLUSTERS)
        return 0;
    if (attribute != MAX_DYNAMIC_SHARED || value > controls.max_shared[device])
        return INVALID_VALUE;
    __atomic_store_n(&self->shared_limits[device], value, __ATOMIC_RELAXED);
    ADD(attributes_set, 1);
    return 0;
}

static int launch(kernel *self, unsigned blocks, unsigned shared_bytes, void *stream)
{
    const int limit = __atomic_load_n(&self->shared_limits[current->device], __ATOMIC_RELAXED);
    if (blocks == 0 || shared_bytes > (unsigned)limit)
        return INVALID_VALUE;
    ADD(launches, 1);
    if (stream) { /* the tests with threads use none */
        controls.last_stream = stream;
        memcpy(controls.last_kernel, self->name, sizeof self->name);
    }
    return 0;
}

#define LOG(...)                                                      \
    (void)snprintf(controls.launch_log + strlen(controls.launch_log), \
                   sizeof controls.launch_log - strlen(controls.launch_log), __VA_ARGS__)

static int launch_with(const launch_config *config, kernel *self)
{
    const unsigned blocks = config->grid[0] * config->grid[1] * config->grid[2];
    LOG("%u", blocks);
    for (unsigned i = 0; i < config->attribute_count; i++) {
        const int id = config->attributes[i].id;
        const unsigned *values = config->attributes[i].values;
        if (id == CLUSTER)
            LOG(" cluster %u %u %u", values[0], values[1], values[2]);
        else if (values[0])
            LOG(" %s", id == COOPERATIVE ? "cooperative" : id == EARLY ? "early" : "unknown");
    }
    LOG("; ");
    return launch(self, blocks, config->shared_bytes, config->stream);
}

/* Parameters that are not needed are left off, which the calling convention allows. */
/* clang-format off */
DRIVER(cuInit, (void), )
DRIVER(cuDeviceGet, (int *device, int ordinal), *device = ordinal)
DRIVER(cuDeviceGetName, (char *name, int size), (void)snprintf(name, (size_t)size, "Stand-in"))
DRIVER(cuDeviceGetAttribute, (int *value, int attribute, int device),
       *value = device_attribute(attribute, device))
DRIVER(cuDevicePrimaryCtxRetain, (context **primary, int device),
       *primary = &primaries[device]; ADD(references, 1);
       if ((*primary)->is_destroyed) (*primary)->is_destroyed = false)
DRIVER(cuDevicePrimaryCtxRelease, (void), ADD(references, -1))
DRIVER(cuCtxGetCurrent, (context **found), *found = current)
DRIVER(cuCtxSetCurrent, (context *chosen), current = chosen)
DRIVER(cuCtxGetDevice, (int *device), IN_CONTEXT(*device = current->device))
DRIVER(cuCtxGetId, (const context *chosen, unsigned long long *id),
       IN_LIVE_CONTEXT(*id = 1 + (unsigned long long)(chosen ? chosen : current)->device))
DRIVER(cuThreadExchangeStreamCaptureMode, (int *mode),
       const int old = capture_mode; capture_mode = *mode; *mode = old)
DRIVER(cuMemAlloc, (void **memory, size_t bytes),
       IN_LIVE_CONTEXT(*memory = calloc(1, bytes); ADD(allocations, 1)))
DRIVER(cuMemGetInfo, (size_t *available, size_t *total),
       IN_LIVE_CONTEXT(*available = *total = 1 << 30))
DRIVER(cuMemcpyHtoDAsync, (void *to, const void *from, size_t bytes), memcpy(to, from, bytes))
DRIVER(cuMemcpyDtoHAsync, (void *to, const void *from, size_t bytes), memcpy(to, from, bytes))
DRIVER(cuMemsetD8Async, (void *memory, unsigned char byte, size_t bytes),
       memset(memory, byte, bytes))
DRIVER(cuPointerGetAttributes, (void), )
DRIVER(cuStreamSynchronize, (void *stream), if (stream) controls.last_stream = stream)
DRIVER(cuLibraryLoadData, (const void **library, const void *image),
       *library = image; ADD(libraries, 1))
DRIVER(cuLibraryGetKernel, (kernel **found, void *library, const char *name),
       *found = new_kernel(name); result = library ? 0 : INVALID_VALUE)
DRIVER(cuKernelGetFunction, (void **function, void *self),
       IN_LIVE_CONTEXT(*function = self; ADD(functions, 1)))
DRIVER(cuKernelGetAttribute, (int *value, int attribute),
       *value = attribute == MAX_THREADS ? controls.max_threads
                : attribute == PTX_VERSION ? controls.architecture : 0)
DRIVER(cuOccupancyMaxActiveBlocksPerMultiprocessor, (int *count), *count = 3; ADD(queries, 1))
DRIVER(cuOccupancyMaxActiveClusters, (int *count), *count = 2; ADD(queries, 1))
DRIVER(cuTensorMapEncodeTiled, (void), )
DRIVER(cuLaunchKernelEx, (const launch_config *config, kernel *self),
       IN_LIVE_CONTEXT(result = launch_with(config, self)))
DRIVER(cuKernelSetAttribute, (int attribute, int value, kernel *self, int device),
       result = set_attribute(attribute, value, self, device))
DRIVER(cuLaunchKernel, (kernel *self, unsigned x, unsigned y, unsigned z, unsigned block_x,
                        unsigned block_y, unsigned block_z, unsigned shared_bytes, void *stream,
                        void **parameters),
       IN_LIVE_CONTEXT(if (controls.on_launch) controls.on_launch(parameters);
                       result = launch(self, x && y && z && block_x && block_y && block_z,
                                       shared_bytes, stream)))
/* clang-format on */

/* These two never fail, so that a test can count what is left after a failure. */
static int cuMemFree(void *memory)
{
    free(memory);
    ADD(allocations, -1);
    return 0;
}

static int cuGetErrorString(int result, const char **text)
{
    *text = result == controls.failure ? "injected" : "a rule was broken";
    return 0;
}

#define ROW(name)                     \
    {                                 \
#name, (void (*)(void))(name) \
    }

int cuGetProcAddress_v2(const char *name, void (**function)(void));
int cuGetProcAddress_v2(const char *name, void (**function)(void))
{
    static const struct {
        const char *name;
        void (*function)(void);
    } table[] = {ROW(cuInit),
                 ROW(cuGetErrorString),
                 ROW(cuDeviceGet),
                 ROW(cuDeviceGetName),
                 ROW(cuDeviceGetAttribute),
                 ROW(cuDevicePrimaryCtxRetain),
                 ROW(cuDevicePrimaryCtxRelease),
                 ROW(cuThreadExchangeStreamCaptureMode),
                 ROW(cuCtxGetCurrent),
                 ROW(cuCtxSetCurrent),
                 ROW(cuCtxGetDevice),
                 ROW(cuCtxGetId),
                 ROW(cuMemAlloc),
                 ROW(cuMemGetInfo),
                 ROW(cuMemFree),
                 ROW(cuMemcpyHtoDAsync),
                 ROW(cuMemcpyDtoHAsync),
                 ROW(cuMemsetD8Async),
                 ROW(cuPointerGetAttributes),
                 ROW(cuStreamSynchronize),
                 ROW(cuLibraryLoadData),
                 ROW(cuLibraryGetKernel),
                 ROW(cuKernelGetFunction),
                 ROW(cuKernelGetAttribute),
                 ROW(cuKernelSetAttribute),
                 ROW(cuOccupancyMaxActiveBlocksPerMultiprocessor),
                 ROW(cuOccupancyMaxActiveClusters),
                 ROW(cuTensorMapEncodeTiled),
                 ROW(cuLaunchKernelEx),
                 ROW(cuLaunchKernel)};

    /* As in the real driver, a function that is missing is a success with NULL. */
    const char *missing = controls.failure == 0 ? controls.failing_function : NULL;
    *function = NULL;
    for (size_t i = 0; i < sizeof table / sizeof *table; i++)
        if (strcmp(name, table[i].name) == 0 && !(missing && strcmp(name, missing) == 0))
            *function = table[i].function;
    return 0;
}
