#include "cuda/driver.h"

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

#include "core/error.h"
#include "cuda/failures.h"

dc_driver_functions dc_driver;

static pthread_once_t open_once = PTHREAD_ONCE_INIT;
static dc_status open_status;
static dc_message open_problem;
static int (*find)(const char *name, void *function, int version, uint64_t flags, int *status);

static const char *describe_result(int result)
{
    const char *text = NULL;
    dc_driver.cuGetErrorString(result, &text);
    return text ? text : "unknown error";
}

int dc_driver_find(const char *name, void *function)
{
    void *address = NULL;
    const int result = find(name, &address, DC_DRIVER_ABI, 0, NULL);
    memcpy(function, &address, sizeof address);
    return result == 0 && !address ? DC_CU_INVALID_VALUE : result;
}

static int find_functions(void *library)
{
    void *address = dlsym(library, "cuGetProcAddress_v2");
    if (!address)
        return DC_CU_INVALID_VALUE;
    memcpy(&find, &address, sizeof find);

    int result = 0;
#define FIND(name, parameters) result = result ? result : dc_driver_find(#name, &dc_driver.name);
    DC_DRIVER_FUNCTIONS(FIND)
#undef FIND
    return result;
}

static dc_status report_absence(const char *reason)
{
    dc_append(&open_problem,
              "there is no usable GPU (%s); install an NVIDIA GPU and its driver, "
              "or use the cpu back end",
              reason);
    return DC_NO_DEVICE;
}

static dc_status start_driver(void)
{
    void *library = dlopen("libcuda.so.1", RTLD_NOW | RTLD_LOCAL);
    if (!library)
        return report_absence(dlerror());

    int result = find_functions(library);
    if (result == DC_CU_STUB_LIBRARY)
        return report_absence("libcuda.so.1 is the toolkit's stub");
    if (result != 0) {
        dc_append(&open_problem, "the NVIDIA driver is older than CUDA 12; update it, or set "
                                 "DIECAST_BACKEND=cpu");
        return DC_DEVICE_FAULT;
    }

    result = dc_driver.cuInit(0);
    if (result == DC_CU_NO_DEVICE)
        return report_absence("the driver finds no device");
    if (result != 0) {
        dc_append(&open_problem,
                  "the NVIDIA driver failed to start: %s (error %d); check "
                  "nvidia-smi, or set DIECAST_BACKEND=cpu",
                  describe_result(result), result);
        return DC_DEVICE_FAULT;
    }
    return DC_OK;
}

static void open_driver(void) { open_status = start_driver(); }

bool dc_driver_sees_gpu(void)
{
    pthread_once(&open_once, open_driver);
    return open_status != DC_NO_DEVICE;
}

static dc_status require_driver(void)
{
    pthread_once(&open_once, open_driver);
    return open_status == DC_OK ? DC_OK : dc_fail(open_status, "%s", open_problem.text);
}

/* The primary context is the one that cudart uses. It is never released, since the last release
 * would destroy other libraries' memory too. */
static dc_status bind_primary_context(int ordinal)
{
    void *context = NULL;
    int device = 0;
    int result = dc_driver.cuDeviceGet(&device, ordinal);
    if (result == 0)
        result = dc_driver.cuDevicePrimaryCtxRetain(&context, device);
    if (result == 0)
        result = dc_driver.cuCtxSetCurrent(context);
    return dc_driver_check(result, "opening the device");
}

/* A primary context keeps its address when it is started again, which is how to recognize it. */
static dc_status restart_if_destroyed(void *context)
{
    unsigned long long id = 0;
    if (dc_driver.cuCtxGetId(NULL, &id) != DC_CU_CONTEXT_IS_DESTROYED)
        return DC_OK;

    void *primary = NULL;
    int device = 0;
    int result = dc_driver.cuCtxGetDevice(&device);
    if (result == 0)
        result = dc_driver.cuDevicePrimaryCtxRetain(&primary, device);
    if (result == 0 && primary != context) {
        dc_driver.cuDevicePrimaryCtxRelease(device);
        result = DC_CU_CONTEXT_IS_DESTROYED;
    }
    return dc_driver_check(result, "opening the device");
}

dc_status dc_driver_enter(void)
{
    void *context = NULL;
    dc_status status = require_driver();
    if (status == DC_OK)
        status = dc_driver_check(dc_driver.cuCtxGetCurrent(&context), "opening the device");
    if (status != DC_OK)
        return status;
    return context ? restart_if_destroyed(context) : bind_primary_context(0);
}

dc_status dc_driver_select_device(int device, dc_previous_device *previous)
{
    int current = 0;
    *previous = (dc_previous_device){0};
    dc_status status = device < 0 ? DC_OK : require_driver();
    if (device < 0 || status != DC_OK ||
        (dc_driver.cuCtxGetDevice(&current) == 0 && current == device))
        return status;
    status = dc_driver_check(dc_driver.cuCtxGetCurrent(&previous->context), "opening the device");
    previous->has_switched = status == DC_OK;
    return status == DC_OK ? bind_primary_context(device) : status;
}

void dc_driver_restore_device(const dc_previous_device *previous)
{
    if (previous->has_switched)
        dc_driver.cuCtxSetCurrent(previous->context);
}

/* A thread that has a context, as nearly all have, needs only one call of the driver. */
dc_status dc_driver_enter_device(int *device)
{
    pthread_once(&open_once, open_driver);
    int result = open_status == DC_OK ? dc_driver.cuCtxGetDevice(device) : DC_CU_INVALID_CONTEXT;
    if (result == DC_CU_INVALID_CONTEXT) {
        dc_status status = dc_driver_enter();
        if (status != DC_OK)
            return status;
        result = dc_driver.cuCtxGetDevice(device);
    }
    return dc_driver_check(result, "finding the device");
}

dc_status dc_driver_describe(dc_gpu *gpu)
{
    int device = 0, major = 0, minor = 0;
    int result = dc_driver.cuCtxGetDevice(&device);
    if (result == 0)
        result = dc_driver.cuDeviceGetName(gpu->name, sizeof gpu->name, device);
    if (result == 0)
        result = dc_driver.cuDeviceGetAttribute(&major, DC_CU_DEVICE_CAPABILITY_MAJOR, device);
    if (result == 0)
        result = dc_driver.cuDeviceGetAttribute(&minor, DC_CU_DEVICE_CAPABILITY_MINOR, device);
    gpu->architecture = 10 * major + minor;
    return dc_driver_check(result, "describing the device");
}

dc_status dc_driver_check(int result, const char *doing)
{
    if (result == 0)
        return DC_OK;
    const dc_cuda_failure failure = dc_explain_result(result);
    return dc_fail(failure.status, "CUDA failed while %s: %s (error %d); %s", doing,
                   describe_result(result), result, failure.remedy);
}
