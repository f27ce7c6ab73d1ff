/* Switches between stacks without a system call. */
#ifndef DIECAST_CPU_CONTEXT_H
#define DIECAST_CPU_CONTEXT_H

#include <setjmp.h>
#include <stdbool.h>

/* A place at which code can resume. It may be copied. */
typedef struct {
    jmp_buf registers;
} dc_context;

/* Makes a stack, which is never freed. Each switch to start then calls run afresh on that stack,
 * and resumes at after when run returns. The result is false if there is no memory. Calls must not
 * overlap. */
bool dc_make_stack(dc_context *start, void (*run)(void), dc_context *after);

/* Saves the caller's place in from, and resumes at to. */
void dc_switch_context(dc_context *from, dc_context *to);

#endif
