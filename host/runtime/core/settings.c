#include "core/settings.h"

#include <pthread.h>
#include <stdlib.h>
#include <strings.h>

#include "core/backend.h"
#include "core/error.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

#define NAME(constant, name) [constant] = #name,
static const char *const backend_names[] = {"default", DC_BACKENDS(NAME)};
#undef NAME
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

/* Returns the index in names of the variable's value, or fallback if the variable is unset, empty
 * or wrong. A wrong value is also recorded in settings_problem. */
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

const char *dc_isa_name(dc_isa isa) { return isa_names[isa]; }
