/* Switches between stacks without a system call. */
#ifndef DIECAST_CPU_CONTEXT_H
#define DIECAST_CPU_CONTEXT_H

#include <setjmp.h>
#include <stdbool.h>

enum { DC_STACK_BYTES = 576 << 10 };

/* A place at which code can resume. */
typedef struct {
    jmp_buf registers;
} dc_context;

typedef struct {
    dc_context start;
    char *memory;
    bool has_guard;
} dc_stack;

/* Makes a stack. Each switch to its start then calls run afresh on that stack, and resumes at the
 * context that run returns. The result is false if there is no memory. */
bool dc_make_stack(dc_stack *stack, dc_context *(*run)(void));
void dc_free_stack(const dc_stack *stack);

/* Saves the caller's place in from, and resumes at to. */
void dc_switch_context(dc_context *from, dc_context *to);

#endif
