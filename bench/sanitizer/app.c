/* Usage: app sound|buggy FIRST END
 *
 * Launches kernels of tests/harness/bugs on the GPU, and says whether each answer is right. It
 * stops at one that faults or hangs. Unlike the harness, it gives the arrays no guards and the
 * outputs no poison, which would blind compute-sanitizer. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "bugs.h"

enum { SECONDS_TO_HANG = 10 };

static bool is_near(float got, float want)
{
    return fabsf(got - want) <= 1e-3F * fmaxf(1, fabsf(want));
}

static const char *launch(bool is_buggy, int job)
{
    const int id = bugs_id(is_buggy ? BUGS_PLANTED_BUGGY : BUGS_PLANTED_SOUND, job);
    const dc_where gpu = {DC_CUDA};
    float x[LENGTH], y[LENGTH], right_y[LENGTH], total = 0, right_total = 0;
    int counters[BLOCKS] = {0};
    for (int i = 0; i < LENGTH; i++) {
        x[i] = sinf((float)(i * i));
        right_y[i] = NAN;
    }
    const bugs_args args = {gpu,
                            job,
                            dc_upload(gpu, x, sizeof x),
                            dc_alloc(gpu, sizeof y),
                            dc_upload(gpu, &total, sizeof total),
                            dc_upload(gpu, counters, sizeof counters),
                            {dc_alloc(gpu, sizeof y), sizeof y}};
    if (bugs_reference(id, &(bugs_args){{DC_CPU}, job, x, right_y, &right_total, counters}) !=
        DC_OK)
        return dc_error();
    const bool has_y = !isnan(right_y[0]);
    dc_status status = bugs_kernels[id](&args);
    if (status == DC_OK)
        status = dc_download(gpu, has_y ? y : &total, has_y ? args.y : args.total,
                             has_y ? sizeof y : sizeof total);
    if (status != DC_OK)
        return status == DC_DEVICE_FAULT ? "faults" : dc_error();

    bool is_right = is_near(total, right_total);
    for (int i = 0; has_y && i < LENGTH; i++)
        is_right &= is_near(y[i], right_y[i]);
    return is_right ? "right" : "wrong";
}

/* The pause lets compute-sanitizer, which is another process, print its reports before the result.
 */
int main(int argc, char **argv)
{
    if (argc != 4 || setvbuf(stdout, NULL, _IOLBF, 0) != 0 || dc_sync((dc_where){DC_CUDA}) != DC_OK)
        return 1;
    const char *result = "";
    for (long job = strtol(argv[2], NULL, 10);
         job < strtol(argv[3], NULL, 10) && strcmp(result, "faults") != 0; job++) {
        printf("job %ld\n", job);
        alarm(SECONDS_TO_HANG);
        result = launch(strcmp(argv[1], "buggy") == 0, (int)job);
        nanosleep(&(struct timespec){.tv_nsec = 100000000}, NULL);
        printf("result %s\n", result);
    }
    return 0;
}
