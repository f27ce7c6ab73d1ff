/* For the CPU, CUDA's built-ins that stop a kernel, or promise that something holds. */
#ifndef DIECAST_BUILTINS_CPU_FAULTS_H
#define DIECAST_BUILTINS_CPU_FAULTS_H

static inline DC_UNUSED _Noreturn void dc_stop(const char *file, int line, const char *reason)
{
    (void)fprintf(stderr, "%s:%d: %s\n", file, line, reason);
    abort();
}

#define __trap() dc_stop(__FILE__, __LINE__, "the kernel called __trap")

/* A false assumption makes a GPU's results undefined, so the CPU checks it. */
#define __builtin_assume(condition) \
    ((condition) ? (void)0          \
                 : dc_stop(__FILE__, __LINE__, "__builtin_assume(" #condition ") is false"))

#endif
