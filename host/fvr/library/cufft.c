/* cuFFT, opened at run time so that the renderer starts on a machine without it. */
#include <stdlib.h>

#include "fft.h"
#include "memory.h"

/* Values from cufft.h. */
enum { CUFFT_ALLOC_FAILED = 2, CUFFT_FORWARD = -1 };
static const struct {
    int type;
    const char *function;
} kinds[] = {[FFT_FORWARD] = {0x29, "cufftExecC2C"},
             [FFT_TO_FLOATS] = {0x2c, "cufftExecC2R"},
             [FFT_TO_DOUBLES] = {0x6c, "cufftExecZ2D"}};

typedef struct gpu_plan {
    struct gpu_plan *next;
    fft_job job;
    int handle;
    union {
        int (*complex_to_complex)(int handle, void *from, void *to, int direction);
        int (*complex_to_real)(int handle, void *from, void *to);
    } execute;
    int (*destroy)(int handle);
} gpu_plan;

static dc_status check(int result, fft_job job)
{
    if (result == CUFFT_ALLOC_FAILED)
        return out_of_memory("cuFFT on the GPU");
    if (result != 0)
        return dc_fail(DC_DEVICE_FAULT,
                       "cuFFT failed on %d x %d samples (error %d); check that it "
                       "suits the driver, or set DIECAST_BACKEND=cpu",
                       job.size.x, job.size.y, result);
    return DC_OK;
}

static dc_status make_plan(gpu_plan *plan, dc_where on)
{
    static const char libraries[] = "libcufft.so.12 libcufft.so.11";
    const fft_job job = plan->job;
    int (*plan_many)(int *handle, int rank, int *sizes, int *from_shape, int from_stride,
                     int from_distance, int *to_shape, int to_stride, int to_distance, int type,
                     int count);
    int (*set_stream)(int handle, void *stream);
    if (dc_find_function(libraries, "cufftPlanMany", &plan_many) != DC_OK ||
        dc_find_function(libraries, "cufftSetStream", &set_stream) != DC_OK ||
        dc_find_function(libraries, kinds[job.kind].function, &plan->execute) != DC_OK ||
        dc_find_function(libraries, "cufftDestroy", &plan->destroy) != DC_OK)
        return dc_fail(DC_NO_CODE, "cuFFT is missing: %s, or set DIECAST_BACKEND=cpu", dc_error());

    int result = plan_many(&plan->handle, 2, (int[]){job.size.x, job.size.y}, NULL, 1, 0, NULL, 1,
                           0, kinds[job.kind].type, job.kind == FFT_FORWARD ? job.count : 1);
    if (result == 0 && (result = set_stream(plan->handle, on.stream)) != 0)
        plan->destroy(plan->handle);
    return check(result, job);
}

static bool is_same(fft_job a, fft_job b)
{
    return a.kind == b.kind && a.size.x == b.size.x && a.size.y == b.size.y && a.count == b.count;
}

dc_status fft_on_gpu(fft_plans *plans, dc_where on, fft_job job, void *from, void *to)
{
    gpu_plan *plan = *plans;
    while (plan && !is_same(plan->job, job))
        plan = plan->next;
    if (!plan) {
        if (!(plan = malloc(sizeof *plan)))
            return out_of_memory("the FFT");
        *plan = (gpu_plan){.next = *plans, .job = job};
        const dc_status status = make_plan(plan, on);
        if (status != DC_OK) {
            free(plan);
            return status;
        }
        *plans = plan;
    }
    return check(job.kind == FFT_FORWARD
                     ? plan->execute.complex_to_complex(plan->handle, from, to, CUFFT_FORWARD)
                     : plan->execute.complex_to_real(plan->handle, from, to),
                 job);
}

void free_fft_plans(fft_plans *plans)
{
    while (*plans) {
        gpu_plan *plan = *plans;
        *plans = plan->next;
        plan->destroy(plan->handle);
        free(plan);
    }
}
