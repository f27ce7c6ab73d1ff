/* Decides where work runs, from the caller's wish, the environment, the build and the machine. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "driver.h"
#include "runtime.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

static const char *const backend_names[] = {"default", "cuda", "cpu", "emulate"};
static const char *const isa_names[] = {"portable", "avx2", "avx512"};
static const char *const switch_names[] = {"0", "1"};

static dc_settings settings;
static dc_message settings_problem;
static pthread_once_t settings_once = PTHREAD_ONCE_INIT;

/* These features match the flags that diecast.mk compiles each instruction set with. */
static dc_isa best_isa(void)
{
#ifdef __x86_64__
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma"))
        return DC_ISA_portable;
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl"))
        return DC_ISA_avx512;
    return DC_ISA_avx2;
#else
    return DC_ISA_portable;
#endif
}

/* The index among names of a variable's value; fallback if it is unset, empty or wrong. */
static int read_choice(const char *variable, const char *const *names, int count, int fallback)
{
    const char *value = getenv(variable);
    if (!value || !*value)
        return fallback;
    for (int i = 0; i < count; i++)
        if (strcasecmp(value, names[i]) == 0)
            return i;

    if (!settings_problem.length) {
        dc_append(&settings_problem, "%s=%.100s is not possible here; unset it, or use", variable,
                  value);
        for (int i = 0; i < count; i++)
            dc_append(&settings_problem, "%s %s", !i ? "" : i == count - 1 ? " or" : ",", names[i]);
    }
    return fallback;
}

static void read_settings(void)
{
    int best = (int)best_isa();
    settings.backend = read_choice("DIECAST_BACKEND", backend_names, COUNT(backend_names), 0);
    settings.isa = read_choice("DIECAST_ISA", isa_names, best + 1, best);
    settings.check_pointers = read_choice("DIECAST_CHECK", switch_names, COUNT(switch_names), 0);
    settings.trace = read_choice("DIECAST_TRACE", switch_names, COUNT(switch_names), 0);
}

dc_settings *dc_get_settings(void) { return &settings; }

dc_status dc_read_settings(void)
{
    pthread_once(&settings_once, read_settings);
    return settings_problem.length ? dc_fail(DC_BAD_ARGUMENTS, "%s", settings_problem.text) : DC_OK;
}

dc_status dc_resolve(dc_where *where, bool has_cuda, bool has_cpu)
{
    if (dc_read_settings() != DC_OK)
        return DC_BAD_ARGUMENTS;
    if ((unsigned)where->backend > DC_EMULATE)
        return dc_fail(DC_BAD_ARGUMENTS, "%d is not a back end; start each dc_where from zeros",
                       (int)where->backend);

    if (where->backend == DC_DEFAULT)
        where->backend = settings.backend;
    if (where->backend == DC_DEFAULT)
        where->backend = has_cuda && (!has_cpu || dc_driver_sees_gpu()) ? DC_CUDA : DC_CPU;
    return DC_OK;
}

dc_status dc_resolve_alone(dc_where *where) { return dc_resolve(where, DC_WITH_CUDA, DC_WITH_CPU); }

/* After a failure the result is still DC_DEFAULT, so its first use reports the same failure. */
dc_where dc_family_where(const dc_family *family)
{
    dc_where where = {0};
    dc_resolve(&where, family->has_cuda, family->has_cpu);
    return where;
}

const char *dc_cpu_mode(dc_backend backend)
{
    return backend == DC_EMULATE ? "emulating a GPU" : isa_names[settings.isa];
}

const char *dc_device_name(dc_where where)
{
    static _Thread_local char name[256];
    if (dc_resolve_alone(&where) != DC_OK)
        return NULL;
    if (where.backend == DC_CUDA) {
        dc_gpu gpu;
        if (dc_driver_enter() != DC_OK || dc_driver_describe(&gpu) != DC_OK)
            return NULL;
        (void)snprintf(name, sizeof name, "%s", gpu.name);
    } else {
        (void)snprintf(name, sizeof name, "CPU (%s)", dc_cpu_mode(where.backend));
    }
    return name;
}
