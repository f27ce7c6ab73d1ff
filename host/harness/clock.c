#include "clock.h"

#include <time.h>

#include "cuda/driver.h"

/* These are kept until the process ends. */
static struct {
    int (*cuEventCreate)(void **event, unsigned flags);
    int (*cuEventRecord)(void *event, void *stream);
    int (*cuEventElapsedTime)(float *milliseconds, void *start, void *stop);
    void *start, *stop;
} gpu;

double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

/* Returns a CUresult. */
static int create_events(void)
{
    int result = dc_driver_find("cuEventCreate", &gpu.cuEventCreate);
    result = result ? result : dc_driver_find("cuEventRecord", &gpu.cuEventRecord);
    result = result ? result : dc_driver_find("cuEventElapsedTime", &gpu.cuEventElapsedTime);
    result = result ? result : gpu.cuEventCreate(&gpu.start, 0);
    return result ? result : gpu.cuEventCreate(&gpu.stop, 0);
}

dc_status start_gpu_timer(dc_where where)
{
    const int result = gpu.stop ? 0 : create_events();
    return dc_driver_check(result ? result : gpu.cuEventRecord(gpu.start, where.stream), "timing");
}

dc_status stop_gpu_timer(dc_where where, double *seconds)
{
    float milliseconds = 0;
    int result = gpu.cuEventRecord(gpu.stop, where.stream);
    result = result ? result : dc_driver.cuStreamSynchronize(where.stream);
    result = result ? result : gpu.cuEventElapsedTime(&milliseconds, gpu.start, gpu.stop);
    *seconds = 1e-3 * milliseconds;
    return dc_driver_check(result, "waiting for the device");
}
