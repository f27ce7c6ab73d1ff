/* A clock for dc-harness that advances only when a variant or a reference runs, so that no result
 * depends on how fast or how busy the machine is. use_fake_clock, in support.h, links this file
 * into the harness, where each __wrap_NAME below takes the calls of NAME. */
#include <fnmatch.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "core/call.h"
#include "harness/bandwidth.h"
#include "harness/cache.h"
#include "harness/clock.h"

/* These declarations make the compiler check each signature against the harness's own. */
__typeof__(now) __wrap_now;
__typeof__(start_gpu_timer) __wrap_start_gpu_timer, __real_start_gpu_timer;
__typeof__(stop_gpu_timer) __wrap_stop_gpu_timer, __real_stop_gpu_timer;
__typeof__(dc_start) __wrap_dc_start, __real_dc_start;
__typeof__(dc_family_reference) __wrap_dc_family_reference, __real_dc_family_reference;
__typeof__(flush_cache) __wrap_flush_cache;
__typeof__(measure_copy_bandwidth) __wrap_measure_copy_bandwidth;

/* A launch this long is still checked twice, but gets no warm-up and only the minimum of rounds.
 * Sums of it are exact, so equal launches tie and the first of them wins. */
static const double default_seconds = 0.375;

static _Atomic double *fake_time; /* in memory that the supervisor shares with its workers */
static double gpu_start_time;

__attribute__((constructor)) static void share_time(void)
{
    fake_time =
        mmap(NULL, sizeof *fake_time, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (fake_time == MAP_FAILED)
        abort();
}

/* Advances the clock by the time that FAKE_TIMES gives for this name. Returns true if the rule ends
 * with "+", which stands for a hang. */
static bool advance(const char *name)
{
    const char *rules = getenv("FAKE_TIMES");
    char pattern[128], *end = NULL;
    for (int length = 0; rules && sscanf(rules, " %127[^=]=%n", pattern, &length) == 1;) {
        const double seconds = strtod(rules + length, &end);
        const bool hangs = *end == '+';
        if (fnmatch(pattern, name, 0) == 0) {
            *fake_time = *fake_time + seconds;
            return hangs;
        }
        rules = end + hangs;
    }
    *fake_time = *fake_time + default_seconds;
    return false;
}

/* After a hang the worker must not go on, however long the supervisor takes to notice. */
static dc_status return_unless(bool hangs, dc_status status)
{
    if (!hangs)
        return status;
    for (;;)
        pause();
}

double __wrap_now(void) { return *fake_time; }

dc_status __wrap_dc_start(const dc_call *call)
{
    char name[256];
    (void)snprintf(name, sizeof name, "%s@%.0f", call->family->names[call->id], call->size);
    FILE *log = getenv("FAKE_LOG") ? fopen(getenv("FAKE_LOG"), "a") : NULL;
    if (log && (fprintf(log, "%s\n", name) < 0 || fclose(log) != 0))
        abort();
    const bool hangs = advance(name);
    return return_unless(hangs, __real_dc_start(call));
}

dc_status __wrap_dc_family_reference(const dc_family *family, int id, const void *args,
                                     dc_cpu_entry *const *references)
{
    const bool hangs = advance("reference");
    return return_unless(hangs, __real_dc_family_reference(family, id, args, references));
}

dc_status __wrap_start_gpu_timer(dc_where where)
{
    gpu_start_time = *fake_time;
    return __real_start_gpu_timer(where);
}

/* The real function is still needed, to wait for the GPU and to report its faults. */
dc_status __wrap_stop_gpu_timer(dc_where where, double *seconds)
{
    const dc_status status = __real_stop_gpu_timer(where, seconds);
    *seconds = *fake_time - gpu_start_time;
    return status;
}

/* The real versions of these two move hundreds of megabytes, and affect nothing but real times. */

dc_status __wrap_flush_cache(dc_where where DC_UNUSED) { return DC_OK; }

dc_status __wrap_measure_copy_bandwidth(dc_where where DC_UNUSED, double *bandwidth)
{
    *bandwidth = 1e6;
    return DC_OK;
}
